"""Watches the game's window for signs that it took what was sent."""

import logging

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.geometry import Rect
from assistant.play.guards import Guards
from assistant.play.interruptions import PlayAborted
from assistant.play.outcome import EndReason
from assistant.tracking.tracker import BoardTracker
from assistant.vision.images import changed_pixels, grey

log = logging.getLogger(__name__)

# A change of fewer pixels is less than any letter.
_FEWEST_PIXELS = 12
# This many words are sent before we judge whether the page takes them.
TRIAL_WORDS = 3
# In this many seconds a page shows what it changes by itself: its clock ticks and its caret blinks.
_AMBIENT_SECONDS = 1.2
# A clock's next change may be in the digit beside its last one, so this area around a change is masked.
_AMBIENT_REACH = np.ones((31, 61), np.uint8)


class RegionWatcher:
    """Watches one area of the screen, and keeps a mask of the pixels that have changed in it."""

    def __init__(self, tracker: BoardTracker, guards: Guards, area: Rect) -> None:
        self._tracker, self._guards, self._area = tracker, guards, area
        frame = tracker.grab(area)
        self._placement, self._last = frame.placement, grey(frame)
        self._touched: Pixels = np.zeros_like(self._last)
        self._trials: list[Pixels] = []

    def changed(self) -> bool:
        """Whether the area has changed since the last call."""
        now = grey(self._tracker.grab(self._area))
        changes, self._last = changed_pixels(now, self._last), now
        if cv2.countNonZero(changes) < _FEWEST_PIXELS:
            return False
        self._touched |= changes
        return True

    def await_change(self, timeout: float) -> float | None:
        """The seconds until a change showed, or None if none did."""
        started = self._guards.clock.now()
        return self._guards.clock.now() - started if self._guards.wait_until(self.changed, timeout) else None

    def await_quiet(self, quiet: float, timeout: float) -> None:
        """Wait until nothing has changed for `quiet` seconds."""
        deadline = self._guards.clock.now() + timeout
        while (left := deadline - self._guards.clock.now()) > 0 and self._guards.wait_until(
            self.changed, min(quiet, left)
        ):
            pass

    def touched_area(self) -> Rect | None:
        """The part of the screen that encloses all changes so far."""
        box = Rect(*cv2.boundingRect(self._touched))
        return self._placement.rect_to_screen(box) if box.area else None

    def proves_to_take_words(self) -> bool:
        """Call it after each trial word, until it is true. Raises `PlayAborted` if a few words did nothing.

        Changes in places where the page changes by itself do not count. Two words must have had an effect,
        since one change may be a coincidence.
        """
        self._trials.append(self._touched)
        self._touched = np.zeros_like(self._touched)
        if len(self._trials) % TRIAL_WORDS:
            return False
        if any(trial.any() for trial in self._trials):
            self.await_quiet(_AMBIENT_SECONDS, _AMBIENT_SECONDS)
        ambient = cv2.dilate(self._touched, _AMBIENT_REACH)
        ours = [np.asarray(cv2.subtract(trial, ambient)) for trial in self._trials]
        reactions = [cv2.countNonZero(changes) >= _FEWEST_PIXELS for changes in ours]
        log.debug("whether each trial word changed the page: %s", reactions)
        if not any(reactions[-TRIAL_WORDS:]):
            raise PlayAborted(EndReason.NO_EFFECT)
        proved = sum(reactions) > 1
        self._touched = np.max(ours, axis=0) if proved else np.zeros_like(self._touched)
        return proved
