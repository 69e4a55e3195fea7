import gzip
import json
from random import Random
from string import ascii_lowercase

import pytest

from solver import Dictionary, SolverError, parse_board, solve
from solver.words import trie
from solver.words.dictionary import main_list
from solver.words.lexicon import Lexicon
from tests.support import ROOT


@pytest.fixture
def load(tmp_path):
    def load(content, language="en", **options):
        (tmp_path / "list").write_bytes(content.encode() if isinstance(content, str) else content)
        return Dictionary.load(tmp_path / "list", language, **options)

    return load


def found(row, dictionary):
    return {word.word: word.score for word in solve(parse_board(f"| {row} |"), dictionary)}


def test_the_tiers_nest():
    tiers = [Dictionary.english(tier) for tier in ("common", "standard", "wide")]
    assert [sum(word in tier for tier in tiers) for word in ("pawn", "etrangere", "adfas")] == [3, 1, 0]
    counts = [len(solve(parse_board("PERS LATG SINE TERS"), tier)) for tier in tiers]
    assert counts[0] < counts[1] < counts[2]


def test_slurs_are_left_out_unless_let_in(load):
    lines = (ROOT / "tools" / "words" / "en-slurs.txt").read_text().splitlines()
    slurs = [word for line in lines if not line.startswith("#") for word in line.split()]
    slurs = [word for word in slurs if word in Dictionary.english(slurs=True)]
    assert slurs and not any(word in Dictionary.english() for word in slurs)
    assert slurs[0] in load(f"{slurs[0]}\ncat\n")
    assert "idiot" in Dictionary.english() and "tinker" in Dictionary.english()


@pytest.mark.parametrize(
    "content",
    [
        "cat\nété\nкот\n",
        "CAT\r\nÉTÉ\r\nКОТ",
        "\ufeffcat\nété\nкот\n",
        "cat\nété\nкот\n".encode("utf-16"),
        gzip.compress("cat\nété\nкот\n".encode()),
        "cat 120\nété\t7\nкот,3\n",
        "CAT a small animal [n -S]\nÉTÉ summer\nКОТ a cat\n",
        "word,count\ncat,1\nété,2\nкот,3\n",
        "cat\ne\u0301te\u0301\nкот\ncat's\nParis\nNATO\n",
        "cat, été, кот",
        "cat, été,\nкот\n",
        "Our club's list, 3 words.\n\nCAT\nÉTÉ\nКОТ\n",
        "Word list\n=========\ncat\nété\nкот\n",
        "Words:\nCAT\nÉTÉ\nКОТ\n",
        "Club Words (2019), with meanings\n\nCAT\ta pet\nÉTÉ\tsummer\nКОТ\ta cat\n",
        "# my words\n1. cat\n2. été\n3. кот\n",
        json.dumps(["cat", "été", "кот"]),
        json.dumps({"name": "mine", "words": ["cat", "été", "кот"]}, indent=2),
        json.dumps({"cat": 1, "été": 1, "кот": 1}),
        json.dumps({"cat": ["a pet"], "été": ["a season"], "кот": ["a cat"]}),
        json.dumps([{"word": word, "kind": "noun"} for word in ("cat", "été", "кот")]),
        "const words = [\n  'cat',\n  'été',\n  'кот',\n];\n",
        json.dumps({"cat": ["feline", "puss"], "été": ["summer"], "кот": {"kinds": ["noun"]}}),
        json.dumps([{"score": 1, "Text": word} for word in ("cat", "été", "кот")]),
        json.dumps({"words": "cat été кот"}),
        "\n".join(json.dumps({"word": word}) for word in ("cat", "été", "кот")),
        '// my words\nconst w = ["cat", "été", "кот"];',
        "cat\tsmall pet\nété\thot season\nкот\tmale feline\n",
        'word,definition\ncat,"small pet"\nété,"hot season"\nкот,"male feline"\n',
        "cat,small pet\nété,hot season\nкот,male feline\n",
        "- cat\n- été\n- кот\n",
        "'cat',\n'été',\n'кот',\n",
    ],
    ids=range(32),
)
def test_one_list_however_it_is_saved(load, content):
    dictionary = load(content)
    assert (main_list(dictionary).size, list(main_list(dictionary).warnings)) == (3, [])
    assert found("C A T É T É К О Т", dictionary).keys() == {"CAT", "ÉTÉ", "КОТ"}


def test_latin_1(load):
    assert "été" in load("cat\nété\n".encode("latin-1"))


def test_german(load):
    words = load("Straße\nBär\nHaus\nund\nADAC\n", "de")
    assert found("S T R A S S E", words) == {"STRAẞE": 5}
    assert found("B Ä R", words) == found("B A E R", words) == {"BÄR": 1}
    assert found("B A R", words) == found("A D A C", words) == {}
    assert found("H A U S", words) == {"HAUS": 1}


def test_french_and_spanish(load):
    assert found("C O E U R E T E", load("cœur\nété\n", "fr")) == {"CŒUR": 2, "ÉTÉ": 1}
    spanish = load("año\ncamión\n", "es")
    assert found("A N O", spanish) == {} and found("A Ñ O", spanish) == {"AÑO": 1}
    assert found("C A M I O N", spanish) == {"CAMIÓN": 3}


@pytest.mark.needs("/usr/share/dict/american-english")
def test_debians_list():
    dictionary = Dictionary.load("/usr/share/dict/american-english")
    assert "PAWN" in found("P A W N", dictionary) and "Aachen" not in dictionary


