"""A word that was found."""

from typing import NamedTuple

from solver.board import Position
from solver.words.lexicon import TIERS


class Word(NamedTuple):
    """A word on the board, by its best path."""

    word: str  # its real spelling, in capitals
    score: int
    path: tuple[Position, ...]  # (row, column), counted from 0
    letters: str  # as the tiles spell it
    rarity: int  # 1 common, 2 standard, 3 only in the wide list or not known
    swaps: tuple[tuple[Position, str], ...] = ()  # each tile that must be changed, with its new letter

    @property
    def common(self) -> bool:
        return self.rarity == TIERS["common"]


def rank(word: Word) -> tuple[int, int, int, str]:
    """Sorts the best first: by score, then the longer, the commoner, and the alphabet."""
    return -word.score, -len(word.letters), word.rarity, word.letters
