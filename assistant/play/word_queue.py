"""Chooses the next word worth sending, from what the game has accepted and refused so far."""

import logging
from collections import Counter, deque
from collections.abc import Collection
from typing import NamedTuple

from assistant.play.plan import Plan
from solver import Board, Word

log = logging.getLogger(__name__)

# So many sure words may go ahead of their turn, to learn the verdict from.
_MOST_BROUGHT_FORWARD = 3
# Every game takes words of these lengths, and even the smallest lists are nearly complete there.
_SURE_LENGTHS = (4, 5)
_INFLECTIONS = ("S", "ED", "ER", "ING")
# A kind of word is put off once this many were refused, and fewer accepted. A tier is soonest suspected.
_TIER_REFUSALS, _LENGTH_REFUSALS = 2, 3
# Words that were put off are given up after this many refusals, if under the share below were accepted.
_HOPELESS_REFUSALS, _HOPELESS_SHARE = 6, 0.1
# Where a refusal costs points, a rarer tier goes on only if this share of it is accepted.
_SAFE_SHARE = 0.8
# The chance that a hobby game's list holds a word of each tier. It weighs as much as two words.
_PRIOR = {1: 0.88, 2: 0.6, 3: 0.3}
_PRIOR_WEIGHT = 2
_COMMON = 1


class _Kind(NamedTuple):
    tier: int
    length: int
    reads_q_as_qu: bool


class _Tally(NamedTuple):
    accepted: int
    refused: int

    @property
    def share(self) -> float:
        return self.accepted / max(1, self.accepted + self.refused)


class WordQueue:
    """Gives the plan's words in order, but for sure words brought forward and refused kinds put off."""

    def __init__(self, plan: Plan, words: list[Word], board: Board, refused_before: Collection[str]) -> None:
        self._exact, self._board = plan.exact_order, board
        # A list of the user's own has no tiers, and is taken to be the game's.
        self._tiered = any(word.common for word in words)
        skipped = () if self._exact else refused_before
        self.held_back = [word for word in words if word.letters in skipped]
        self._waiting = deque(word for word in words if word.letters not in skipped)
        self._put_off: deque[Word] = deque()
        self._verdicts: Counter[tuple[_Kind, bool]] = Counter()
        self._brought_forward = 0
        self.refusals_cost = False

    def __bool__(self) -> bool:
        """Whether any word is still worth sending."""
        while self._waiting and not self._exact and self._is_doubted(self._kind(self._waiting[0])):
            self._put_off.append(self._waiting.popleft())
        while not self._waiting and self._put_off and self._is_hopeless(self._kind(self._put_off[0])):
            self.held_back.append(self._put_off.popleft())
        return bool(self._waiting or self._put_off)

    @property
    def waiting(self) -> list[Word]:
        return list(self._waiting)

    def take(self, sure: bool) -> Word:
        """The next word, or one that is sure to count if that is wanted and still allowed."""
        may = sure and not self._exact and self._brought_forward < _MOST_BROUGHT_FORWARD
        if may and (word := next(filter(self._is_sure, self._waiting), None)):
            self._brought_forward += 1
            self._waiting.remove(word)
            return word
        return (self._waiting or self._put_off).popleft()

    def put_back(self, word: Word, behind: int = 0) -> None:
        self._waiting.insert(behind, word)

    def learn(self, word: Word, accepted: bool) -> None:
        self._verdicts[self._kind(word), accepted] += 1

    def is_likely(self, word: Word) -> bool:
        """Whether most games would accept it."""
        return self._kind(word).tier == _COMMON

    def chance(self, word: Word) -> float:
        """How likely this game is to accept the word. A shorter one than any so far may break a rule."""
        kind = self._kind(word)
        lengths = [each.length for each, accepted in self._verdicts if accepted]
        if kind.length < min(lengths, default=_SURE_LENGTHS[0]) or self._is_doubted(kind):
            return _PRIOR[3]
        accepted, refused = self._of_tier(kind.tier)
        return (accepted + _PRIOR_WEIGHT * _PRIOR[kind.tier]) / (accepted + refused + _PRIOR_WEIGHT)

    def _is_sure(self, word: Word) -> bool:
        kind = self._kind(word)
        plain = not (kind.reads_q_as_qu or word.letters.endswith(_INFLECTIONS))
        return plain and kind.tier == _COMMON and kind.length in _SURE_LENGTHS

    def _kind(self, word: Word) -> _Kind:
        on_bare_q = "QU" in word.letters and any(self._board[at].text == "Q" for at in word.path)
        return _Kind(word.rarity if self._tiered else _COMMON, len(word.letters), on_bare_q)

    def _is_doubted(self, kind: _Kind) -> bool:
        if self._rule_refusals(kind) >= _LENGTH_REFUSALS:
            return True
        if kind.tier == _COMMON:
            return False
        tally = self._of_tier(kind.tier)
        if self.refusals_cost:
            return tally.share < _SAFE_SHARE
        if not tally.accepted and self._is_doubted(kind._replace(tier=kind.tier - 1)):
            return True
        return tally.refused >= _TIER_REFUSALS and tally.refused > tally.accepted

    def _is_hopeless(self, kind: _Kind) -> bool:
        if self.refusals_cost:
            return self._is_doubted(kind)
        tally = self._of_tier(kind.tier)
        by_tier = (
            kind.tier != _COMMON and tally.refused >= _HOPELESS_REFUSALS and tally.share < _HOPELESS_SHARE
        )
        return by_tier or self._rule_refusals(kind) >= _HOPELESS_REFUSALS

    def _of_tier(self, tier: int) -> _Tally:
        """Refusals that a rule of the game explains are not held against the tier."""
        accepted = refused = 0
        for (kind, was_accepted), count in self._verdicts.items():
            if kind.tier == tier and was_accepted:
                accepted += count
            elif kind.tier == tier and self._rule_refusals(kind) < _LENGTH_REFUSALS:
                refused += count
        return _Tally(accepted, refused)

    def _rule_refusals(self, kind: _Kind) -> int:
        """How many refusals say that the kind is too short, too long, or wrong about Q."""
        accepted = [each for each, was_accepted in self._verdicts if was_accepted]
        shortest = min([_SURE_LENGTHS[1], *(each.length for each in accepted)])
        longest = max([_SURE_LENGTHS[1], *(each.length for each in accepted)])
        q_counts = any(each.reads_q_as_qu for each in accepted)
        # A rare word says little of the rules, unless others of its tier are accepted.
        telling = {_COMMON, *(each.tier for each in accepted)}
        return sum(
            count
            for (each, was_accepted), count in self._verdicts.items()
            if not was_accepted
            and each.tier in telling
            and (
                kind.length <= each.length < shortest
                or kind.length >= each.length > longest
                or (kind.reads_q_as_qu and each.reads_q_as_qu and not q_counts)
            )
        )
