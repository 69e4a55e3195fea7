"""Windows' back end."""

from __future__ import annotations

import os
import shutil
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.desktop import clipboard
from assistant.desktop.backend import Backend

if TYPE_CHECKING:
    import tkinter

    from assistant.desktop.interface import Desktop
    from assistant.desktop.tk_window import ClickThrough

_INSTALL = {"tesseract": "winget install UB-Mannheim.TesseractOCR", "tk": "install Python again, with tcl/tk"}


class WindowsBackend(Backend):
    """Windows 10 and later."""

    name = "windows"
    capture_advice = "Run it on an unlocked desktop, not as a service or in a minimised remote session"
    input_advice = "If the game runs as administrator, start this as administrator too"

    def suits(self) -> bool:
        return sys.platform == "win32"

    def how_to_install(self, program: str) -> str:
        return _INSTALL[program]

    def find_program(self, program: str) -> str | None:
        # Tesseract's installer does not add it to the PATH.
        folder = Path(os.environ.get("PROGRAMFILES", ""), "Tesseract-OCR")
        return shutil.which(program) or shutil.which(str(folder / f"{program}.exe"))

    def connect(self) -> Desktop:
        from assistant.desktop.windows.desktop import WindowsDesktop

        return WindowsDesktop(self)

    def read_clipboard(self) -> bytes | Path | str:
        return clipboard.read_by_pillow()

    def prepare_own_window(self) -> None:
        from assistant.desktop.windows.api import become_dpi_aware

        become_dpi_aware()

    def click_through(self, window: tkinter.Tk) -> ClickThrough:
        from assistant.desktop.windows.desktop import LayeredWindow

        return LayeredWindow(window)
