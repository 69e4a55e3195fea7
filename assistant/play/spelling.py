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


def is_exactly(text: str, letters: str) -> bool:
    return plain(text) in (plain(letters), plain(letters) + "l")


def is_nearly(text: str, letters: str) -> bool:
    """The reader knows no accents, so each such letter may be wrong too."""
    shown, wanted = plain(text), plain(letters)
    shared = sum(block.size for block in SequenceMatcher(None, shown, wanted).get_matching_blocks())
    allowed = max(1, len(wanted) // _LETTERS_AN_ERROR) + sum(not letter.isascii() for letter in wanted)
    return shared > 0 and max(len(shown), len(wanted)) - shared <= allowed
