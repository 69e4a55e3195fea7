"""Compares a word with a line of text as it was read off the page."""

import re
from difflib import SequenceMatcher

# Small type does not tell these apart, and a caret looks like an l.
_LOOKALIKES = str.maketrans("i105", "llos")
# One letter in this many may be misread.
_LETTERS_AN_ERROR = 5


def plain(text: str) -> str:
    """The letters between any label, such as "Word:", and any icon, with lookalikes made the same."""
    return re.sub(r" [^a-z]$|[^\w?]", "", text.lower().rpartition(":")[2]).translate(_LOOKALIKES)


def without_caret(text: str) -> str:
    return plain(text).removesuffix("l")


def is_exactly(text: str, letters: str) -> bool:
    return plain(text) in (plain(letters), plain(letters) + "l")


def is_nearly(text: str, letters: str) -> bool:
    """The reader knows no accents, so each such letter may be wrong too."""
    shown, wanted = plain(text), plain(letters)
    shared = sum(block.size for block in SequenceMatcher(None, shown, wanted).get_matching_blocks())
    allowed = max(1, len(wanted) // _LETTERS_AN_ERROR) + sum(not letter.isascii() for letter in wanted)
    return shared > 0 and max(len(shown), len(wanted)) - shared <= allowed


def is_part(text: str, letters: str) -> bool:
    """Whether the text is a run of the word's letters, give or take a letter at each end."""
    shown = plain(text)
    return SequenceMatcher(None, shown, plain(letters)).find_longest_match().size >= max(2, len(shown) - 2)
