"""What a back end provides for windows of our own: the overlay, its prompt, and the region picker."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Protocol

from assistant.frame import Frame, Pixels
from assistant.geometry import Point, Rect

if TYPE_CHECKING:  # Some Pythons have no Tk.
    import tkinter

# The overlay looks for requests this often, which is too soon for a player to notice a delay.
POLL_SECONDS = 0.025
# The hotkeys wait for a prompt's answer, so one that is forgotten closes after this long.
PROMPT_SECONDS = 30
PROMPT_TITLE = "boggle-assist"
PROMPT_HELP = "Type its letters, and press Enter"
PICKER_HELP = "Drag round the board. Esc cancels."
# A smaller rectangle is a slip of the hand.
_SMALLEST_REGION = 20


class OverlayWindow(Protocol):
    """Lies over all other windows, and takes no click and no focus. A call returns once its effect shows."""

    def show(self, png: bytes, area: Rect) -> None: ...

    def hide(self) -> None: ...

    def ask(self, question: str, answer: str, corner: Point) -> str | None:
        """Open a prompt for one line, which does take the keys. Enter gives the text, and Esc gives None."""

    def run(self, poll: Callable[[], bool]) -> None:
        """Keep the window drawn, and call `poll` every `POLL_SECONDS` until it returns False."""


class OwnWindows(Protocol):
    """Opens them with one toolkit. Only a process's main thread may use it."""

    def open_overlay(self) -> OverlayWindow:
        """It starts hidden."""

    def pick_rectangle(self, backdrop: Frame, colour: str) -> Rect | None:
        """Cover the screen with `backdrop`, which has one pixel for each desktop unit, and await a drag.

        `colour` is the outline's, as #rrggbb. None if the user gives up, with Esc or the right button.
        """


class ClickThrough:
    """A Tk window that takes no click and no focus, and shows only what is drawn on it.

    Each system's subclass sets that up.
    """

    # The colour of the parts that are not drawn on. No picture of ours uses it.
    clear_colour = "#010203"

    def __init__(self, window: "tkinter.Tk") -> None:
        self._window = window
        window.update_idletasks()

    def show(self, drawn: Pixels) -> None:
        """`drawn` is true at each pixel that should be seen."""
        self._window.update_idletasks()
        self._window.deiconify()


@dataclass
class Selection:
    """The rectangle that is being dragged out within `area`. All is in desktop coordinates."""

    area: Rect
    _corners: list[Point] = field(default_factory=list)

    def drag(self, point: Point) -> Rect:
        """The first point is where the button went down."""
        self._corners[1:] = [point]
        xs, ys = zip(*self._corners, strict=True)
        return Rect.between(min(xs), min(ys), max(xs), max(ys))

    def release(self, point: Point) -> Rect | None:
        """None if it is too small, and then the next drag starts afresh."""
        rect = self.drag(point)
        self._corners.clear()
        return rect.clip(self.area) if min(rect.width, rect.height) >= _SMALLEST_REGION else None
