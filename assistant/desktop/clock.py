"""Time, as an object that tests can replace."""

import time


class Clock:
    """Play, tracking and the countdown wait by the desktop's clock."""

    def now(self) -> float:
        """Seconds since an arbitrary moment."""
        return time.monotonic()

    def sleep(self, seconds: float) -> None:
        time.sleep(seconds)
