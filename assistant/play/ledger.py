"""The one record of what has become of each word in a play."""

import logging
from collections import Counter
from collections.abc import Callable
from enum import StrEnum, auto

from solver import Word

log = logging.getLogger(__name__)

# A word that is lost goes once more.
_MOST_TRIES = 2


class State(StrEnum):
    """A word that the ledger does not hold is only planned."""

    SENT = auto()  # It was ended, and its verdict is awaited.
    ACCEPTED = auto()
    REFUSED = auto()
    UNVERIFIED = auto()
    LOST = auto()  # It did not reach the game.


VERDICTS = (State.ACCEPTED, State.REFUSED, State.UNVERIFIED)


class Ledger:
    """Keeps the words in the order in which they were last sent. A verdict is final."""

    def __init__(self, on_verdict: Callable[[Word, State], None]) -> None:
        self._on_verdict = on_verdict
        self._states: dict[Word, State] = {}
        self._losses: Counter[Word] = Counter()
        self.reached = 0  # how many words are sent or have a verdict

    def record(self, word: Word, state: State) -> None:
        log.debug("%s: %s", word.word, state)
        before = self._states.get(word, State.LOST)
        assert before not in VERDICTS
        if state is State.SENT:
            self._states.pop(word, None)
        self._states[word] = state
        self.reached += (state is not State.LOST) - (before is not State.LOST)
        if state is State.LOST:
            self._losses[word] += 1
        elif state in VERDICTS:
            self._on_verdict(word, state)

    def words(self, *states: State) -> list[Word]:
        return [word for word, state in self._states.items() if state in states]

    def was_lost(self, word: Word) -> bool:
        return self._losses[word] > 0

    def may_retry(self, word: Word) -> bool:
        return self._losses[word] < _MOST_TRIES
