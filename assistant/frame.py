"""A picture of the screen, or one from a file."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from assistant.geometry import Placement, Rect

if TYPE_CHECKING:
    from numpy.typing import NDArray

    # Always uint8, but OpenCV's type stubs cannot promise that of what it returns.
    Pixels = NDArray[Any]
else:  # Every command loads the desktop's interface, and `solve` must start without numpy.
    Pixels = Any


def bounds_of(pixels: Pixels) -> Rect:
    return Rect(0, 0, pixels.shape[1], pixels.shape[0])


@dataclass(frozen=True)
class Frame:
    """BGR pixels, and where they lie on the desktop."""

    pixels: Pixels
    placement: Placement = field(default_factory=Placement)

    @property
    def bounds(self) -> Rect:
        return bounds_of(self.pixels)

    @property
    def screen_bounds(self) -> Rect:
        return self.placement.rect_to_screen(self.bounds)

    def crop(self, region: Rect) -> "Frame":
        """The part inside `region`, which is in desktop coordinates."""
        inside = self.placement.rect_to_pixels(region).clip(self.bounds)
        origin = self.placement.to_screen(inside.left, inside.top)
        return Frame(self.pixels[inside.slices], Placement(origin, self.placement.scale))
