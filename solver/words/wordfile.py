"""Picks the playable words out of a dictionary file's text."""

import re

from solver.board import is_letters
from solver.words.language import Language

LONGEST_WORD = 100

# An optional rank, then the entry. A count, a definition or Hunspell's /FLAGS may follow.
_ENTRY = re.compile(r"""^[^\S\n]*(?:\d+[.)]?[ \t,;]+)?["“]?([^\s,;:/|"”]+)""", re.MULTILINE)
_TABLE_HEADING = re.compile(r"\A\s*[^\d\n]*[\t,;][^\d\n]*\n(?=[^\n]*[\t,;]\"?\d)")


def entries(text: str) -> list[str]:
    text = text.replace("\r\n", "\n").replace("\r", "\n").strip()
    if "\n" not in text:
        return re.findall(r"""[^\s,;"\[\]]+""", text)
    return [entry for entry in _ENTRY.findall(_TABLE_HEADING.sub("", text)) if entry[0] != "#"]


def playable(found: list[str], language: Language) -> list[str]:
    """Drop entries with apostrophes and the like, and those whose case marks them as names."""
    words = [word for word in found if len(word) <= LONGEST_WORD and is_letters(word)]
    small = [word for word in words if word == word.lower()]
    # A stray heading does not make a list of capitals mixed-case.
    if len(small) * 20 <= len(words):
        return words
    if language.capitalises_nouns:
        return [word for word in words if word[1:] == word[1:].lower()]
    return small
