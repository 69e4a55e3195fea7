"""Leads a player through the words of a board on the screen, and follows what they enter."""

import logging
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Protocol

from assistant.desktop.interface import Desktop
from assistant.errors import UnavailableError
from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.live.current_round import CurrentRound
from assistant.live.round import BLOCKED, DONE, Round
from assistant.settings.schema import Settings
from assistant.tracking.by_hand import Attempt, Follower, word_of
from assistant.tracking.scanner import ScanResult
from assistant.tracking.tracker import BoardTracker
from assistant.vision.reading import Reading
from solver import Tile, Word
from solver.board import Position, counted_from_1

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Hint:
    """A board's words, and how far the player has got through them."""

    round: Round
    reading: Reading
    words: list[Word]  # those still to enter
    index: int  # The ones before it were skipped.
    refusable: str | None  # the word that the key for a refusal would block
    monitor: Frame  # all of the board's monitor, as it looks now

    @property
    def place(self) -> str:
        done = len(self.round.marks)
        total = done + len(self.words)
        return f"{done + self.index + 1} of {total}" if self.words else f"All {total} done"


class HintView(Protocol):
    """Where a front end shows hints, such as an overlay or a terminal."""

    def configure(self, settings: Settings) -> None:
        """Called at the start, and whenever the settings have changed."""

    @property
    def is_overlay(self) -> bool:
        """Whether hints are drawn over the board, and so have to follow it and the player."""

    @property
    def words_per_step(self) -> int:
        """How far the next and previous keys move. 0 means that this view shows nothing."""

    def show(self, hint: Hint, stepped: bool) -> None:
        """`stepped` is false straight after a scan."""

    def hide(self) -> None:
        """When this returns, a screenshot no longer holds the hint."""

    def ask(self, question: str, answer: str, tile: Rect) -> str | None:
        """Have the player confirm or change the `answer`. None if they do neither."""


