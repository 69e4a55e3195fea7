"""Picks the playable words out of a dictionary file, and notes what may have been meant otherwise."""

import itertools
import re
from collections.abc import Iterator

from solver import files
from solver.board import is_letters
from solver.errors import SolverError
from solver.words.language import Language
from solver.words.layout import entries_of

LONGEST_WORD = 100
LARGEST_FILE = 100 * files.MEGABYTE
# Polish, the largest game list, has 3.2 million. Each takes over 100 bytes while it is indexed.
MOST_ENTRIES = 6_000_000

# A stray heading does not make a list of capitals mixed-case. More than this share of small words does.
_SOME_SMALL = 0.05
# After one bad byte, UTF-8 is read as Windows-1252, where é shows as Ã© and œ as Å“.
_GARBLED_UTF_8 = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")


class WordFile:
    """Its words are picked anew for each pass, so that millions of them are not held twice."""

    def __init__(self, data: bytes, source: object, language: Language) -> None:
        data = files.unpacked(data, source, LARGEST_FILE)
        if sum(map(data.count, b"\n,")) > 2 * MOST_ENTRIES or data.count(b"\n") > MOST_ENTRIES:
            raise _too_many(source)
        text, encoding = files.text_and_encoding(data, source)
        self._language, self._source = language, source
        self.warnings = _encoding_warnings(data, text, encoding, language)
        self._entries = entries_of(text, self.warnings)
        self.skipped = 0

    def words(self) -> Iterator[str]:
        """Without entries with apostrophes and the like, and those whose case marks them as names."""
        entries = lettered = small = 0
        for entry in itertools.islice(self._entries(), MOST_ENTRIES + 1):
            entries += 1
            lettered += (is_word := is_letters(entry))
            small += is_word and entry == entry.lower()
        if entries > MOST_ENTRIES:
            raise _too_many(self._source)
        is_mixed, start = small > _SOME_SMALL * lettered, int(self._language.capitalises_nouns)
        self.skipped = entries
        for entry in self._entries():
            is_name = is_mixed and entry[start:] != entry[start:].lower()
            if len(entry) <= LONGEST_WORD and is_letters(entry) and not is_name:
                self.skipped -= 1
                yield entry


def _too_many(source: object) -> SolverError:
    return SolverError(f"{source} has more than {MOST_ENTRIES:,} entries")


def _encoding_warnings(data: bytes, text: str, encoding: str, language: Language) -> list[str]:
    if encoding.startswith(("utf-16", "utf-32")) or (encoding == "utf-8" and "\ufffd" not in text):
        return []
    if encoding != "cp1252" or _GARBLED_UTF_8.search(data):
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        return [f"has a bad byte in line {line}, which may spoil its accents; mend it, and save it as UTF-8"]
    if lacking := [letter for letter in language.alphabet + language.tiles if not _is_western(letter)]:
        return [f"was read as Windows-1252, which has no {lacking[0]}; save it as UTF-8"]
    return []


def _is_western(letter: str) -> bool:
    return bool(letter.encode("cp1252", "ignore"))
