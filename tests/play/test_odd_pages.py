"""Pages that mislead play, in the simulated game. With --full, tests/e2e has each in a real browser."""

from collections import Counter
from dataclasses import replace
from itertools import product

import cv2
import numpy as np
import pytest

from assistant.frame import Frame
from assistant.geometry import Placement, Rect
from assistant.play.boxes import text_in
from assistant.play.calibration import BRISK
from assistant.play.outcome import EndReason
from assistant.play.tiles import _has_changed
from tests.simulation import page
from tests.simulation.desktop import GAME, SimulatedDesktop
from tests.simulation.rounds import drawing, entered, names, play


@pytest.mark.parametrize(
    ("dialog", "quirks", "answers"),
    [("alert", [], ["ok"]), ("question", [], ["other"]), ("question", ["no cancel"], [])],
    ids=str,
)
def test_a_dialog_that_ignores_escape_is_declined_by_a_click_or_left(dialog, quirks, answers):
    desktop = SimulatedDesktop(quirks=["stubborn", *quirks])
    game = desktop.game
    game.after_word(4, lambda: game.showing.add(dialog))
    outcome = play(desktop, limit=6, cover_seconds=1)
    assert (game.alerts, entered(outcome)) == (answers, game.accepted)
    assert outcome.end is (EndReason.LIMIT if answers else EndReason.DIALOG)


def test_a_picture_that_a_drag_lifts_is_given_up():
    outcome = play(SimulatedDesktop(quirks=["picture"]), input="drag", seconds=40)
    assert (outcome.end, outcome.entered) == (EndReason.NO_EFFECT, [])


def test_a_page_that_changes_under_a_drag_but_never_scores_takes_no_words():
    desktop = SimulatedDesktop(quirks=["keyless", "unlit"])
    desktop.game.refuses = lambda word: True
    outcome = play(desktop, limit=5, max_length=4, seconds=15)
    assert (outcome.end, outcome.entered) == (EndReason.NO_EFFECT, []) and desktop.game.rejected


def test_a_box_that_refuses_letters_keeps_its_number():
    desktop = SimulatedDesktop(quirks=["idle chat", "numbers"])
    desktop.game.focus_chat("2500")
    desktop.clock.sleep(0.1)
    outcome = play(desktop, limit=2)
    assert (desktop.game.chat, entered(outcome)) == ("2500", desktop.game.accepted) and outcome.entered


def test_another_tab_with_a_box_in_the_same_place_gets_no_enter():
    desktop = SimulatedDesktop()

    def switch_tabs():
        desktop.open_window(np.full((260, page.WIDTH, 3), 255, np.uint8), *desktop.in_game((0, 120)))

    desktop.game.after_word(4, switch_tabs)
    assert play(desktop, limit=12, cover_seconds=0.5).end is EndReason.BOARD_GONE
    assert desktop.sent.count("enter") == 4


def test_a_clock_where_others_have_their_address_bar_does_not_stop_typing(monkeypatch):
    monkeypatch.setattr("tests.simulation.game.LAG", 0.25)
    desktop = SimulatedDesktop(quirks=["high clock", "lag"])
    desktop.game.began -= 60.45
    desktop.clock.sleep(0.6)  # Now 2:00 turns into 1:59 while the first letters are awaited.
    assert names(play(desktop, limit=2).accepted) == desktop.game.accepted != []


def test_words_that_were_not_watched_get_one_more_try_before_the_round_is_over():
    desktop = SimulatedDesktop()
    desktop.game.after_word(4, desktop.game.finish)
    assert play(desktop, input="drag", max_length=4, watch_tiles=False).end is EndReason.ROUND_OVER
    late = Counter(desktop.game.too_late)
    assert len(late) <= 5 and max(late.values()) == 2


def test_a_window_that_closes_is_a_failure_and_its_words_are_reported():
    desktop = SimulatedDesktop()

    def close():
        desktop.close_window(GAME)
        desktop.focused = None

    desktop.game.after_word(3, close)
    outcome = play(desktop)
    assert "window has closed" in str(outcome.error) and entered(outcome) == desktop.game.accepted


