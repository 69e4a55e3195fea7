"""A compiled word list: its trie and real spellings, and the file that stores them."""

import json
import struct
import zlib
from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields

from solver.words.language import Language
from solver.words.trie import Progress, Trie

# A word's flags in the trie are its tier, plus SLUR if it is one.
TIERS = {"common": 1, "standard": 2, "wide": 3}
SLUR = 4

# Change this with the file's layout or the spelling rules, since it is part of the cache key.
MAGIC = b"BOGTRIE5"
_HEADER = struct.Struct("<II")  # bytes of the small fields, and of the trie
_SAMPLE_SIZE = 200


@dataclass(frozen=True)
class Lexicon:
    """One word list in the form that is searched and cached. A `Dictionary` holds one or more."""

    trie: Trie
    # Sorted lines of "LETTERS<tab>SPELLING", for the words where the two differ.
    spellings: bytes
    size: int
    sample: Sequence[str]  # from all over the list, as they are laid on tiles
    skipped: int = 0  # entries of its file
    warnings: Sequence[str] = ()  # about its file, each the rest of a sentence that starts with its name

    @classmethod
    def compile(
        cls,
        words: Iterable[str],
        language: Language,
        progress: Progress | None = None,
        flags: Callable[[str], int] | None = None,
    ) -> "Lexicon":
        """It holds each word only once, since a list may have millions. `flags` is given a word's letters."""
        plain: list[str] = []
        spelled: dict[str, str] = {}
        for word in words:
            spelling = language.capitals(word)
            for form in (spelling,) if spelling.isascii() else language.forms(spelling):
                if form == spelling:
                    plain.append(spelling)
                elif form:
                    spelled.setdefault(form, spelling)
        # Of COTE and CÔTÉ, which take the same tiles, the plain one is shown.
        for form in plain if spelled else ():
            spelled.pop(form, None)
        plain.sort()
        size = sum(form != plain[index - 1] or not index for index, form in enumerate(plain))
        size += len({spelling for spelling in spelled.values() if not _holds(plain, spelling)})
        plain += spelled
        plain.sort()
        trie = Trie.build(plain, flags or (lambda _: TIERS["wide"]), progress)
        lines = b"".join(sorted(f"{form}\t{real}\n".encode() for form, real in spelled.items()))
        return cls(trie, lines, size, plain[:: len(plain) // _SAMPLE_SIZE + 1])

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
        small = json.dumps({field.name: getattr(self, field.name) for field in fields(self)[2:]}).encode()
        trie = self.trie.to_bytes()
        body = _HEADER.pack(len(small), len(trie)) + small + trie + self.spellings
        return _checksum_header(body) + body

    @classmethod
    def from_bytes(cls, data: bytes) -> "Lexicon | None":
        """None if the data is damaged, or of another version."""
        body = memoryview(data)[len(MAGIC) + 4 :]  # Slicing a view makes no copy.
        if len(body) < _HEADER.size or not data.startswith(_checksum_header(body)):
            return None
        small_size, trie_size = _HEADER.unpack_from(body)
        small, rest = body[_HEADER.size :][:small_size], body[_HEADER.size + small_size :]
        return cls(Trie.from_bytes(rest[:trie_size]), bytes(rest[trie_size:]), **json.loads(bytes(small)))


def _holds(ordered: list[str], word: str) -> bool:
    index = bisect_left(ordered, word)
    return ordered[index : index + 1] == [word]


def _checksum_header(body: bytes | memoryview) -> bytes:
    return MAGIC + struct.pack("<I", zlib.crc32(body))
