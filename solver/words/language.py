"""How a language's words are laid on tiles. The languages themselves are in data/languages.toml."""

import itertools
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from solver.board import capitals
from solver.errors import SolverError, unknown_name

DATA = Path(__file__).parents[1] / "data"
_LIGATURES = {"Œ": "OE", "Æ": "AE", "Ĳ": "IJ"}


@dataclass(frozen=True, eq=False)
class Language:
    """The rules by which a language's words become the capitals on tiles."""

    code: str
    name: str
    script: str = "Latin"
    alphabet: str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
    tiles: str = ""  # further letters that have tiles of their own
    accents: str = ""  # letters that it writes, but lays on plainer tiles
    keeps_other_letters: bool = False  # Then no accent is dropped, so that it suits a list in any alphabet.
    folds: Mapping[str, str] = field(default_factory=dict)  # where dropping the accent gives the wrong tile
    also_laid: Mapping[str, str] = field(default_factory=dict)  # a second way to lay a letter
    casing: dict[str, str] = field(default_factory=dict)  # small letters whose capitals are unusual
    capitalises_nouns: bool = False
    dice: Mapping[str, str] = field(default_factory=dict)  # Q is the Qu face.
    meanings: str = ""  # A word's page is this address and the word. By default it is its Wiktionary.
    list_source: str = ""  # where to get a word list, if none is shipped

    @property
    def shipped_list(self) -> Path:
        return DATA / self.code / "words.trie"

    @property
    def letters(self) -> str:
        """All that it writes."""
        return self.alphabet + self.tiles + self.accents

    @property
    def has_dotless_i(self) -> bool:
        return "ı" in self.casing

    def is_read_like(self, other: "Language") -> bool:
        """Whether a picture of a board gives the same tiles in both."""
        return (self.script, self.casing) == (other.script, other.casing)

    def capitals(self, text: str) -> str:
        return capitals(text.translate(str.maketrans(self.casing)) if self.casing else text)

    def for_typing(self, letters: str) -> str:
        """The letters of tiles, with those already made small that `str.lower` would get wrong."""
        return letters.translate(self._to_small).replace("İ", "i").replace("Σ", "σ")

    def meaning(self, word: str) -> str:
        """The address of the word's page."""
        from urllib.parse import quote

        site = self.meanings or f"https://{self.code}.wiktionary.org/wiki/"
        small = unicodedata.normalize("NFC", word.translate(self._to_small).lower())
        return site + quote(small, safe="", errors="replace")

    def fold(self, text: str) -> str:
        """The capitals that stand for `text` on tiles."""
        text = self.capitals(text)
        if text.isascii() or self._tile_set.issuperset(text):
            return text
        return "".join(map(self._fold_letter, text))

    def forms(self, word: str) -> list[str]:
        """Every way to lay `word` on tiles."""
        folded = self.fold(word)
        # A word with very many such letters would have millions of forms.
        if not 0 < sum(map(folded.count, self.also_laid)) < 8:
            return [folded]
        ways = [(letter, self.also_laid[letter]) if letter in self.also_laid else letter for letter in folded]
        return ["".join(parts) for parts in itertools.product(*ways)]

    def _fold_letter(self, letter: str) -> str:
        if letter == "ẞ":
            return "SS"
        if letter in self._tile_set:
            return letter
        if (usual := _usual_form(letter)) != letter:
            return self.fold(usual)
        if self.keeps_other_letters:
            return letter
        if unicodedata.combining(letter):  # Some Greek capitals come with their accents apart.
            return ""
        return self.folds.get(letter) or _LIGATURES.get(letter) or unicodedata.normalize("NFD", letter)[0]

    @cached_property
    def _tile_set(self) -> frozenset[str]:
        return frozenset(self.alphabet + self.tiles)

    @cached_property
    def _to_small(self) -> dict[int, str]:
        return {ord(capital): small for small, capital in self.casing.items()}


@cache
def _usual_form(letter: str) -> str:
    """Tiles have no final Hebrew letters and no small kana, and a list writes ǈ as two letters."""
    name = unicodedata.name(letter, "")
    if name.startswith(("HEBREW LETTER FINAL", "HIRAGANA LETTER SMALL", "KATAKANA LETTER SMALL")):
        return unicodedata.lookup(name.replace(" FINAL", "").replace(" SMALL", ""))
    return usual if (usual := unicodedata.normalize("NFKC", letter)).isalpha() else letter


LANGUAGES = {
    code: Language(code, **table)
    for code, table in tomllib.loads((DATA / "languages.toml").read_text("utf-8")).items()
}


def language_for(code: str) -> Language:
    if code not in LANGUAGES:
        raise SolverError(unknown_name("language", code, list(LANGUAGES)))
    return LANGUAGES[code]


def languages_with(letters: Iterable[str]) -> list[Language]:
    """Those that write all of these letters. Shipped ones go first, and then those with a tile for each."""
    wanted = set(letters)
    fitting = [language for language in LANGUAGES.values() if wanted <= set(language.letters)]
    fitting = [language for language in fitting if not language.list_source] or fitting
    return [language for language in fitting if wanted <= language._tile_set] or fitting
