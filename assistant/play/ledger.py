"""The one record of what has become of each word in a play. It never changes: each method gives a new one."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto

from solver import Word

# A word that may not have reached the game goes once more.
_MOST_TRIES = 2


class Fate(StrEnum):
    """A word that has none is still waiting."""

    SENT = auto()  # Its verdict is awaited.
    ROSE = auto()  # A number rose that may count every try.
    MISSED = auto()  # Nothing has risen so far.
    DOUBTED = auto()  # It may not have arrived whole, so it goes again.
    ACCEPTED = auto()
    REFUSED = auto()
    UNVERIFIED = auto()
    LOST = auto()  # It did not reach the game at any try.


VERDICTS = (Fate.ACCEPTED, Fate.REFUSED, Fate.UNVERIFIED)


@dataclass(frozen=True)
class Ledger:
    """`fates` are in the order in which the words were sent. A verdict is final."""

    waiting: tuple[Word, ...]
    fates: Mapping[Word, Fate] = field(default_factory=dict)
    tries: Mapping[Word, int] = field(default_factory=dict)
    broken_off: frozenset[Word] = frozenset()  # Each was begun once, and could not be ended.
    may_have_counted: frozenset[Word] = frozenset()  # If these do not score again, that says nothing.

    def words(self, *fates: Fate) -> list[Word]:
        return [word for word, fate in self.fates.items() if fate in fates]

    @property
    def reached(self) -> int:
        """How many words count towards the limit."""
        return sum(fate is not Fate.LOST for fate in self.fates.values())

    def may_retry(self, word: Word) -> bool:
        return self.tries.get(word, 0) < _MOST_TRIES

    def marked(self, words: Iterable[Word], fate: Fate) -> "Ledger":
        return replace(self, fates={**self.fates, **dict.fromkeys(words, fate)})

    def without(self, words: Iterable[Word]) -> "Ledger":
        gone = set(words)
        return replace(self, waiting=tuple(word for word in self.waiting if word not in gone))

    def sent(self, word: Word) -> "Ledger":
        tries = {**self.tries, word: self.tries.get(word, 0) + 1}
        return replace(self, tries=tries).without([word]).marked([word], Fate.SENT)

    def not_sent(self, word: Word) -> "Ledger":
        if word not in self.broken_off:
            return replace(self, broken_off=self.broken_off | {word})
        return self.without([word]).marked([word], Fate.UNVERIFIED if word in self.fates else Fate.LOST)

    def doubted(self, word: Word, may_have_counted: bool = False) -> "Ledger":
        unsure = self.may_have_counted | ({word} if may_have_counted else set())
        return replace(self.marked([word], Fate.DOUBTED), may_have_counted=unsure)

    def missed(self, word: Word) -> "Ledger":
        return self.marked([word], Fate.UNVERIFIED if word in self.may_have_counted else Fate.MISSED)

    def rose(self, word: Word, is_a_score: bool) -> "Ledger":
        """A number that stood still for an earlier word tells words apart, and is as good as a score."""
        ledger = self.marked(self.words(Fate.MISSED), Fate.REFUSED).marked([word], Fate.ROSE)
        is_a_judge = is_a_score or bool(ledger.words(Fate.REFUSED))
        return ledger.marked(ledger.words(Fate.ROSE), Fate.ACCEPTED) if is_a_judge else ledger

    def rose_late(self) -> "Ledger":
        """The rise belongs to one of the words that have missed since the last one that counted."""
        latest = []
        for word, fate in reversed(list(self.fates.items())):
            if fate in (Fate.ROSE, Fate.ACCEPTED, Fate.REFUSED):
                break
            latest += [word] * (fate in (Fate.MISSED, Fate.DOUBTED, Fate.UNVERIFIED))
        missed = [word for word in latest if self.fates[word] is Fate.MISSED]
        ledger = replace(self, may_have_counted=self.may_have_counted.union(latest))
        return ledger.marked(missed, Fate.ROSE if len(latest) == 1 else Fate.UNVERIFIED)

    def withdrawn(self, words: list[Word]) -> "Ledger":
        """Words that went by a way that did nothing are waiting again, as if they had never been sent."""
        words = [word for word in dict.fromkeys(words) if self.fates.get(word) not in VERDICTS]
        fates = {word: fate for word, fate in self.fates.items() if word not in words}
        tries = {word: count for word, count in self.tries.items() if word not in words}
        return replace(self, waiting=(*words, *self.without(words).waiting), fates=fates, tries=tries)

    def closed(self) -> "Ledger":
        """Nothing more is sent or waited for, so each word gets the verdict that can be given now."""
        has_judge = bool(self.words(Fate.ACCEPTED, Fate.ROSE))
        ledger = self.marked(self.words(Fate.MISSED), Fate.REFUSED if has_judge else Fate.UNVERIFIED)
        is_a_judge = bool(ledger.words(Fate.ACCEPTED, Fate.REFUSED))
        ledger = ledger.marked(self.words(Fate.ROSE), Fate.ACCEPTED if is_a_judge else Fate.UNVERIFIED)
        return ledger.marked(self.words(Fate.SENT, Fate.DOUBTED), Fate.UNVERIFIED)
