"""A play that begins while tiles are still chosen, after a stop or after a click by the player."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.play.outcome import EndReason
from assistant.play.tiles import Tiles
from solver import parse_board, solve
from tests.simulation import page
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.game import ORDINARY
from tests.simulation.rounds import names, play

pytestmark = pytest.mark.slow

# The first word is REPLASTERING, from the third tile of the top row to the left.
FIRST, SECOND, BESIDE_FIRST, LATER, OFF_THE_WORD = (0, 2), (0, 1), (0, 3), (3, 0), (3, 3)


def click_tiles(desktop, tiles):
    left, top = page.BOARD_CORNER
    for row, column in tiles:
        desktop.user_clicks((left + int((column + 0.5) * page.PITCH), top + int((row + 0.5) * page.PITCH)))
        desktop.clock.sleep(0.2)
    assert len(desktop.game.chosen) == len(tiles)


def assert_plays_cleanly(desktop, method):
    game, before = desktop.game, len(desktop.game.accepted)
    outcome = play(desktop, input=method, limit=4, restart=not before)
    assert outcome.end is EndReason.LIMIT and len(outcome.accepted) == 4
    assert (game.accepted[before:], game.rejected) == (names(outcome.accepted), [])


@pytest.mark.parametrize(("method", "presses"), [("drag", 1), ("click", 1), ("click", 4), ("click", 10)])
def test_play_goes_on_after_a_stop_that_left_tiles_chosen(method, presses):
    desktop = SimulatedDesktop()
    play(desktop, input=method, limit=2)
    goal = desktop.sent.count("press") + presses
    desktop.on_send = lambda: desktop.sent.count("press") == goal and desktop.hit("esc")
    assert play(desktop, input=method).end is EndReason.STOP_KEY and len(desktop.game.chosen) == presses
    desktop.on_send = lambda: None
    assert_plays_cleanly(desktop, method)


@pytest.mark.parametrize("method", ["drag", "click"])
@pytest.mark.parametrize("is_known", [True, False], ids=["known", "new"])
@pytest.mark.parametrize("tiles", [[OFF_THE_WORD], [LATER, (3, 1), (3, 2)]], ids=str)
def test_tiles_that_the_player_chose_spoil_no_word_once_they_go_dark(method, is_known, tiles):
    if is_known:
        play(SimulatedDesktop(), input=method, limit=2)
    desktop = SimulatedDesktop()
    click_tiles(desktop, tiles)
    assert_plays_cleanly(desktop, method)


@pytest.mark.parametrize("method", ["drag", "click"])
@pytest.mark.parametrize("tile", [SECOND, BESIDE_FIRST], ids=str)
def test_a_chosen_tile_that_joins_the_first_word_costs_one_word_at_most(method, tile):
    play(SimulatedDesktop(), input=method, limit=2)
    desktop = SimulatedDesktop()
    click_tiles(desktop, [tile])
    outcome = play(desktop, input=method, limit=5, restart=True)
    assert desktop.game.accepted == names(outcome.accepted) and len(outcome.accepted) >= 4
    assert len(desktop.game.rejected) <= 1


def bonus_tiles(tile, is_lit):
    if tile in (FIRST, (1, 1)):
        return (0, 110, 230) if is_lit else page.CHOSEN
    return page.CHOSEN if is_lit else page.RESTING


def chequers(tile, is_lit):
    return (250 - 35 * (sum(tile) % 2 + is_lit),) * 3


@pytest.mark.parametrize("face", [bonus_tiles, chequers])
def test_tiles_that_rest_in_the_chosen_colour_get_no_extra_press(face):
    for _ in ("new", "known"):
        desktop = SimulatedDesktop()
        desktop.game._face = lambda tile, lit: face(tile, tile in lit)
        desktop.clock.sleep(0.2)
        assert_plays_cleanly(desktop, "drag")
        assert desktop.sent.count("press") == 4


def test_the_player_is_not_asked_to_clear_a_drag_whose_tiles_only_look_chosen():
    desktop = SimulatedDesktop(quirks=["keyless", "buttonless", "icons"])
    game, face, marked = desktop.game, desktop.game._face, []

    def refuses(word):
        if len(game.accepted) == 2 and not marked:
            marked.extend(next(each.path for each in solve(parse_board(game.rows)) if each.word == word))
            return True
        return False

    game.refuses, game._face = refuses, lambda tile, lit: page.CHOSEN if tile in marked else face(tile, lit)
    outcome = play(desktop, input="drag", limit=6, max_length=5, seconds=30)
    assert marked and outcome.end is EndReason.LIMIT


def clicks_disturbed(quirks, word, seconds, disturb):
    desktop = SimulatedDesktop(rows=ORDINARY, quirks=quirks, tier="common")
    game = desktop.game
    game.after_word(word, lambda: desktop.clock.after(seconds, lambda: disturb(game)))
    return game, play(desktop, limit=12, seconds=30)


@pytest.mark.parametrize(
    ("quirks", "word", "seconds", "disturb"),
    [
        (["clicks"], 5, 0.18, lambda game: game.stall(1.3)),
        (["clicks", "late"], 3, 0.19, lambda game: game.stall(1.0)),
        (["clicks", "late"], 6, 0.028, lambda game: game.stall(1.6)),
        (["clicks"], 3, 0.242, lambda game: setattr(game, "corner", (92, 130))),
        (["clicks"], 3, 0.235, lambda game: game.show_for("banner", 1.0)),
    ],
    ids=["stall", "stall while tiles are lit", "long stall", "move", "banner"],
)
def test_clicks_go_on_with_true_verdicts_after_the_page_has_stalled_or_moved(quirks, word, seconds, disturb):
    game, outcome = clicks_disturbed(quirks, word, seconds, disturb)
    assert len(outcome.entered) == 12 and set(names(outcome.accepted)) <= set(game.accepted)
    assert not outcome.unverified
    assert set(names(outcome.refused)) <= set(game.rejected)


def test_a_thin_border_is_seen_all_round_though_the_letters_stand_high_in_their_tiles():
    image, cells = np.zeros((500, 500, 3), np.uint8), {(0, 0): Rect(100, 100, 100, 100)}
    reading = SimpleNamespace(guesses=cells, screen_cell=cells.get)
    page = SimpleNamespace(board=cells[0, 0], tracker=SimpleNamespace(reading=reading))
    page.look = lambda area: Frame(image.copy()).crop(area)
    tiles = Tiles(page)
    cv2.rectangle(image, (100, 113), (199, 212), (255, 255, 255))
    assert tiles.lit() == {(0, 0)}
