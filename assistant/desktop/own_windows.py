"""What the toolkits share for windows of our own: the overlay, its prompt, and the region picker."""

from dataclasses import dataclass, field
from typing import Protocol

from assistant.geometry import Point, Rect

# The hotkeys wait for a prompt's answer, so one that is forgotten closes after this long.
PROMPT_SECONDS = 30
PROMPT_TITLE = "boggle-assist"
PROMPT_HELP = "Type its letters, and press Enter"
PICKER_HELP = "Drag round the board. Esc cancels."
PICKER_COLOUR = "#00c853"
# A smaller rectangle was dragged out by accident.
_SMALLEST_REGION = 20


class OverlayWindow(Protocol):
    """Lies over all other windows, and takes no click and no focus. A call returns once its effect shows."""

    def show(self, png: bytes, area: Rect) -> None: ...

    def hide(self) -> None: ...

    def ask(self, question: str, answer: str, corner: Point) -> str | None:
        """Open a prompt for one line, which does take the keys. Enter gives the text, and Esc gives None."""

    def idle(self, seconds: float) -> None:
        """Keep the window drawn for that long."""


@dataclass
class Selection:
    """The rectangle that is being dragged out within `area`. All is in desktop coordinates."""

    area: Rect
    picked: Rect | None = None
    _corners: list[Point] = field(default_factory=list)

    def drag(self, point: Point) -> Rect:
        """The first point is where the button went down."""
        self._corners[1:] = [point]
        xs, ys = zip(*self._corners, strict=True)
        return Rect.between(min(xs), min(ys), max(xs), max(ys))

    def release(self, point: Point) -> None:
        """A rectangle that is too small is not picked, and then the next drag starts afresh."""
        rect = self.drag(point)
        self._corners.clear()
        if min(rect.width, rect.height) >= _SMALLEST_REGION:
            self.picked = rect.clip(self.area)
