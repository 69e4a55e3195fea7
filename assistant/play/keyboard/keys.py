"""The keys that enter a word."""

from assistant.desktop.interface import BACKSPACE, ENTER
from solver import Word

# These go before the first word, and are enough to empty the text box of whatever the player had begun.
FIRST_CLEARING = [BACKSPACE] * 16


def letter_keys(word: Word) -> list[str]:
    return list(word.letters.lower())


def clearing_keys(word: Word) -> list[str]:
    """Some games leave a refused word in the box. Ctrl+A would select the whole page if it has no box."""
    return [BACKSPACE] * len(letter_keys(word))


def keys_for(word: Word) -> list[str]:
    return [*letter_keys(word), ENTER, *clearing_keys(word)]
