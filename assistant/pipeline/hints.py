"""Help without spoilers: counts and first letters."""

from collections import Counter
from dataclasses import dataclass

from solver import Word
from solver.board import Position

HINT_KINDS = ("lengths", "tiles", "letters", "word")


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


def spaced(masked: str) -> str:
    """With its blanks apart, so that they can be counted."""
    return masked.replace("_", " _")


@dataclass(frozen=True)
class Clues:
    """How far hints have gone on one board. Presses give a word's length, and then a letter each."""

    word: str = ""
    presses: int = 0
    revealed: frozenset[str] = frozenset()  # These were given away whole.

    def about(self, words: list[Word]) -> Word | None:
        """None once the player has that word."""
        return next((word for word in words if word.word == self.word), None)

    def letters_of(self, word: Word) -> str:
        """With _ for each that is still hidden."""
        return word.letters[: self.presses - 1].ljust(len(word.letters), "_")

    def path_of(self, word: Word) -> tuple[Position, ...]:
        """The first tile comes with the first letter, and the rest only with the last."""
        if self.presses > len(word.letters):
            return word.path
        return word.path[:1] if self.presses > 1 else ()

    def unrevealed(self, words: list[Word]) -> list[Word]:
        return [word for word in words if word.word not in self.revealed]

    def further(self, words: list[Word]) -> "Clues":
        """A little more of the same word, or the length of another if nothing of it is left to give."""
        if not (word := self.about(self.unrevealed(words))):
            return self.begun(words)
        is_whole = self.presses >= len(word.letters)
        return Clues(word.word, self.presses + 1, self.revealed | ({word.word} if is_whole else set()))

    def begun(self, words: list[Word], presses: int = 1) -> "Clues":
        """On the best of these that a player is likely to know."""
        best = min(self.unrevealed(words), key=lambda word: (word.rarity, -word.score), default=None)
        return Clues(best.word, presses, self.revealed) if best else self


def _masked(letters: str) -> str:
    shown = min(len(letters) - 1, 1 if len(letters) < 5 else 2)
    return letters[:shown].ljust(len(letters), "_")
