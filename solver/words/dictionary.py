"""The words that count."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path

from solver import files
from solver.errors import SolverError, unknown_name
from solver.words import wordfile
from solver.words.language import Language, language_for
from solver.words.lexicon import MAGIC, SLUR, TIERS, Lexicon

SHIPPED = Path(__file__).parents[1] / "data" / "en" / "words.trie"
LARGEST_FILE = 100 * files.MEGABYTE


@dataclass(frozen=True, repr=False)
class Dictionary:
    """A word list, ready to search. Make one with `english`, `load` or `from_words`."""

    _lexicons: tuple[Lexicon, ...]
    _language: Language
    _flags: frozenset[int] = frozenset(TIERS.values())  # Only words with one of these flag values count.
    _blocked: frozenset[str] = frozenset()

    @classmethod
    def english(cls, tier: str = "wide", *, slurs: bool = False) -> "Dictionary":
        """The shipped list, up to the tier `common`, `standard` or `wide`."""
        if tier not in TIERS:
            raise SolverError(unknown_name("word list", tier, list(TIERS)))
        flags = {rarity + slur for rarity in range(1, TIERS[tier] + 1) for slur in (0, SLUR * slurs)}
        return cls((_shipped(),), language_for("en"), frozenset(flags))

    @classmethod
    def from_words(cls, words: Iterable[str], language: str = "en") -> "Dictionary":
        """Exactly these words, in either case."""
        rules = language_for(language)
        return cls((_compile(words, rules),), rules)

    @classmethod
    def load(
        cls,
        path: str | PathLike[str],
        language: str = "en",
        *,
        cache_dir: str | PathLike[str] | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> "Dictionary":
        """A dictionary file. With `cache_dir`, its trie is kept there under a hash of the content.

        `progress` is called with the words done and their total, only while a trie is built.
        """
        import hashlib  # It is slow to import, and the shipped list does not need it.

        rules = language_for(language)
        data = files.read_bytes(path, LARGEST_FILE)
        digest = hashlib.sha256(MAGIC + language.encode() + data).hexdigest()
        cached = Path(cache_dir, f"{digest[:32]}.trie") if cache_dir else None
        with suppress(OSError):
            if cached and (lexicon := Lexicon.from_bytes(cached.read_bytes())):
                return cls((lexicon,), rules)
        entries = wordfile.entries(files.decode(data, path, LARGEST_FILE))
        words = wordfile.playable(entries, rules)
        if not words:
            raise SolverError(f"{path} has no words; it needs one word a line")
        lexicon = Lexicon.compile(words, rules, len(entries) - len(words), progress)
        if cached:
            with suppress(OSError):
                files.write_atomically(cached, lexicon.to_bytes())
        return cls((lexicon,), rules)

    def edited(self, *, add: Iterable[str] = (), block: Iterable[str] = ()) -> "Dictionary":
        """A copy with more words, and with some never found. Blocking wins."""
        added = _compile(add, self._language)
        blocked = {form for word in block for form in self._language.forms(word)}
        return replace(
            self,
            _lexicons=(*self._lexicons, added) if added.size else self._lexicons,
            _blocked=self._blocked | blocked,
        )

    def __contains__(self, word: str) -> bool:
        return self._rarity(word) is not None

    def _rarity(self, word: str) -> int | None:
        """The commonest tier that holds the word, or None if it does not count."""
        letters = self._language.fold(word)
        if letters in self._blocked:
            return None
        held = [flags for part, wanted in self._parts() if (flags := part.trie.flags(letters)) in wanted]
        return min((flags % SLUR for flags in held), default=None)

    def _parts(self) -> list[tuple[Lexicon, frozenset[int]]]:
        """Each lexicon with the flag values that count in it. Added words count whatever the tier."""
        main, *added = self._lexicons
        return [(main, self._flags), *((lexicon, frozenset(TIERS.values())) for lexicon in added)]


def entry_counts(dictionary: Dictionary) -> tuple[int, int]:
    """How many words of its file were kept, and how many entries were skipped."""
    return dictionary._lexicons[0].size, dictionary._lexicons[0].skipped


def _compile(words: Iterable[str], language: Language) -> Lexicon:
    return Lexicon.compile((word for word in words if 0 < len(word) <= wordfile.LONGEST_WORD), language)


@cache
def _shipped() -> Lexicon:
    lexicon = Lexicon.from_bytes(files.read_bytes(SHIPPED, LARGEST_FILE))
    if lexicon is None:
        raise SolverError(f"the word list {SHIPPED} is damaged; install boggle-assist again")
    return lexicon
