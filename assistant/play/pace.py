"""Chooses between watching each tile light and waiting a fixed delay on it."""

from collections import deque

_SLOWER = 1.3
_PROOFS = 7
_MOST_FAILED_PROBES = 2
_MOST_MISHAPS = 3


class Pace:
    """Watching loses no word, but is slow behind video lag or a colour transition.

    It is slow on a slow page too, where a fixed delay would lose words. Probes tell them apart: the
    pointer stays on a tile for half the delay, and a page that sees that again and again is quick.
    """

    def __init__(self, delay: float) -> None:
        self.delay = delay
        self.watching = False
        self._costs: deque[float] = deque(maxlen=8)
        self._mishaps: deque[bool] = deque(maxlen=8)
        self._proofs = self._failed_probes = 0

    @property
    def patience(self) -> float:
        """How long a tile may take to light."""
        return max(0.8, 4 * max(self._costs, default=0))

    @property
    def tile_seconds(self) -> float:
        """A cautious guess."""
        return max([self.delay, *self._costs])

    @property
    def wants_probe(self) -> bool:
        typical = sorted(self._costs)[len(self._costs) // 2] if len(self._costs) >= 3 else 0
        return typical > _SLOWER * self.delay and self._failed_probes < _MOST_FAILED_PROBES

    def tile_took(self, seconds: float) -> None:
        self._costs.append(seconds)

    def probed(self, seen: bool) -> None:
        self._proofs = self._proofs + 1 if seen else 0
        self._failed_probes += not seen

    def word_ended(self, mishap: bool) -> None:
        self._mishaps.append(mishap)
        if self._proofs >= _PROOFS or sum(self._mishaps) >= _MOST_MISHAPS:
            self.watching = False
