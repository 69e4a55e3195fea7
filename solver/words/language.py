"""How each language's words are spelled on tiles."""

import itertools
import unicodedata
from dataclasses import dataclass
from functools import cache

from solver.errors import SolverError, unknown_name

_UMLAUTS = {"Ä": "AE", "Ö": "OE", "Ü": "UE"}


@dataclass(frozen=True)
class Language:
    """The rules that turn a word's spelling into the letters of tiles."""

    code: str
    # The accented letters that have tiles of their own. None keeps all, to suit any alphabet.
    own_tiles: str | None = None
    capitalises_nouns: bool = False

    def fold(self, text: str) -> str:
        """The capitals that stand for `text` on tiles."""
        text = text.upper()
        if text.isascii():
            return text
        return "".join([_fold_letter(letter, self.own_tiles) for letter in text])

    def forms(self, word: str) -> list[str]:
        """Every way to lay `word` in tiles."""
        folded = self.fold(word)
        if self.code != "de" or folded.isascii() or sum(map(folded.count, _UMLAUTS)) > 6:
            return [folded]
        options = [(letter, _UMLAUTS[letter]) if letter in _UMLAUTS else letter for letter in folded]
        return ["".join(form) for form in itertools.product(*options)]


@cache
def _fold_letter(letter: str, own_tiles: str | None) -> str:
    if letter == "ẞ":
        return "SS"
    if own_tiles is None or letter in own_tiles:
        return letter
    return {"Œ": "OE", "Æ": "AE"}.get(letter) or unicodedata.normalize("NFD", letter)[0]


LANGUAGES = {
    "en": Language("en"),
    "de": Language("de", own_tiles="ÄÖÜ", capitalises_nouns=True),
    "fr": Language("fr", own_tiles=""),
    "es": Language("es", own_tiles="Ñ"),
}


def language_for(code: str) -> Language:
    if code not in LANGUAGES:
        raise SolverError(unknown_name("language", code, list(LANGUAGES)))
    return LANGUAGES[code]
