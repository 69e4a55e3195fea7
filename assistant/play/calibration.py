"""What play finds out about one game. A profile stores it, so every value is plain data.

Places are counted from the board's top left corner, so they hold wherever the window lies.
"""

from dataclasses import dataclass, replace
from typing import Literal

from assistant.geometry import Rect

# One frame, with a little to spare.
FRAME_SECONDS = 0.02
# A game that asks a server about a word has answered within this many seconds.
ANSWER_SECONDS = 1.0
# The levels of care. Each is slower than the last, and beyond the third each doubles the time on a tile.
BRISK, STEADY, CAREFUL, MOST_CARE = 0, 1, 2, 5
# A word has not counted if the score stands this many times as long as a rise took, and this much more.
_PATIENCE, _JITTER_SECONDS = 2, 0.1
# A measured time keeps this share of its old value, so that one slow moment fades over a few words.
_MEMORY = 0.6

Method = Literal["type", "drag", "click"]
# Letting go, a labelled button, a button that shows the word, Enter, the last tile again, or a given button.
Ending = Literal["release", "label", "echo", "enter", "last", "place"]
# A labelled button, the first tile, each tile, Backspace, a cross or Cancel, or a given button.
Clearing = Literal["label", "first", "each", "backspace", "cross", "place"]


@dataclass(frozen=True)
class Button:
    """A place that the player gave. It is known again by its colour."""

    place: tuple[int, int]
    colour: tuple[int, ...]


@dataclass(frozen=True)
class Way:
    """One way to enter a word. Typing with no `box` goes to the page itself."""

    method: Method
    ending: Ending
    box: Rect | None = None
    hint: str = ""  # what the box says while it is empty
    button: Button | None = None
    is_shown: bool = False  # The player showed it, so it needs no other evidence.

    def __str__(self) -> str:
        return f"{self.method} and {self.ending}" + f" in the box at {self.box}" * bool(self.box)


@dataclass(frozen=True)
class Timing:
    """How quick the game is, and how careful play has to be."""

    lag: float = 0.0  # from our input to its picture, or 0 until that was seen
    answer: float = 0.0  # from a word's end to the rise of the score
    care: int = BRISK

    @property
    def patience(self) -> float:
        """An answer that comes well after the picture is a server's, whose times vary much more."""
        is_remote = self.answer > 2 * self.lag + _JITTER_SECONDS
        return max(
            _PATIENCE * self.answer + _JITTER_SECONDS + self.lag, (ANSWER_SECONDS + self.lag) * is_remote
        )

    def with_lag(self, seconds: float | None) -> "Timing":
        if seconds is None:
            return self
        return replace(self, lag=_MEMORY * (self.lag or seconds) + (1 - _MEMORY) * seconds)

    def with_answer(self, seconds: float) -> "Timing":
        return replace(self, answer=max(seconds, _MEMORY * self.answer + (1 - _MEMORY) * seconds))

    def with_care(self, care: int) -> "Timing":
        """Never less than now."""
        return replace(self, care=min(MOST_CARE, max(self.care, care)))


@dataclass(frozen=True)
class Calibration:
    """It holds only while the board has this size, since a page of another size is laid out anew."""

    board_size: tuple[int, int]
    method: Method
    way: Way | None = None  # Without one, the method is merely tried first.
    timing: Timing = Timing()
    score: Rect | None = None
    clearing: Clearing | None = None
    clear_button: Button | None = None
    leftover: str = ""  # A play that was stopped has left these letters in the box, or chosen.
