"""Help without spoilers: counts and first letters."""

from collections import Counter

from solver import Word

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


def _masked(letters: str) -> str:
    shown = min(len(letters) - 1, 1 if len(letters) < 5 else 2)
    return letters[:shown].ljust(len(letters), "_")
