"""Notices a server that drops words which come too fast. Such a word looks just like one that is refused."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from solver import Word

# A pace is a number of words in a second. The game's second is not exactly ours, so this much is to spare.
_SPARE = 0.03
# A miss at a new pace is usually just a refusal. Slower tries are worth the wait once the chances of the
# words that missed add up to this, as those of two common words do.
_TELLING_CHANCES = 1.5
# After each such test in vain, it takes this many times as much to begin another.
_MORE = 3


@dataclass(frozen=True)
class Pace:
    """A word that misses at a higher pace than any word has counted at is hasty, and goes again."""

    ended: tuple[float, ...] = ()  # when each word of the last second was ended, but for the hasty ones
    proven: int = 1
    hasty: Mapping[Word, tuple[int, float]] = field(default_factory=dict)  # each with its pace and its chance
    needed: float = _TELLING_CHANCES
    is_testing: bool = False
    is_limited: bool = False  # A hasty word has counted at its second try.

    def after_sending(self, at: float) -> "Pace":
        return replace(self, ended=(*(each for each in self.ended if at - each < 1), at))

    def after_miss(self, word: Word, chance: float) -> "Pace":
        hasty, ended = dict(self.hasty), self.ended
        if not hasty.pop(word, None) and len(self.ended) > self.proven:
            hasty[word], ended = (len(ended), chance), ended[:-1]
        needed = self.needed * (_MORE if self.is_testing and not (hasty or self.is_limited) else 1)
        is_testing = self.is_testing or sum(chance for _, chance in hasty.values()) >= needed
        return replace(self, ended=ended, hasty=hasty, needed=needed, is_testing=is_testing and bool(hasty))

    def after_rise(self, word: Word) -> "Pace":
        if word in self.hasty or self.is_limited:
            hasty = {each: its for each, its in self.hasty.items() if each != word}
            return replace(self, hasty=hasty, is_limited=True, is_testing=True)
        proven = max(self.proven, sum(self.ended[-1] - each < 1 - _SPARE for each in self.ended))
        return replace(
            self, proven=proven, hasty={each: its for each, its in self.hasty.items() if its[0] > proven}
        )

    def holds_back(self, word: Word) -> bool:
        """A later word may yet show that its pace was not too high."""
        return word in self.hasty and not self.is_testing

    def earliest(self, word: Word) -> float:
        """The time before which this word must not be begun."""
        is_bound = (self.is_limited or word in self.hasty) and len(self.ended) >= self.proven
        return self.ended[-self.proven] + 1 + _SPARE if is_bound else 0.0
