"""Decides, at little cost, when the screen is worth scanning again."""

import numpy as np

from assistant.frame import Pixels
from assistant.tracking.scanner import Scanner
from assistant.tracking.tracker import BoardTracker
from assistant.vision.images import changed_pixels

# Seconds between two looks at the screen.
_SHORTEST_WAIT, _LONGEST_WAIT = 0.4, 5
# Waits are multiples of the work before them, so that we take 3% of a core on a still screen and 25% on a
# busy one.
_REST_AFTER_LOOK, _REST_AFTER_SCAN = 33, 3
# Shares of the screen that have changed: more than a blinking caret, and as much as a small window.
_ANY_CHANGE, _NEW_WINDOW = 0.0001, 0.04


class ScreenChangeDetector:
    """Compares a coarse copy of the screen with the one from the last scan."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._scanned: Pixels | None = None
        self._now: Pixels | None = None
        self.wait = _SHORTEST_WAIT  # seconds until the next look is due

    def worth_a_scan(self, tracker: BoardTracker | None) -> bool:
        """While the board is in place, small changes such as the game's clock do not count."""
        desktop = self._scanner.desktop
        started = desktop.clock.now()
        self._now = np.ascontiguousarray(desktop.screen.grab(self._scanner.area()).pixels[::4, ::4, 1])
        share = 1.0
        if self._scanned is not None and self._scanned.shape == self._now.shape:
            share = np.count_nonzero(changed_pixels(self._now, self._scanned)) / self._now.size
        worth = share > _NEW_WINDOW or (share > _ANY_CHANGE and not (tracker and tracker.in_place()))
        rest = _REST_AFTER_LOOK * (desktop.clock.now() - started)
        self.wait = max(_SHORTEST_WAIT, min(_LONGEST_WAIT, rest))
        return worth

    def scanned(self, seconds: float) -> None:
        """Call this after each scan, with the time that it took."""
        self._scanned = self._now
        self.wait = max(self.wait, _REST_AFTER_SCAN * seconds)
