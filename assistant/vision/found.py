"""Reads a grid's cells as letters, and decides whether they make a board."""

import itertools
from collections import Counter
from dataclasses import dataclass

from assistant.frame import Pixels
from assistant.geometry import Rect
from assistant.vision import network
from assistant.vision.cells import second_look
from assistant.vision.extent import Grid
from assistant.vision.network import Context, Guess
from assistant.vision.reading import SURE
from solver.board import Position

_CERTAIN = 0.99
_MARKS = frozenset("ILODXT")  # the letters that plain shapes look like
_KEYBOARD_ROWS = ("QWERTYUIOPÜ", "AZERTZU", "ASDFGHJKLÖÄ", "QSDFGHJKLM", "ZXCVBNM", "YXC", "WXC")
# Staggered keys can be seen as a grid of every second key.
_KEYBOARD_PAIRS = {
    pair for row in _KEYBOARD_ROWS for skip in (1, 2) for pair in zip(row, row[skip:], strict=False)
}


@dataclass(frozen=True)
class Found:
    grid: Grid
    guesses: dict[Position, Guess]
    small_letters: bool

    @property
    def bounds(self) -> Rect:
        return self.grid.lattice.bounds

    @property
    def merit(self) -> float:
        """Among readings of one place. An unread cell counts against, so that sprawl does not pay."""
        return sum(guess.confidence - 0.2 for guess in self.guesses.values())

    @property
    def clean(self) -> bool:
        return all(guess.confidence >= SURE for guess in self.guesses.values())


def read_grid(pixels: Pixels, grid: Grid) -> Found | None:
    tiles = {position: cell for position, cell in grid.cells.items() if position not in grid.holes}
    scores = {position: cell.scores for position, cell in tiles.items() if cell.scores}
    context = Context.of(list(scores.values()))
    guesses = dict.fromkeys(tiles, Guess()) | {
        at: network.guess(each, context) for at, each in scores.items()
    }
    if not _is_board(guesses, len(grid.cells)):
        return None
    if again := [position for position in scores if guesses[position].confidence < _CERTAIN]:
        for position, each in zip(again, second_look(pixels, grid.lattice, again), strict=True):
            guesses[position] = network.guess(each, context)
        if _is_pattern(_letters(guesses)):
            return None
    for position in grid.strangers - grid.holes:
        guesses[position] = Guess(tuple((text, share / 2) for text, share in guesses[position].options))
    return Found(grid, guesses, context.small_letters)


def _letters(guesses: dict[Position, Guess]) -> list[str]:
    return [
        guess.text
        for guess in guesses.values()
        # Columns of short words are not a board.
        if guess.confidence > 0.7 and (len(guess.text) == 1 or guess.text == "QU" or "/" in guess.text)
    ]


def _is_board(guesses: dict[Position, Guess], cells: int) -> bool:
    letters = _letters(guesses)
    if len(letters) < max(6, 0.55 * len(guesses), 0.45 * cells):
        return False
    return not (_is_pattern(letters) or _is_keyboard(guesses))


def _is_pattern(letters: list[str]) -> bool:
    """Rules, dots, check boxes or noughts and crosses, of which a few may be read as something else."""
    counts = [count for _, count in Counter(each for each in letters if each in _MARKS).most_common(3)]
    return sum(counts[:2]) > 0.75 * len(letters) or sum(counts) > 0.9 * len(letters)


def _is_keyboard(guesses: dict[Position, Guess]) -> bool:
    read = [(row, guess.text) for (row, _), guess in guesses.items() if guess.confidence > 0.5]
    pairs = [
        (row, (text, other)) for (row, text), (its_row, other) in itertools.pairwise(read) if row == its_row
    ]
    rows = [row for row, pair in pairs if pair in _KEYBOARD_PAIRS]
    return len(rows) >= max(5, 0.6 * len(pairs)) and len(set(rows)) <= 3
