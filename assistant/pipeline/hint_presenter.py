"""Leads a player through a board's words, one at a time or a few at a time."""

from dataclasses import dataclass, replace
from typing import Protocol

from assistant.geometry import Rect
from assistant.pipeline.solve import Solution, sort_words
from assistant.vision.reading import Reading
from solver import Word


@dataclass(frozen=True)
class Hint:
    """A board's words, and how far the player has got through them."""

    reading: Reading
    words: list[Word]
    index: int
    monitors: list[Rect]


class HintView(Protocol):
    """Where a front end shows hints, such as an overlay or a terminal."""

    @property
    def words_per_step(self) -> int:
        """How far the next and previous keys move. 0 means that this view shows nothing."""

    @property
    def is_over_board(self) -> bool:
        """Whether a hint is now drawn over the board, and so has to follow it."""

    def show(self, hint: Hint, stepped: bool) -> None:
        """`stepped` is true after the next or previous key, and false after a scan."""

    def hide(self) -> None:
        """When this returns, a screenshot no longer holds the hint."""


class HintPresenter:
    """Keeps the player's place among the words, and tells the view what to show."""

    def __init__(self, view: HintView) -> None:
        self.view = view
        self._hint: Hint | None = None
        self._board_in_view = False

    def start(self, reading: Reading, solution: Solution, monitors: list[Rect]) -> None:
        """Show a board's first word. If it is the same board again, go on from the same word."""
        words = sort_words(solution.remaining_without(reading.doubtful), solution.session.settings.sort)
        index = self._hint.index if self._hint and self._hint.words == words else 0
        self._hint, self._board_in_view = Hint(reading, words, index, monitors), True
        if words:
            self.view.show(self._hint, stepped=False)

    def step(self, direction: int) -> None:
        if self._hint and self._board_in_view:
            index = self._hint.index + direction * self.view.words_per_step
            if 0 <= index < len(self._hint.words):
                self._hint = replace(self._hint, index=index)
                self.view.show(self._hint, stepped=True)

    def board_gone(self) -> None:
        self.view.hide()
        self._board_in_view = False
