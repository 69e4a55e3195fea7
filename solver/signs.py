"""What gives a game away, as data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Signs:
    """A game's letter values and its bonuses are evidence too, and stand among its rules."""

    sides: Sequence[int] = ()  # Its boards are squares of these sizes. With none, they may have any shape.
    titles: Sequence[str] = ()  # One of these may stand in large letters above the board.
    # Each has a tile's `face` and the `ground` between tiles as RRGGBB, give or take `within` levels.
    colours: Sequence[Mapping[str, Any]] = ()
    letter_share: Sequence[float] = (0, 1)  # the least and the most of a tile's height that a letter has
    badge_colours: Mapping[str, str] = field(
        default_factory=dict
    )  # They confirm a badge whose text is unclear.
    value_corner: str = ""  # where on a tile its value is printed
    marks: Sequence[str] = ()  # Some tiles have "gems" or "counts of words", or are "special tiles".
