"""X11: the pointer."""

from typing import Any

from Xlib import X
from Xlib.ext.xtest import fake_input

from assistant.desktop.clock import Clock
from assistant.desktop.interface import Pointer
from assistant.desktop.x11.display import import_pyautogui
from assistant.errors import DeviceError
from assistant.geometry import Point

# If the button stays down longer than this, the desktop has hung or the user is holding it.
_LONGEST_WAIT, _POLL_SECONDS = 5.0, 0.0005


class X11Pointer(Pointer):
    """It moves in one jump, with no animation."""

    def __init__(self, display: Any) -> None:
        self._gui, self._display = import_pyautogui(), display
        self._release_is_late = False
        self._button = X.Button1

    def position(self) -> Point:
        x, y = self._gui.position()
        return int(x), int(y)

    def move(self, point: Point) -> None:
        if self._release_is_late and self._is_button_down():
            raise DeviceError(
                "the mouse button stays down, so a click could land in the wrong place",
                advice="The desktop may be busy. Play again in a moment, with no mouse button down",
            )
        self._release_is_late = False
        self._gui.moveTo(*point)

    def press(self) -> None:
        # The server swaps our buttons too, if `xmodmap` has swapped the user's.
        mapping = list(self._display.get_pointer_mapping())
        self._button = mapping.index(X.Button1) + 1 if X.Button1 in mapping else X.Button1
        self.is_pressed = True
        self._send(X.ButtonPress)

    def release(self) -> None:
        self._send(X.ButtonRelease)
        self.is_pressed = False
        # The server holds back events until the window manager has passed on the press, and then gives them
        # all the pointer's latest place. So the next move must wait.
        is_up = Clock().wait_until(lambda: not self._is_button_down(), _LONGEST_WAIT, _POLL_SECONDS)
        self._release_is_late = not is_up

    def _is_button_down(self) -> bool:
        return bool(self._display.screen().root.query_pointer().mask & X.Button1Mask)

    def _send(self, event: int) -> None:
        # pyautogui would first move to where the server says that the pointer is, which may be out of date.
        fake_input(self._display, event, self._button)
        self._display.sync()
