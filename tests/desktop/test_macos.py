"""The logic alone: Quartz, pynput, pyautogui and mss are all fakes here, which have only real names."""

import importlib
import sys
from types import SimpleNamespace
from unittest.mock import Mock, call

import numpy as np
import pytest

from assistant.desktop.macos.backend import MacBackend
from assistant.errors import NotAllowedError
from assistant.geometry import Rect

# These are the names and values in pyobjc-framework-Quartz's metadata.
QUARTZ_CONSTANTS = {
    "kCGWindowListOptionOnScreenOnly": 1,
    "kCGWindowListExcludeDesktopElements": 16,
    "kCGNullWindowID": 0,
    "kCGEventSourceStateHIDSystemState": 1,
    "kCGEventFlagMaskAlphaShift": 1 << 16,
    "kCGEventFlagMaskShift": 1 << 17,
    "kCGEventFlagMaskControl": 1 << 18,
    "kCGEventFlagMaskAlternate": 1 << 19,
    "kCGEventFlagMaskCommand": 1 << 20,
}
PERMISSIONS = ("AXIsProcessTrusted", "CGPreflightScreenCaptureAccess", "CGRequestScreenCaptureAccess")


def window(number, owner, layer=0, y=25, height=700):
    bounds = {"X": -100.0, "Y": y, "Width": 900.0, "Height": height}
    names = ("Number", "OwnerName", "OwnerPID", "Layer", "Bounds")
    return {
        f"kCGWindow{name}": value
        for name, value in zip(names, (number, owner, 7, layer, bounds), strict=True)
    }


@pytest.fixture
def mac(monkeypatch):
    keys = SimpleNamespace(enter=object(), backspace=object(), esc=object())
    fakes = {
        "Quartz": SimpleNamespace(
            **QUARTZ_CONSTANTS, CGWindowListCopyWindowInfo=Mock(), CGEventSourceFlagsState=Mock()
        ),
        "pynput": SimpleNamespace(
            keyboard=SimpleNamespace(Key=keys, Controller=Mock(return_value=Mock(["tap"])))
        ),
        "pyautogui": Mock(
            spec_set="PAUSE FAILSAFE DARWIN_CATCH_UP_TIME moveTo dragTo mouseDown mouseUp".split()
        ),
        "mouseinfo": None,
        "mss.darwin": Mock(spec_set=["IMAGE_OPTIONS"]),
    }
    for name, fake in fakes.items():
        monkeypatch.setitem(sys.modules, name, fake)
    retina = Mock(
        ["grab", "close"], grab=lambda area: np.zeros((2 * area["height"], 2 * area["width"], 4), np.uint8)
    )
    monkeypatch.setattr("mss.MSS", lambda: retina)
    granted = dict.fromkeys(PERMISSIONS, True)
    monkeypatch.setattr(
        importlib.import_module("assistant.desktop.macos.desktop"), "_ask", granted.__getitem__
    )
    yield SimpleNamespace(
        desktop=MacBackend().connect, granted=granted, mss=retina, darwin=fakes["mss.darwin"], **fakes
    )
    del sys.modules["assistant.desktop.macos.desktop"], sys.modules["assistant.desktop.macos.input"]


def test_both_permissions_are_checked(mac):
    mac.granted["AXIsProcessTrusted"] = False
    for device in ("keyboard", "pointer", "hotkeys"):
        with pytest.raises(NotAllowedError, match="Accessibility"):
            getattr(mac.desktop(), device)
    mac.granted.update(dict.fromkeys(PERMISSIONS, False))
    with pytest.raises(NotAllowedError, match="Screen Recording"):
        mac.desktop()


def test_closing_the_desktop_closes_its_screen(mac):
    with mac.desktop():
        assert not mac.mss.close.called
    assert mac.mss.close.called


def test_retina_pixels_become_points(mac):
    frame = mac.desktop().screen.grab(Rect(-100, 20, 50, 40))
    assert mac.darwin.IMAGE_OPTIONS == 0 and frame.placement.to_screen(60, 10) == (-70, 25)


def test_the_focus_is_the_front_ordinary_window(mac):
    listed = [
        window(1, "Dock", layer=20),
        window(2, "Safari", height=20),
        window(3, "Safari"),
        window(4, "Game", y=0),
    ]
    mac.Quartz.CGWindowListCopyWindowInfo.return_value = listed
    assert mac.desktop().focus() == 3
    assert [(*each.names, each.bare) for each in mac.desktop().windows()] == [
        ("Safari", False),
        ("Game", True),
    ]
    mac.Quartz.CGWindowListCopyWindowInfo.assert_called_with(17, 0)


def test_moves_with_the_button_down_are_drag_events(mac):
    pointer = mac.desktop().pointer
    pointer.move((1, 2))
    pointer.press()
    pointer.move((3, 4))
    pointer.release()
    assert mac.pyautogui.method_calls == [
        call.moveTo(1, 2),
        call.mouseDown(button="left"),
        call.dragTo(3, 4, button="left", mouseDownUp=False),
        call.mouseUp(button="left"),
    ]


def test_letters_go_by_the_layout_and_not_by_us_positions(mac):
    mac.desktop().keyboard.tap(["q", "é", "enter"])
    keyboard = mac.pynput.keyboard
    assert keyboard.Controller().tap.mock_calls == [call("q"), call("é"), call(keyboard.Key.enter)]


@pytest.mark.parametrize(("modifier", "held"), [("Command", True), ("Shift", True), ("AlphaShift", False)])
def test_modifiers_are_held_but_caps_lock_is_not(mac, modifier, held):
    mac.Quartz.CGEventSourceFlagsState.return_value = QUARTZ_CONSTANTS[f"kCGEventFlagMask{modifier}"]
    assert mac.desktop().keyboard.modifiers_held() == held
