"""What play has found out about one game. A profile stores it, so every value is plain data.

Places are counted from the board's top left corner, so they hold wherever the window lies.
"""

from dataclasses import dataclass
from typing import Literal

from assistant.geometry import Point, Rect


@dataclass(frozen=True)
class Typing:
    """How a game takes typed words."""

    echo: Rect
    legible: bool  # The echo is a line of text that we can read.
    box: Rect | None = None  # It had to be clicked.
    sticky: bool = False  # A word may stay in the box after Enter.
    wipes: bool = False  # It empties the box late, and so would wipe the next word.
    by_button: bool = False  # Enter does nothing, so a labelled button ends a word.
    leftovers: tuple[str, ...] = ()  # A play that was stopped may have left one of these in the box.


@dataclass(frozen=True)
class Lighting:
    """How a chosen tile differs from a resting one."""

    parts: tuple[int, ...]  # the pixels of a tile's thumbnail that change; none if only its letter does
    strength: float  # how far their colour moves
    unlit: tuple[tuple[int, ...], ...]  # how it moves on tiles that are not chosen
    chosen: tuple[int, ...]  # and on one that is


# To end a word: letting go, a labelled button, the last tile, a button that shows the word, or Enter.
# To clear it: a labelled button, the first tile, each tile, Backspace, or a cross. For either: a given place.
ActionKind = Literal[
    "release", "label", "last", "echo", "enter", "clear", "first", "each", "backspace", "cross", "place"
]


@dataclass(frozen=True)
class Action:
    """One way to end a word or to clear it."""

    kind: ActionKind
    place: Point | None = None
    colour: tuple[int, ...] | None = None  # of a button that the player showed, to know it again


@dataclass(frozen=True)
class Pointing:
    """How a game takes words from the pointer."""

    gesture: Literal["drag", "click"]
    lighting: Lighting | None
    ending: Action | None = None
    clearing: Action | None = None
    timed: bool = False  # A fixed delay on each tile is safe, and quicker than waiting for it to light.
    # Whether the next word can begin while the last one's tiles are lit. None until that has been tried.
    ready_at_once: bool | None = None
    quick_clicks: bool = True


@dataclass(frozen=True)
class Counting:
    """Where and when a game shows that a word counted."""

    counters: tuple[Rect, ...]
    seconds: float  # from the end of a word until they have changed
    rolls: bool  # They count up step by step.
    clock: Rect | None


@dataclass(frozen=True)
class Calibration:
    """It holds only while the board has this size, since a page of another size is laid out anew."""

    board_size: tuple[int, int]
    lag: float = 0.0
    typing: Typing | None = None
    pointing: Pointing | None = None
    counting: Counting | None = None

    @property
    def methods(self) -> list[str]:
        """The ways in that are known to work, the quickest first."""
        return [*["type"] * bool(self.typing), *([self.pointing.gesture] if self.pointing else [])]