def test_words_keep_off_a_doubtful_tile(monkeypatch):
    def doubting(_pixels, _lattice, letters):
        return letters.guesses | {(0, 0): replace(letters.guesses[0, 0], objection="it is smudged")}

    monkeypatch.setattr("assistant.pipeline.scan.builtin_reader", doubting)
    desktop = SimulatedDesktop()
    words = entered(play(desktop, limit=6))
    assert words == desktop.game.accepted and len(words) == 6 and "P" not in "".join(words)


def test_the_letters_in_a_box_whose_colour_shades_from_end_to_end_are_all_read():
    pixels = np.linspace((100, 40, 55), (35, 25, 25), 600).astype(np.uint8)[None].repeat(44, axis=0)
    cv2.putText(pixels, "FORD", (12, 30), cv2.FONT_HERSHEY_SIMPLEX, 0.7, (255, 255, 255), 2, cv2.LINE_AA)
    frame = Frame(pixels, Placement((0, 0)))
    assert text_in(frame, frame.screen_bounds).text == "ford"


def test_the_word_that_shows_the_round_to_be_over_is_reported():
    desktop = SimulatedDesktop(quirks=["clockless"])
    desktop.game.after_word(4, desktop.game.finish)
    outcome = play(desktop, max_length=5)
    assert outcome.end is EndReason.ROUND_OVER
    assert set(entered(outcome)) == {*desktop.game.accepted, *desktop.game.too_late}


def test_marks_that_once_read_as_a_rising_number_are_no_score(monkeypatch):
    drawing(monkeypatch, Rect(400, 200, 80, 28), lambda view: ("", "9", "39")[min(view.found, 2)])
    desktop = SimulatedDesktop(quirks=["scoreless"])
    outcome = play(desktop, limit=20)
    assert (outcome.end, names(outcome.unverified)) == (EndReason.LIMIT, desktop.game.accepted)


def test_a_first_word_that_loses_tiles_is_not_credited_with_the_shorter_word(monkeypatch):
    desktop = SimulatedDesktop(quirks=["keyless", "dull"])
    game, submit = desktop.game, desktop.game._submit
    monkeypatch.setattr(game, "_submit", lambda word: submit(word if game.accepted else "SINE"))
    outcome = play(desktop, limit=4, input="drag", max_length=5)
    assert game.accepted[0] == "SINE" and set(names(outcome.accepted)) <= set(game.accepted)


@pytest.mark.parametrize(
    ("hint", "button"),
    [
        ("Enter a word", "Search"),
        ("Type your guess", "Send"),
        ("Entrez votre mot de passe", "Go"),
        ("Enter a word to translate", "Go"),
    ],
)
def test_a_box_that_may_want_words_for_another_purpose_gets_no_key(monkeypatch, hint, button):
    drawing(monkeypatch, page.TEXT_BOX, lambda _: hint, (255, 255, 255), (140, 140, 140))
    drawing(monkeypatch, page.SUBMIT_BUTTON, lambda _: button, (120, 220, 120))
    desktop = SimulatedDesktop(quirks=["keyless", "buttonless"])
    assert len(play(desktop, limit=3).accepted) == 3 and not set(desktop.sent) & set("aeiou")


def test_a_typed_way_under_which_the_score_stands_still_gives_way_to_the_pointer(monkeypatch):
    desktop = SimulatedDesktop()
    monkeypatch.setattr(desktop.game, "_submit_form", lambda: setattr(desktop.game, "box", ""))
    outcome = play(desktop, limit=8)
    assert (outcome.input_method, len(outcome.accepted)) == ("drag", 8)


def test_the_button_of_a_box_that_a_draft_fills_is_not_pressed(monkeypatch):
    drawing(monkeypatch, page.TEXT_BOX, lambda _: "see you all again tomorrow", (255, 255, 255))
    desktop, pressed = SimulatedDesktop(quirks=["keyless"]), []
    monkeypatch.setattr(desktop.game, "_submit_form", lambda: pressed.append(True))
    assert len(play(desktop, limit=3).accepted) == 3 and not pressed