class HintPresenter:
    """Keeps the player's place among the words, and tells the view what to show."""

    def __init__(
        self, view: HintView, desktop: Desktop, current: CurrentRound, on_attempt: Callable[[Attempt], None]
    ) -> None:
        """`on_attempt` is called on another thread, and should see that `entered` is called on ours."""
        self.view, self._desktop, self._current, self._on_attempt = view, desktop, current, on_attempt
        self.tracker: BoardTracker | None = None
        self._listening = ExitStack()
        self._follower: Follower | None = None
        self._number = 0
        self._shown: Round | None = None
        # What the player has left behind, latest last: a word that they entered, or some that they skipped.
        self._trail: list[str | list[str]] = []
        self._has_missed = False  # The last thing entered was no new word, so a refusal is not about any.
        self.is_hidden = False  # by the player
        self.is_away = False  # The board is covered, or in another tab.

    @property
    def is_player_busy(self) -> bool:
        """A game may draw over the letters of a word that is being dragged."""
        return bool(self._follower and self._follower.is_down)

    def start(self, scan: ScanResult, asked: bool) -> None:
        """The current round was read by this scan. On the same board, go on from the same word."""
        assert self._current.round
        if self._current.round.number != self._number:
            self._number, self._trail, self._has_missed = self._current.round.number, [], False
        self.stop()
        self.tracker, self.is_hidden = BoardTracker(self._desktop, scan), self.is_hidden and not asked
        # A player may start on a word as soon as it shows, so the listener comes first.
        self._listen()
        self._show(stepped=False)

    def stop(self) -> None:
        self.view.hide()
        self.tracker, self._shown, self.is_away = None, None, False
        self._listen()

    def set_away(self, is_away: bool) -> None:
        self.is_away = is_away
        self._listen()
        self._show()

    def keep_up(self) -> None:
        """Show what a change from elsewhere has made of the round."""
        if self.tracker and self._current.round is not self._shown:
            if self._round():
                self._show()
            else:
                self.stop()

    def toggle(self) -> None:
        self.is_hidden = not self.is_hidden
        self._show()

    def skip(self) -> None:
        words, step = self._ahead(), self.view.words_per_step
        if len(words) > step:
            self._has_missed = False
            self._trail.append([word.word for word in words[:step]])
            self._show()

    def go_back(self) -> None:
        """This also takes back a word that was taken for entered, or was blocked."""
        if now := self._round():
            # Words of play, or of an earlier run, are not on the trail.
            last = self._trail.pop() if self._trail else next(reversed([*now.marks]), None)
            if isinstance(last, str):
                self._current.mark(last, None)
            self._has_missed = False
            self._show()

    def entered(self, attempt: Attempt) -> None:
        if not (now := self._round_in_focus()):
            return
        word = word_of(attempt, now.solution.board, now.solution.words, next(iter(self._ahead()), None))
        if word and word.word not in now.marks:
            log.debug("the player has entered %s", word.word)
            self._mark(word.word, DONE)
        else:
            self._has_missed = True
            self._show()

    def refuse(self) -> None:
        """It blocks a word only while the player can see which one that is."""
        if self._round_in_focus() and not self.is_hidden and (word := self._refusable()):
            self._mark(word, BLOCKED)

    def correct(self) -> Round | None:
        """Ask about the first doubtful tile, or with none about the tile under the pointer."""
        if not ((now := self._round()) and now.reading) or self.is_away:
            return None
        if not (position := next(iter(now.reading.doubtful), None) or self._pointed_at(now.reading)):
            return None
        question, tile = f"Tile {counted_from_1(position)} is:", now.reading.board[position]
        answer = self.view.ask(question, tile.text, now.reading.screen_cell(position))
        if not (answer and answer.strip()):
            return None
        language = now.solution.session.rules.language
        return self._current.correct({position: Tile.parse(language.capitals(answer.strip()))})

    def _round(self) -> Round | None:
        now = self._current.round
        return now if self.tracker and now and now.number == self._number and now.is_on_screen else None

    def _round_in_focus(self) -> Round | None:
        now = self._round()
        window = now.source.window if now and now.source else None
        return None if self.is_away or (window and self._desktop.focus() != window.id) else now

    def _skipped(self) -> set[str]:
        return {word for step in self._trail if isinstance(step, list) for word in step}

    def _ahead(self) -> list[Word]:
        now, skipped = self._round(), self._skipped()
        return [word for word in now.to_enter if word.word not in skipped] if now else []

    def _refusable(self) -> str | None:
        """A game refuses a word only after the hint has moved on, so the word just entered comes first."""
        now, last = self._round(), self._trail[-1] if self._trail else None
        if self._has_missed:
            return None
        if now and isinstance(last, str) and now.marks.get(last) == DONE:
            return last
        is_shown = now and now.solution.session.hint in (None, "word")
        return next((word.word for word in self._ahead()), None) if is_shown else None

    def _mark(self, word: str, mark: str) -> None:
        self._current.mark(word, mark)
        self._has_missed = False
        self._trail = [*(step for step in self._trail if step != word), word]
        self._show()

    def _pointed_at(self, reading: Reading) -> Position | None:
        pointer = self._desktop.pointer.position()
        tiles = (at for at, _ in reading.board.items() if pointer and reading.screen_cell(at).holds(pointer))
        return next(tiles, None)

    def _listen(self) -> None:
        """Keys are heard only while a hint's board is in view."""
        self._listening.close()
        self._follower = None
        if self.tracker and self.view.is_overlay and not self.is_away:
            self._follower = Follower(self.tracker.reading, self._on_attempt)
            try:
                self._listening.enter_context(self._desktop.listening(self._follower.hear))
            except UnavailableError as error:
                log.debug("hints will not move on by themselves: %s", error)

    def _show(self, stepped: bool = True) -> None:
        now = self._shown = self._round()
        if not (now and now.reading and self.tracker and self.view.words_per_step):
            return
        if self.is_hidden or self.is_away:
            self.view.hide()
            return
        skipped = self._skipped()
        behind = [word for word in now.to_enter if word.word in skipped]
        board = now.reading.screen_bounds
        backdrop = self.tracker.grab(max(self.tracker.monitors, key=lambda each: each.clip(board).area))
        hint = Hint(now, now.reading, behind + self._ahead(), len(behind), self._refusable(), backdrop)
        self.view.show(hint, stepped)
