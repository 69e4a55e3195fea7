"""The keyboard and the pointer, through pyautogui."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from io import StringIO
from typing import Any

from assistant.desktop.interface import Keyboard, Pointer
from assistant.errors import DeviceError
from assistant.geometry import Point


def import_pyautogui() -> Any:
    """The module, with its pause after each call and its fail-safe turned off."""
    # MouseInfo exits the process where Tk is missing, and we have no use for it.
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    try:
        with redirect_stdout(StringIO()):  # Xlib prints warnings, which would spoil our JSON.
            import pyautogui
    except Exception as error:
        raise DeviceError(f"the keyboard and pointer cannot be controlled: {error}") from error
    pyautogui.PAUSE = 0
    # Its fail-safe would also refuse to release the button. Our own guard watches the corners.
    pyautogui.FAILSAFE = False
    return pyautogui


class AutoGuiKeyboard(Keyboard):
    """Each system's subclass makes it right for the user's keyboard layout."""

    def __init__(self) -> None:
        self._gui = import_pyautogui()

    def tap(self, keys: Sequence[str]) -> None:
        for key in keys:
            try:
                self._gui.press(key)
            except BaseException:
                with suppress(Exception):  # The first error is the one to report.
                    self._gui.keyUp(key)
                raise


class AutoGuiPointer(Pointer):
    """It moves in one jump, with no animation."""

    def __init__(self) -> None:
        self._gui = import_pyautogui()

    def position(self) -> Point:
        x, y = self._gui.position()
        return int(x), int(y)

    def move(self, point: Point) -> None:
        self._gui.moveTo(*point)

    def press(self) -> None:
        self.is_pressed = True
        self._gui.mouseDown(button="left")

    def release(self) -> None:
        self._gui.mouseUp(button="left")
        self.is_pressed = False
