"""Help without spoilers: counts and first letters, and what a player has missed."""

from collections import Counter
from dataclasses import dataclass

from assistant.solution import Solution
from solver import Word
from solver.board import capitals

KINDS = ("lengths", "tiles", "letters", "word")


@dataclass(frozen=True)
class Tally:
    """A player's own words, against the solution."""

    found: list[Word]
    missed: list[Word]
    strays: list[str]  # not in the solution

    @property
    def points(self) -> int:
        return sum(word.score for word in self.found)

    @property
    def share(self) -> float:
        return self.points / (self.points + sum(word.score for word in self.missed) or 1)


def tally(solution: Solution, own: list[str]) -> Tally:
    fold = solution.rules.dictionary._language.fold
    given = {fold(text): capitals(text) for text in own}
    found: list[Word] = []
    missed: list[Word] = []
    known = set()
    for word in solution.words:
        forms = {word.letters, fold(word.word)}
        (found if forms & given.keys() else missed).append(word)
        known |= forms
    return Tally(found, missed, [text for form, text in given.items() if form not in known])


def hint(kind: str, words: list[Word]) -> dict[str, int]:
    """Clues, each with the number of words that it stands for. `words` come best first."""
    if kind == "word":
        return {word.word: 1 for word in words[:1]}
    if kind == "lengths":
        lengths = Counter(len(word.letters) for word in words)
        return {str(length): count for length, count in sorted(lengths.items(), reverse=True)}
    if kind == "tiles":
        starts = Counter(word.path[0] for word in words)
        return {f"{row},{column}": count for (row, column), count in sorted(starts.items())}
    return Counter(_masked(word.letters) for word in words)


def _masked(letters: str) -> str:
    shown = min(len(letters) - 1, 1 if len(letters) < 5 else 2)
    return letters[:shown].ljust(len(letters), "_")
