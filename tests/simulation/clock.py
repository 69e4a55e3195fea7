"""Time that passes only when the program waits, so that a round of minutes takes milliseconds."""

import heapq
import itertools

from assistant.desktop.clock import Clock


class SimulatedClock(Clock):
    def __init__(self):
        self._now, self._timers, self._order = 1000.0, [], itertools.count()

    def now(self):
        return self._now

    def sleep(self, seconds):
        """Run the timers that fall due meanwhile. Even the shortest sleep takes some time."""
        until = self._now + max(seconds, 1e-6)
        while self._timers and self._timers[0][0] <= until:
            self._now, _, action = heapq.heappop(self._timers)
            action()
        self._now = until

    def after(self, seconds, action):
        heapq.heappush(self._timers, (self._now + seconds, next(self._order), action))
