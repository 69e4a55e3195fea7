"""The shipped word lists, and each language's data."""

import zlib

import pytest

from solver import Dictionary, SolverError, parse_board, solve
from solver.dice import DICE, roll
from solver.words.language import LANGUAGES, languages_with
from tools.words.build import LISTS, reviewed


@pytest.mark.parametrize(
    ("code", "row", "has", "lacks"),
    [
        ("en", "E M O J I S", ["EMOJI", "EMOJIS"], ["dystopi", "tippex"]),
        ("de", "K A E S E", ["KÄSE"], ["Berlin", "bzw"]),
        ("de", "G R Ü S S E", ["GRÜẞE"], ["grusze"]),
        ("fr", "E C O L E S", ["ÉCOLE", "ÉCOLES"], ["km", "Lyon"]),
        ("es", "C A M I O N E S", ["CAMIÓN", "CAMIONES"], ["Madrid"]),
        ("nl", "I D E E E N", ["IDEE", "IDEEËN"], ["btw", "Utrecht"]),
        ("nl", "W IJ N", ["WIJN"], []),
        ("pl", "Ł Ą K A M I", ["ŁĄKA", "ŁĄKAMI"], ["łakami", "Gdańsk"]),
    ],
)
def test_the_shipped_lists_have_inflections_and_spellings_but_no_names(code, row, has, lacks):
    words = Dictionary.shipped(code)
    assert set(has) <= {word.word for word in solve(parse_board(f"| {row} |"), words)}
    assert [word for word in lacks if word in words] == []


@pytest.mark.parametrize(
    ("code", "word"), [("de", "zu"), ("fr", "il"), ("es", "yo"), ("nl", "ik"), ("pl", "że")]
)
def test_they_have_words_of_two_letters(code, word):
    assert word in Dictionary.shipped(code)


@pytest.mark.parametrize(
    ("code", "common", "rare"),
    [
        ("en", "selfie", "etrangere"),
        ("fr", "maisons", "abaissâtes"),
        ("es", "casas", "abozalais"),
        ("nl", "huizen", "aanbodlijn"),
    ],
)
def test_the_common_tier(code, common, rare):
    words = Dictionary.shipped(code, "common")
    assert common in words and rare not in words and rare in Dictionary.shipped(code)


@pytest.mark.parametrize(("code", "common", "rare"), [("de", "Käse", "Käselaibe"), ("pl", "kogut", "abakan")])
def test_words_that_are_often_seen_on_the_web_are_common(code, common, rare):
    test_the_common_tier(code, common, rare)


@pytest.mark.parametrize("code", LISTS)
def test_each_list_has_its_notice_and_hides_its_slurs(code):
    assert "=== The words" in LANGUAGES[code].shipped_list.with_name("NOTICES.txt").read_text("utf-8")
    slurs = [word for word in reviewed(f"{code}-slurs") if word in Dictionary.shipped(code, slurs=True)]
    assert slurs and not any(word in Dictionary.shipped(code) for word in slurs)


def test_the_lists_add_under_10_mb_to_the_download():
    packed = [
        len(zlib.compress(LANGUAGES[code].shipped_list.read_bytes(), 1)) for code in LISTS if code != "en"
    ]
    assert sum(packed) < 10_000_000


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_language_has_a_list_and_dice_or_says_where_to_get_a_list(code):
    language = LANGUAGES[code]
    assert (
        (code in LISTS) == language.shipped_list.exists() == bool(language.dice) != bool(language.list_source)
    )
    assert set(language.fold(language.letters)) == set(language.alphabet + language.tiles)


@pytest.mark.parametrize("dice", DICE)
@pytest.mark.parametrize("code", LISTS)
def test_each_languages_dice_give_boards_worth_playing(code, dice):
    boards = [roll(seed, dice, LANGUAGES[code]) for seed in range(10)]
    assert {board.width for board in boards} == {5 if dice == "big" else 4}
    assert sum(len(solve(board, Dictionary.shipped(code))) for board in boards) > 10 * 80


def test_a_language_with_no_list_says_where_one_is():
    with pytest.raises(SolverError, match="witalian"):
        Dictionary.shipped("it")


@pytest.mark.parametrize(
    ("letters", "codes"),
    [("AŁ", ["pl"]), ("ÑE", ["es"]), ("ÄÜ", ["de"]), ("ÅØ", ["da", "nb"]), ("ЖА", ["ru"]), ("ŁÑ", [])],
)
def test_the_languages_that_fit_some_letters(letters, codes):
    assert [language.code for language in languages_with(letters)] == codes


@pytest.mark.parametrize(
    ("code", "word", "address"),
    [
        ("en", "CAT", "en.wiktionary.org/wiki/cat"),
        ("fr", "ÉTÉ", "fr.wiktionary.org/wiki/%C3%A9t%C3%A9"),
        ("de", "STRAẞE", "de.wiktionary.org/wiki/Special:Search/stra%C3%9Fe"),
        ("tr", "KIRİ", "tr.wiktionary.org/wiki/k%C4%B1ri"),
        ("el", "ΩΣ", "el.wiktionary.org/wiki/%CF%89%CF%82"),
    ],
)
def test_a_words_meaning_is_in_its_own_wiktionary(code, word, address):
    assert LANGUAGES[code].meaning(word) == f"https://{address}"
