"""Rectangles, and the one place where pixels become pointer positions."""

from dataclasses import dataclass
from typing import NamedTuple

Point = tuple[int, int]


class Rect(NamedTuple):
    """An upright rectangle, in an image's pixels or in desktop coordinates."""

    left: int
    top: int
    width: int
    height: int

    @classmethod
    def between(cls, left: float, top: float, right: float, bottom: float) -> "Rect":
        return cls(
            round(left), round(top), max(0, round(right) - round(left)), max(0, round(bottom) - round(top))
        )

    @classmethod
    def around(cls, x: float, y: float, width: float, height: float) -> "Rect":
        return cls.between(x - width / 2, y - height / 2, x + width / 2, y + height / 2)

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def centre(self) -> Point:
        return self.left + self.width // 2, self.top + self.height // 2

    @property
    def slices(self) -> tuple[slice, slice]:
        """For indexing an image."""
        return slice(max(0, self.top), max(0, self.bottom)), slice(max(0, self.left), max(0, self.right))

    def holds(self, point: Point) -> bool:
        return self.left <= point[0] < self.right and self.top <= point[1] < self.bottom

    def is_inside(self, other: "Rect") -> bool:
        return self.clip(other) == self

    def clip(self, other: "Rect") -> "Rect":
        left, top = max(self.left, other.left), max(self.top, other.top)
        return Rect.between(left, top, min(self.right, other.right), min(self.bottom, other.bottom))

    def moved(self, right: int, down: int) -> "Rect":
        return Rect(self.left + right, self.top + down, self.width, self.height)

    def grown(self, across: float, down: float | None = None) -> "Rect":
        """Larger on each side. With one margin, that is the same all round."""
        down = across if down is None else down
        return Rect.between(self.left - across, self.top - down, self.right + across, self.bottom + down)

    def overlaps(self, other: "Rect") -> bool:
        return self.clip(other).area > 0

    def __str__(self) -> str:
        return ",".join(map(str, self))


def enclosing(rects: list[Rect]) -> Rect:
    left, top = min(rect.left for rect in rects), min(rect.top for rect in rects)
    return Rect.between(left, top, max(rect.right for rect in rects), max(rect.bottom for rect in rects))


@dataclass(frozen=True)
class Placement:
    """Where an image lies on the desktop. `scale` is pixels a pointer unit: 2 on a Retina screen."""

    origin: Point = (0, 0)
    scale: float = 1.0

    def moved(self, right: int, down: int) -> "Placement":
        return Placement((self.origin[0] + right, self.origin[1] + down), self.scale)

    def to_screen(self, x: float, y: float) -> Point:
        return self.origin[0] + int(x // self.scale), self.origin[1] + int(y // self.scale)

    def rect_to_screen(self, rect: Rect) -> Rect:
        return Rect.between(*self.to_screen(rect.left, rect.top), *self.to_screen(rect.right, rect.bottom))

    def rect_to_pixels(self, rect: Rect) -> Rect:
        x, y = rect.left - self.origin[0], rect.top - self.origin[1]
        return Rect.between(*(self.scale * edge for edge in (x, y, x + rect.width, y + rect.height)))
