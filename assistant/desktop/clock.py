"""Time, as an object that tests can replace."""

import time
from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Clock:
    """Play, tracking and the countdown wait by the desktop's clock."""

    def now(self) -> float:
        """Seconds since an arbitrary moment."""
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def wait_until(self, condition: Callable[[], T], seconds: float, pause: float) -> T:
        """Ask `condition` every `pause` seconds, and return its first true answer, or else its last.

        It is asked at once, and once more when the time is up.
        """
        deadline = self.now() + seconds
        while not (answer := condition()) and (left := deadline - self.now()) > 0:
            self.sleep(min(pause, left))
        return answer
