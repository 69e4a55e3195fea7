"""Plan -> Outcome: the loop that enters words while the board is there."""

import logging
import math
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from typing import Protocol

from assistant.desktop.interface import Desktop
from assistant.errors import UnavailableError
from assistant.play.guards import Guards
from assistant.play.interruptions import BoardLost, CancelToken, PlayAborted
from assistant.play.keyboard.entry import KeyboardEntry
from assistant.play.keyboard.keys import letter_keys
from assistant.play.outcome import EndReason, Outcome
from assistant.play.plan import Plan
from assistant.play.pointer.entry import PointerEntry
from assistant.play.pointer.gestures import Click, Drag
from assistant.play.region_watcher import TRIAL_WORDS
from assistant.settings.schema import Settings
from assistant.tracking.tracker import BoardState, BoardTracker
from solver import Word

log = logging.getLogger(__name__)

# Between two slow searches for a lost board, the quick check runs for this many seconds.
_SEARCH_PAUSE = 0.1
# A board caught in an animation can look like another for a moment, so this many searches must agree.
_REPLACED_SEARCHES = 3
# A page that takes nothing is noticed after one set of trial words, or two if it changed once by chance.
_MOST_TRIAL_WORDS = 2 * TRIAL_WORDS


class InputMethod(Protocol):
    """A way to enter words. Any call may raise `PlayAborted` or `BoardLost`."""

    unconfirmed: list[Word]  # the words sent since the board was last known to be uncovered

    def enter(self, word: Word) -> bool:
        """False if the word could not be entered."""

    def between_words(self) -> None:
        """Get ready for the next word."""

    def finish(self) -> None:
        """Wait until the game has had the last words."""

    def resume(self) -> None:
        """Go on after the board was lost and found again."""


class Player:
    """Carries out one plan, once."""

    def __init__(
        self,
        desktop: Desktop,
        tracker: BoardTracker,
        plan: Plan,
        settings: Settings,
        cancel: CancelToken,
        on_entered: Callable[[Word], None],
    ) -> None:
        assert tracker.window
        self._desktop, self._tracker, self._plan, self._settings = desktop, tracker, plan, settings
        self._guards = Guards(desktop, tracker.window, cancel, tracker.monitors)
        self._clock, self._on_entered = desktop.clock, on_entered
        self._entered: dict[str, Word] = {}
        self._missed: list[Word] = []
        self._untypable: list[Word] = []
        self._unconfirmed: list[Word] = []
        self._started = self._clock.now()
        self._deadline = self._started + (math.inf if plan.seconds is None else plan.seconds)

    def play(self) -> Outcome:
        error = None
        try:
            end = self._play()
        except PlayAborted as aborted:
            end = aborted.reason
        except UnavailableError as failure:
            end, error = EndReason.FAILED, failure
        entered = list(self._entered.values())
        took_nothing = end is EndReason.NO_EFFECT and len(entered) <= _MOST_TRIAL_WORDS
        unconfirmed = entered if took_nothing else self._unconfirmed
        seconds = self._clock.now() - self._started
        return Outcome(end, entered, seconds, unconfirmed, self._untypable, self._missed, error)

    def _play(self) -> EndReason:
        words = self._plan.words
        with ExitStack() as cleanup:
            if self._plan.input_method == "type":
                letters = {key for word in words for key in letter_keys(word)}
                if absent := cleanup.enter_context(self._desktop.keyboard.prepared_for(letters)):
                    log.debug("the keyboard cannot type %s", ", ".join(sorted(absent)))
                    self._untypable = [word for word in words if absent.intersection(letter_keys(word))]
            cleanup.callback(self._guards.release_pointer)
            return self._enter_all(deque(word for word in words if word not in self._untypable))

    def _input_method(self) -> InputMethod:
        plan, guards, tracker = self._plan, self._guards, self._tracker
        if plan.input_method == "type":
            return KeyboardEntry(guards, tracker, self._settings.words_ahead)
        if plan.input_method == "drag":
            gesture = Drag(guards, tracker, plan.tile_delay)
        else:
            gesture = Click(guards, tracker, plan.tile_delay, plan.submit)
        return PointerEntry(guards, tracker, gesture, self._settings.watch_tiles)

    def _enter_all(self, queue: deque[Word]) -> EndReason:
        method = self._input_method()
        while True:
            try:
                while queue and self._clock.now() < self._deadline:
                    self._enter(method, queue)
                method.finish()
                break
            except BoardLost:
                log.debug("the board is no longer in its place")
                self._unconfirmed = list(method.unconfirmed)
                method.unconfirmed.clear()
                if self._await_board(must_return=bool(queue)):
                    log.debug(
                        "it was covered, so these go again: %s", [word.word for word in self._unconfirmed]
                    )
                    queue.extendleft(reversed(self._unconfirmed))
                elif not queue and not self._tracker.in_place():
                    break  # A game may well end on its last word.
                self._unconfirmed = []
                method.resume()
        if queue:
            return EndReason.TIME
        return EndReason.LIMIT if self._plan.cut_by_limit else EndReason.DONE

    def _enter(self, method: InputMethod, queue: deque[Word]) -> None:
        self._guards.check()
        word = queue[0]
        log.debug("entering %s", word.word)
        if not method.enter(word):
            log.debug("gave up on %s", word.word)
            self._missed.append(word)
        elif word.word not in self._entered:
            self._entered[word.word] = word
            self._on_entered(word)
        queue.popleft()
        method.between_words()
        self._guards.pause(self._plan.word_delay)

    def _await_board(self, must_return: bool) -> bool:
        """Wait until the board is back. True if it was covered, and False if it had only moved.

        A board that stays away ends play if it `must_return`, and otherwise gives False.
        """
        self._guards.release_pointer()
        give_up = self._clock.now() + self._settings.cover_seconds
        covered, replaced = False, 0
        while (state := self._tracker.search()) is not BoardState.FOUND:
            covered, replaced = True, replaced + 1 if state is BoardState.REPLACED else 0
            if replaced == _REPLACED_SEARCHES or self._clock.now() > give_up:
                if not must_return:
                    return False
                raise PlayAborted(EndReason.BOARD_CHANGED if replaced else EndReason.BOARD_GONE)
            if self._clock.now() > self._deadline:
                raise PlayAborted(EndReason.TIME)
            if self._guards.wait_until(self._tracker.in_place, _SEARCH_PAUSE):
                break
        return covered
