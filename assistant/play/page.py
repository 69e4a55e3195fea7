"""Watches the game's window for signs that it took what was sent."""

import time

import cv2
import numpy as np

from assistant.frame import Frame, Pixels
from assistant.geometry import Rect
from assistant.lookout import Lookout
from assistant.play.guards import Guards

_NOISE = 14  # grey levels; a mirrored phone's video is never quite still
_FEWEST_PIXELS = 12
_AMBIENT_SECONDS = 1.2  # a clock ticks and a caret blinks in this time
_AMBIENT_REACH = np.ones((31, 61), np.uint8)


def grey(frame: Frame) -> Pixels:
    return np.asarray(cv2.cvtColor(frame.pixels, cv2.COLOR_BGR2GRAY))


def difference(one: Pixels, other: Pixels) -> Pixels:
    return np.asarray(cv2.threshold(cv2.absdiff(one, other), _NOISE, 255, cv2.THRESH_BINARY)[1])


class Page:
    """One area of the screen, and which of its pixels have changed since we began to watch."""

    def __init__(self, lookout: Lookout, guards: Guards, area: Rect) -> None:
        self._lookout, self._guards, self._area = lookout, guards, area
        frame = lookout.grab(area)
        self._placement, self._last = frame.placement, grey(frame)
        self._touched: Pixels = np.zeros_like(self._last)

    def changed(self) -> bool:
        """Since the last call."""
        now = grey(self._lookout.grab(self._area))
        changes, self._last = difference(now, self._last), now
        if cv2.countNonZero(changes) < _FEWEST_PIXELS:
            return False
        self._touched |= changes
        return True

    def await_change(self, timeout: float) -> float | None:
        """How long the change took to show, if one did."""
        started = time.monotonic()
        return time.monotonic() - started if self._guards.wait_until(self.changed, timeout) else None

    def await_quiet(self, quiet: float, timeout: float) -> None:
        deadline = time.monotonic() + timeout
        while (left := deadline - time.monotonic()) > 0 and self._guards.wait_until(
            self.changed, min(quiet, left)
        ):
            pass

    def touched_area(self) -> Rect | None:
        box = Rect(*cv2.boundingRect(self._touched))
        return self._placement.rect_to_screen(box) if box.area else None

    def moved_only_by_itself(self) -> bool:
        """Whether all changes so far were where the page changes even when nothing is sent."""
        ours, self._touched = self._touched, np.zeros_like(self._touched)
        if ours.any():
            self.await_quiet(_AMBIENT_SECONDS, _AMBIENT_SECONDS)
        ambient: Pixels = np.asarray(cv2.dilate(self._touched, _AMBIENT_REACH))
        self._touched = cv2.subtract(ours, ambient)
        return cv2.countNonZero(self._touched) < _FEWEST_PIXELS
