"""The words that count."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path

from solver import textfile, wordfile
from solver.atomic import write_atomically
from solver.errors import SolverError, unknown_name
from solver.language import Language, language_for
from solver.lexicon import MAGIC, SLUR, TIERS, Lexicon

SHIPPED = Path(__file__).with_name("data") / "english.trie"
LARGEST_FILE = 100 * textfile.MEGABYTE


@dataclass(frozen=True, repr=False)
class Dictionary:
    """A word list, ready to search. Make one with `english`, `load` or `from_words`."""

    _lexicons: tuple[Lexicon, ...]
    _language: Language
    _marks: frozenset[int] = frozenset(TIERS.values())
    _blocked: frozenset[str] = frozenset()

    @classmethod
    def english(cls, tier: str = "wide", *, slurs: bool = False) -> "Dictionary":
        """The shipped list, up to the tier `common`, `standard` or `wide`."""
        if tier not in TIERS:
            raise SolverError(unknown_name("word list", tier, list(TIERS)))
        marks = {mark + flag for mark in range(1, TIERS[tier] + 1) for flag in (0, SLUR * slurs)}
        return cls((_shipped(),), language_for("en"), frozenset(marks))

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
        import hashlib  # slow to import, and the shipped list does not need it

        rules = language_for(language)
        data = textfile.read_bytes(path, LARGEST_FILE)
        digest = hashlib.sha256(MAGIC + language.encode() + data).hexdigest()
        cached = Path(cache_dir, f"{digest[:32]}.trie") if cache_dir else None
        with suppress(OSError):
            if cached and (lexicon := Lexicon.from_bytes(cached.read_bytes())):
                return cls((lexicon,), rules)
        entries = wordfile.entries(textfile.decode(data, path, LARGEST_FILE))
        words = wordfile.playable(entries, rules)
        if not words:
            raise SolverError(f"{path} has no words; it needs one word a line")
        lexicon = Lexicon.compile(words, rules, len(entries) - len(words), progress)
        if cached:
            with suppress(OSError):
                write_atomically(cached, lexicon.to_bytes())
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
        letters = self._language.fold(word)
        return letters not in self._blocked and any(
            lexicon.trie.mark(letters) in marks for lexicon, marks in self._parts()
        )

    def _parts(self) -> list[tuple[Lexicon, frozenset[int]]]:
        """Each lexicon with the marks that count in it. Added words count whatever the tier."""
        main, *added = self._lexicons
        return [(main, self._marks), *((lexicon, frozenset(TIERS.values())) for lexicon in added)]


def _compile(words: Iterable[str], language: Language) -> Lexicon:
    return Lexicon.compile((word for word in words if 0 < len(word) <= wordfile.LONGEST_WORD), language)


@cache
def _shipped() -> Lexicon:
    lexicon = Lexicon.from_bytes(textfile.read_bytes(SHIPPED, LARGEST_FILE))
    if lexicon is None:
        raise SolverError(f"the word list {SHIPPED} is damaged; install boggle-assist again")
    return lexicon
