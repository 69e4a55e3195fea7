"""Windows' back end."""

import io
import os
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from assistant.desktop.backend import Backend
from assistant.desktop.interface import Desktop
from assistant.desktop.own_windows import OverlayWindow

_INSTALL = {"tesseract": "winget install UB-Mannheim.TesseractOCR", "tk": "install Python again, with tcl/tk"}
# Tesseract's installer does not add it to the PATH. The last two are for an install for one user.
_TESSERACT_PLACES = (
    ("PROGRAMFILES", ""),
    ("PROGRAMFILES(X86)", ""),
    ("LOCALAPPDATA", "Programs"),
    ("LOCALAPPDATA", ""),
)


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
        usual = [
            str(Path(os.environ[variable], folder, "Tesseract-OCR", f"{program}.exe"))
            for variable, folder in _TESSERACT_PLACES
            if os.environ.get(variable)
        ]
        return next(filter(None, map(shutil.which, [program, *usual])), None)

    def connect(self) -> Desktop:
        from assistant.desktop.windows.desktop import WindowsDesktop

        return WindowsDesktop(self)

    def read_clipboard(self) -> bytes | Path | str:
        import pyperclip
        from PIL import ImageGrab

        content = ImageGrab.grabclipboard()
        if isinstance(content, list):
            return Path(content[0]) if content else ""
        if content is None:
            return str(pyperclip.paste())
        encoded = io.BytesIO()
        content.save(encoded, "PNG", compress_level=0)
        return encoded.getvalue()

    def add_launcher(self, command: Sequence[str]) -> Path:
        from assistant.desktop.windows import shortcut

        return shortcut.add(command)

    def remove_launcher(self) -> bool:
        from assistant.desktop.windows import shortcut

        return shortcut.remove()

    def open_overlay(self) -> OverlayWindow:
        self.require_tk()
        from assistant.desktop.windows.overlay import LayeredOverlay

        return LayeredOverlay()
