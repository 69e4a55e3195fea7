"""Reads a grid's cells as letters, and decides whether they make a board."""

import itertools
import logging
from collections import Counter
from dataclasses import replace

from assistant.frame import Pixels
from assistant.vision.board_geometry import BoardGeometry
from assistant.vision.locate.cells import second_look
from assistant.vision.locate.extent import Grid
from assistant.vision.reading import BoardCandidate, Guess
from assistant.vision.recognise.letters import BoardPriors, guess_letters
from solver.board import Position

log = logging.getLogger(__name__)

# A tile under this confidence gets a second look.
_CERTAIN = 0.99
# A tile of this many letters is set in smaller type than the rest, so its second look is closer.
_LETTERS_IN_SMALL_TYPE, _SMALL_TYPE_ZOOM = 3, 1.15
_MARKS = frozenset("ILODXT")  # the letters that plain shapes look like
_KEYBOARD_ROWS = ("QWERTYUIOPÜ", "AZERTZU", "ASDFGHJKLÖÄ", "QSDFGHJKLM", "ZXCVBNM", "YXC", "WXC")
# Staggered keys can be seen as a grid of every second key.
_KEYBOARD_PAIRS = {
    pair for row in _KEYBOARD_ROWS for skip in (1, 2) for pair in zip(row, row[skip:], strict=False)
}


def read_grid(pixels: Pixels, grid: Grid) -> BoardCandidate | None:
    tiles = {position: cell for position, cell in grid.cells.items() if position not in grid.holes}
    scores = {position: cell.scores for position, cell in tiles.items() if cell.scores}
    priors = BoardPriors.of(list(scores.values()))
    guesses = dict.fromkeys(tiles, Guess()) | {at: guess_letters(each, priors) for at, each in scores.items()}
    if reason := _why_not_a_board(guesses, len(grid.cells)):
        log.debug("  rejected: %s", reason)
        return None
    if again := [position for position in scores if guesses[position].confidence < _CERTAIN]:
        small = [position for position in again if len(guesses[position].text) >= _LETTERS_IN_SMALL_TYPE]
        for zoom, positions in ((_SMALL_TYPE_ZOOM, small), (1, [at for at in again if at not in small])):
            looks = second_look(pixels, grid.lattice, positions, zoom) if positions else []
            guesses |= {at: guess_letters(each, priors) for at, each in zip(positions, looks, strict=True)}
        if _is_pattern(_letters(guesses)):
            log.debug("  rejected: at a second look it is a pattern of plain shapes")
            return None
    for position in grid.suspect_cells - grid.holes:
        guesses[position] = replace(guesses[position], objection="its line may not belong to the board")
    return BoardCandidate(BoardGeometry(grid.lattice), guesses, priors.lowercase)


def _letters(guesses: dict[Position, Guess]) -> list[str]:
    return [
        guess.text
        for guess in guesses.values()
        # Columns of short words are not a board.
        if guess.confidence > 0.7 and (len(guess.text) == 1 or guess.text == "QU" or "/" in guess.text)
    ]


def _why_not_a_board(guesses: dict[Position, Guess], cells: int) -> str | None:
    """The reason quotes no letters, since they are the user's own text if this is no board."""
    letters = _letters(guesses)
    if len(letters) < max(6, 0.55 * len(guesses), 0.45 * cells):
        return f"only {len(letters)} of its {cells} cells hold a clear letter"
    if _is_pattern(letters):
        return "it is a pattern of plain shapes"
    return "it is a keyboard" if _is_keyboard(guesses) else None


def _is_pattern(letters: list[str]) -> bool:
    """Whether nearly all are lines, dots, check boxes or noughts and crosses, which look like letters."""
    counts = [count for _, count in Counter(each for each in letters if each in _MARKS).most_common(3)]
    return sum(counts[:2]) > 0.75 * len(letters) or sum(counts) > 0.9 * len(letters)


def _is_keyboard(guesses: dict[Position, Guess]) -> bool:
    read = [(row, guess.text) for (row, _), guess in guesses.items() if guess.confidence > 0.5]
    pairs = [
        (row, (text, other)) for (row, text), (its_row, other) in itertools.pairwise(read) if row == its_row
    ]
    rows = [row for row, pair in pairs if pair in _KEYBOARD_PAIRS]
    return len(rows) >= max(5, 0.6 * len(pairs)) and len(set(rows)) <= 3
