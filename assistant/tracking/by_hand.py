"""Tells from the player's own keys and pointer which word they have just entered."""

import math
import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE, UNKNOWN_LETTER, PlayerInput
from assistant.geometry import Point
from assistant.vision.reading import Reading
from solver import Board, Word
from solver.board import WILD, Position
from solver.words.wordfile import LONGEST_WORD

# Games take a dragged tile within about this share of the pitch from its centre, so that diagonals work.
_REACH = 0.42


@dataclass(frozen=True)
class Attempt:
    """What the player ended as a word: tiles, or typed letters."""

    path: tuple[Position, ...] = ()
    touched: tuple[Position, ...] = ()  # every cell that the pointer crossed on the way
    letters: str = ""
    is_dragged: bool = field(default=False, compare=False)


class Follower:
    """Keeps only the word in progress, and calls `on_attempt` on the listener's thread as each one ends."""

    def __init__(self, reading: Reading, on_attempt: Callable[[Attempt], None]) -> None:
        self._cells = {at: reading.screen_cell(at) for at, _ in reading.board.items()}
        self._on_attempt = on_attempt
        self._path: list[Position] = []
        self._touched: list[Position] = []
        self.letters = ""
        self.is_down = self._has_dragged = False

    @property
    def is_idle(self) -> bool:
        return not (self.letters or self._path)

    def hear(self, heard: PlayerInput) -> None:
        if heard.kind == "key":
            self._key(heard.key)
        elif heard.kind == "press":
            self._press(heard.point)
        elif self.is_down and heard.kind != "other":
            self._drag(heard.point)
            if heard.kind == "release":
                self.is_down = False
                if self._has_dragged:
                    self._end()

    def _key(self, key: str) -> None:
        if key in (ENTER, " "):
            self._end()
        elif key == ESCAPE:
            self._clear()
        elif key == BACKSPACE:
            self.letters, self._path = self.letters[:-1], self._path[:-1]
        elif key.isalpha() or key == UNKNOWN_LETTER:
            self.letters, self._path = (self.letters + key)[-LONGEST_WORD:], []

    def _press(self, point: Point) -> None:
        """A clicked word ends with its last tile again, or with a button beside the board."""
        tile = self._cell_at(point)
        if tile is None or self._path[-1:] == [tile]:
            self._end()
            return
        if self.letters or not (self._path and _are_neighbours(self._path[-1], tile)):
            self._clear()
        self.is_down, self._has_dragged = True, False
        self._touched.append(tile)
        self._reach(tile)

    def _drag(self, point: Point) -> None:
        if (tile := self._cell_at(point)) is None:
            return
        if self._touched[-1:] != [tile]:
            self._touched.append(tile)
        cell = self._cells[tile]
        is_near = math.dist(point, cell.centre) < _REACH * min(cell.width, cell.height)
        if is_near and self._path[-1:] != [tile]:
            if not self._has_dragged:  # A drag begins a word, whatever was clicked before.
                self._path, self._has_dragged = self._path[-1:], True
            self._reach(tile)

    def _reach(self, tile: Position) -> None:
        """Going back onto an earlier tile cuts the word back to it."""
        self._path = self._path[: self._path.index(tile) + 1] if tile in self._path else [*self._path, tile]

    def _cell_at(self, point: Point) -> Position | None:
        return next((at for at, cell in self._cells.items() if cell.holds(point)), None)

    def _end(self) -> None:
        if self.letters or len(self._path) > 1:
            attempt = Attempt(tuple(self._path), tuple(self._touched), self.letters, self._has_dragged)
            self._on_attempt(attempt)
        self._clear()

    def _clear(self) -> None:
        self._path, self._touched, self.letters, self.is_down = [], [], "", False


def word_of(attempt: Attempt, board: Board, words: list[Word], shown: Word | None) -> Word | None:
    """The word among these that was entered. Where that is unclear, it is taken to be the one `shown`."""
    words = [shown, *words] if shown else words
    if attempt.letters:
        return _typed(attempt.letters, words)
    # A quick hand cuts corners, and a game may take a tile from farther off than we do.
    ends, crossed = (attempt.path[0], *attempt.touched[-1:]), iter(attempt.touched)
    is_shown = shown and ends == (shown.path[0], shown.path[-1]) and all(at in crossed for at in shown.path)
    if shown and is_shown and set(attempt.path) <= set(shown.path):
        return shown
    spelt = re.compile("".join(_pattern(board, at) for at in attempt.path))
    return next((word for word in words if spelt.fullmatch(word.letters)), shown if is_shown else None)


def _pattern(board: Board, position: Position) -> str:
    tile = board[position]
    return {WILD: ".", "Q": "QU?"}.get(tile.text) or f"(?:{'|'.join(tile.choices) or '(?!)'})"


def _typed(letters: str, words: list[Word]) -> Word | None:
    """Keys do not tell accents, since those come from dead keys and modifiers."""
    typed = re.compile(_plain(letters).replace(UNKNOWN_LETTER, "[^A-Z]"))
    return next(
        (word for word in words if any(typed.fullmatch(_plain(form)) for form in (word.letters, word.word))),
        None,
    )


def _plain(text: str) -> str:
    capitals = text.upper().replace("Ł", "L")
    return "".join(part for part in unicodedata.normalize("NFD", capitals) if not unicodedata.combining(part))


def _are_neighbours(one: Position, other: Position) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) <= 1
