"""The logic alone: Quartz, pynput, pyautogui and mss are all fakes here."""

import importlib
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, call

import numpy as np
import pytest

from assistant.errors import Missing
from assistant.geometry import Rect


def window(number, owner, layer=0, y=25, height=700):
    bounds = {"X": -100.0, "Y": y, "Width": 900.0, "Height": height}
    names = ("Number", "OwnerName", "OwnerPID", "Layer", "Bounds")
    return {
        f"kCGWindow{name}": value
        for name, value in zip(names, (number, owner, 7, layer, bounds), strict=True)
    }


@pytest.fixture
def mac(monkeypatch):
    fakes = {name: MagicMock() for name in ("Quartz", "pynput", "pyautogui", "mouseinfo", "mss.darwin")}
    for name, fake in fakes.items():
        monkeypatch.setitem(sys.modules, name, fake)
    retina = MagicMock(grab=lambda area: np.zeros((2 * area["height"], 2 * area["width"], 4), np.uint8))
    monkeypatch.setattr("mss.MSS", lambda: retina)
    module, refused = importlib.import_module("assistant.desktop.macos"), set()
    monkeypatch.setattr(module, "_ask", lambda function: not any(part in function for part in refused))
    yield SimpleNamespace(desktop=module.MacDesktop, refused=refused, darwin=fakes["mss.darwin"], **fakes)
    del sys.modules["assistant.desktop.macos"]


def test_both_permissions_are_checked(mac):
    mac.refused.add("Trusted")
    for opening in (mac.desktop().open_hands, mac.desktop().open_hotkeys):
        with pytest.raises(Missing, match="Accessibility"):
            opening()
    mac.refused.add("ScreenCapture")
    with pytest.raises(Missing, match="Screen Recording"):
        mac.desktop()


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
    assert [(each.app, each.bare) for each in mac.desktop().windows()] == [("safari", False), ("game", True)]


def test_moves_with_the_button_down_are_drag_events(mac):
    hands = mac.desktop().hands
    hands.move((1, 2))
    hands.button(True)
    hands.move((3, 4))
    hands.release_all()
    assert mac.pyautogui.method_calls == [
        call.moveTo(1, 2),
        call.mouseDown(button="left"),
        call.dragTo(3, 4, button="left", mouseDownUp=False),
        call.mouseUp(button="left"),
    ]


def test_letters_go_by_the_layout_and_not_by_us_positions(mac):
    mac.desktop().hands.tap(["q", "é", "enter"])
    keyboard = mac.pynput.keyboard
    assert keyboard.Controller().tap.mock_calls == [call("q"), call("é"), call(keyboard.Key.enter)]
    assert not mac.pyautogui.press.called
