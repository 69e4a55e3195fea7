import pytest

from assistant.geometry import Rect
from assistant.settings.load import load_settings
from assistant.tracking.change_detector import ScreenChangeDetector
from assistant.tracking.scanner import Scanner
from assistant.tracking.tracker import BoardState, BoardTracker
from tests.simulation.desktop import GAME, SimulatedDesktop
from tests.support import picture, pixels

ROWS, OTHER_ROWS = ["PERS", "LATG", "SINE", "TERS"], ["CATS", "DOGS", "HENS", "PIGS"]
AROUND_THE_SMALL_BOARD = "480,80,220,220"


def board(rows=ROWS, **style):
    return pixels(picture(rows, size=(640, 520), **style))


def two_boards(large, small=ROWS, corner=(490, 90)):
    image = picture(large, size=(780, 420))
    return pixels(picture(small, pitch=50, corner=corner, onto=image))


def track(image, **overrides):
    """A tracker of the board in one window. Assigning to the image changes what the window shows."""
    desktop = SimulatedDesktop()
    desktop.open_window(image, 0, 0)
    desktop.close_window(GAME)
    return desktop, BoardTracker(desktop, Scanner(desktop, load_settings(overrides=overrides)).scan())


@pytest.mark.parametrize(
    ("now", "in_place", "state"),
    [
        ({"face": "#202020", "ink": "orange"}, True, BoardState.FOUND),
        ({"face": "#909090", "ink": "#606060"}, True, BoardState.FOUND),
        ({"corner": (40, 120)}, False, BoardState.FOUND),
        ({"rows": OTHER_ROWS}, False, BoardState.REPLACED),
        ({"rows": ["PERS", "L__G", "S__E", "TERS"]}, False, BoardState.COVERED),
        ({"rows": OTHER_ROWS, "pitch": 40, "corner": (200, 100)}, False, BoardState.COVERED),
    ],
    ids=["recoloured", "greyed", "moved by a row", "other letters", "covered", "a help screen's sample"],
)
def test_what_became_of_the_board(now, in_place, state):
    _, tracker = track(shown := board())
    shown[:] = board(**now)
    assert tracker.in_place() == in_place
    assert tracker.search() is state


@pytest.mark.parametrize("large", [OTHER_ROWS, ROWS], ids=["other letters", "the same letters"])
def test_the_board_that_a_region_picked_is_followed_and_not_a_larger_one(large):
    _, tracker = track(shown := two_boards(large), region=AROUND_THE_SMALL_BOARD)
    before = tracker.reading.screen_bounds
    shown[:] = two_boards(large, corner=(490, 130))
    assert not tracker.in_place() and tracker.search() is BoardState.FOUND
    assert tracker.reading.screen_bounds.centre == pytest.approx(before.moved(0, 40).centre, abs=3)


@pytest.mark.parametrize("window_top", [0, 100])
def test_a_twin_outside_the_region_does_not_stand_in_for_a_covered_board(window_top):
    desktop, tracker = track(shown := two_boards(ROWS), region=AROUND_THE_SMALL_BOARD)
    desktop.change_window(tracker.window.id, bounds=Rect(0, window_top, 780, 420))
    shown[:] = two_boards(ROWS, small=["."])
    assert tracker.search() is BoardState.COVERED


@pytest.mark.parametrize(
    "large", [["."], OTHER_ROWS, ROWS], ids=["alone", "other letters", "the same letters"]
)
def test_a_board_that_leaves_its_region_is_followed(large):
    _, tracker = track(shown := two_boards(large, corner=(490, 10)), region="480,0,220,215")
    before = tracker.reading.screen_bounds
    shown[:] = two_boards(large, corner=(540, 210))
    assert tracker.search() is BoardState.FOUND
    assert tracker.reading.screen_bounds.centre == pytest.approx(before.moved(50, 200).centre, abs=3)


def test_new_letters_in_the_region_are_a_new_board():
    _, tracker = track(shown := two_boards(ROWS), region=AROUND_THE_SMALL_BOARD)
    shown[:] = two_boards(ROWS, small=OTHER_ROWS)
    assert tracker.search() is BoardState.REPLACED


def test_the_region_moves_with_its_window():
    desktop, tracker = track(two_boards(OTHER_ROWS), region=AROUND_THE_SMALL_BOARD)
    before = tracker.reading.screen_bounds
    desktop.change_window(tracker.window.id, bounds=Rect(0, 135, 780, 420))
    assert tracker.search() is BoardState.FOUND
    assert tracker.reading.screen_bounds.centre == pytest.approx(before.moved(0, 135).centre, abs=3)


def test_a_games_score_is_no_cause_to_scan_again_but_new_letters_are():
    desktop = SimulatedDesktop()
    scanner = Scanner(desktop, load_settings())
    changes, tracker = ScreenChangeDetector(scanner), BoardTracker(desktop, scanner.scan())
    assert changes.worth_a_scan(None)
    changes.scanned(0.1)
    desktop.game.score, desktop.game.message = 12345, "well done"
    desktop.clock.sleep(0.1)
    assert changes.worth_a_scan(None) and not changes.worth_a_scan(tracker)
    desktop.game.rows = tuple(OTHER_ROWS)
    desktop.clock.sleep(0.1)
    assert changes.worth_a_scan(tracker)
