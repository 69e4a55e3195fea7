"""The keys that enter a word."""

from assistant.desktop.interface import BACKSPACE, ENTER
from solver import Word


def letter_keys(word: Word) -> list[str]:
    return list(word.letters.lower())


def clearing_keys(word: Word) -> list[str]:
    """Some games leave a refused word in the box. Ctrl+A would select the whole page if it has no box."""
    return [BACKSPACE] * len(letter_keys(word))


def keys_for(word: Word) -> list[str]:
    """The most that a word takes. The Backspaces are left out where the game empties its box itself."""
    return [*letter_keys(word), ENTER, *clearing_keys(word)]
