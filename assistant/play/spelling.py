"""Compares a word with a line of text as it was read off the page."""

import re
from difflib import SequenceMatcher

# Small type does not tell these apart, and a caret looks like an l.
_LOOKALIKES = str.maketrans("i105", "llos")
# One letter in this many may be misread.
_LETTERS_AN_ERROR = 5
# A misreading adds no more letters than this.
MOST_EXTRA = 2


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


def is_whole(text: str, letters: str, is_scrolled: bool) -> bool:
    """A game may wipe a word's start, and its end may have gone elsewhere. A misread letter does no harm."""
    shown, wanted = plain(text), plain(letters)
    if is_exactly(text, letters):
        return True
    if is_scrolled and len(wanted) > len(shown):
        return is_nearly(text, letters[-len(shown) :])
    return without_caret(text) not in wanted and is_nearly(text, letters)


def follows(text: str, letters: str) -> bool:
    """Whether the text is these letters, and then more than a caret."""
    return bool(letters) and plain(text).startswith(plain(letters)) and not is_exactly(text, letters)


def has_gained(before: str, after: str, letter: str) -> bool:
    """Whether a letter was typed. A box that loses the focus changes too, since its caret goes."""
    was, now = plain(before), plain(after)
    if now in (was, without_caret(before), ""):
        return False
    if now.endswith((plain(letter), plain(letter) + "l")):
        return True
    return len(now) > len(without_caret(before)) and is_nearly(after, without_caret(before) + letter)


def count_ours(text: str, earlier: str, typed: str) -> tuple[int, bool]:
    """How many letters at the end of the text are ours, and whether somebody else's stand before them.

    `typed` are our latest letters, and the game may have kept some of the `earlier` ones.
    """
    ours = earlier + typed
    for letters in (typed, ours):
        if is_exactly(text, letters):
            return len(letters), False
    shown = plain(text) if plain(text).endswith(plain(typed)) else without_caret(text)
    head = shown.removesuffix(plain(typed))
    if head != shown and head not in plain(earlier) and not is_part(head, earlier):
        return len(typed), True
    return min(len(ours), len(shown) + is_nearly(text, ours)), False
