import json
import sys

import pytest
from PIL import Image, ImageChops

from tests.support import LIBERATION, picture

BOARD = ["RES", "XXT", "XXX"]


def words(done):
    return [word["word"] for word in done.record["words"]]


@pytest.fixture
def swapping(tmp_path):
    (tmp_path / "list").write_text("zest\nrest\nbest\n")
    return ["--game", "spellcast", "--swaps", 1, "--dictionary", tmp_path / "list"]


def test_a_swap_is_shown_with_its_word(assist, swapping):
    zest, best, rest = assist("solve", *BOARD, *swapping, "--json").record["words"]
    assert (zest["word"], zest["score"], zest["swaps"]) == ("ZEST", 13, [[*zest["path"][0], "Z"]])
    assert best["word"] == "BEST" and "swaps" not in rest
    assert assist("solve", *BOARD, *swapping).stdout.splitlines() == ["ZEST 1,1=Z", "BEST 1,1=B", "REST"]
    assert " 1Z " in assist("solve", *BOARD, *swapping, "--steps", 1).stdout


def test_filters_apply_before_the_best_swaps_are_chosen(assist):
    found = words(
        assist("solve", "KLEN INRE WVET AMWO", "--swaps", 1, "--starts", "yo", "--uses", "4,4", "--json")
    )
    assert found and all(word.startswith("YO") for word in found)


def test_play_never_swaps(assist, simulated, swapping, tmp_path):
    (tmp_path / "list").write_text("zebra\nplate\nplaze\n")
    record = assist("capture", "--play", "--input", "type", "--json", *swapping).record
    assert "PLAZE" in [word["word"] for word in record["words"]]
    assert (record["entered"], simulated.game.rejected) == (["PLATE"], [])


def test_a_picture_shows_the_swap_on_its_tile(assist, swapping, tmp_path):
    picture(["RESA", "KOTM", "LUND"]).save(shot := tmp_path / "shot.png")
    (tmp_path / "plain").write_text("rest\n")
    for name, flags in (("swap", swapping), ("none", ["--dictionary", tmp_path / "plain"])):
        assist("capture", shot, "--annotate", tmp_path / f"{name}.png", "--paths", 1, *flags)
    corner = [Image.open(tmp_path / f"{name}.png").crop((85, 45, 115, 72)) for name in ("swap", "none")]
    assert ImageChops.difference(*corner).getbbox()


def test_a_tile_with_two_bonuses_has_two_entries(assist):
    record = assist("solve", "C:DW:TL A", "T S", "--json").record
    assert record["bonuses"] == [[0, 0, "TL"], [0, 0, "DW"]] and "C:TL:DW" in record["board"]


def test_the_help_lists_the_games(assist):
    assert all(name in assist("solve", "--help").stdout for name in ("wordhunt", "spellcast", "superbig"))


@pytest.mark.parametrize("name", ["spellcast", "friends", "party", "superbig"])
def test_a_users_own_game_keeps_its_meaning_though_a_preset_has_its_name(assist, home, name):
    def scores(game):
        return assist("solve", "PERS LATG SINE TERS", "--game", game, "--json").record["words"]

    preset = scores(name)
    (home / "config.yaml").write_text(f"games: {{{name}: {{min_length: 5}}, club: {{min_length: 5}}}}")
    assert scores(name) == scores("club") != preset
    (home / "config.yaml").write_text(f"games: {{{name}: {{based_on: {name}}}}}")
    assert scores(name) == preset


@pytest.mark.parametrize(
    ("flags", "board", "advice"),
    [
        (["--language", "en"], "ŁĄK AŻE RTO", "has Ą Ł Ż, which English lacks; try --language pl"),
        (["--language", "fr"], "AÑO SER TIL", "has Ñ, which French lacks; try --language es"),
        ([], "ÉTÉ SAR LIN", "try --language fr"),
        ([], "МЕД ЛСХ ХХХ", "try --language ru --dictionary FILE"),
        (["--language", "fr"], "ÉTÉ SAR LIN", None),
    ],
)
def test_letters_that_the_language_lacks_name_one_that_fits(assist, flags, board, advice):
    warnings = assist("solve", board, *flags, "--json").record.get("warnings")
    assert advice in warnings[0] if advice else warnings is None


def test_personal_words_belong_to_a_language(assist):
    assist("words", "add", "--language", "de", "xest")
    assist("words", "block", "rest")
    german, english = (words(assist("solve", *BOARD, "--language", code, "--json")) for code in ("de", "en"))
    assert {"XEST", "REST"} <= set(german) and {"XEST", "REST"}.isdisjoint(english)
    assert "not in your English list" in assist("words", "forget", "xest", code=2).stderr
    assert "XEST (all games) in German" in assist("words").stdout


def test_words_from_before_there_were_languages_count_in_all_until_they_are_forgotten(assist, home):
    (home / "words.json").write_text(json.dumps({"version": 1, "words": {"*": {"XEST": "add"}}}))
    assist("words", "add", "qapik")
    assert json.loads((home / "words.json").read_text()) == {
        "version": 2,
        "words": {"*": {"*": {"XEST": "add"}}, "en": {"*": {"QAPIK": "add"}}},
    }
    assert all(
        "XEST" in words(assist("solve", *BOARD, "--language", code, "--json")) for code in ("en", "nl")
    )
    assist("words", "forget", "xest")
    assert "XEST" not in words(assist("solve", *BOARD, "--language", "nl", "--json"))


def test_roll_follows_the_language(assist, home):
    polish = assist("roll", "--seed", 1, "--language", "pl").stdout
    assert polish != assist("roll", "--seed", 1).stdout
    (home / "config.yaml").write_text("language: pl")
    assert assist("roll", "--seed", 1).stdout == polish
    assert "no dice for Greek" in assist("roll", "--language", "el", code=2).stderr


def test_words_link_to_their_meanings(assist, monkeypatch):
    address = "https://en.wiktionary.org/wiki/rest"
    assert assist("check", "rest", "--json").record["meaning"] == address
    assert address in assist("check", "rest").stderr and "\x1b" not in assist("solve", *BOARD).stdout
    assert assist("check", "garcon", "--language", "fr", "--json").record["meaning"].endswith("gar%C3%A7on")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert f"\x1b]8;;{address}\x07REST\x1b]8;;\x07" in assist("solve", *BOARD, env={"TERM": "xterm"}).stdout


@pytest.mark.needs("/usr/share/fonts/truetype/liberation")
@pytest.mark.parametrize(
    ("code", "board", "word", "typed"),
    [
        ("en", "EMOT RIJA LNSU CDPB", "EMOJIS", "emojis"),
        ("de", "KÄSE RENT BLUM OHIG", "KÄSEN", "käsen"),
        ("fr", "ECOL RASE TNIU MDPB", "ÉCOLES", "ecoles"),
        ("es", "NIÑO ARES TLUM CDPB", "NIÑOS", "niños"),
        ("nl", "IDEE RANE TLOK MUSB", "IDEEËN", "ideeen"),
        ("pl", "ŁĄKA ŻEIM TORS NUWY", "ŁĄKAMI", "łąkami"),
    ],
)
def test_each_shipped_language_is_read_solved_and_planned(assist, tmp_path, code, board, word, typed):
    picture(board.split(), font=LIBERATION).save(shot := tmp_path / "shot.png")
    record = assist("capture", shot, "--language", code, "--dry-run", "--json").record
    assert record["rows"] == [list(row) for row in board.split()]
    [keys] = [step["keys"] for step in record["plan"] if step["word"] == word]
    assert "".join(keys).startswith(f"{typed}enter")
