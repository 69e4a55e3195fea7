"""Each guard, in the simulated game. tests/e2e trips each one on a real desktop too."""

import numpy as np
import pytest

from assistant.desktop.capabilities import Capability
from assistant.errors import DeviceError
from assistant.geometry import Rect
from assistant.memory.profiles import read_profiles
from assistant.play.guards import Guards, outer_corners
from assistant.play.instance_lock import instance_lock
from assistant.play.interruptions import CancelToken, PlayAborted
from assistant.play.outcome import EndReason
from tests.simulation import page
from tests.simulation.desktop import GAME, SimulatedDesktop
from tests.simulation.game import FRAME
from tests.simulation.rounds import INPUT_METHODS, entered, play

BLANK = np.full((60, 60, 3), 255, np.uint8)


def focus_another_window(desktop):
    desktop.focused = desktop.open_window(BLANK, 900, 20)


def hold_pointer_at(point):
    def hold(desktop):
        desktop.pointer_at = point
        desktop.on_send = lambda: setattr(desktop, "pointer_at", point)

    return hold


@pytest.mark.parametrize("method", INPUT_METHODS)
@pytest.mark.parametrize(
    ("trip", "reason"),
    [
        (lambda desktop: desktop.hit("esc"), EndReason.STOP_KEY),
        (focus_another_window, EndReason.FOCUS),
        (hold_pointer_at((0, 599)), EndReason.CORNER),
    ],
    ids=["esc", "focus", "corner"],
)
def test_nothing_is_sent_after_a_guard_trips(method, trip, reason):
    desktop, sent_before = SimulatedDesktop(), []
    desktop.game.after_word(3, lambda: (trip(desktop), sent_before.extend(desktop.sent)))
    outcome = play(desktop, input=method, max_length=5)
    assert outcome.end is reason and desktop.sent[len(sent_before) :] in ([], ["release"])
    assert desktop.game.accepted[: len(outcome.entered)] == entered(outcome)
    assert not desktop.pointer.is_pressed and not desktop.keys_elsewhere and not desktop.actions


@pytest.mark.parametrize("method", ["drag", "click"])
def test_a_moved_mouse_ends_pointer_play(method):
    desktop = SimulatedDesktop()
    desktop.game.after_word(2, lambda: hold_pointer_at((500, 300))(desktop))
    outcome = play(desktop, input=method, max_length=5)
    assert (outcome.end, len(outcome.entered), desktop.pointer.is_pressed) == (EndReason.MOUSE, 2, False)


def test_our_own_moves_are_not_the_players_when_they_are_reported_late():
    desktop = SimulatedDesktop()
    places = [(-1, desktop.pointer_at)]
    desktop.on_send = lambda: places.append((desktop.clock.now(), desktop.pointer_at))
    desktop.pointer.position = lambda: next(
        place for sent, place in reversed(places) if sent < desktop.clock.now() - 0.2
    )
    assert play(desktop, input="click", limit=4).end is EndReason.LIMIT


def guards_on(desktop):
    return Guards(desktop, desktop.windows()[0], CancelToken(), desktop.monitors())


def test_a_late_move_is_still_ours_after_the_player_could_use_the_mouse():
    desktop = SimulatedDesktop()
    guards, reported = guards_on(desktop), desktop.pointer_at
    desktop.pointer.position = lambda: reported
    guards.click((300, 300), 0.005)
    guards.release_pointer()
    guards.move((400, 400))
    reported = 300, 300
    guards.check()
    reported = 500, 500
    with pytest.raises(PlayAborted):
        guards.check()


def test_a_modifier_that_goes_down_while_the_pointer_is_late_holds_back_the_key():
    desktop, while_held = SimulatedDesktop(), []
    guards, places = guards_on(desktop), [(100 + 50 * step, 200) for step in range(6)]
    for place in places:
        guards.move(place)
    caught_up = desktop.clock.now() + 0.4
    desktop.pointer.position = lambda: places[0 if desktop.clock.now() < caught_up else -1]
    desktop.clock.after(0.1, lambda: setattr(desktop, "modifier_down", True))
    desktop.clock.after(1, lambda: setattr(desktop, "modifier_down", False))
    desktop.on_send = lambda: while_held.append(desktop.modifier_down)
    guards.tap(["enter"])
    assert while_held == [False]


