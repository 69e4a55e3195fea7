"""Decides whether a grid of letters is a board."""

import itertools
import logging
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from assistant.frame import Pixels
from assistant.geometry import Rect
from assistant.vision.board_geometry import BoardGeometry
from assistant.vision.images import median
from assistant.vision.locate.extent import Grid
from assistant.vision.locate.style import SAME_COLOUR
from assistant.vision.reading import SURE
from assistant.vision.recognise.alphabet import SCRIPTS
from assistant.vision.recognise.network import TileScores
from assistant.vision.recognise.tiles import are_turned
from solver.board import Position
from solver.words.dictionary import Dictionary

log = logging.getLogger(__name__)

# From this probability, a cell holds a clear letter.
_CLEAR = 0.7
# A board has so many clear letters, which are these shares of its tiles, and of its tiles and holes.
_FEWEST_LETTERS, _SHARE_OF_TILES, _SHARE_OF_CELLS = 6, 0.55, 0.45
# Nothing but a board has this share of sure tiles.
_SHARE_SURE = 0.8
# A tile that is less clear than this lowers a board's score, so that mere size does not win.
_BREAK_EVEN = 0.2
_MARKS = frozenset("ILODXTГП")  # the letters that plain shapes look like
# In a pattern, two or three such marks make up these shares of all the letters.
_TWO_MARKS, _THREE_MARKS = 0.75, 0.9
# Guesses have so many letters. At least this share of the rows are words, since the last may be unfinished.
_GUESS_LENGTH, _SHARE_OF_WORDS = 5, 0.65
# So many of their tiles stand out in colour. One or two may be a board's chosen tiles.
_FEWEST_VERDICTS = 3
# As shapes, for the Latin layouts and then the Russian and the Greek.
_KEYBOARD_ROWS = (
    *("QWERTYUIOPU", "AZERTZU", "ASDFGHJKLOA", "QSDFGHJKLM", "ZXCVBNM", "YXC", "WXC"),
    *("ИЦУKEHГШЩЗXЪ", "ФЫBAПPOЛДЖЭ", "ЯЧCMИTЬБЮ", "EPTYΘIOП", "AΣΔФГHΞKΛ", "ZXΨΩB"),
)
# Staggered keys can be seen as a grid of every second key.
_KEYBOARD_PAIRS = {
    pair for row in _KEYBOARD_ROWS for skip in (1, 2) for pair in zip(row, row[skip:], strict=False)
}
# A keyboard has so many such pairs, which are this share of all neighbours, in at most so many rows.
_FEWEST_PAIRS, _SHARE_OF_PAIRS, _MOST_ROWS = 5, 0.6, 3
# Often only one of its staggered rows is read well. So many keys in their order hardly ever come by chance.
_RUN = 4
_KEYBOARD_RUNS = {row[at : at + _RUN] for row in _KEYBOARD_ROWS for at in range(len(row) - _RUN + 1)}
_ALPHABET_PAIRS = {pair for script in SCRIPTS.values() for pair in itertools.pairwise(script.values())}
# An alphabet has more such pairs than a board of sixteen tiles can, since A to P is a common sample board.
_FEWEST_IN_ORDER = 16


@dataclass(frozen=True, eq=False)
class LocatedBoard:
    """Where a board's tiles lie, with the tile network's first look at each."""

    pixels: Pixels  # the image in which its lattice is upright
    geometry: BoardGeometry
    tiles: dict[Position, TileScores | None]  # Holes are left out, and a blank tile has no scores.
    suspect_tiles: frozenset[Position]  # Their line may belong to the page.

    @cached_property
    def bounds(self) -> Rect:
        return self.geometry.bounds

    @property
    def score(self) -> float:
        """Ranks candidates for the same place."""
        return sum(clarity - _BREAK_EVEN for clarity in self._clarities())

    @cached_property
    def is_clear(self) -> bool:
        """Whether it is surely a board, though a few tiles may be hard to read."""
        return sum(clarity >= SURE for clarity in self._clarities()) >= _SHARE_SURE * len(self.tiles)

    def _clarities(self) -> list[float]:
        return [
            (scores.clarity if scores else 0) / (2 if position in self.suspect_tiles else 1)
            for position, scores in self.tiles.items()
        ]


