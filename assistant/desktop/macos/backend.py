"""macOS's back end."""

import sys
from collections.abc import Sequence
from pathlib import Path

from assistant.desktop.backend import Backend
from assistant.desktop.interface import Desktop
from assistant.desktop.own_windows import OverlayWindow
from assistant.frame import Frame
from assistant.geometry import Rect

_ALLOW = "Allow the application that you started this from, under System Settings > Privacy & Security"


class MacBackend(Backend):
    """macOS 14 and later. It has been tested only with fakes that are built from PyObjC's metadata."""

    name = "macos"
    capture_advice = f"{_ALLOW} > Screen Recording"
    input_advice = f"{_ALLOW} > Accessibility"
    hotkey_note = "On an Apple keyboard, hold Fn (the globe key) with an F key."

    def suits(self) -> bool:
        return sys.platform == "darwin"

    def how_to_install(self, program: str) -> str:
        return f"brew install {program}"

    def connect(self) -> Desktop:
        from assistant.desktop.macos.desktop import MacDesktop

        return MacDesktop(self)

    def read_clipboard(self) -> bytes | Path | str:
        from assistant.desktop.macos.pasteboard import read_pasteboard

        return read_pasteboard()

    def open_overlay(self) -> OverlayWindow:
        from assistant.desktop.macos.panels import PanelOverlay

        return PanelOverlay()

    def pick_rectangle(self, backdrop: Frame, colour: str) -> Rect | None:
        from assistant.desktop.macos import panels

        return panels.pick_rectangle(backdrop, colour)

    def add_launcher(self, command: Sequence[str]) -> Path:
        from assistant.desktop.macos import launcher

        return launcher.add(command)

    def remove_launcher(self) -> bool:
        from assistant.desktop.macos import launcher

        return launcher.remove()