@pytest.mark.parametrize("method", ["drag", "click"])
def test_a_pointer_that_is_stuck_ends_play_within_three_presses(method):
    desktop, sent_before = SimulatedDesktop(), []
    desktop.game.after_word(
        2, lambda: (hold_pointer_at(desktop.pointer_at)(desktop), sent_before.extend(desktop.sent))
    )
    assert play(desktop, input=method).end is EndReason.MOUSE
    assert desktop.sent[len(sent_before) :].count("press") <= 3


@pytest.mark.parametrize(
    ("held_for", "reason", "words"), [(2, EndReason.LIMIT, 3), (60, EndReason.MODIFIER, 0)]
)
def test_typing_waits_for_a_held_modifier_but_not_for_ever(held_for, reason, words):
    desktop, while_held = SimulatedDesktop(), []
    desktop.modifier_down = True
    desktop.on_send = lambda: while_held.append(desktop.modifier_down)
    desktop.clock.after(held_for, lambda: setattr(desktop, "modifier_down", False))
    assert play(desktop, limit=3).end is reason
    assert len(desktop.game.accepted) == words and not any(while_held)


@pytest.mark.parametrize("method", ["auto", *INPUT_METHODS])
def test_a_page_that_takes_nothing_ends_play_and_its_words_are_not_remembered(method):
    desktop = SimulatedDesktop(quirks=["deaf"])
    outcome = play(desktop, input=method, max_length=4, seconds=15)
    assert (outcome.end, outcome.entered, read_profiles()) == (EndReason.NO_EFFECT, [], {})
    assert "enter" not in desktop.sent or method == "click"
    desktop.game.quirks.clear()
    assert entered(play(desktop, input=method, max_length=4, limit=1)) == ["AILS"]


def test_a_game_that_takes_only_clicks_gets_no_dragged_word():
    outcome = play(SimulatedDesktop(quirks=["clicks"]), input="drag", seconds=15)
    assert (outcome.end, outcome.entered) == (EndReason.NO_EFFECT, [])


@pytest.mark.parametrize("method", INPUT_METHODS)
def test_a_window_that_moved_is_followed(method):
    desktop = SimulatedDesktop()
    desktop.game.after_word(
        3, lambda: desktop.change_window(GAME, bounds=Rect(300, 40, page.WIDTH, page.HEIGHT))
    )
    outcome = play(desktop, input=method, limit=10, max_length=5)
    assert len(outcome.entered) == 10 and set(entered(outcome)) <= set(desktop.game.accepted)


def drags_while_the_window_moves(step):
    desktop = SimulatedDesktop()
    bounds = Rect(20 + page.PITCH, 30, page.WIDTH, page.HEIGHT)

    def on_send():
        if len(desktop.sent) == step:
            desktop.clock.after(1.3 * FRAME, lambda: desktop.change_window(GAME, bounds=bounds))

    desktop.on_send = on_send
    return desktop.game, play(desktop, input="drag", limit=16, max_length=5)


@pytest.mark.slow
def test_a_window_that_moves_at_any_step_of_a_drag_costs_no_word(home, monkeypatch):
    spoiled = 0
    for step in range(60, 67):
        monkeypatch.setenv("BOGGLE_ASSIST_HOME", str(home / str(step)))
        game, outcome = drags_while_the_window_moves(step)
        assert len(outcome.entered) == 16 and set(entered(outcome)) <= set(game.accepted), step
        spoiled += len(game.accepted + game.rejected) > 16
    assert spoiled


def test_a_part_of_a_word_that_scores_as_the_window_moves_is_not_taken_for_the_word():
    desktop = SimulatedDesktop()

    def move_after_art():
        if desktop.game.chosen == "ART" and "ART" not in desktop.game.accepted:
            desktop.change_window(GAME, bounds=Rect(420, 20, page.WIDTH, page.HEIGHT))

    desktop.on_send = move_after_art
    outcome = play(desktop, input="drag", limit=6, max_length=6)
    assert "ART" in desktop.game.accepted and "ARTIER" in entered(outcome)
    assert set(entered(outcome)) <= set(desktop.game.accepted)


