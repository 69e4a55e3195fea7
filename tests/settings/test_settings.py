import re
from contextlib import nullcontext
from dataclasses import replace
from unittest.mock import Mock

import pytest

from assistant.cli.commands.watch import OverlayOrGrids
from assistant.errors import BadInputError
from assistant.pipeline.solve import solve_board
from assistant.settings.load import load_settings, shipped_file
from assistant.settings.rules import game_in_force
from assistant.settings.schema import KEYS
from assistant.settings.types import UserGame
from assistant.settings.upgrades import VERSION
from solver import Game, parse_board
from tests.simulation.rounds import session_with
from tests.support import ROOT


def test_flags_override_config_then_the_users_file_then_the_defaults(assist, home, tmp_path):
    (home / "config.yaml").write_text("limit: 1\norder: rate\nmin_length: 4\nkeys: {play: f2}\n")
    (tmp_path / "club.yaml").write_text("limit: 2\nmin_length: 5\n")
    shown = assist("settings", "--config", tmp_path / "club.yaml", "--min-length", 6, "--json").record[
        "settings"
    ]
    assert [
        tuple(shown[key].values())
        for key in ("min_length", "limit", "order", "sort", "keys.play", "keys.solve", "seconds")
    ] == [
        (6, "flag"),
        (2, str(tmp_path / "club.yaml")),
        ("rate", str(home / "config.yaml")),
        ("score", "default"),
        ("f2", str(home / "config.yaml")),
        ("f8", "default"),
        (180, "game boggle"),
    ]


def test_the_starting_file_changes_nothing_and_is_never_replaced(assist, home):
    before = load_settings()
    assist("settings", "init")
    assert load_settings() == before
    file = home / "config.yaml"
    file.write_text(file.read_text().replace("#game: auto", "game: ruzzle").replace("#play: f9", "play: f2"))
    assist("settings", "init", code=2)
    assert (load_settings().game, load_settings().keys["play"]) == ("ruzzle", "f2")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("min_lenght: 4", "min_lenght: unknown key 'min_lenght'; the nearest is 'min_length'"),
        ("input: darg", "input: unknown value 'darg'; the nearest is 'drag'"),
        ("limit: many", "limit: 'many' is not a whole number"),
        ("game: wordblits", "nearest is 'wordblitz'"),
        ("keys: {play: e}", "keys.play: 'e' would fire while words are typed"),
        ("keys: {play: f3, solve: f3}", "f3 is given to two actions"),
        ("keys: {play: esc}", "keys.play: esc is the key that stops play; give keys.stop another one"),
        ("games: {club: {point: {}}}", "games.club.point: unknown key 'point'; the nearest is 'points'"),
        ("limit: 1\nlimit: 2", "line 2: limit is set twice"),
        ("limit: [", "line"),
        ("limit: 2026-99-99", "config.yaml"),
        ("- limit", "must be lines of key: value"),
        ("version: 3", "upgrade"),
        ("version: [2]", "must be a number"),
        ("```yaml\nlimit: 5\n```", "marks code"),
        ("Here:\n\n```\nlimit: 5\n```", "marks code"),
        ("version: 2\nwords_ahead: 3", "unknown key 'words_ahead'"),
        ("games: [party]", "games must be lines of key: value"),
        ("games: {party: 4}", "games.party must be lines of key: value"),
        ("limit: 2.5", "limit: 2.5 is not a whole number from 0 to 1,000,000"),
        ("limit: true", "limit: True is not a whole number"),
        ("limit: 1" + "0" * 30, "is not a whole number"),
        ("delay: .nan", "delay: nan is not a number from 0 to 3,600"),
        ("delay: .inf", "delay: inf is not a number"),
        ("delay:", "delay: it has no value"),
        ("tile_delay: 0", "tile_delay: 0 is not a number from 0.001 to 5"),
        ("overlay: 1", "overlay: 1 is not true or false"),
        ("dictionary: ' '", "dictionary: ' ' is not a name"),
        ("region: 1,2,0,4", "region: '1,2,0,4' has no area"),
        ("submit: lsat", "submit: unknown value 'lsat'; the nearest is 'last'"),
        ("key: {play: f2}", "the nearest is 'keys'"),
        ("keys: f2", "keys must be lines of key: value"),
        ("games: {club: {points: {4: x}}}", "games.club.points: 'x' is not a whole number"),
        ("games: {club: {points: 4}}", "games.club.points: 4 is not a table"),
        ("games: {club: {letter_values: {A1: 2}}}", "'A1' is not a word of letters only"),
        ("games: {club: {based_on: ruzle}}", "games.club.based_on: unknown preset 'ruzle'"),
    ],
)
def test_a_wrong_setting_is_refused_with_its_file_and_key(home, text, message):
    (home / "config.yaml").write_text(text)
    with pytest.raises(BadInputError, match=re.escape(message)) as refusal:
        load_settings()
    assert str(home / "config.yaml") in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_windows_saves_them(home, encoding):
    (home / "config.yaml").write_bytes("game: ruzzle\r\nlimit: 5\r\n".encode(encoding))
    assert load_settings().limit == 5


def test_a_users_own_game(assist, home):
    (home / "config.yaml").write_text("game: club\ngames:\n  club: {min_length: 4, points: {4: 7, 5: 20}}\n")
    record = assist("solve", "Qu I", "T E", "--json").record
    assert (record["game"], record["total"]) == ("club", 47)


