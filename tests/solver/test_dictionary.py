import gzip

import pytest

from solver import Dictionary, SolverError, parse_board, solve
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
    lines = (ROOT / "tools" / "slurs.txt").read_text().splitlines()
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
    ],
    ids=range(9),
)
def test_one_list_however_it_is_saved(load, content):
    dictionary = load(content)
    assert dictionary._lexicons[0].size == 3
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


@pytest.mark.parametrize(
    ("name", "language", "row", "word"),
    [
        pytest.param(name, *case, marks=pytest.mark.needs(f"/usr/share/dict/{name}"))
        for name, *case in [
            ("american-english", "en", "P A W N", "PAWN"),
            ("ngerman", "de", "K A E S E", "KÄSE"),
            ("french", "fr", "E C O L E", "ÉCOLE"),
            ("spanish", "es", "N I Ñ O", "NIÑO"),
        ]
    ],
)
def test_debians_lists(name, language, row, word):
    dictionary = Dictionary.load(f"/usr/share/dict/{name}", language)
    assert word in found(row, dictionary)
    assert language != "en" or "Aachen" not in dictionary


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


def test_added_and_blocked_words():
    words = Dictionary.english("common").edited(add=["tac"], block=["cat"])
    assert found("C A T", words) == {"TAC": 1}
