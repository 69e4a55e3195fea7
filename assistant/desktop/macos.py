"""macOS: permissions, Retina capture, windows, focus, typing and drags. Tested only with fakes."""

import ctypes
from collections.abc import Sequence
from importlib import import_module
from typing import Any

import Quartz

from assistant.desktop.autogui import AutoGuiHands
from assistant.desktop.base import BACKSPACE, ENTER, Desktop, Hands, Hotkeys, Window
from assistant.desktop.mss_screen import MssScreen
from assistant.desktop.pynput_hotkeys import PynputHotkeys
from assistant.errors import Missing
from assistant.geometry import Point, Rect

_SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
_GRANT = "Allow your terminal under System Settings > Privacy & Security > {}, then start the terminal again"


def _ask(function: str) -> bool:
    call = getattr(ctypes.CDLL(_SERVICES), function)
    call.restype = ctypes.c_bool
    return bool(call())


def _require_accessibility() -> None:
    # Without it, events are dropped and hotkeys stay silent, with no error.
    if not _ask("AXIsProcessTrusted"):
        raise Missing("macOS does not let us send or hear keys. " + _GRANT.format("Accessibility"))


class MacDesktop(Desktop):
    def __init__(self) -> None:
        # Without it, a capture shows only the wallpaper, with no error.
        if not _ask("CGPreflightScreenCaptureAccess") and not _ask("CGRequestScreenCaptureAccess"):
            raise Missing("macOS does not let us see the screen. " + _GRANT.format("Screen Recording"))
        darwin: Any = import_module("mss.darwin")
        darwin.IMAGE_OPTIONS = 0  # every Retina pixel, not one for each point
        self.screen = MssScreen()

    def open_hands(self) -> Hands:
        _require_accessibility()
        return MacHands()

    def open_hotkeys(self) -> Hotkeys:
        _require_accessibility()
        from pynput import keyboard

        return PynputHotkeys(keyboard)

    def focus(self) -> int | None:
        # NSWorkspace's frontmost application goes stale without a run loop.
        return next((int(info["kCGWindowNumber"]) for info in _ordinary_windows()), None)

    def windows(self) -> list[Window]:
        return [
            Window(
                int(info["kCGWindowNumber"]),
                Rect(*(round(info["kCGWindowBounds"][key]) for key in ("X", "Y", "Width", "Height"))),
                str(info.get("kCGWindowOwnerName", "")).lower(),
                int(info["kCGWindowOwnerPID"]),
                bare=info["kCGWindowBounds"]["Y"] == 0,  # only a full-screen window covers the menu bar
            )
            for info in _ordinary_windows()
        ]


def _ordinary_windows() -> list[Any]:
    """Front to back, without menus, the Dock, and a browser's tooltips and link previews."""
    wanted = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
    return [
        info
        for info in Quartz.CGWindowListCopyWindowInfo(wanted, Quartz.kCGNullWindowID) or ()
        if info["kCGWindowLayer"] == 0
        and info.get("kCGWindowAlpha", 1)
        and info["kCGWindowBounds"]["Height"] > 50
    ]


class MacHands(AutoGuiHands):
    def __init__(self) -> None:
        super().__init__()
        self.gui.DARWIN_CATCH_UP_TIME = 0.002
        # pyautogui presses US key positions, which are other letters on AZERTY or Dvorak.
        from pynput import keyboard

        self._keyboard = keyboard.Controller()
        self._special = {ENTER: keyboard.Key.enter, BACKSPACE: keyboard.Key.backspace}

    def tap(self, keys: Sequence[str]) -> None:
        for key in keys:
            self._keyboard.tap(self._special.get(key, key))

    def modifiers_held(self) -> bool:
        flags = Quartz.CGEventSourceFlagsState(Quartz.kCGEventSourceStateHIDSystemState)
        masks = ("Shift", "Control", "Alternate", "Command")
        return any(flags & getattr(Quartz, f"kCGEventFlagMask{name}") for name in masks)

    def move(self, point: Point) -> None:
        if self.button_down:  # a plain move with the button down is no drag here
            self.gui.dragTo(*point, button="left", mouseDownUp=False)
        else:
            super().move(point)
