"""Turns what the signs say of each word into its state, and notices when nothing counts any more."""

import logging
import math
from collections.abc import Callable

from assistant.play.ledger import Ledger, State
from assistant.play.verdict.signs import Change
from assistant.play.word_queue import WordQueue
from solver import Word

log = logging.getLogger(__name__)

# The score must fall this often before refusals are taken to cost points, since one fall may be a misreading.
_FALLS = 2
# The game's clock is looked at after each so many refusals in a row, up to a limit, since that is slow.
_LONG_RUN, _LONGEST_CLOCK_RUN = 3, 10
# With no clock, the round is over after this many refusals in a row that had less than these odds.
_SHORTEST_RUN, _ODDS = 5, 1e-3
# A word that is this likely to count is worth a second try, and its refusal says something about the round.
_EVEN = 0.5


class Referee:
    """`run` holds the latest refusals in a row, each with the chance that it had."""

    def __init__(
        self,
        ledger: Ledger,
        queue: WordQueue,
        on_hasty: Callable[[], None],
        is_unended: Callable[[Word], bool],
    ) -> None:
        self._ledger, self._queue, self._on_hasty, self._is_unended = ledger, queue, on_hasty, is_unended
        self._unseen: set[Word] = set()
        self._doubted: set[Word] = set()  # They seemed refused, and went again.
        self._falls = self._clock_checked = 0
        self.run: dict[Word, float] = {}

    def sent(self, word: Word, seen: bool) -> None:
        self._ledger.record(word, State.SENT)
        (self._unseen.discard if seen else self._unseen.add)(word)

    def lose(self, word: Word, behind: int = 0) -> None:
        self._ledger.record(word, State.LOST)
        if self._ledger.may_retry(word):
            self._queue.put_back(word, behind)

    def is_worth_repeating(self, word: Word) -> bool:
        return not self._ledger.was_lost(word) and (
            not self._queue.refusals_cost or self._queue.chance(word) >= _EVEN
        )

    def on_change(self, word: Word, change: Change) -> None:
        queue = self._queue
        if change is not Change.ROSE and self._is_unended(word) and not self._ledger.was_lost(word):
            self.lose(word)
            return
        if change is Change.UNKNOWN:
            self._ledger.record(word, State.UNVERIFIED)
            return
        if change is Change.ROSE:
            if word in self._doubted:
                log.debug("%s counted at the second try, so the pace was too quick", word.word)
                self._on_hasty()
            self.run, self._clock_checked = {}, 0
        else:
            self._falls += change is Change.FELL
            queue.refusals_cost = self._falls >= _FALLS
            if word in self._unseen and self.is_worth_repeating(word):
                self._doubted.add(word)
                self.lose(word)
                return
            self.run[word] = queue.chance(word)
        queue.learn(word, change is Change.ROSE)
        self._ledger.record(word, State.ACCEPTED if change is Change.ROSE else State.REFUSED)

    def is_round_over(self, clock_runs: Callable[[], bool | None]) -> bool:
        telling = [chance for chance in self.run.values() if chance >= _EVEN]
        if len(telling) >= _SHORTEST_RUN and math.prod(1 - chance for chance in telling) < _ODDS:
            return not clock_runs()
        if self._clock_checked + _LONG_RUN <= len(self.run) <= _LONGEST_CLOCK_RUN:
            self._clock_checked = len(self.run)
            return clock_runs() is False
        return False

    @property
    def has_long_run(self) -> bool:
        """Then each verdict is worth waiting for, since the round may be over."""
        return len(self.run) >= _LONG_RUN
