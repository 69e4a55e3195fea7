"""Decides, at little cost, when the screen is worth scanning again."""

import time

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.lookout import Lookout
from assistant.scan import Scanner

_SHORTEST_WAIT = 0.4
# Waits are multiples of the work before them: 3% of a core on a still screen, 25% on a busy one.
_REST_AFTER_LOOK, _REST_AFTER_SCAN = 33, 3
_NOISE = 14
_ANY_CHANGE, _NEW_WINDOW = 0.0001, 0.04  # shares of the screen


class Changes:
    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._scanned: Pixels | None = None
        self._now: Pixels | None = None
        self.wait = _SHORTEST_WAIT

    def worth_a_scan(self, lookout: Lookout | None) -> bool:
        """With a board in place, its game's clock and score are no cause."""
        started = time.monotonic()
        pixels = self._scanner.desktop.screen.grab(self._scanner.area()).pixels
        self._now = np.ascontiguousarray(pixels[::4, ::4, 1])
        share = 1.0
        if self._scanned is not None and self._scanned.shape == self._now.shape:
            share = float((cv2.absdiff(self._now, self._scanned) > _NOISE).mean())
        worth = share > _NEW_WINDOW or (share > _ANY_CHANGE and not (lookout and lookout.in_place()))
        self.wait = max(_SHORTEST_WAIT, min(5, _REST_AFTER_LOOK * (time.monotonic() - started)))
        return worth

    def scanned(self, seconds: float) -> None:
        self._scanned = self._now
        self.wait = max(self.wait, _REST_AFTER_SCAN * seconds)
