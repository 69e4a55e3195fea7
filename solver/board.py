"""Tiles and boards."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from solver.errors import SolverError

Position = tuple[int, int]

HOLE = "."
UNREAD = "?"
WILD = "*"
MOST_TILES = 2500
MOST_LETTERS = 5

_LETTER_FACTORS, _WORD_FACTORS = {"DL": 2, "TL": 3}, {"DW": 2, "TW": 3}
_BONUS = re.compile("[DT]L|[DT]W|[DT]L:[DT]W")
_BONUS_SPELLINGS = {"2L": "DL", "3L": "TL", "2W": "DW", "3W": "TW", "2X": "DW", "3X": "TW"}
_BONUS_SPELLINGS |= {"2B": "DL", "3B": "TL"}  # A letter is a Buchstabe in German.
_NOTATION = re.compile(r"(?P<text>[^=:]+)(?:=(?P<value>[0-9]{1,4}))?(?P<marks>(?::(?i:gem|\w\w)){0,3})")


def counted_from_1(position: Position) -> str:
    """A position as people are shown it: ROW,COL."""
    return f"{position[0] + 1},{position[1] + 1}"


def is_letters(text: str) -> bool:
    """True for a word in any script, including those that write vowels as combining marks."""
    return text.isalpha() or (
        text[:1].isalpha() and all(unicodedata.category(char)[0] in "LM" for char in text)
    )


def capitals(text: str) -> str:
    """Upper case that keeps ß one letter."""
    return unicodedata.normalize("NFC", text.replace("ß", "ẞ").upper())


@dataclass(frozen=True)
class Tile:
    """One cell.

    `text` is `A`, several letters (`QU`), either/or (`A/B`), a prefix (`DE-`), a suffix (`-ING`),
    any letter (`*`), a hole (`.`) or an unread tile (`?`). `value` overrides the game's letter values.
    `bonus` is `DL`, `TL`, `DW` or `TW`, or one of each kind, such as `TL:DW`.
    A word collects the `gem` of each tile that it uses.
    """

    text: str
    bonus: str | None = None
    value: int | None = None
    gem: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", capitals(self.text))
        legible = all(is_letters(part) and len(part) <= MOST_LETTERS for part in self.choices)
        if not (legible or self.text == WILD) or (self.text.startswith("-") and self.text.endswith("-")):
            raise SolverError(
                f"{self.text!r} is not a tile; write a letter, QU, A/B, DE-, -ING, *, or . for a hole"
            )
        if self.bonus is not None and not _BONUS.fullmatch(str(self.bonus)):
            raise SolverError(
                f"{self.bonus!r} is not a bonus; write DL, TL, DW or TW, or one of each kind, as in TL:DW"
            )

    @classmethod
    def parse(cls, notation: str) -> "Tile":
        """Read `TEXT[=VALUE][:BONUS][:BONUS][:GEM]`."""
        match = _NOTATION.fullmatch(notation)
        if not match:
            raise SolverError(f"{notation!r} is not a tile; values and bonuses are written E=5:DL")
        marks = match["marks"].upper().split(":")[1:]
        kinds = [_BONUS_SPELLINGS.get(mark, mark) for mark in marks if mark != "GEM"]
        bonus = ":".join(sorted(kinds, key=_WORD_FACTORS.__contains__)) or None
        value = int(match["value"]) if match["value"] else None
        return cls(match["text"], bonus, value, "GEM" in marks)

    @property
    def choices(self) -> list[str]:
        """What the tile can spell: nothing for a hole, and `*` for a wild tile."""
        if self.text in (HOLE, UNREAD):
            return []
        return self.text.removeprefix("-").removesuffix("-").split("/")

    @property
    def bonuses(self) -> list[str]:
        return self.bonus.split(":") if self.bonus else []

    def __str__(self) -> str:
        value = "" if self.value is None else f"={self.value}"
        bonus = f":{self.bonus}" if self.bonus else ""
        return ("Qu" if self.text == "QU" else self.text) + value + bonus + ":GEM" * self.gem


@dataclass(frozen=True)
class Board:
    """A rectangle of tiles. `str(board)` is text that `parse_board` reads back."""

    rows: tuple[tuple[Tile, ...], ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(map(tuple, self.rows)))
        if not self.rows or not self.rows[0]:
            raise SolverError("the board is empty")
        for number, row in enumerate(self.rows, 1):
            if len(row) != self.width:
                raise SolverError(f"row {number} has {len(row)} tiles, but row 1 has {self.width}")
        if self.width * self.height > MOST_TILES:
            raise too_many_tiles()

    @property
    def height(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    def __getitem__(self, position: Position) -> Tile:
        return self.rows[position[0]][position[1]]

    def items(self) -> Iterator[tuple[Position, Tile]]:
        """Each (row, column), counted from 0, with its tile."""
        for row, tiles in enumerate(self.rows):
            for column, tile in enumerate(tiles):
                yield (row, column), tile

    def with_tiles(self, changes: dict[Position, Tile]) -> "Board":
        """A copy with some tiles replaced."""
        rows = [list(row) for row in self.rows]
        for (row, column), tile in changes.items():
            rows[row][column] = tile
        return replace(self, rows=tuple(map(tuple, rows)))

    def __str__(self) -> str:
        room = max(len(str(tile)) for _, tile in self.items())
        lines = [" ".join(str(tile).ljust(room) for tile in row).rstrip() for row in self.rows]
        # Bare, a lone row would be folded into a square and a lone tile split into letters.
        if self.width == 1:
            lines = [f"{line}," for line in lines]
        return f"| {lines[0]} |" if self.height == 1 else "\n".join(lines)


def letters_of(board: Board) -> list[list[str]]:
    """What each tile says, row by row, without its value or its bonus."""
    return [[tile.text for tile in row] for row in board.rows]


def orientations(board: Board) -> Iterator[list[list[Position]]]:
    """The rows of the board's positions, in each of the eight ways that it can be turned and mirrored."""
    rows = [[(row, column) for column in range(board.width)] for row in range(board.height)]
    for _ in range(4):
        yield rows
        yield rows[::-1]
        rows = [list(column) for column in zip(*rows[::-1], strict=True)]


def check_inside(board: Board, positions: Iterable[Position], noun: str = "tile") -> None:
    for row, column in positions:
        if not (0 <= row < board.height and 0 <= column < board.width):
            size = f"{board.height}x{board.width}"
            raise SolverError(f"{noun} {counted_from_1((row, column))} is outside the {size} board")


def letter_factor(tile: Tile) -> int:
    return _LETTER_FACTORS.get(tile.bonus[:2], 1) if tile.bonus else 1


def word_factor(tile: Tile) -> int:
    return _WORD_FACTORS.get(tile.bonus[-2:], 1) if tile.bonus else 1


def too_many_tiles() -> SolverError:
    return SolverError(f"the board has more than {MOST_TILES:,} tiles")
