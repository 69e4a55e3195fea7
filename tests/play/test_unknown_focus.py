"""Play on a desktop that does not say which window has the focus, nor where the pointer is."""

import cv2
import numpy as np
import pytest

from assistant.desktop.capabilities import Capability
from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.play.ground import Ground
from assistant.play.outcome import EndReason
from tests.simulation import page
from tests.simulation.desktop import GAME, SimulatedDesktop
from tests.simulation.rounds import INPUT_METHODS, names, play

BLANK = np.full((60, 60, 3), 255, np.uint8)


@pytest.fixture
def desktop():
    """A click gives the game the focus, which another window has at first."""
    desktop = SimulatedDesktop(lacking=[Capability.FOCUS])
    desktop.focused, desktop.pointer.sees_the_player = desktop.open_window(BLANK, 900, 20), False
    desktop.on_send = lambda: desktop.sent[-1] == "press" and setattr(desktop, "focused", GAME)
    return desktop


@pytest.mark.parametrize("method", ["auto", *INPUT_METHODS])
def test_a_click_beside_the_board_comes_before_any_key(desktop, method):
    outcome = play(desktop, input=method, limit=4)
    assert names(outcome.accepted) == desktop.game.accepted and len(outcome.accepted) == 4
    assert desktop.sent[1:3] == ["press", "release"] and not desktop.keys_elsewhere


@pytest.mark.parametrize("times", [("23:34", "23:35"), ("9:59", "10:00")], ids="-".join)
def test_the_desktops_clock_is_no_score(monkeypatch, times):
    desktop, draw, shown = SimulatedDesktop(quirks=["deaf"]), page.draw, [times[0]]

    def with_the_time_of_day(view):
        image = draw(view).copy()
        page.write(image, Rect(480, 92, 160, 28), f"Dec 29  {shown[-1]}")
        return image

    def tick_as_the_first_word_ends():
        *moves, last = desktop.sent[-4:]
        if last == "release" and all(isinstance(move, tuple) for move in moves):
            shown.append(times[1])

    desktop.on_send = tick_as_the_first_word_ends
    monkeypatch.setattr(page, "draw", with_the_time_of_day)
    outcome = play(desktop, limit=5, seconds=15)
    assert (outcome.end, outcome.accepted) == (EndReason.NO_EFFECT, []) and times[1] in shown


def test_a_focus_that_moves_is_not_taken_back_and_gets_no_enter(desktop):
    desktop.game.after_word(2, lambda: setattr(desktop, "focused", GAME + 1))
    outcome = play(desktop, input="type", limit=9)
    assert (outcome.end, outcome.strayed, desktop.focused) == (EndReason.KEYS_ELSEWHERE, True, GAME + 1)
    assert desktop.keys_elsewhere and all(len(key) == 1 for key in desktop.keys_elsewhere)


BOARD, BOX = Rect(100, 100, 240, 240), Rect(100, 400, 200, 30)


@pytest.mark.parametrize("tray", [0, 14])
@pytest.mark.parametrize(
    ("window", "is_the_games"),
    [(None, True), (Rect(500, 50, 200, 300), True), (Rect(60, 385, 400, 200), False)],
    ids=["alone", "a window beside", "in a window of the same colour"],
)
def test_only_a_box_on_the_boards_own_ground_is_the_games(tray, window, is_the_games):
    pixels = np.tile(np.linspace(200, 255, 700).astype(np.uint8)[:, None, None], (1, 800, 3))
    pixels[BOARD.grown(tray).slices] = 40
    for outline in filter(None, (window, BOX)):
        cv2.rectangle(pixels, outline, (170, 170, 170))
    assert Ground(Frame(pixels), BOARD, 1).carries(BOX) == is_the_games
