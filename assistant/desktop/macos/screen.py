"""macOS: where the displays lie, and capturing them."""

import math
from importlib import import_module
from typing import Any

import Quartz

from assistant.desktop.clock import Clock
from assistant.desktop.mss_screen import MssScreen
from assistant.errors import DeviceError
from assistant.frame import Frame
from assistant.geometry import Point, Rect

# No Mac can drive more than this.
_MOST_DISPLAYS = 32
# Each capture is work for the window server, and most displays show nothing new any sooner than this.
_SECONDS_BETWEEN_CAPTURES = 1 / 60


class MacScreen(MssScreen):
    """Captures every Retina pixel, and no more often than is of use."""

    def __init__(self, clock: Clock) -> None:
        darwin: Any = import_module("mss.darwin")
        darwin.IMAGE_OPTIONS = 0  # The default gives one pixel for each point.
        super().__init__()
        self._clock, self._next_capture = clock, -math.inf

    def monitors(self) -> list[Rect]:
        # mss swaps a portrait monitor's sides, which macOS has swapped already.
        return displays()

    def grab(self, area: Rect) -> Frame:
        if (wait := self._next_capture - self._clock.now()) > 0:
            self._clock.sleep(wait)
        self._next_capture = self._clock.now() + _SECONDS_BETWEEN_CAPTURES
        return super().grab(area)


def displays() -> list[Rect]:
    """The main one comes first. A rotated display already has its rotated size."""
    error, numbers, _count = Quartz.CGGetActiveDisplayList(_MOST_DISPLAYS, None, None)
    if error or not numbers:
        raise DeviceError("macOS reports no display that is awake")
    return [as_rect(*Quartz.CGDisplayBounds(number)) for number in numbers]


def as_rect(origin: Any, size: Any) -> Rect:
    return Rect(round(origin.x), round(origin.y), round(size.width), round(size.height))


def place_of(event: Any) -> Point:
    """Where the pointer was at a Quartz event."""
    place = Quartz.CGEventGetLocation(event)
    return round(place.x), round(place.y)
