"""How likely a game is to accept a word, from what it has accepted and refused so far."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from solver import Word

# Every game takes words of these lengths, and even the smallest lists are nearly complete there.
_SURE_LENGTHS = (4, 5)
_INFLECTIONS = ("S", "ED", "ER", "ING")
# A kind of word is put off once this many were refused, and fewer accepted. A tier is soonest suspected.
_TIER_REFUSALS, _RULE_REFUSALS = 2, 3
# Words that were put off are given up after this many refusals, if under the share below were accepted.
_HOPELESS_REFUSALS, _HOPELESS_SHARE = 6, 0.1
# Where a refusal costs points, a rarer tier goes on only if this share of it is accepted.
_SAFE_SHARE = 0.8
# The score must fall this often before refusals are taken to cost points, since one fall may be a misreading.
_FALLS = 2
# The chance that a hobby game's list holds a word of each tier. It weighs as much as two words.
_PRIOR, _PRIOR_WEIGHT = {1: 0.88, 2: 0.6, 3: 0.3}, 2
_COMMON = 1


class _Kind(NamedTuple):
    tier: int
    is_inflected: bool
    length: int
    q: str  # what a bare Q spells in it, if it uses one


@dataclass(frozen=True)
class Odds:
    """Games refuse words by kind: rare, inflected, too short, too long, or wrong about a bare Q."""

    is_tiered: bool  # A list of the user's own has no tiers, and is taken to be the game's.
    bare_qs: frozenset[tuple[int, int]] = frozenset()
    us: frozenset[tuple[int, int]] = frozenset()  # the tiles that start with a U
    verdicts: Mapping[tuple[_Kind, bool], int] = field(default_factory=dict)
    falls: int = 0
    rises: tuple[tuple[int, int], ...] = ()  # our points for each accepted word, with the game's
    is_blind: bool = False  # No verdict is in view to learn from, so the common words go first.

    def after(self, word: Word, accepted: bool, fell: bool = False) -> "Odds":
        verdicts = Counter(self.verdicts) + Counter([(self._kind(word), accepted)])
        return replace(self, verdicts=verdicts, falls=self.falls + fell, is_blind=False)

    def after_rise(self, word: Word, rise: int) -> "Odds":
        return replace(self, rises=(*self.rises, (word.score, rise)))

    def is_enough(self, word: Word, rise: int) -> bool | None:
        """Whether this is the word's worth. That is known only where like words have scored alike."""
        worth = dict(self.rises)
        is_regular = len(worth) == len(set(self.rises)) < len(self.rises)
        return rise >= worth[word.score] if is_regular and word.score in worth else None

    @property
    def refusals_cost(self) -> bool:
        return self.falls >= _FALLS

    def is_likely(self, word: Word) -> bool:
        return self.chance(word) > _PRIOR[2]

    def is_sure(self, word: Word) -> bool:
        """Whether nearly any game accepts it, so that it can test a way in."""
        kind = self._kind(word)
        is_plain = not (kind.q or kind.is_inflected)
        return is_plain and kind.tier == _COMMON and kind.length in _SURE_LENGTHS

    def chance(self, word: Word) -> float:
        """A word that is shorter than any so far may break a rule."""
        kind = self._kind(word)
        if kind.length < min([_SURE_LENGTHS[0], *(each.length for each in self._accepted)]):
            return _PRIOR[3]
        accepted, refused = self._tally(kind)
        chance = (accepted + _PRIOR_WEIGHT * _PRIOR[kind.tier]) / (accepted + refused + _PRIOR_WEIGHT)
        return _PRIOR[3] if self._is_doubted(kind) else chance

    def next_of(self, words: tuple[Word, ...]) -> Word | None:
        """The first word of a kind that is not in doubt, or else the first that is not hopeless."""
        for is_bad in (self._is_doubted, self._is_hopeless):
            judged: dict[_Kind, bool] = {}
            for word in words:
                if (kind := self._kind(word)) not in judged:
                    judged[kind] = is_bad(kind)
                if not judged[kind]:
                    return word
        return None

    def _kind(self, word: Word) -> _Kind:
        after_q = [word.path[index + 1 :][:1] for index, at in enumerate(word.path) if at in self.bare_qs]
        q = "" if not after_q else "QU" if "QU" in word.letters and self.us.isdisjoint(after_q[0]) else "Q"
        is_inflected = word.letters.endswith(_INFLECTIONS) and not word.letters.endswith("SS")
        return _Kind(word.rarity if self.is_tiered else _COMMON, is_inflected, len(word.letters), q)

    @cached_property
    def _accepted(self) -> list[_Kind]:
        return [kind for kind, was_accepted in self.verdicts if was_accepted]

    def _is_doubted(self, kind: _Kind) -> bool:
        if self._rule_refusals(kind) >= _RULE_REFUSALS:
            return True
        if kind.q and kind.tier != _COMMON and all(each.q != kind.q for each in self._accepted):
            return True  # A common word finds out first whether the game reads Q so.
        accepted, refused = self._tally(kind)
        if kind.tier == _COMMON:
            return kind.is_inflected and refused >= max(_RULE_REFUSALS, 2 * accepted)
        if self.refusals_cost or self.is_blind:
            return accepted < _SAFE_SHARE * max(1, accepted + refused)
        if not accepted and self._is_doubted(kind._replace(tier=kind.tier - 1)):
            return True
        return refused >= _TIER_REFUSALS and refused > accepted

    def _is_hopeless(self, kind: _Kind) -> bool:
        if self.refusals_cost:
            return self._is_doubted(kind)
        accepted, refused = self._tally(kind)
        is_rare = refused >= _HOPELESS_REFUSALS and accepted < _HOPELESS_SHARE * (accepted + refused)
        return (kind.tier != _COMMON and is_rare) or self._rule_refusals(kind) >= _HOPELESS_REFUSALS

    def _tally(self, like: _Kind) -> tuple[int, int]:
        """Accepted and refused. Refusals that a rule of the game explains are left out.

        A small list may lack inflections, so the common ones are counted apart.
        """
        counts = Counter[bool]()
        for (kind, was_accepted), count in self.verdicts.items():
            is_alike = kind.tier == like.tier and (
                kind.tier != _COMMON or kind.is_inflected == like.is_inflected
            )
            if is_alike and (was_accepted or self._rule_refusals(kind) < _RULE_REFUSALS):
                counts[was_accepted] += count
        return counts[True], counts[False]

    def _rule_refusals(self, kind: _Kind) -> int:
        """How many refusals say that the kind is too short, too long, or wrong about Q."""
        lengths = [_SURE_LENGTHS[1], *(each.length for each in self._accepted)]
        shortest, longest = min(lengths), max(lengths)
        q_counts = any(each.q == kind.q for each in self._accepted)
        # A rare word says little of the rules, unless others of its tier are accepted.
        telling = {_COMMON, *(each.tier for each in self._accepted)}
        refused = [(each, count) for (each, was_accepted), count in self.verdicts.items() if not was_accepted]
        # A game reads Q in only one way, so one refusal there says as much as several of a length.
        of_q = sum(count for each, count in refused if kind.q and each.q == kind.q and not q_counts)
        return _RULE_REFUSALS * of_q + sum(
            count
            for each, count in refused
            if each.tier in telling and not each.q
            if kind.length <= each.length < shortest or kind.length >= each.length > longest
        )