def test_a_blank_box_that_the_game_fills_is_not_blamed_on_the_player(monkeypatch):
    desktop = SimulatedDesktop(quirks=["unhinted", "deaf"])
    drawing(monkeypatch, page.TEXT_BOX, lambda _: "Too short" * ("press" in desktop.sent), (255, 255, 255))
    assert play(desktop, seconds=12).end is EndReason.NO_EFFECT


def test_a_word_that_counts_as_it_is_let_go_in_a_pause_is_not_called_refused(monkeypatch):
    desktop = SimulatedDesktop(quirks=["keyless"])
    game, reach = desktop.game, desktop.game._reach

    def turn_on_the_last_tile(tile):
        reach(tile)
        if game.chosen == "PLASTERING" and len(game.accepted) == 2:
            game._submit(game.chosen)
            game.turn()

    monkeypatch.setattr(game, "_reach", turn_on_the_last_tile)
    outcome = play(desktop, input="drag", limit=6)
    assert "PLASTERING" in game.repeated and not set(names(outcome.refused)) & set(game.accepted)


@pytest.mark.parametrize("message", ["Not a word", "Not   a   word"])
def test_words_that_the_game_calls_wrong_go_once_and_cast_no_doubt_on_the_way(monkeypatch, message):
    desktop = SimulatedDesktop(quirks=["clockless"])
    game = desktop.game
    drawing(monkeypatch, Rect(400, 200, 200, 28), lambda view: message * view.message.endswith("No."))
    game.refuses = lambda word: len(game.accepted) == 3 and len(game.rejected) < 8
    outcome = play(desktop, limit=16, words="common", max_length=5)
    assert outcome.end is EndReason.LIMIT and names(outcome.refused) == game.rejected


def test_letters_that_look_different_after_a_move_do_not_light_their_tiles(monkeypatch):
    desktop, draw, moments = SimulatedDesktop(), page.draw, []
    game = desktop.game

    def blurred_after_the_move(view):
        return draw(view) if view.corner == page.BOARD_CORNER else cv2.blur(draw(view), (2, 1))

    monkeypatch.setattr(page, "draw", blurred_after_the_move)
    game.after_word(8, lambda: setattr(game, "corner", (game.corner[0] + 20, game.corner[1])))
    for count in (3, 7, 11, 15):
        game.after_word(count, lambda: moments.append(desktop.clock.now()))
    play(desktop, input="drag", limit=16, min_length=6, max_length=6)
    assert moments[3] - moments[2] < 1.2 * (moments[1] - moments[0])


def test_a_box_whose_hint_cannot_be_read_gets_no_key(monkeypatch):
    drawing(monkeypatch, page.TEXT_BOX, lambda _: "%&% @&%@", (255, 255, 255), (140, 140, 140))
    desktop = SimulatedDesktop(quirks=["pointerless"])
    assert play(desktop, seconds=10).end is EndReason.NO_EFFECT
    assert (desktop.game.box, desktop.game.accepted, desktop.game.rejected) == ("", [], [])


def test_a_word_of_ours_in_a_list_is_no_refusal(monkeypatch):
    desktop = SimulatedDesktop(rows=("INVA", "XDIL", "XXXX", "XXXX"), quirks=["far server"])
    game = desktop.game
    drawing(monkeypatch, Rect(400, 200, 120, 28), lambda view: "invalid" * bool(game._passed))
    monkeypatch.setattr(game._chance, "uniform", lambda _, latest: latest)
    assert names(play(desktop, limit=1).accepted) == game.accepted == ["INVALID"]


def test_a_game_that_ends_a_word_with_a_double_click_is_played():
    desktop = SimulatedDesktop(quirks=["keyless", "dragless", "buttonless", "double click"])
    assert names(play(desktop, limit=5).accepted) == desktop.game.accepted
    assert len(desktop.game.accepted) == 5


