"""Builds the shipped word lists and their notices, in solver/data.

It needs apt-get, npm, Tesseract and Hunspell.

python -m tools.words.build [CODE...]
"""

import gzip
import re
import sys
import tempfile
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from solver.words.language import LANGUAGES, Language
from solver.words.lexicon import SLUR, TIERS, Lexicon
from tools.words.sources import Sources

SCOWL_LEVELS = {"common": 50, "standard": 70}
# pyspellchecker gives this count to the words that it added without having seen them often.
_NOT_COUNTED = 50
# Subtitles often leave accents out, so a plain spelling must have this share of the count to be a word too.
_PLAIN_SHARE = 0.1
_FROM_THE_WEB = "Which are common: Tesseract's list of words that are often seen on the web"
_VOWELS = frozenset("AEIOUY")
_CC0 = "It is in the public domain, under CC0 1.0: https://creativecommons.org/publicdomain/zero/1.0/\n"


@dataclass(frozen=True)
class WordList:
    """Words in their real spelling, the words of each tier but the widest, and the sources' notices."""

    words: Iterable[str]
    notices: dict[str, str]
    tiers: dict[str, set[str]] = field(default_factory=dict)


def reviewed(name: str) -> list[str]:
    """One of the short, model-reviewed lists beside this file."""
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    return [word for line in lines if not line.startswith("#") for word in line.split()]


def english(sources: Sources) -> WordList:
    words, licence = sources.npm_words("an-array-of-english-words@2.0.0")
    scowl = sources.debian("scowl")
    files = [
        path
        for name in ("english", "american", "variant_1")
        for path in scowl.glob(f"dict/scowl/{name}-words.*")
    ]
    tiers = {
        tier: {
            _without_accents(word)
            for path in files
            if int(path.suffix[1:]) <= level
            for word in path.read_text("utf-8", errors="replace").split()
            if word.islower()
        }
        for tier, level in SCOWL_LEVELS.items()
    }
    notices = {
        "The words: an-array-of-english-words 2.0.0, which is the Letterpress list (CC0)": licence,
        "Newer words, and how common each is: SCOWL, by Kevin Atkinson": (
            scowl / "doc/scowl/copyright"
        ).read_text(),
    }
    return WordList([*words, *reviewed("en-added")], notices, tiers)


def _without_accents(word: str) -> str:
    """SCOWL has only café, and our list only cafe."""
    return unicodedata.normalize("NFD", word).encode("ascii", "ignore").decode()


def german(sources: Sources) -> WordList:
    """A line has the capitals, and then any spellings that differ from them by more than their case."""
    spellings = (word for line in _tanglet(sources, "de") for word in line[1:] or line)
    notice = "By Markus Enzenberger and contributors, as in Debian's tanglet-data.\n" + _CC0
    # The counts of German words lack the nouns, so they only keep English words out of the common ones.
    (known, licence), (seen, web_licence) = sources.counts("de", "0.8.3"), sources.tesseract_words("deu")
    notices = {
        "The words: https://github.com/enz/german-wordlist": notice,
        _FROM_THE_WEB: web_licence,
        "Which of those are German: pyspellchecker": licence,
    }
    common = known.keys() & {word.lower() for word in seen if not word.isupper()}
    return WordList([*spellings, *reviewed("de-added")], notices, {"common": common})


def french(sources: Sources) -> WordList:
    """The list is old, and has gaps. Words from the web and from subtitles fill them, if spelt right."""
    words, licence = sources.npm_words("an-array-of-french-words@2.0.0")
    counts, counts_licence = sources.counts("fr", "0.7.2")
    from_the_web, web_licence = sources.tesseract_words("fra")
    seen = {word for word in (*from_the_web, *counts) if len(word) > 2}.difference(words)
    forms = {form for word in _plain_words(seen, "fr") for form in _french_forms(word)}
    notices = {
        "The words: an-array-of-french-words 2.0.0, which is the Letterpress list (CC0)": licence,
        "More words: Tesseract's French data, from which names and misspellings were left out": web_licence,
    }
    added = sources.spelt_right(forms, "hunspell-fr-classical", "fr_FR")
    return _counted(WordList(_plain_words([*words, *added], "fr"), notices), counts, counts_licence)


def _french_forms(word: str) -> list[str]:
    """With what may be its singular, its plural and its feminine."""
    stem = word.removesuffix("s")
    return [word, stem, f"{stem}s", f"{stem}e", f"{stem}es", re.sub("al$", "aux", stem)]


