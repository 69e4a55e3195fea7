"""macOS's back end."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.desktop import clipboard
from assistant.desktop.backend import Backend

if TYPE_CHECKING:
    import tkinter

    from assistant.desktop.interface import Desktop
    from assistant.desktop.tk_window import ClickThrough

_ALLOW = "Allow your terminal under System Settings > Privacy & Security"


class MacBackend(Backend):
    """macOS. It has been tested only with fakes."""

    name = "macos"
    capture_advice = f"{_ALLOW} > Screen Recording"
    input_advice = f"{_ALLOW} > Accessibility"

    def suits(self) -> bool:
        return sys.platform == "darwin"

    def how_to_install(self, program: str) -> str:
        return f"brew install {'python-tk' if program == 'tk' else program}"

    def connect(self) -> Desktop:
        from assistant.desktop.macos.desktop import MacDesktop

        return MacDesktop(self)

    def read_clipboard(self) -> bytes | Path | str:
        return clipboard.read_by_pillow()

    def click_through(self, window: tkinter.Tk) -> ClickThrough:
        from assistant.desktop.macos.overlay import TransparentWindow

        return TransparentWindow(window)
