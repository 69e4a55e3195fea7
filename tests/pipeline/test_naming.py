"""With no --game, the board says which game it is of."""

import json

import pytest
from PIL import Image, ImageDraw, ImageFont

from assistant.vision import markings
from assistant.vision.recognise.badges import Badge
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.rounds import play
from tests.support import SHARED, picture, with_badge, with_values

ROWS = ["PERS", "LATG", "SINE", "TERS"]
FIVE = ["PERSA", "LATGO", "SINEU", "TERSM", "ODNAB"]
WORDAMENT_VALUES = [[4, 1, 2, 2], [3, 2, 2, 4], [2, 2, 2, 1], [2, 1, 2, 2]]
SPELLCAST = "Z:GEM O:GEM N E A; X X X X X; X X X X X; X X X X X; X X X X X"


@pytest.fixture
def read(assist, tmp_path):
    def run(image, *flags):
        image.save(tmp_path / "shot.png")
        return assist("capture", tmp_path / "shot.png", "--json", *flags).record

    return run


def on(ground, rows=ROWS, corner=(40, 40), **style):
    size = (80 * len(rows[0]) + 2 * corner[0], 80 * len(rows) + corner[1] + 40)
    return picture(rows, onto=Image.new("RGB", size, ground), corner=corner, **style)


def scores(record):
    return {word["word"]: word["score"] for word in record["words"]}


def named(record):
    return record["game"], record["game_source"]


def test_a_board_that_shows_nothing_is_boggle(read):
    record = read(picture(ROWS))
    assert named(record) == ("boggle", "default") and scores(record)["PLATE"] == 2


def test_colours_name_a_game_and_a_flag_overrides_them(read):
    image = on("#4b5e48", face="#efca8b")
    assert named(record := read(image)) == ("wordhunt", "picture") and scores(record)["PLATE"] == 800
    assert "Word Hunt, by its colours" in record["game_reason"]
    assert named(read(image, "--game", "boggle")) == ("boggle", "flag")


def test_a_game_in_the_settings_overrides_the_picture(read, home):
    (home / "config.yaml").write_text("game: party")
    assert named(read(on("#4b5e48", face="#efca8b"))) == ("party", "settings")


def test_changes_to_boggle_in_the_settings_still_apply_by_default(assist, home):
    (home / "config.yaml").write_text("games: {boggle: {min_length: 5, q_is_qu: true}}")
    assert scores(assist("solve", "QUE", "HCN", "XXX", "--json").record).keys() == set()


def test_printed_values_name_a_game(read):
    record = read(with_values(picture(ROWS), WORDAMENT_VALUES, towards=(-1, -1)))
    assert named(record) == ("wordament", "picture") and scores(record)["PLATE"] == 18


@pytest.mark.parametrize("face", ["#e0e0e0", "#f8fafc"])
def test_grey_tiles_on_white_name_no_game(read, face):
    assert named(read(on("white", face=face))) == ("boggle", "default")


def test_the_command_for_editing_a_board_keeps_its_game(assist, tmp_path):
    on("#4b5e48", face="#efca8b").save(path := tmp_path / "shot.png")
    assert "solve --game wordhunt PERS" in assist("capture", path).stderr


def test_a_swap_that_gains_nothing_is_not_called_best(assist):
    best = assist("solve", "CATSE RESPA ODNIT LMEHO ABCDE", "--gems", 3, "--json").record["best_by_swaps"]
    assert [(word["score"], word["gems_spent"]) for word in best] == [(11, 0)]


def test_colours_alone_do_not_name_a_game_whose_bonuses_are_missing(read):
    assert named(read(on("#140630", face="#efeff0"))) == ("boggle", "default")


@pytest.mark.parametrize(
    ("title", "game"), [("Squaredle", "squaredle"), ("Big Boggle", "boggle"), ("Word Hunter", "boggle")]
)
def test_a_title_names_a_game_that_has_such_a_board(read, title, game):
    image = on("#56708f", corner=(40, 130))
    ImageDraw.Draw(image).text((60, 20), title, "white", ImageFont.load_default(26))
    assert read(image)["game"] == game


def test_typed_values_and_bonuses_name_a_game(assist):
    rows = "C={} A=1:DL T=1 S=1; R=1 E=1 M=3 U={}; O=1 D=2 N=1 E=1; T=1 R=1 A=1 P={}"
    assert named(assist("solve", rows.format(3, 1, 3), "--json").record) == ("wordblitz", "picture")
    assert named(assist("solve", rows.format(4, 2, 4), "--json").record) == ("ruzzle", "picture")


def test_values_and_bonuses_that_fit_no_game_still_rank_the_words(assist, read):
    record = assist("solve", "C=9 A:TW T; R E S; O D N", "--json").record
    assert (record["game"], scores(record)["CAT"], scores(record)["RED"]) == ("boggle", 33, 3)
    assert scores(read(with_badge(picture(ROWS), "TW", (50, 50))))["PLATE"] == 15
    assert (
        scores(assist("solve", "C=9 A:TW T; R E S; O D N", "--json", "--game", "boggle").record)["CAT"] == 1
    )


def test_the_terminal_says_which_game_was_assumed(assist):
    assert "scored as in Boggle; --game NAME" in assist("solve", *ROWS).stderr
    assert "--game NAME" not in assist("solve", *ROWS, "--game", "boggle").stderr


def test_lengths_that_rule_the_game_out_leave_it_unnamed(read):
    image = on("#56708f", corner=(40, 130))
    ImageDraw.Draw(image).text((60, 20), "Squaredle", "white", ImageFont.load_default(26))
    assert read(image, "--max-length", 3)["game"] == "boggle"


