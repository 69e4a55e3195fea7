"""The words that count."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from os import PathLike
from pathlib import Path

from solver import files
from solver.errors import SolverError, unknown_name
from solver.words.language import Language, language_for
from solver.words.lexicon import MAGIC, SLUR, TIERS, Lexicon
from solver.words.wordfile import LARGEST_FILE, LONGEST_WORD, WordFile

# An index is written in far fewer seconds than this, so an older partial file is a dead writer's.
_ABANDONED = 60


@dataclass(frozen=True, repr=False)
class Dictionary:
    """A word list, ready to search. Make one with `shipped`, `english`, `load` or `from_words`."""

    _lexicons: tuple[Lexicon, ...]
    _language: Language
    _flags: frozenset[int] = frozenset(TIERS.values())  # Only words with one of these flag values count.
    _blocked: frozenset[str] = frozenset()

    @classmethod
    def english(cls, tier: str = "wide", *, slurs: bool = False) -> "Dictionary":
        """The shipped English list, up to the tier `common`, `standard` or `wide`."""
        return cls.shipped("en", tier, slurs=slurs)

    @classmethod
    def shipped(cls, language: str, tier: str = "wide", *, slurs: bool = False) -> "Dictionary":
        """The shipped list of a language, up to a tier."""
        if tier not in TIERS:
            raise SolverError(unknown_name("word list", tier, list(TIERS)))
        rules = language_for(language)
        lexicon = _shipped(rules)
        flags = {rarity + slur for rarity in range(1, TIERS[tier] + 1) for slur in (0, SLUR * slurs)}
        return cls((lexicon,), rules, frozenset(flags))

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
        file = WordFile(data, path, rules)
        del data  # Indexing needs the memory.
        lexicon = Lexicon.compile(file.words(), rules, progress)
        if not lexicon.size:
            raise SolverError(f"{path} has no words; it needs one word a line")
        lexicon = replace(lexicon, skipped=file.skipped, warnings=file.warnings)
        if cached:
            with suppress(OSError):
                files.remove_partial_files(cached.parent, "*.trie", _ABANDONED)
                files.write_atomically(cached, lexicon.to_bytes())
        return cls((lexicon,), rules)

    def edited(self, *, add: Iterable[str] = (), block: Iterable[str] = ()) -> "Dictionary":
        """A copy with more words, and with some never found. Blocking wins."""
        added = _compile(add, self._language)
        # Blocking BAER blocks BÄR, however it is laid.
        forms, main = self._language.forms, self._lexicons[0]
        blocked = {form for word in block for laid in forms(word) for form in forms(main.spelling(laid))}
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

    def _spelling(self, letters: str) -> str:
        return next(lexicon for lexicon in self._lexicons if lexicon.trie.flags(letters)).spelling(letters)

    def _parts(self) -> list[tuple[Lexicon, frozenset[int]]]:
        """Each lexicon with the flag values that count in it. Added words count whatever the tier."""
        main, *added = self._lexicons
        return [(main, self._flags), *((lexicon, frozenset(TIERS.values())) for lexicon in added)]


def main_list(dictionary: Dictionary) -> Lexicon:
    """The shipped list or the file, without the words that were added."""
    return dictionary._lexicons[0]


def _compile(words: Iterable[str], language: Language) -> Lexicon:
    return Lexicon.compile((word for word in words if 0 < len(word) <= LONGEST_WORD), language)


@cache
def _shipped(language: Language) -> Lexicon:
    if language.list_source:
        raise SolverError(f"no {language.name} word list is shipped; {language.list_source}")
    lexicon = Lexicon.from_bytes(files.read_bytes(language.shipped_list, LARGEST_FILE))
    if lexicon is None:
        raise SolverError(f"the word list {language.shipped_list} is damaged; install boggle-assist again")
    return lexicon
