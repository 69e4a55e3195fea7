"""macOS: permissions, Retina capture, windows and focus."""

import ctypes
from contextlib import closing
from importlib import import_module
from typing import Any

import Quartz

from assistant.desktop.backend import Backend
from assistant.desktop.interface import Desktop, Hotkeys, Keyboard, Pointer, Window
from assistant.desktop.macos.input import MacKeyboard, MacPointer
from assistant.desktop.mss_screen import MssScreen
from assistant.desktop.pynput_hotkeys import PynputHotkeys
from assistant.errors import NotAllowedError
from assistant.geometry import Rect

_SERVICES = "/System/Library/Frameworks/ApplicationServices.framework/ApplicationServices"
_THEN_RESTART = "then start the terminal again"
# A browser's tooltips and link previews are windows too, but none is taller than this.
_TALLEST_TOOLTIP = 50


def _ask(function: str) -> bool:
    call = getattr(ctypes.CDLL(_SERVICES), function)
    call.restype = ctypes.c_bool
    return bool(call())


class MacDesktop(Desktop):
    """Asks for each permission before it is needed, since macOS refuses without an error."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        # Without this permission, a capture shows only the wallpaper.
        if not _ask("CGPreflightScreenCaptureAccess") and not _ask("CGRequestScreenCaptureAccess"):
            raise NotAllowedError(
                f"macOS does not let us see the screen. {backend.capture_advice}, {_THEN_RESTART}"
            )
        darwin: Any = import_module("mss.darwin")
        darwin.IMAGE_OPTIONS = 0  # This gives every Retina pixel, not one for each point.
        self.screen = self._cleanup.enter_context(closing(MssScreen()))

    def check_permissions(self) -> str:
        # Without this permission, our events are dropped and hotkeys stay silent.
        if not _ask("AXIsProcessTrusted"):
            advice = f"{self.backend.input_advice}, {_THEN_RESTART}"
            raise NotAllowedError(f"macOS does not let us send or hear keys. {advice}")
        return "Screen Recording and Accessibility are granted"

    def _open_keyboard(self) -> Keyboard:
        self.check_permissions()
        return MacKeyboard()

    def _open_pointer(self) -> Pointer:
        self.check_permissions()
        return MacPointer()

    def _open_hotkeys(self) -> Hotkeys:
        self.check_permissions()
        return self._cleanup.enter_context(closing(PynputHotkeys()))

    def focus(self) -> int | None:
        # NSWorkspace's frontmost application goes stale without a run loop.
        return next((int(info["kCGWindowNumber"]) for info in _ordinary_windows()), None)

    def windows(self) -> list[Window]:
        return [
            Window(
                int(info["kCGWindowNumber"]),
                Rect(*(round(info["kCGWindowBounds"][key]) for key in ("X", "Y", "Width", "Height"))),
                (str(info.get("kCGWindowOwnerName", "")),),
                int(info["kCGWindowOwnerPID"]),
                bare=info["kCGWindowBounds"]["Y"] == 0,  # Only a full-screen window covers the menu bar.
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
        and info["kCGWindowBounds"]["Height"] > _TALLEST_TOOLTIP
    ]