@pytest.mark.parametrize(
    ("flags", "wanted"),
    [([], {"QAT", "QUIT"}), (["--game", "boggle"], {"QUIT"}), (["--game", "wordhunt"], {"QAT"})],
)
def test_a_bare_q_is_read_both_ways_unless_the_game_is_named(assist, flags, wanted):
    assert scores(assist("solve", "QI", "AT", "--json", *flags).record).keys() & {"QAT", "QUIT"} == wanted


def test_a_word_goes_through_a_u_tile_where_it_can(assist):
    words = assist("solve", "QU", "IT", "--json").record["words"]
    assert next(len(word["path"]) for word in words if word["word"] == "QUIT") == 4
    assert "QAT -> WORD, 1 point" in assist("check", "--board", "QI/AT", "qat").stdout
    done = assist("check", "--board", "QIT/UES/NCH", "quench", "--json")
    assert len(done.record["path"]) == 6 and "scored as in Boggle" in done.stderr


def test_play_stops_sending_the_kind_of_q_that_the_game_refuses():
    desktop = SimulatedDesktop(rows=("XSTI", "EUQL", "NCHT", "DESX"))
    desktop.game.refuses = lambda word: "QUE" in word
    outcome = play(desktop, min_length=4, words=None, limit=200)
    assert {"QUIT", "QUILT", "QUILTS"} <= set(desktop.game.accepted)
    # One of them may be spent on finding the way in.
    assert 0 < sum("QUE" in word.letters for word in outcome.entered) <= 3
    assert "QUE" in "".join(word.letters for word in outcome.held_back)


def test_letters_that_one_language_has_choose_it(assist):
    record = assist("solve", "AÑO", "SXX", "XXX", "--json").record
    assert record["language"] == "es" and "AÑO" in scores(record) and "Spanish" in record["notes"][0]
    assert assist("solve", "AÑO", "SXX", "XXX", "--json", "--language", "en").record["language"] == "en"
    assert assist("solve", "CAF", "XXÉ", "XXX", "--json").record["language"] == "en"


def test_gems_are_read_and_counted(read):
    image, gems = picture(FIVE), [[0, 0], [1, 1], [3, 4]]
    for row, column in gems:
        x, y = 58 + 80 * column, 98 + 80 * row
        ImageDraw.Draw(image).regular_polygon((x, y, 8), 6, fill="#ee55f5")
    record = read(image, "--game", "spellcast")
    assert record["gems"] == gems
    assert all(word["gems"] == sum(at in gems for at in word["path"]) for word in record["words"])
    assert read(picture(FIVE, face="#ee55f5"))["gems"] == []


@pytest.mark.parametrize(("gems", "most"), [(2, 0), (3, 1), (8, 2)])
def test_only_swaps_that_the_player_can_pay_for_are_offered(assist, gems, most):
    record = assist("solve", SPELLCAST, "--gems", gems, "--words", "common", "--json").record
    assert named(record) == ("spellcast", "picture") and record["gems"] == [[0, 0], [0, 1]]
    assert max(word["gems_spent"] for word in record["words"]) == 3 * most
    best = record.get("best_by_swaps", [])
    assert [len(word.get("swaps", ())) for word in best] == (list(range(most + 1)) if most else [])
    for swaps, word in enumerate(best):
        alone = assist("solve", SPELLCAST, "--swaps", swaps, "--words", "common", "--json").record
        assert word["score"] == alone["words"][0]["score"]


def test_of_two_equal_paths_the_one_with_more_gems_is_taken(assist):
    for rows in ("C A T; X A:GEM X", "C A:GEM T; X A X"):
        words = assist("solve", rows, "--game", "spellcast", "--json").record["words"]
        assert next(word["gems"] for word in words if word["word"] == "CAT") == 1


@pytest.mark.parametrize(("colour", "code"), [((255, 200, 97), 0), ((255, 55, 115), 4)])
def test_a_games_own_colour_for_a_bonus_confirms_an_unclear_badge(
    assist, tmp_path, monkeypatch, colour, code
):
    monkeypatch.setattr(markings, "find_badges", lambda *_: {(0, 1): Badge("TW", False, colour)})
    picture(ROWS).save(path := tmp_path / "shot.png")
    assert ("warnings" in assist("capture", "--json", "--game", "wordblitz", path, code=code).record) == bool(
        code
    )


def test_a_turn_is_one_word(read):
    record = read(picture(FIVE), "--game", "spellcast", "--dry-run")
    assert [step["word"] for step in record["plan"]] == [record["words"][0]["word"]]
    assert len(play(SimulatedDesktop(), game="spellcast").entered) == 1


def test_a_puzzle_hints_no_word_through_a_greyed_tile_and_everyday_words_first(read, tmp_path):
    image = picture(["P...", "....", "....", "...."], ink="#a8a294", onto=picture(ROWS))
    (found := tmp_path / "found.txt").write_text("plate")
    record = read(image, "--game", "squaredle", "--hint", "word", "--found", found)
    assert not any([0, 0] in word["path"] for word in record["words"])
    assert (record["found"], record["strays"]) == (["PLATE"], [])
    assert list(record["hint"]) == [next(word["word"] for word in record["words"] if word["common"])]
    assert "PLATE" in scores(read(image))


@pytest.mark.shared
@pytest.mark.slow
def test_real_pictures_are_named_rightly(assist):
    folder = SHARED / "screenshots"
    labels = map(json.loads, (folder / "labels.jsonl").read_text("utf-8").splitlines())
    presets = {str(folder / label["file"]): label["preset"] for label in labels if "preset" in label}
    records = assist("capture", "--json", "--words", "common", *presets, code=None).records
    assert {record["source"]: record["game"] for record in records} == presets