@pytest.mark.parametrize(
    ("content", "language", "warning"),
    [
        (b"caf\xe9\n" + "été\nthé\n".encode(), "fr", "a bad byte in line 1"),
        ("cat\ndog\nbird\nhorse\nсон\n".encode() + b"\xff\n", "ru", "a bad byte in line 6"),
        ("łąka\nżona\nkot\n".encode("cp1250"), "pl", "Windows-1252, which has no Ą"),
        ("cœur\nsœur\nrue\n".encode() + b"caf\xe9\n", "fr", "a bad byte in line 4"),
        ("don’t\ncat\n".encode() + b"caf\xe9\n", "en", "a bad byte in line 3"),
        ("кот\nдом\n".encode() + b"\xe9\n", "ru", "a bad byte in line 3"),
        ("2\ngato/S\nrosa/S\n", "es", "only stems"),
        ("cat gato\ndog perro\n", "en", "all were taken"),
        ("cat a small pet\ndog a large pet\nant a small insect\n", "en", "the first of each"),
        ("pear\nlate\nsine\nstare rain tiger\n", "en", "in line 4"),
        ("WORD LIST\nPEAR\nLATE\nSINE\n", "en", "line 1 was taken for a title"),
    ],
    ids=range(11),
)
def test_a_list_that_may_be_misread_gets_a_warning_even_from_the_cache(
    load, tmp_path, content, language, warning
):
    for _ in range(2):
        [sentence] = main_list(load(content, language, cache_dir=tmp_path / "cache")).warnings
        assert warning in sentence


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_list_that_is_read_rightly_gets_no_warning_about_its_encoding(load, encoding):
    dictionary = load("MAÇÃ\r\nNÃO\r\nAVÔ\r\n".encode(encoding), "pt")
    assert "maçã" in dictionary and not main_list(dictionary).warnings


def test_lists_past_the_limits_are_refused(load, monkeypatch):
    with pytest.raises(SolverError, match="more than 6,000,000 entries"):
        load("a\n" * 6_000_001)
    monkeypatch.setattr(trie, "MOST_NODES", 1000)
    with pytest.raises(SolverError, match="too irregular"):
        load("\n".join("".join(Random(seed).choices(ascii_lowercase, k=12)) for seed in range(500)))


def test_a_long_first_line_of_commas_is_passed_over(load):
    assert "cat" in load("," * 800_000 + "\ncat\ndog\n")


def test_the_cache_goes_by_content_and_survives_damage(load, tmp_path, monkeypatch):
    cache = tmp_path / "cache"
    load("cat\ndog\n", cache_dir=cache)
    [cached] = cache.iterdir()
    whole = cached.read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(Lexicon, "compile", None)
        assert "dog" in load("cat\ndog\n", cache_dir=cache)
    assert "dog" not in load("cat\ncow\n", cache_dir=cache)
    for damaged in (b"", whole[:-3], whole[:-1] + bytes([whole[-1] ^ 1])):
        cached.write_bytes(damaged)
        assert "dog" in load("cat\ndog\n", cache_dir=cache)
        assert cached.read_bytes() == whole
    assert "dog" in load("cat\ndog\n", cache_dir=cached / "not a folder")


def test_files_that_are_refused(load, tmp_path):
    for content, message in (
        ("", "no words"),
        ("1\n2\n", "no words"),
        (b"\x1f\x8bxx", "damaged gzip"),
        (bytes(range(256)) * 2 + b"\0\0", "not a text"),
    ):
        with pytest.raises(SolverError, match=message):
            load(content)
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(SolverError, match="larger than 100 MB"):
        Dictionary.load(tmp_path / "huge")


def test_a_word_is_blocked_however_it_is_laid(load):
    assert found("B Ä R", load("Bär\nund\n", "de").edited(block=["baer"])) == {}


def test_added_and_blocked_words():
    words = Dictionary.english("common").edited(add=["tac"], block=["cat"])
    assert found("C A T", words) == {"TAC": 1}


@pytest.mark.parametrize(
    ("language", "word", "row", "shown"),
    [
        ("tr", "kedi", "K E D İ", "KEDİ"),
        ("tr", "ışık", "I Ş I K", "IŞIK"),
        ("tr", "kâğıt", "K A Ğ I T", "KÂĞIT"),
        ("el", "λόγος", "Λ Ο Γ Ο Σ", "ΛΌΓΟΣ"),
        ("el", "ταΐζω", "Τ Α Ι Ζ Ω", "ΤΑΪ\u0301ΖΩ"),
        ("ru", "ёлка", "Е Л К А", "ЁЛКА"),
        ("ru", "чай", "Ч А Й", "ЧАЙ"),
        ("pl", "łąka", "Ł Ą K A", "ŁĄKA"),
        ("cs", "řeč", "Ř E Č", "ŘEČ"),
        ("pt", "maçã", "M A Ç A", "MAÇÃ"),
        ("nl", "ideeën", "I D E E E N", "IDEEËN"),
        ("it", "città", "C I T T A", "CITTÀ"),
        ("sv", "även", "Ä V E N", "ÄVEN"),
        ("fi", "työ", "T Y Ö", "TYÖ"),
        ("da", "æble", "Æ B L E", "ÆBLE"),
        ("nb", "søt", "S Ø T", "SØT"),
    ],
)
def test_each_language_lays_its_words_on_its_tiles(load, language, word, row, shown):
    dictionary = load(f"{word}\nzzz\n", language)
    assert list(found(row, dictionary)) == [shown] and word in dictionary


@pytest.mark.parametrize(
    ("language", "word", "row"),
    [("tr", "kedi", "K E D I"), ("ru", "чай", "Ч А И"), ("pl", "łąka", "L A K A")],
)
def test_a_letter_with_its_own_tile_is_not_laid_on_its_lookalike(load, language, word, row):
    assert not found(row, load(f"{word}\nzzz\n", language))
