"""Keys and pointer through pyautogui, with its traps disarmed."""

import sys
from collections.abc import Sequence
from contextlib import redirect_stdout, suppress
from io import StringIO
from typing import Any

from assistant.desktop.base import Hands
from assistant.errors import Missing
from assistant.geometry import Point


def import_pyautogui() -> Any:
    # MouseInfo exits the process where Tk is missing, and we have no use for it.
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    try:
        with redirect_stdout(StringIO()):  # Xlib warns there, in the middle of our JSON
            import pyautogui
    except Exception as error:
        raise Missing(f"the keyboard and pointer cannot be controlled: {error}") from error
    pyautogui.PAUSE = 0
    # Its fail-safe would also refuse to release the button. Our own guard watches the corners.
    pyautogui.FAILSAFE = False
    return pyautogui


class AutoGuiHands(Hands):
    def __init__(self) -> None:
        self.gui = import_pyautogui()
        self.button_down = False
        self._key_down: str | None = None

    def tap(self, keys: Sequence[str]) -> None:
        for key in keys:
            self._key_down = key
            self.gui.press(key)
            self._key_down = None

    def position(self) -> Point:
        x, y = self.gui.position()
        return int(x), int(y)

    def move(self, point: Point) -> None:
        self.gui.moveTo(*point)

    def button(self, down: bool) -> None:
        if down:
            self.button_down = True
            self.gui.mouseDown(button="left")
        else:
            self.gui.mouseUp(button="left")
            self.button_down = False

    def release_all(self) -> None:
        if self._key_down:
            with suppress(Exception):  # the button must be let go whatever happens here
                self.gui.keyUp(self._key_down)
            self._key_down = None
        if self.button_down:
            self.button(False)
