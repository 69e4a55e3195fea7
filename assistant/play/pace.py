"""Notices a server that drops words which come too fast. Such a word looks just like one that is refused."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from solver import Word

# A pace is a number of words in a second. The game's second is not exactly ours, so this much is to spare.
_SPARE = 0.03


@dataclass(frozen=True)
class Pace:
    """A word that misses at a higher pace than any word has counted at is hasty, and goes again."""

    ended: tuple[float, ...] = ()  # when each word of the last second was ended, but for the hasty ones
    proven: int = 1
    hasty: Mapping[Word, int] = field(default_factory=dict)  # each with its pace
    is_limited: bool = False  # A hasty word has counted at its second try.

    def after_sending(self, at: float) -> "Pace":
        return replace(self, ended=(*(each for each in self.ended if at - each < 1), at))

    def after_miss(self, word: Word) -> "Pace":
        if len(self.ended) <= self.proven:
            return self
        return replace(self, ended=self.ended[:-1], hasty={**self.hasty, word: len(self.ended)})

    def after_rise(self, word: Word) -> "Pace":
        if word in self.hasty or self.is_limited:
            return replace(self, is_limited=True)
        proven = max(self.proven, sum(self.ended[-1] - each < 1 - _SPARE for each in self.ended))
        hasty = {each: pace for each, pace in self.hasty.items() if pace > proven}
        return replace(self, proven=proven, hasty=hasty)

    def earliest(self, word: Word) -> float:
        """The time before which this word must not be begun."""
        is_bound = (self.is_limited or word in self.hasty) and len(self.ended) >= self.proven
        return self.ended[-self.proven] + 1 + _SPARE if is_bound else 0.0
