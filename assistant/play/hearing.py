"""Hears the player's own keys and clicks during play. Ours are heard too, and are counted off."""

import math
from collections import deque

from assistant.desktop.clock import Clock
from assistant.desktop.interface import ESCAPE, PlayerInput

# Even a busy system reports what we have sent within this many seconds.
_LATEST_REPORT = 2.0
# It usually takes less than this.
_IN_FLIGHT = 0.1


class Hearing:
    """`since` is when the player's first key or click was heard, if there was one."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._ours: dict[str, deque[float]] = {"key": deque(), "press": deque(), "other": deque()}
        self.since: float | None = None
        self._from = math.inf

    def begin(self) -> None:
        """What we have sent so far may or may not be heard."""
        for ours in self._ours.values():
            ours.clear()
        self._from = self._clock.now() + _IN_FLIGHT

    def expect(self, kind: str, count: int = 1) -> None:
        self._ours[kind].extend([self._clock.now()] * count)

    def hear(self, heard: PlayerInput) -> None:
        """This runs on the listener's thread. Escape is left to the stop key."""
        if heard.kind not in self._ours or heard.key == ESCAPE:
            return
        ours, now = self._ours[heard.kind], self._clock.now()
        while ours:
            if now - ours.popleft() < _LATEST_REPORT:
                return
        if now > self._from:
            self.since = self.since or now
