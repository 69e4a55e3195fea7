"""Watches the game's window for signs that it took what was sent."""

import time

import cv2
import numpy as np

from assistant.frame import Frame, Pixels
from assistant.geometry import Rect
from assistant.lookout import Lookout
from assistant.play.guards import Guards
from assistant.play.outcome import End, Halt

_NOISE = 14  # grey levels; a mirrored phone's video is never quite still
_FEWEST_PIXELS = 12
_TRIAL_WORDS = 3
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
        self._trials: list[Pixels] = []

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

    def proves_to_take_words(self) -> bool:
        """Call it after each trial word, until it is true. Raises `Halt` if a few words did nothing.

        Changes count only away from where the page changes by itself. One alone may be chance.
        """
        self._trials.append(self._touched)
        self._touched = np.zeros_like(self._touched)
        if len(self._trials) % _TRIAL_WORDS:
            return False
        if any(trial.any() for trial in self._trials):
            self.await_quiet(_AMBIENT_SECONDS, _AMBIENT_SECONDS)
        ambient = cv2.dilate(self._touched, _AMBIENT_REACH)
        ours = [np.asarray(cv2.subtract(trial, ambient)) for trial in self._trials]
        reactions = [cv2.countNonZero(changes) >= _FEWEST_PIXELS for changes in ours]
        if not any(reactions[-_TRIAL_WORDS:]):
            raise Halt(End.NO_EFFECT)
        proved = sum(reactions) > 1
        self._touched = np.max(ours, axis=0) if proved else np.zeros_like(self._touched)
        return proved
