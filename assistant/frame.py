from dataclasses import dataclass, field
from typing import Any

from numpy.typing import NDArray

from assistant.geometry import Placement, Rect

# Always uint8, but OpenCV's type stubs cannot promise that of what it returns.
Pixels = NDArray[Any]


@dataclass(frozen=True)
class Frame:
    """BGR pixels, and where they lie on the desktop."""

    pixels: Pixels
    placement: Placement = field(default_factory=Placement)

    @property
    def bounds(self) -> Rect:
        return Rect(0, 0, self.pixels.shape[1], self.pixels.shape[0])

    def crop(self, region: Rect) -> "Frame":
        """The part inside `region`, which is in desktop coordinates."""
        inside = self.placement.rect_to_pixels(region).clip(self.bounds)
        origin = self.placement.to_screen(inside.left, inside.top)
        return Frame(self.pixels[inside.slices], Placement(origin, self.placement.scale))
