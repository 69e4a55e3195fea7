"""The routes by which this computer's page works on the round. Each takes it and the request's body.

One that opens a board returns its round, and one that has more for the page to show returns a record.
"""

import re
from collections.abc import Callable
from functools import partial
from typing import Literal

from msgspec import Struct

from assistant.errors import BadInputError
from assistant.live.current_round import CurrentRound
from assistant.live.kept_board import KeptBoard, with_its_value
from assistant.live.round import BLOCKED, DONE, Round
from assistant.web import handlers, remembered
from assistant.web.handlers import fields
from assistant.web.records import Record
from solver import SolverError
from solver.board import Position
from solver.notation.parse import read_board

# No game has a board of fewer rows or columns, so pasted text that gives one was not meant as a board.
_FEWEST_A_SIDE = 3
_NO_BOARD = "that text does not look like a board. Words go under My words, and letters in the box at the top"
_HOW_TO_TYPE = "Type each row's letters, with a space between rows"


class _Mark(Struct):
    word: str
    mark: Literal["done", "blocked"] | None


class _Wanted(Struct):
    """The word that a hint should be about. With neither, it goes on with the last."""

    length: int | None = None
    tile: Position | None = None


def _picture(current: CurrentRound, body: bytes) -> Round:
    number = current.next_number()
    reading = handlers.read_upload(body, current.sessions.get())
    return current.open(current.round_of(reading, number=number))


def _letters(current: CurrentRound, body: bytes, is_pasted: bool = False) -> Round:
    number = current.next_number()
    text, rules = fields(body, str).strip(), current.sessions.get().rules
    try:
        board, warnings = read_board(text, rules.language)
    except SolverError as error:
        raise BadInputError(_NO_BOARD if is_pasted else f"{error}. {_HOW_TO_TYPE}") from error
    is_small = min(board.height, board.width) < _FEWEST_A_SIDE
    if is_small and text.isalpha():
        raise BadInputError("that is too short for a board; a word that you have goes under My words")
    are_words = all("".join(tile.text for tile in row) in rules.dictionary for row in board.rows)
    if is_pasted and (is_small or warnings or are_words):
        raise BadInputError(_NO_BOARD)
    return current.open(current.round_of(handlers.fitting(KeptBoard.of(board)), warnings, number))


def _tile(current: CurrentRound, body: bytes) -> None:
    solution = current.required().solution
    position, tile = fields(body, handlers.Correction).parsed(solution.session)
    current.correct({position: with_its_value(solution.board, position, tile)}, whole=True)


def _line(current: CurrentRound, body: bytes) -> None:
    current.reshape(fields(body, handlers.Line).applied_to(current.required().as_kept))


def _mark(current: CurrentRound, body: bytes) -> None:
    asked = fields(body, _Mark)
    current.mark(asked.word, asked.mark)


def _hint(current: CurrentRound, body: bytes) -> None:
    wanted, now = fields(body, _Wanted), current.required()
    clues, words = now.clues, now.to_enter
    if wanted.tile:
        clues = clues.begun([word for word in words if word.path[0] == wanted.tile], presses=2)
    elif wanted.length:
        clues = clues.begun([word for word in words if len(word.letters) == wanted.length])
    else:
        clues = clues.further(words)
    current.note_clues(clues)


def _found(current: CurrentRound, _body: bytes) -> None:
    now = current.required()
    if word := now.clues.about(now.to_enter):
        current.mark(word.word, DONE)


def _remembered(current: CurrentRound, body: bytes) -> Record:
    """An entry that is not empty is taken back first."""
    if (entry := fields(body, remembered.Entry)) != remembered.Entry():
        if (now := current.round) and now.marks.get(entry.word) == BLOCKED:
            current.mark(entry.word, None)
        remembered.take_back(entry)
    return {"remembered": remembered.listed()}


Routes = dict[str, Callable[[CurrentRound, bytes], Round | Record | None]]
# These change the board, so they are refused while its words are being entered.
ON_THE_BOARD: Routes = {
    "picture": _picture,
    "letters": _letters,
    "paste": partial(_letters, is_pasted=True),
    "tile": _tile,
    "line": _line,
    "undo": lambda current, _: current.undo(),
}
ON_THE_WORDS: Routes = {
    "mark": _mark,
    "mine": lambda current, body: {"strays": current.have(re.findall(r"[^\W\d_]+", fields(body, str)))},
    "hint": _hint,
    "found": _found,
    "over": lambda current, _: current.start_over(),
    "remembered": _remembered,
}