def test_a_first_word_that_is_called_wrong_and_stays_chosen_shows_that_the_way_works(monkeypatch):
    desktop = SimulatedDesktop(quirks=["clicks", "stuck"])
    game = desktop.game
    drawing(monkeypatch, Rect(400, 200, 200, 28), lambda view: "Not a word" * view.message.endswith("No."))
    game.refuses = lambda word: word in game.rejected or not (game.rejected or game.accepted)
    outcome = play(desktop, limit=4)
    assert (names(outcome.refused), names(outcome.accepted)) == (game.rejected[:1], game.accepted)
    assert outcome.calibration.timing.care == BRISK and "enter" not in desktop.sent


@pytest.mark.parametrize("label", ["Clear", "Erase"])
def test_a_word_that_stays_chosen_is_cleared_by_its_button(monkeypatch, label):
    drawing(monkeypatch, page.CLEAR_BUTTON, lambda _: label, (120, 220, 120))
    desktop = SimulatedDesktop(quirks=["clicks", "stuck"])
    game = desktop.game
    game.refuses = lambda word: word == "PLASTERINGS"
    assert play(desktop, limit=5, seconds=20).end is EndReason.LIMIT and len(game.accepted) == 4


@pytest.mark.parametrize(("label", "gets_keys"), [("Type a word:", True), ("Your name:", False), ("", False)])
def test_of_two_blank_boxes_one_gets_keys_only_if_its_label_asks_for_a_word(monkeypatch, label, gets_keys):
    monkeypatch.setattr(page, "TEXT_BOX", Rect(400, 140, 200, 32))
    drawing(monkeypatch, Rect(290, 140, 108, 32), lambda _: label)
    desktop = SimulatedDesktop(quirks=["unhinted", "pointerless", "idle chat"])
    outcome = play(desktop, limit=3, seconds=20)
    game = desktop.game
    assert (names(outcome.accepted), game.chat, game.posted) == (game.accepted, "", [])
    assert len(outcome.accepted) == 3 * gets_keys


def test_a_labelled_box_gets_no_key_if_a_blank_one_is_nearer_the_board(monkeypatch):
    drawing(monkeypatch, Rect(444, 300, 114, 32), lambda _: "Enter a word:")
    desktop = SimulatedDesktop(quirks=["unhinted", "pointerless", "idle chat"])
    outcome = play(desktop, limit=3, seconds=20)
    assert outcome.tried and not any(way.box for way in outcome.tried)


def test_a_button_that_shows_the_word_between_a_verb_and_its_points_ends_it(monkeypatch):
    monkeypatch.setattr(page, "SUBMIT_BUTTON", Rect(300, 300, 220, 32))
    drawing(monkeypatch, page.SUBMIT_BUTTON, lambda view: f" Play {view.echo} +1", (120, 220, 120))
    desktop = SimulatedDesktop(quirks=["clicks", "formless"])
    monkeypatch.setattr(desktop.game, "_on_key", lambda _: None)
    outcome = play(desktop, limit=3, max_length=5, seconds=20)
    assert names(outcome.accepted) == desktop.game.accepted and len(outcome.accepted) == 3


def test_chosen_tiles_that_only_go_on_changing_have_not_been_taken(monkeypatch):
    desktop = SimulatedDesktop(quirks=["clicks", "icons", "scoreless"])
    face = desktop.game._face

    def pulsing(tile, lit):
        return (*page.CHOSEN[:2], int(100 * desktop.clock.now()) % 200) if tile in lit else face(tile, lit)

    monkeypatch.setattr(desktop.game, "_face", pulsing)
    outcome = play(desktop, limit=5, seconds=15)
    assert (outcome.end, outcome.entered) == (EndReason.NO_EFFECT, [])


def test_a_tile_that_glows_does_not_light_its_neighbours():
    mask, cell = np.zeros((300, 300), np.uint8), Rect(100, 100, 100, 100)
    mask[cell.grown(15).slices] = 1
    lit = [step for step in product((-100, 0, 100), repeat=2) if _has_changed(mask, cell.moved(*step))]
    assert lit == [(0, 0)]
