"""Typing, drags, hotkeys, and following the player."""

import itertools
from unittest.mock import Mock

import pytest

from assistant.desktop import programs
from assistant.desktop.interface import PlayerInput
from assistant.errors import DeviceError, NotAllowedError
from assistant.geometry import Rect
from assistant.settings.parsing import MODIFIERS, NAMED_KEYS
from tests.desktop.macos.system import Place
from tools.sandbox.processes import wait_for

pytestmark = pytest.mark.slow

ESC, F8 = 53, 100


def typed(mac):
    """The code and the text of each key, which must have been pressed and released with no modifier."""
    events, mac.delivered = mac.delivered, []
    assert [each.kind for each in events] == [10, 11] * (len(events) // 2)
    assert not any(each.flags for each in events)
    keys = [(each.fields[mac.quartz.kCGKeyboardEventKeycode], each.text) for each in events]
    assert keys[::2] == keys[1::2]
    return keys[::2]


def test_letters_go_by_the_present_layout_even_with_caps_lock_on(mac, desktop):
    mac.flags = mac.quartz.kCGEventFlagMaskAlphaShift
    for layout, codes in [("US", (12, 0, 0)), ("French", (0, 12, 19)), ("French", (0, 12, 19))]:
        mac.layout = layout
        with desktop.keyboard.prepared_for(set("qaé")) as absent:
            desktop.keyboard.tap([*"qaé", "backspace", "enter"])
        assert not absent and typed(mac) == [*zip(codes, "qaé", strict=True), (51, ""), (36, "")]
    assert mac.layout_reads == 2


def test_a_dialog_that_counts_as_the_games_window_gets_only_escape(mac, desktop):
    mac.main[7] = Rect(100, 40, 900, 700)
    page = mac.open("Chrome", 7, mac.main[7])
    mac.open("Chrome", 7, Rect(325, 120, 450, 240), focus=True)
    assert desktop.focus() == page
    desktop.keyboard.tap(["q", "backspace", "enter", "esc"])
    assert typed(mac) == [(ESC, "")]
    mac.focused[7] = mac.main[7]
    assert desktop.focus() == page
    desktop.keyboard.tap(["q"])
    assert typed(mac) == [(12, "q")]


def test_without_the_layout_letters_still_go_as_text(mac, desktop, monkeypatch):
    monkeypatch.setattr(programs, "output", Mock(side_effect=DeviceError("it failed")))
    desktop.keyboard.tap(["q"])
    assert typed(mac) == [(0, "q")]


@pytest.mark.parametrize(("modifier", "held"), [("Command", True), ("Shift", True), ("AlphaShift", False)])
def test_modifiers_are_held_but_caps_lock_is_not(mac, desktop, modifier, held):
    mac.flags = getattr(mac.quartz, f"kCGEventFlagMask{modifier}")
    assert desktop.keyboard.modifiers_held() == held


def drag(pointer, *points):
    pointer.move(points[0])
    pointer.press()
    for point in points[1:]:
        pointer.move(point)
    pointer.release()


def test_a_drag_has_steps_with_deltas_and_one_number(mac, desktop):
    quartz = mac.quartz
    drag(desktop.pointer, (100, 100), (180, 100), (100, 180))
    move, *gesture = mac.delivered
    assert move.kind == quartz.kCGEventMouseMoved
    assert [each.kind for each in gesture] == [
        quartz.kCGEventLeftMouseDown,
        *[quartz.kCGEventLeftMouseDragged] * 6,
        quartz.kCGEventLeftMouseUp,
    ]
    assert (gesture[0].place, gesture[3].place, gesture[-1].place) == ((100, 100), (180, 100), (100, 180))
    for last, event in itertools.pairwise(mac.delivered):
        deltas = event.fields[quartz.kCGMouseEventDeltaX], event.fields[quartz.kCGMouseEventDeltaY]
        assert deltas == (event.place.x - last.place.x, event.place.y - last.place.y)
    assert {each.fields[quartz.kCGMouseEventClickState] for each in gesture} == {1}
    assert {each.fields[quartz.kCGMouseEventNumber] for each in gesture} == {501}
    drag(desktop.pointer, (100, 100))
    assert mac.delivered[-1].fields[quartz.kCGMouseEventNumber] == 502 and not desktop.pointer.is_pressed


@pytest.mark.parametrize("pitch", [13, 40, 200])
@pytest.mark.parametrize("way", [(1, 1), (-1, 1), (0, -1)])
def test_a_drag_touches_only_its_own_tiles(mac, desktop, pitch, way):
    ends = (-300, 300), (-300 + way[0] * pitch, 300 + way[1] * pitch)
    drag(desktop.pointer, *ends)
    middles = [Rect.around(*end, 0.7 * pitch, 0.7 * pitch) for end in ends]
    assert all(any(middle.holds(each.place) for middle in middles) for each in mac.delivered)


def test_a_step_that_is_reported_late_is_not_taken_for_the_players_hand(mac, desktop):
    drag(desktop.pointer, (100, 100), (180, 100), (180, 180))
    seen = set()
    for event in mac.delivered:
        mac.pointer = event.place
        seen.add(desktop.pointer.position())
    assert seen == {(100, 100), (180, 100), (180, 180)}
    mac.pointer = Place(140.2, 130.0)
    assert desktop.pointer.position() == (140, 130)


def test_a_hotkey_fires_once_and_never_reaches_the_game(mac, desktop):
    action = Mock()
    with desktop.hotkeys.bound("f8", action):
        assert not mac.key(F8, "SecondaryFn", "AlphaShift") and desktop.hotkeys.held()
        assert mac.key(0) and mac.key(0, repeat=True) and mac.key(0, down=False)
        assert not mac.key(F8, repeat=True)
    assert not mac.key(F8, repeat=True) and not mac.key(F8, down=False) and not desktop.hotkeys.held()
    assert mac.key(F8) and mac.key(F8, down=False)
    assert action.call_count == 1


def test_modifiers_must_match_unless_any_are_allowed(mac, desktop):
    solve, stop, other = Mock(), Mock(), Mock()
    bound = desktop.hotkeys.bound
    with bound("f8", solve), bound("ctrl+esc", other), bound("esc", stop, with_modifiers=True):
        assert mac.key(F8, "Shift")
        assert not mac.key(ESC, "Shift", "Command") and not mac.key(ESC, "Control")
    assert (solve.call_count, stop.call_count, other.call_count) == (0, 1, 1)


def test_every_key_of_the_settings_can_be_bound(desktop):
    for key in (*NAMED_KEYS, "+".join([*MODIFIERS, "b"])):
        with desktop.hotkeys.bound(key, Mock()):
            pass


def test_a_letter_hotkey_follows_the_layout(mac, desktop):
    mac.layout = "French"
    with desktop.hotkeys.bound("ctrl+q", Mock()):
        assert mac.key(12, "Control") and not mac.key(0, "Control")
    mac.layout = "Russian"
    with pytest.raises(DeviceError, match=r"no ctrl\+q key"), desktop.hotkeys.bound("ctrl+q", Mock()):
        pass


def test_our_own_esc_does_not_stop_play(mac, desktop):
    with desktop.hotkeys.bound("esc", stop := Mock()):
        desktop.keyboard.tap(["esc"])
    assert typed(mac) == [(ESC, "")] and not stop.called


def test_hotkeys_outlive_a_timeout_a_missed_release_and_a_failing_action(mac, desktop):
    with desktop.hotkeys.bound("f8", action := Mock(side_effect=[None, RuntimeError, None])):
        mac.key(F8)
        mac.turn_off_taps()
        mac.keys_down.clear()
        assert not desktop.hotkeys.held()
        mac.key(F8)
        assert not mac.key(F8)
    assert action.call_count == 3 and len(mac.taps) == 1


@pytest.mark.parametrize("how", ["switched off", "deleted from the list"])
def test_the_keyboard_is_let_go_when_the_permission_is_taken_away(mac, desktop, how):
    with desktop.hotkeys.bound("f8", Mock()):
        mac.allows_taps = False
        if how == "switched off":
            mac.is_trusted = False
        else:  # macOS still calls us trusted, and only turns the tap off once keys have been stuck in it.
            mac.turn_off_taps()
            assert not any(tap.is_on for tap in mac.taps)
        wait_for(lambda: not mac.taps, "the tap to be removed", 5)
        with pytest.raises(NotAllowedError, match=r"no longer.*Accessibility"):
            desktop.hotkeys.held()
    with pytest.raises(NotAllowedError, match="no longer"), desktop.hotkeys.bound("esc", Mock()):
        pass


def test_a_refused_tap_and_secure_keyboard_entry_are_errors(mac, desktop):
    mac.allows_taps = False
    with pytest.raises(NotAllowedError, match=r"refused.*Input Monitoring"):
        _ = desktop.hotkeys
    mac.allows_taps, mac.session = True, {"kCGSSessionSecureInputPID": 9}
    advice = r"Secure Keyboard Entry.*Terminal.*locked password manager"
    with pytest.raises(NotAllowedError, match=advice), desktop.hotkeys.bound("f8", Mock()):
        pass


def test_the_player_is_followed_and_the_game_still_gets_everything(mac, desktop):
    mac.layout, heard = "French", []
    with desktop.listening(heard.append):
        assert mac.key(0, "AlphaShift") and mac.key(0, down=False) and mac.key(33) and mac.key(19)
        assert mac.key(12, "Command") and mac.key(F8) and mac.key(49) and mac.key(51) and mac.key(76)
        for kind in ("LeftMouseDown", "LeftMouseDragged", "RightMouseDown", "LeftMouseUp"):
            assert mac.mouse(kind, (-10.4, 20))
    mac.key(0)
    assert heard == [
        PlayerInput("key", key="q"),
        PlayerInput("other"),  # a dead key
        PlayerInput("key", key="é"),
        *[PlayerInput("other")] * 2,
        *(PlayerInput("key", key=key) for key in (" ", "backspace", "enter")),
        *(PlayerInput(kind, (-10, 20)) for kind in ("press", "move", "release")),
    ]