@pytest.mark.parametrize("method", ["type", "drag"])
def test_a_board_that_stays_covered_ends_play(method):
    desktop = SimulatedDesktop()
    desktop.game.after_word(3, lambda: desktop.game.showing.add("popup"))
    outcome = play(desktop, input=method, max_length=5, cover_seconds=0.5)
    assert outcome.end is EndReason.BOARD_GONE and entered(outcome) == desktop.game.accepted


def test_a_board_with_other_letters_ends_play():
    desktop = SimulatedDesktop()
    desktop.game.after_word(3, lambda: setattr(desktop.game, "rows", ("CATS", "DOGS", "HENS", "PIGS")))
    assert play(desktop).end is EndReason.BOARD_CHANGED and len(desktop.game.rejected) <= 4


def test_an_exception_in_mid_drag_leaves_no_button_down():
    desktop = SimulatedDesktop()

    def fail():
        if desktop.pointer.is_pressed and len(desktop.sent) > 4:
            raise ZeroDivisionError

    desktop.on_send = fail
    with pytest.raises(ZeroDivisionError):
        play(desktop, input="drag")
    assert "press" in desktop.sent and not desktop.pointer.is_pressed


@pytest.mark.parametrize("method", INPUT_METHODS)
def test_when_the_screen_fails_the_words_so_far_are_reported_and_remembered(method):
    desktop, failure = SimulatedDesktop(), DeviceError("the screen could not be captured")
    desktop.game.after_word(5, lambda: setattr(desktop, "grab_error", failure))
    outcome = play(desktop, input=method, max_length=5)
    assert (outcome.end, outcome.error, desktop.pointer.is_pressed) == (EndReason.FAILED, failure, False)
    assert entered(outcome) == desktop.game.accepted and len(outcome.entered) >= 5
    desktop.grab_error = None
    assert not set(entered(play(desktop, input=method, max_length=5, limit=3))) & set(entered(outcome))


@pytest.mark.parametrize(
    ("rows", "settings", "reason"),
    [
        (["P_RS", "L_TG", "SIN_", "TERS"], {}, EndReason.DOUBT),
        (["PERS", "LATG", "SINE", "TERS"], {"input": "click", "submit": "900,500"}, EndReason.BUTTON),
        (["PERS", "LATG", "SINE", "TERS"], {"limit": 0}, EndReason.LIMIT),
        (["PERS", "LATG", "SINE", "TERS"], {"seconds": 0}, EndReason.TIME),
    ],
)
def test_plays_that_send_nothing(rows, settings, reason):
    desktop = SimulatedDesktop(rows=rows)
    assert play(desktop, **settings).end is reason and desktop.sent == []


def test_a_terminal_gets_nothing_even_inside_a_region():
    desktop = SimulatedDesktop()
    desktop.change_window(GAME, names=("gnome-terminal",))
    assert play(desktop, region="0,0,640,520").end is EndReason.NOT_IN_FOCUS and desktop.sent == []


def test_play_does_not_start_while_another_copy_plays():
    desktop = SimulatedDesktop()
    with instance_lock(CancelToken()):
        assert play(desktop).end is EndReason.BUSY and desktop.sent == []


def test_a_desktop_with_no_hotkeys_plays():
    desktop = SimulatedDesktop(lacking=[Capability.HOTKEYS])
    assert entered(play(desktop, limit=5)) == desktop.game.accepted != []


def test_where_monitors_meet_is_no_corner():
    corners = outer_corners([Rect(0, 0, 100, 100), Rect(-100, 0, 100, 100)])
    assert sorted(corners) == [(-100, 0), (-100, 99), (99, 0), (99, 99)]


@pytest.mark.parametrize("quirks", [["scoreless", "slow"], ["sticky"]], ids=str)
def test_a_nudge_of_the_mouse_does_not_end_typing(quirks):
    desktop = SimulatedDesktop(quirks=quirks, tier="standard")
    desktop.game.after_word(2, lambda: setattr(desktop, "pointer_at", (600, 500)))
    outcome = play(desktop, limit=14)
    assert outcome.end is EndReason.LIMIT and not outcome.strayed


@pytest.mark.parametrize("quirks", [["rolling", "thousands"], ["clicks", "icons"]], ids=str)
def test_no_step_outlasts_the_time_by_more_than_two_seconds(quirks):
    assert play(SimulatedDesktop(quirks=quirks), seconds=1).seconds < 3.2
