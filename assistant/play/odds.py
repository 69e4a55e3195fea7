"""How likely a game is to accept a word, from what it has accepted and refused so far.

A word counts only if the game allows each of its traits, such as being rare or being long. So its chance is
the product of their chances, and the blame for a refusal is shared out among them.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from solver import Word
from solver.board import Board


class Trait(NamedTuple):
    """The chance that a game allows it rests on as much evidence as `weight` words give."""

    name: str
    chance: float
    weight: float


Traits = tuple[Trait, ...]

# A word list holds any share of a kind of word. A rule allows all or none, so a few words settle it.
_ANY, _INFLECTED = Trait("any word", 0.95, 4), Trait("inflected", 0.87, 1)
_UNCOMMON, _RARE = Trait("uncommon", 0.65, 1.5), Trait("rare", 0.5, 1.5)
# Each length is a trait, except that words from nine letters up are too few to be told apart.
_LENGTHS = {3: Trait("3 letters", 0.8, 0.3), **{n: Trait(f"{n} letters", 0.93, 0.5) for n in range(4, 10)}}
_LONG, _LONG_FROM = Trait("long", 0.95, 1), 6
# The tiles lack this word's accents, and some lists leave such words out.
_ACCENTED = Trait("accented", 0.85, 0.5)
_Q, _QU = Trait("a bare Q as Q", 0.5, 0.3), Trait("a bare Q as QU", 0.5, 0.3)
# Every game takes words of these lengths, and even the smallest lists are nearly complete there.
_SURE = ((_ANY, _LENGTHS[4]), (_ANY, _LENGTHS[5]))
_INFLECTIONS = ("S", "ED", "ER", "ING")
# A word is likely above the first chance. Below the second, a trait's words are given up.
_LIKELY, _HOPELESS = 0.6, 0.1
# The score must fall this often before refusals are taken to cost points, since one fall may be a misreading.
_FALLS = 2


def traits_of(words: tuple[Word, ...], board: Board) -> dict[Word, Traits]:
    """A list of the user's own has no tiers, and is taken to be the game's."""
    is_tiered = any(word.common for word in words)
    bare_qs = {at for at, tile in board.items() if tile.text == "Q"}

    def of(word: Word) -> Traits:
        letters = word.letters
        length = _LENGTHS[min(max(len(letters), min(_LENGTHS)), max(_LENGTHS))]
        traits = [_ANY, length, *(_UNCOMMON, _RARE)[: word.rarity - 1 if is_tiered else 0]]
        if len(letters) >= _LONG_FROM:
            traits.append(_LONG)
        if letters.endswith(_INFLECTIONS) and not letters.endswith("SS"):
            traits.append(_INFLECTED)
        if word.word != letters:
            traits.append(_ACCENTED)
        if not bare_qs.isdisjoint(word.path):
            traits.append(_QU if len(letters) > sum(len(board[at].text) for at in word.path) else _Q)
        return tuple(traits)

    return {word: of(word) for word in words}


@dataclass(frozen=True)
class Odds:
    """`learnt` has each trait that was put to the test, with its present chance and weight."""

    traits: Mapping[Word, Traits]
    learnt: Mapping[str, Trait] = field(default_factory=dict)
    has_refused: bool = False
    falls: int = 0
    is_blind: bool = False  # No verdict is in view to learn from, so the likely words go first.

    def after(self, word: Word, accepted: bool, fell: bool = False) -> "Odds":
        learnt = dict(self.learnt)
        for name, chance, weight in self._now(self.traits[word]):
            # Most games read Q in only one way, so that takes the whole blame.
            share = 1 if name in (_Q.name, _QU.name) else (1 - chance) / (1 - self.chance(word))
            blame = 0 if accepted else share
            learnt[name] = Trait(name, (chance * weight + 1 - blame) / (weight + 1), weight + 1)
        return Odds(self.traits, learnt, self.has_refused or not accepted, self.falls + fell)

    @property
    def refusals_cost(self) -> bool:
        return self.falls >= _FALLS

    def chance(self, word: Word) -> float:
        return math.prod(each.chance for each in self._now(self.traits[word]))

    def is_likely(self, word: Word) -> bool:
        return self.chance(word) > _LIKELY

    def is_sure(self, word: Word) -> bool:
        """Whether nearly any game accepts it, so that it can test a way in."""
        return self.traits[word] in _SURE

    def next_of(self, words: tuple[Word, ...]) -> Word | None:
        """The first word, until the game has refused one. From then on, the one that promises most."""
        if not (self.has_refused or self.is_blind):
            return words[0]
        best: dict[Traits, tuple[Word, int]] = {}
        # A word that was put last for an earlier refusal is worth no more than those before it.
        for word, points in zip(words, accumulate((word.score for word in words), min), strict=True):
            best.setdefault(self.traits[word], (word, points))
        # The chance counts twice, because a refusal also takes longer than a word that scores.
        promise = {
            word: (self.is_blind and self.is_likely(word), points * self.chance(word) ** 2)
            for word, points in best.values()
            if self._is_worth_trying(word)
        }
        return max(promise, key=promise.__getitem__, default=None)

    def _is_worth_trying(self, word: Word) -> bool:
        least = _LIKELY if self.refusals_cost else _HOPELESS
        tested = [self.learnt[each.name] for each in self.traits[word] if each.name in self.learnt]
        return all(each.chance > least for each in tested if each.name != _ANY.name)

    def _now(self, traits: Traits) -> list[Trait]:
        return [self.learnt.get(each.name, each) for each in traits]
