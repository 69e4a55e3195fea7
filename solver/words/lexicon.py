"""A compiled word list: its trie and real spellings, and the file that stores them."""

import struct
import zlib
from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from solver.board import capitals
from solver.words.language import Language
from solver.words.trie import Progress, Trie

# A word's flags in the trie are its tier, plus SLUR if it is one.
TIERS = {"common": 1, "standard": 2, "wide": 3}
SLUR = 4

# Change this with the file's layout or the spelling rules, since it is part of the cache key.
MAGIC = b"BOGTRIE3"
_HEADER = struct.Struct("<III")  # words, entries skipped, bytes of trie


@dataclass(frozen=True)
class Lexicon:
    """One word list in the form that is searched and cached. A `Dictionary` holds one or more."""

    trie: Trie
    size: int
    skipped: int = 0
    # Sorted lines of "LETTERS<tab>SPELLING", for the words where the two differ.
    spellings: bytes = b""

    @classmethod
    def compile(
        cls, words: Iterable[str], language: Language, skipped: int = 0, progress: Progress | None = None
    ) -> "Lexicon":
        spelled: dict[str, str] = {}
        for word in words:
            if word.isascii():
                # Of COTE and CÔTÉ, which take the same tiles, the plain one is shown.
                spelled[word.upper()] = word.upper()
            else:
                for form in language.forms(word):
                    spelled.setdefault(form, capitals(word))
        trie = Trie.build(dict.fromkeys(spelled, TIERS["wide"]), progress)
        lines = sorted(f"{form}\t{real}\n".encode() for form, real in spelled.items() if form != real)
        return cls(trie, len(set(spelled.values())), skipped, b"".join(lines))

    def spelling(self, letters: str) -> str:
        if not self.spellings:
            return letters
        key = f"{letters}\t".encode()
        line = self._line_at(bisect_left(range(len(self.spellings) - 1), key, key=self._line_at))
        return line[len(key) :].decode() if line.startswith(key) else letters

    def _line_at(self, offset: int) -> bytes:
        start = self.spellings.rfind(b"\n", 0, offset) + 1
        return self.spellings[start : self.spellings.find(b"\n", offset)]

    def to_bytes(self) -> bytes:
        trie = self.trie.to_bytes()
        body = _HEADER.pack(self.size, self.skipped, len(trie)) + trie + self.spellings
        return _checksum_header(body) + body

    @classmethod
    def from_bytes(cls, data: bytes) -> "Lexicon | None":
        """None if the data is damaged, or of another version."""
        body = memoryview(data)[len(MAGIC) + 4 :]  # Slicing a view makes no copy.
        if len(body) < _HEADER.size or not data.startswith(_checksum_header(body)):
            return None
        size, skipped, trie_size = _HEADER.unpack_from(body)
        end = _HEADER.size + trie_size
        return cls(Trie.from_bytes(body[_HEADER.size : end]), size, skipped, bytes(body[end:]))


def _checksum_header(body: bytes | memoryview) -> bytes:
    return MAGIC + struct.pack("<I", zlib.crc32(body))