def spanish(sources: Sources) -> WordList:
    """The list has no accents, so they are taken from the counts. Later versions of those lack plurals."""
    words, licence = sources.npm_words("an-array-of-spanish-words@2.0.0")
    counts, counts_licence = sources.counts("es", "0.7.2")
    likeliest = {LANGUAGES["es"].fold(word): word for word in sorted(counts, key=counts.__getitem__)}

    def spelling(word: str) -> str:
        best = likeliest.get(word.upper(), word)
        return word if counts.get(word, 0) >= _PLAIN_SHARE * counts.get(best, 0) else best

    notices = {"The words: an-array-of-spanish-words 2.0.0, which is the Letterpress list (CC0)": licence}
    return _counted(WordList(map(spelling, words), notices), counts, counts_licence)


def dutch(sources: Sources) -> WordList:
    package = sources.debian("wdutch")
    words = (package / "dict/dutch").read_text("utf-8").splitlines()
    notices = {"The words: OpenTaal, under its BSD licence": (package / "doc/wdutch/copyright").read_text()}
    return _counted(WordList(_plain_words(words, "nl"), notices), *sources.counts("nl", "0.8.0"))


def polish(sources: Sources) -> WordList:
    def words() -> Iterator[str]:
        yield from (line[0] for line in _tanglet(sources, "pl"))
        yield from reviewed("pl-added")

    notice = (
        "By SJP.PL, as in Debian's tanglet-data.\nLicence: CC BY 4.0, https://creativecommons.org/licenses/by/4.0/\n"
        "It was changed: words of two letters were added, slurs were marked, and it was compiled.\n"
    )
    seen, licence = sources.tesseract_words("pol")
    notices = {"The words: https://sjp.pl/slownik/growy/": notice, _FROM_THE_WEB: licence}
    return WordList(words(), notices, {"common": {word for word in seen if word.islower()}})


def _tanglet(sources: Sources, code: str) -> Iterator[list[str]]:
    with gzip.open(
        sources.debian("tanglet-data") / f"tanglet/gamedata/{code}/words", "rt", encoding="utf-8"
    ) as file:
        yield from map(str.split, file)


def _plain_words(words: Iterable[str], code: str) -> list[str]:
    """Without names, phrases, and abbreviations that have no vowel."""
    fold = LANGUAGES[code].fold
    return [word for word in words if word.isalpha() and word.islower() and _VOWELS.intersection(fold(word))]


def _counted(words: WordList, counts: dict[str, int], licence: str) -> WordList:
    title = "How common each is: pyspellchecker's counts in OpenSubtitles (P. Lison and J. Tiedemann, 2016)"
    common = {word for word, count in counts.items() if count > _NOT_COUNTED}
    return replace(words, tiers={"common": common}, notices=words.notices | {title: licence})


def build(language: Language, words: WordList) -> Lexicon:
    def laid(spellings: Iterable[str]) -> set[str]:
        return {form for word in spellings for form in language.forms(word)}

    tiers = {TIERS[tier]: laid(known) for tier, known in words.tiers.items()}
    slurs, letters = laid(reviewed(f"{language.code}-slurs")), set(language.alphabet + language.tiles)

    def flags(form: str) -> int:
        return next((tier for tier, known in tiers.items() if form in known), TIERS["wide"]) + SLUR * (
            form in slurs
        )

    playable = (word for word in words.words if len(word) > 1 and letters.issuperset(language.fold(word)))
    return Lexicon.compile(playable, language, flags=flags)


LISTS: dict[str, Callable[[Sources], WordList]] = {
    "en": english,
    "de": german,
    "fr": french,
    "es": spanish,
    "nl": dutch,
    "pl": polish,
}


def main() -> None:
    if not set(codes := sys.argv[1:] or LISTS) <= LISTS.keys():
        raise SystemExit(f"{__doc__}The codes are: {' '.join(LISTS)}")
    with tempfile.TemporaryDirectory() as folder:
        for code in codes:
            words, path = LISTS[code](Sources(Path(folder))), LANGUAGES[code].shipped_list
            lexicon = build(LANGUAGES[code], words)
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(lexicon.to_bytes())
            notices = (f"=== {title} ===\n\n{text.rstrip()}\n" for title, text in words.notices.items())
            path.with_name("NOTICES.txt").write_text("\n".join(notices), "utf-8")
            print(f"{code}: {lexicon.size:,} words, {len(lexicon.trie.masks):,} nodes")


if __name__ == "__main__":
    main()
