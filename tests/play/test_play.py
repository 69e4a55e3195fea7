"""What is hard to bring about on a real desktop. tests/e2e has the rest."""

import pytest

from assistant.geometry import Rect
from assistant.lookout import Lookout, Sight
from assistant.play.guards import outer_corners
from assistant.play.outcome import End
from assistant.play.pace import Pace
from assistant.play.round import Round
from assistant.scan import Scanner
from assistant.settings.load import load_settings
from assistant.settings.rules import load_rules
from assistant.solution import Filter, solve_board
from tests.fakes import FakeDesktop
from tests.support import picture, pixels

ROWS = ["PERS", "LATG", "SINE", "TERS"]


def screen(rows=ROWS, **style):
    return pixels(picture(rows, size=(640, 520), **style))


def play(desktop, **flags):
    settings = load_settings(flags={"tile_delay": 0.001, "ocr": "builtin", **flags})
    sighting = Scanner(desktop, settings, print).scan()
    solution = solve_board(sighting.reading.board, load_rules(settings), Filter())
    return Round(desktop, sighting, solution, settings, frozenset(), False).play(lambda _: None)


def test_an_exception_in_mid_drag_leaves_no_button_down():
    desktop = FakeDesktop(screen())

    def fail():
        if desktop.hands.down and len(desktop.hands.sent) > 4:
            raise ZeroDivisionError

    desktop.hands.after = fail
    with pytest.raises(ZeroDivisionError):
        play(desktop, input="drag", watch_tiles=False)
    assert True in desktop.hands.sent and not desktop.hands.down


def test_a_drag_stops_only_on_the_tiles_of_its_word():
    desktop = FakeDesktop(screen())
    [word] = play(desktop, input="drag", watch_tiles=False, limit=1).entered
    points = [event for event in desktop.hands.sent if isinstance(event, tuple)]
    assert [((y - 40) // 80, (x - 40) // 80) for x, y in points] == list(word.path)


@pytest.mark.parametrize(
    ("rows", "flags", "end"),
    [
        (["P_RS", "L_TG", "SIN_", "TERS"], {}, End.DOUBT),
        (ROWS, {"input": "click", "submit": "900,900"}, End.BUTTON),
        (ROWS, {"limit": 0}, End.LIMIT),
        (ROWS, {"seconds": 0}, End.TIME),
    ],
)
def test_plays_that_send_nothing(rows, flags, end):
    desktop = FakeDesktop(screen(rows))
    assert play(desktop, **flags).end is end and desktop.hands.sent == []


def test_a_terminal_gets_nothing_even_inside_a_region():
    desktop = FakeDesktop(screen())
    desktop.app = "gnome-terminal"
    assert play(desktop, region="0,0,640,520").end is End.NOT_IN_FOCUS and desktop.hands.sent == []


@pytest.mark.parametrize(
    ("now", "in_place", "sight"),
    [
        ({"face": "#202020", "ink": "orange"}, True, Sight.THERE),
        ({"face": "#909090", "ink": "#606060"}, True, Sight.THERE),
        ({"corner": (40, 120)}, False, Sight.THERE),
        ({"rows": ["CATS", "DOGS", "HENS", "PIGS"]}, False, Sight.REPLACED),
        ({"rows": ["PERS", "L__G", "S__E", "TERS"]}, False, Sight.COVERED),
        ({"rows": ["CATS", "DOGS", "HENS", "PIGS"], "pitch": 40, "corner": (200, 100)}, False, Sight.COVERED),
    ],
    ids=["recoloured", "greyed", "moved by a row", "other letters", "covered", "a help screen's sample"],
)
def test_the_lookout(now, in_place, sight):
    desktop = FakeDesktop(screen())
    lookout = Lookout(desktop, Scanner(desktop, load_settings(), print).scan())
    desktop.pixels = screen(**now)
    assert lookout.in_place(excusing=list(lookout.reading.guesses)) == in_place
    assert lookout.search() is sight


def test_where_monitors_meet_is_no_corner():
    corners = outer_corners([Rect(0, 0, 100, 100), Rect(-100, 0, 100, 100)])
    assert sorted(corners) == [(-100, 0), (-100, 99), (99, 0), (99, 99)]


@pytest.mark.parametrize(("seen", "still_watching"), [(True, False), (False, True)])
def test_slow_lights_are_given_up_only_on_a_page_that_proves_quick(seen, still_watching):
    pace = Pace(0.05)
    pace.watching = True
    for _ in range(12):
        pace.tile_took(0.2)
        if pace.wants_probe:
            pace.probed(seen)
        pace.word_ended(mishap=False)
    assert pace.watching == still_watching
