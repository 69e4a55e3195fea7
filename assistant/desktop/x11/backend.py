"""X11's back end."""

import os
import sys
from pathlib import Path
from typing import ClassVar

from assistant.desktop.capabilities import Capability
from assistant.desktop.interface import Desktop
from assistant.desktop.linux import LinuxBackend, read_clipboard_by
from assistant.desktop.own_windows import OverlayWindow
from assistant.errors import DeviceError

_NO_DISPLAY = "there is no display (DISPLAY is not set)"


class X11Backend(LinuxBackend):
    """It also stands for a machine with no display, where only files can be read."""

    name = "x11"
    programs: ClassVar = {Capability.CLIPBOARD: ("xclip",)}
    capture_advice = "Run it inside your desktop session"
    input_advice = "The X server needs the XTEST extension"

    def suits(self) -> bool:
        return sys.platform not in ("win32", "darwin")

    def connect(self) -> Desktop:
        if not os.environ.get("DISPLAY"):
            raise DeviceError(_NO_DISPLAY, advice="Run this on your desktop, or give an image file")
        from assistant.desktop.x11.desktop import X11Desktop

        try:
            return X11Desktop(self)
        except DeviceError as error:
            if "xcb" not in error.problem.lower():
                raise
            raise DeviceError(error.problem, advice=f"Install: {self.how_to_install('xcb')}") from error

    def read_clipboard(self) -> bytes | Path | str:
        if not os.environ.get("DISPLAY"):
            raise DeviceError(f"{_NO_DISPLAY}, and so no clipboard")
        self.require(Capability.CLIPBOARD)
        paste = ("xclip", "-selection", "clipboard", "-out", "-target")
        return read_clipboard_by((*paste, "TARGETS"), paste)

    def open_overlay(self) -> OverlayWindow:
        self.require_tk()
        from assistant.desktop.x11.overlay import ShapedOverlay

        return ShapedOverlay()
