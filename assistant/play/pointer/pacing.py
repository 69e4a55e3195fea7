"""Chooses between watching each tile light and waiting a fixed delay on it."""

import logging
from collections import deque

log = logging.getLogger(__name__)

# Watching is too slow once a tile takes this many times the fixed delay to light.
_SLOWER = 1.3
# After this many good probes in a row, the page is trusted to keep up with the fixed delay.
_ENOUGH_GOOD_PROBES = 7
# After this many failed probes the page is known to be slow, and probing stops.
_MOST_FAILED_PROBES = 2
# If watching goes wrong for this many of the recent words, the highlights cannot be relied on.
_MOST_FAILURES = 3


class PacingPolicy:
    """Decides whether to wait for each tile to light, or to stay on it for a fixed delay.

    Waiting loses no word, but it is slow if the picture comes late, as with video or a colour transition.
    A fixed delay is then faster and still safe. On a page that is really slow, it would lose words. A
    probe tells the two apart: the pointer stays on a tile for half the delay, and only a quick page sees it.
    """

    def __init__(self, delay: float) -> None:
        self.delay = delay
        self.watching = False
        self._costs: deque[float] = deque(maxlen=8)
        self._failures: deque[bool] = deque(maxlen=8)
        self._good_probes = self._failed_probes = 0

    @property
    def highlight_timeout(self) -> float:
        """How long a tile may take to light."""
        return max(0.8, 4 * max(self._costs, default=0))

    @property
    def tile_seconds(self) -> float:
        """A cautious estimate of how long one tile takes."""
        return max([self.delay, *self._costs])

    @property
    def wants_probe(self) -> bool:
        typical = sorted(self._costs)[len(self._costs) // 2] if len(self._costs) >= 3 else 0
        return typical > _SLOWER * self.delay and self._failed_probes < _MOST_FAILED_PROBES

    def tile_took(self, seconds: float) -> None:
        self._costs.append(seconds)

    def probed(self, seen: bool) -> None:
        log.debug("the page saw a quick move over a tile: %s", seen)
        self._good_probes = self._good_probes + 1 if seen else 0
        self._failed_probes += not seen

    def word_ended(self, highlight_failed: bool) -> None:
        self._failures.append(highlight_failed)
        if self.watching and (
            self._good_probes >= _ENOUGH_GOOD_PROBES or sum(self._failures) >= _MOST_FAILURES
        ):
            log.debug(
                "changing to a fixed delay, after %d good probes and %d failures",
                self._good_probes,
                sum(self._failures),
            )
            self.watching = False
