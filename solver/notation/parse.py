"""Text -> Board. Where the text could have meant another board, a warning names the line."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple
from warnings import warn

from solver.board import HOLE, MOST_TILES, Board, Tile, too_many_tiles
from solver.errors import SolverError
from solver.notation.lines import grid_in_text
from solver.notation.rows import HOLE_MARKS, Grid, words_in
from solver.notation.structured import grid_in_data
from solver.words.language import LANGUAGES, Language

_LONGEST_TEXT = 200 * MOST_TILES
_BONUS_AFTER_LETTER = re.compile(r"(?<![^\s,;|\"'])([^\W\d_]|Qu)([dt][lw])\b", re.IGNORECASE)

# C/DL could be an either/or tile, but no game has one like it.
_BONUS_SET_OFF = re.compile(
    r"(?<![^\s,;|\"'])((?:[^\W\d_]|Qu)(?:=[0-9]+)?)[/(]([dt23][lw])\)?(?![^\s,;|\"'])", re.IGNORECASE
)


class ParsedBoard(NamedTuple):
    """A board, with a sentence for each place where its text was read one way and could mean another."""

    board: Board
    warnings: list[str]


def parse_board(text: str | Sequence[str]) -> Board:
    """Read a board from text, or from a list of rows.

    Raises `SolverError` naming the row. Text that could mean another board gives a `UserWarning`.
    """
    board, warnings = read_board(text)
    for sentence in warnings:
        warn(sentence, stacklevel=2)
    return board


def read_board(text: str | Sequence[str], language: Language = LANGUAGES["en"]) -> ParsedBoard:
    may_have_title, text = isinstance(text, str), text if isinstance(text, str) else "\n".join(text)
    if len(text) > _LONGEST_TEXT:
        raise too_many_tiles()
    warnings: list[str] = []
    text = _with_bonuses_apart(re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFC", text)), warnings)
    grid = grid_in_data(text, warnings) or grid_in_text(text, warnings, may_have_title)
    board = _board(grid, language)
    for number, row in enumerate(board.rows, 1):
        if sum(len(tile.text) > 2 and tile.text.isalpha() for tile in row) * 2 > len(row):
            warnings.append(f"each word of row {number} was read as one tile")
            break
    return ParsedBoard(board, warnings)


def _with_bonuses_apart(text: str, warnings: list[str]) -> str:
    """Among single letters, Cdl is a C with a bonus, since no tile is written so. CDL stays one tile."""

    def apart(match: re.Match[str]) -> str:
        return match[0] if match[0].islower() or match[0].isupper() else f"{match[1]}:{match[2]}"

    lines = _BONUS_SET_OFF.sub(r"\1:\2", text).split("\n")
    for index, line in enumerate(lines):
        if (first := _BONUS_AFTER_LETTER.search(line)) and 1 in map(len, words_in(line)):
            lines[index] = _BONUS_AFTER_LETTER.sub(apart, line)
            read_as = "one tile" if apart(first) == first[0] else f"{first[1]} with a bonus"
            advice = f"a bonus is written {first[1]}:{first[2].upper()}"
            warnings[:] = warnings or [f"{first[0]!r} in line {index + 1} was read as {read_as}; {advice}"]
    return "\n".join(lines)


def _board(grid: Grid, language: Language) -> Board:
    rows = []
    for number, row in enumerate(grid, 1):
        try:
            rows.append(
                tuple(Tile.parse(HOLE if text in HOLE_MARKS else language.capitals(text)) for text in row)
            )
        except SolverError as error:
            raise SolverError(f"row {number}: {error}") from None
    return Board(tuple(rows))