def test_personal_words_for_all_games_and_for_one(assist):
    def solved(game):
        return set(assist("solve", "Qu I", "T E", "--game", game).stdout.split())

    assist("words", "add", "teiqu")
    assist("words", "block", "Quit", "--game", "wordhunt")
    assert {"TEIQU", "QUIT"} <= solved("boggle") and solved("boggle") - solved("wordhunt") == {"QUIT"}
    assert "blocked" in assist("check", "quit", "--game", "wordhunt").stdout
    assist("words", "forget", "quit", code=2)
    assist("words", "forget", "quit", "--game", "wordhunt")
    assert assist("words", "--json").record["words"] == {"*": {"TEIQU": "add"}}


def test_regions_are_saved_and_forgotten(assist):
    assert assist("region", "left", "-900,10,300,300", "--json").record["regions"] == {
        "left": [-900, 10, 300, 300]
    }
    assert assist("region", "left", "--forget", "--json").record["regions"] == {}


@pytest.mark.parametrize(
    "content", ["{broken", '{"version": 3, "words": {}}', '{"version": 1, "words": {"*": []}}']
)
def test_a_file_that_cannot_be_read_is_never_overwritten(assist, home, content):
    (home / "words.json").write_text(content)
    assert "words.json" in assist("words", "add", "cat", code=2).stderr
    assert (home / "words.json").read_text() == content


def test_every_key_is_documented():
    assert all(re.search(rf"(?m)^{key}:", shipped_file().read_text()) for key in KEYS)
    assert all(f"`{key}`" in (ROOT / "docs" / "settings.md").read_text() for key in UserGame.__annotations__)


def test_the_shipped_defaults_are_valid_and_need_no_tidying():
    validated = load_settings(str(shipped_file()))
    assert replace(validated, sources={}) == replace(load_settings(), sources={})


def test_a_settings_file_that_cannot_be_read_is_bad_input(tmp_path):
    with pytest.raises(BadInputError, match="cannot read"):
        load_settings(str(tmp_path / "none.yaml"))


def test_a_dictionary_in_nobodys_home_gets_a_message(assist, home):
    (home / "config.yaml").write_text("dictionary: ~nosuchuser/x.txt\n")
    assert "~nosuchuser/x.txt: No such file" in assist("solve", "ABCD", code=2).stderr


def test_a_dictionary_in_the_users_home_is_found(assist, home, tmp_path):
    (tmp_path / "x.txt").write_text("cab\nbad\n")
    (home / "config.yaml").write_text("dictionary: ~/x.txt\n")
    assert assist("solve", "ABCD", env={"HOME": str(tmp_path)}).stdout.split() == ["BAD", "CAB"]


def test_personal_words_in_another_encoding_get_a_message_that_names_it(assist, home):
    (home / "words.json").write_text('{"version": 1, "words": {"*": {"AÑO": "add"}}}', "cp1252")
    assert "words.json is not in UTF-8" in assist("words", code=2).stderr


@pytest.mark.parametrize(
    ("chosen", "without_a_key"),
    [
        ({"solve": "f2", "play": "f4"}, {"correct", "refused"}),
        ({"play": "f8"}, {"solve"}),
        ({"stop": "f9", "hide": "esc"}, {"play"}),
        ({"solve": "f9", "play": "f8"}, set()),
    ],
)
def test_a_users_key_beats_any_default(home, chosen, without_a_key):
    defaults = load_settings().keys
    (home / "config.yaml").write_text(f"keys: {chosen}")
    expected = {action: key for action, key in (defaults | chosen).items() if action not in without_a_key}
    assert load_settings().keys == expected


def test_doctor_waits_for_no_key_of_an_action_that_has_none(assist, home, simulated, monkeypatch):
    (home / "config.yaml").write_text("keys: {play: f8}")

    def pressed_at_once(key, action, with_modifiers=False):
        action()
        return nullcontext()

    monkeypatch.setattr(simulated, "bound", pressed_at_once)
    checks = assist("doctor", "--keys", "--json", code=None).record["checks"]
    arrived = [check["detail"] for check in checks if check["name"].endswith(" key")]
    assert arrived == ["F8 arrives", "ESC arrives"]


def test_the_grids_of_watch_name_only_the_keys_that_there_are(home, capsys):
    (home / "config.yaml").write_text("keys: {play: f6}")
    board = parse_board("CA TS")
    solution = solve_board(session_with(), board)
    hint = Mock(round=Mock(solution=solution), reading=Mock(board=board), words=solution.words, index=0)
    hint.place = "word 1"
    OverlayOrGrids(steps=2, as_json=False).show(hint, stepped=True)
    assert capsys.readouterr().out.endswith("word 1   F7 next\n")


@pytest.mark.parametrize(
    ("text", "based_on"),
    [
        ("version: 2\ngames: {Party: {seconds: 60}}", "party"),
        ("version: 1\ngames: {Party: {seconds: 60}}", "boggle"),
        ("games: {party: }", "boggle"),
        ("games: {party: {based_on: ruzzle}}", "ruzzle"),
        ("games: {club: {}}", "party"),
    ],
)
def test_a_game_named_like_a_preset_changes_it_unless_version_1_meant_otherwise(home, text, based_on):
    (home / "config.yaml").write_text(text)
    assert game_in_force(load_settings(overrides={"game": "party"})).points == Game.preset(based_on).points


def test_the_shipped_file_is_of_the_latest_version():
    assert f"\nversion: {VERSION}\n" in shipped_file().read_text("utf-8")


def test_the_upgrade_leaves_alone_a_game_that_shares_its_rules_by_an_alias(home):
    (home / "config.yaml").write_text("games: {party: &short {seconds: 60}, ruzzle: *short}")
    assert load_settings().games["ruzzle"] == {"seconds": 60}
