"""The conditions that end play, checked before everything that is sent."""

import time
from collections.abc import Callable, Sequence
from functools import partial

from assistant.desktop.base import Desktop, Window
from assistant.geometry import Point, Rect
from assistant.play.outcome import End, Halt, Stop

_POLL_SECONDS = 0.003
_CHECK_SECONDS = 0.02
_LONGEST_HOLD = 10
_POINTER_SLACK = 4  # a hand resting on the mouse, and rounding on scaled screens
_POINTER_LAG = 0.03


class Guards:
    """The only way from play to the keyboard and the pointer."""

    def __init__(self, desktop: Desktop, window: Window, stop: Stop, monitors: list[Rect]) -> None:
        self._desktop, self._hands, self._window, self._stop = desktop, desktop.hands, window, stop
        self._corners = outer_corners(monitors)
        self._pointer_at: Point | None = None
        self._checked = 0.0

    def check(self) -> None:
        if self._stop.end:
            raise Halt(self._stop.end)
        if self._desktop.focus() != self._window.id:
            raise Halt(End.FOCUS)
        position = self._hands.position()
        if position and any(_apart(position, corner) <= 1 for corner in self._corners):
            raise Halt(End.CORNER)
        if self._is_astray(position):
            time.sleep(_POINTER_LAG)  # some systems report our own move a moment late
            if self._is_astray(self._hands.position()):
                raise Halt(End.MOUSE)
        self._checked = time.monotonic()

    def _is_astray(self, position: Point | None) -> bool:
        return bool(position and self._pointer_at and _apart(position, self._pointer_at) > _POINTER_SLACK)

    def wait_until(self, condition: Callable[[], bool], timeout: float) -> bool:
        deadline = time.monotonic() + timeout
        while not condition():
            now = time.monotonic()
            if self._stop.end or now - self._checked > _CHECK_SECONDS:
                self.check()
            if now >= deadline:
                return False
            time.sleep(min(_POLL_SECONDS, deadline - now))
        return True

    def pause(self, seconds: float) -> None:
        if seconds > 0:
            self.wait_until(lambda: False, seconds)

    def tap(self, keys: Sequence[str]) -> None:
        for start in range(0, len(keys), self._hands.keys_a_call):
            self._send(partial(self._hands.tap, keys[start : start + self._hands.keys_a_call]))

    def move(self, point: Point) -> None:
        self.check()
        self._hands.move(point)
        self._pointer_at = point

    def press(self) -> None:
        self._send(lambda: self._hands.button(True))

    def release(self) -> None:
        self._hands.button(False)

    def pointer(self) -> Point | None:
        return self._hands.position()

    def let_go(self) -> None:
        """The player may use the mouse until our next move, say to close a pop-up."""
        self._hands.release_all()
        self._pointer_at = None

    def _send(self, action: Callable[[], None]) -> None:
        # With Ctrl still down from the hotkey, a typed w would close the tab.
        if not self.wait_until(lambda: not self._desktop.keys_held(), _LONGEST_HOLD):
            raise Halt(End.MODIFIER)
        with self._hands.exclusive():
            self.check()
            action()


def outer_corners(monitors: list[Rect]) -> list[Point]:
    """The corners that stop a pointer. Where two monitors meet, it only passes through."""
    return [
        (x, y)
        for monitor in monitors
        for x, out_x in ((monitor.left, -1), (monitor.right - 1, 1))
        for y, out_y in ((monitor.top, -1), (monitor.bottom - 1, 1))
        if not any(other.holds((x + out_x, y)) or other.holds((x, y + out_y)) for other in monitors)
    ]


def _apart(one: Point, other: Point) -> int:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))