def as_board(pixels: Pixels, geometry: BoardGeometry, grid: Grid) -> LocatedBoard | None:
    tiles = {position: cell.scores for position, cell in grid.cells.items() if position not in grid.holes}
    if reason := _why_not_a_board(tiles, grid):
        log.debug("  rejected: %s", reason)
        return None
    return LocatedBoard(pixels, geometry, tiles, grid.suspect_cells - grid.holes)


def _why_not_a_board(tiles: dict[Position, TileScores | None], grid: Grid) -> str | None:
    """The reason quotes no letters, since they are the user's own text if this is no board."""
    clear = {position: scores for position, scores in tiles.items() if scores and scores.clarity > _CLEAR}
    # Columns of short words are not a board.
    letters = [scores.likeliest_shape for scores in clear.values() if scores.tile_text > 0.5]
    if len(letters) < max(_FEWEST_LETTERS, _SHARE_OF_TILES * len(tiles), _SHARE_OF_CELLS * len(grid.cells)):
        return f"only {len(letters)} of its {len(grid.cells)} cells hold a clear letter"
    if _is_pattern(letters) and not are_turned(list(clear.values())):
        return "it is a pattern of plain shapes"
    if _is_crossword(set(tiles)):
        return "it is a crossword"
    if _is_guessing_game(clear, grid):
        return "it is a game of guessing words"
    lettered = {position: scores for position, scores in tiles.items() if scores and scores.lettered > 0.5}
    if _is_alphabet(clear):
        return "it is an alphabet"
    return "it is a keyboard" if _is_keyboard(lettered) else None


def _is_pattern(letters: list[str]) -> bool:
    """Whether nearly all are lines, dots, check boxes or noughts and crosses, which look like letters."""
    counts = [count for _, count in Counter(each for each in letters if each in _MARKS).most_common(3)]
    return sum(counts[:2]) > _TWO_MARKS * len(letters) or sum(counts) > _THREE_MARKS * len(letters)


def _is_crossword(tiles: set[Position]) -> bool:
    """Its words run in single lines. So do a ring's and a waffle's, but those boards are symmetric."""
    if any({(row + 1, column), (row, column + 1), (row + 1, column + 1)} <= tiles for row, column in tiles):
        return False
    last = max(column for _, column in tiles)
    return tiles != {(row, last - column) for row, column in tiles}


def _is_guessing_game(tiles: dict[Position, TileScores], grid: Grid) -> bool:
    """As in Wordle, each finished row is an English word, and its tiles are coloured as verdicts."""
    if len(grid.lattice.xs) != _GUESS_LENGTH:
        return False
    rows = [[(row, column) for column in range(_GUESS_LENGTH)] for row in range(len(grid.lattice.ys))]
    full = [row for row in rows if tiles.keys() >= set(row)]
    if len(full) < 2:
        return False
    faces = np.array([grid.cells[at].face for row in full for at in row])
    if (np.abs(faces - median(faces)).max(axis=1) > SAME_COLOUR).sum() < _FEWEST_VERDICTS:
        return False
    words = sum("".join(tiles[at].likeliest_shape for at in row) in Dictionary.english() for row in full)
    return words >= _SHARE_OF_WORDS * len(rows)


def _is_alphabet(tiles: dict[Position, TileScores]) -> bool:
    """Its letters follow each other along the rows or down the columns, as in a game of hangman."""
    for order in (sorted(tiles), sorted(tiles, key=lambda position: position[::-1])):
        pairs = list(itertools.pairwise(tiles[position].likeliest_shape for position in order))
        in_order = sum(pair in _ALPHABET_PAIRS for pair in pairs)
        if in_order >= max(_FEWEST_IN_ORDER, _SHARE_OF_PAIRS * len(pairs)):
            return True
    return False


def _is_keyboard(tiles: dict[Position, TileScores]) -> bool:
    read = [(row, scores.likeliest_shape) for (row, _), scores in tiles.items()]
    pairs = [
        (row, (text, other)) for (row, text), (its_row, other) in itertools.pairwise(read) if row == its_row
    ]
    rows = [row for row, pair in pairs if pair in _KEYBOARD_PAIRS]
    lines = ["".join(text for _, text in line) for _, line in itertools.groupby(read, lambda each: each[0])]
    has_run = any(line[at : at + _RUN] in _KEYBOARD_RUNS for line in lines for at in range(len(line)))
    if has_run and len(lines) <= _MOST_ROWS:
        return True
    return len(rows) >= max(_FEWEST_PAIRS, _SHARE_OF_PAIRS * len(pairs)) and len(set(rows)) <= _MOST_ROWS
