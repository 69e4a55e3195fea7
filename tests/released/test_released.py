"""All that the releases 7fc34ea and 2ee5ffe offered must keep working, but for the breaks named here.

The data was written by those releases themselves. Never edit it to pass a test.
"""

import json
import shutil
from pathlib import Path

import pytest

from assistant.cli.exit_codes import ExitCode
from assistant.memory.profiles import read_profiles
from assistant.play.outcome import EndReason
from assistant.settings.load import load_settings
from assistant.web import memory
from solver import Word
from tests.released import offer
from tests.support import ROOT, picture

FORMAT_1, SECOND = Path(__file__).with_name("format-1"), Path(__file__).with_name("2ee5ffe")
STORED = ("config.yaml", "words.json", "regions.json", "profiles.json", "app.json", "consent.json")

# These are the deliberate breaks that the data shows. The changelog gives each one's upgrade step.
DROPPED_SETTINGS = ("words_ahead",)
DROPPED_ENDS = {"address_bar", "unsure_box", "no_ending", "no_button"}
NEW_FIELDS_OF_WORD = ("swaps",)
# `settings` shows the `based_on` that keeps the meaning of these games in a file of version 1.
GAMES_THAT_GAIN_A_BASE = ("spellcast", "party")


def read_json(path):
    return json.loads(path.read_text("utf-8"))


OFFERS = [read_json(Path(__file__).with_name("offer.json")), read_json(SECOND / "offer.json")]
RESULTS = read_json(SECOND / "results.json")


def released(part):
    return {statement for each in OFFERS for statement in each[part]}


def assert_settings_are(assist, as_read):
    values = {key: entry["value"] for key, entry in assist("settings", "--json").record["settings"].items()}
    kept = {key: value for key, value in as_read.items() if key not in DROPPED_SETTINGS}
    # As text, so that 4 and 4.0 differ.
    assert json.dumps({key: values[key] for key in kept}) == json.dumps(kept)


@pytest.fixture
def second_home(home):
    """The stored files of 2ee5ffe. No test may change them by reading them."""
    for name in (*STORED, "mots.txt"):
        shutil.copy(SECOND / name, home)
    yield home
    assert [name for name in STORED if (home / name).read_bytes() != (SECOND / name).read_bytes()] == []


def test_each_break_is_in_the_changelog():
    changelog = (ROOT / "CHANGELOG.md").read_text("utf-8")
    breaks = (*DROPPED_SETTINGS, *NEW_FIELDS_OF_WORD, *GAMES_THAT_GAIN_A_BASE)
    assert [name for name in breaks if f"`{name}`" not in changelog] == []


def test_every_command_flag_and_choice_is_still_there():
    assert released("command_line") - set(offer.command_line()) == set()


def test_every_name_and_argument_of_the_library_is_still_there():
    assert released("library") - set(offer.library()) == set()


def test_a_word_unpacks_into_its_released_fields_and_the_announced_ones():
    assert Word._fields == ("word", "score", "path", "letters", "rarity", *NEW_FIELDS_OF_WORD)


@pytest.mark.parametrize("command", sorted(released("output")))
def test_the_exit_code_and_every_json_key_are_still_there(assist, tmp_path, command):
    files = {"shot": tmp_path / "shot.png", "empty": tmp_path / "empty.png", "mine": tmp_path / "mine"}
    picture(["PERS", "L_TG", "SINE", "TERS"]).save(files["shot"])
    picture(["."]).save(files["empty"])
    files["mine"].write_text("plate\nzebra\npère\nlité\nsiégé\nré\nérs\n", "utf-8")

    def run(arguments):
        done = assist(*arguments, code=None)
        return done.returncode, done.stdout

    now = offer.output(run, [part.format(**files) for part in command.split()])
    then = {statement for each in OFFERS for statement in each["output"].get(command, ())}
    dropped = tuple(f".settings.{key}" for key in DROPPED_SETTINGS)
    assert {statement for statement in then - now if not statement.startswith(dropped)} == set()


def test_the_json_of_a_play_keeps_its_keys_and_its_names_for_the_end(assist, simulated):
    record = assist("capture", "--play", "--limit", 2, "--json").record
    played = {key: record[key] for key in ("entered", "stopped", "ended", "points", "skipped")}
    assert played == {
        "entered": simulated.game.accepted,
        "stopped": None,
        "ended": "limit",
        "points": 22,
        "skipped": [],
    }
    assert record["seconds"] > 0 and released("ended") - set(EndReason) <= DROPPED_ENDS
    assert set(OFFERS[1]["play"]) - {"exit code 0", *offer.json_keys(record)} == set()


def test_the_exit_codes():
    assert list(ExitCode) == [0, 1, 2, 3, 4, 5, 130]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_of_format_1_open_whole(assist, home, encoding):
    (home / "config.yaml").write_text((FORMAT_1 / "config.yaml").read_text("utf-8"), encoding, newline="\r\n")
    assert_settings_are(assist, read_json(FORMAT_1 / "config-as-read.json"))


@pytest.mark.parametrize("release", [FORMAT_1, SECOND], ids=lambda folder: folder.name)
def test_a_released_starting_file_still_changes_nothing(home, release):
    defaults = load_settings()
    shutil.copy(release / "config-from-init.yaml", home / "config.yaml")
    assert load_settings() == defaults


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_words_and_regions_of_format_1_open_whole(assist, home, encoding):
    for name in ("words.json", "regions.json"):
        (home / name).write_text((FORMAT_1 / name).read_text("utf-8"), encoding)
    assert assist("words", "--json").record["words"] == {
        "*": {"AÑO": "add", "TEIQU": "add"},
        "ruzzle": {"TIE": "block"},
    }
    assert assist("region", "--json").record["regions"] == {
        "phone": [-5, 6, 70, 80],
        "écran": [0, 0, 800, 600],
    }
    words = assist("solve", "Qu I", "T E", "--game", "ruzzle").stdout.split()
    assert "TEIQU" in words and "TIE" not in words


def test_settings_of_2ee5ffe_open_whole(assist, second_home):
    as_read = read_json(SECOND / "config-as-read.json")
    as_read["games.café"]["dictionary"] = str(second_home / "mots.txt")
    for name in GAMES_THAT_GAIN_A_BASE:
        as_read[f"games.{name}"] = {"based_on": "boggle", **as_read[f"games.{name}"]}
    assert_settings_are(assist, as_read)
    assert "correct" not in load_settings().keys


@pytest.mark.parametrize("command", RESULTS)
def test_the_stored_files_of_2ee5ffe_give_the_same_results(assist, second_home, command):
    record = assist(*command.split(), "--json").record
    expected = RESULTS[command]
    if command == "profiles":  # A refusal is now listed only once it has come on separate boards.
        assert [list(each.refusals) for each in read_profiles().values()] == [
            each["refused"] for each in expected["profiles"]
        ]
        expected = {"profiles": [each | {"refused": []} for each in expected["profiles"]]}
    assert {key: record[key] for key in expected} == expected


def test_a_game_is_known_by_its_profile_of_2ee5ffe(assist, home, simulated):
    shutil.copy(SECOND / "profiles.json", home)
    record = assist("capture", "--play", "--limit", 2, "--json").record
    assert (record["game"], record["input"], len(record["accepted"])) == ("wordhunt", "drag", 2)
    assert [profile["number"] for profile in assist("profiles", "--json").record["profiles"]] == [2, 1]


def test_the_app_keeps_its_choices_and_the_phones_address_of_2ee5ffe(second_home):
    port, token = memory.phone_address()
    kept = memory.choices() | {"phone_port": port, "phone_token": token}
    assert kept == read_json(SECOND / "app.json")["app"]


def test_the_consent_of_2ee5ffe_opens_whole(second_home):
    pytest.importorskip("jeepney", reason="only Linux has portals")
    from assistant.desktop.wayland.sharing import CONSENT

    assert CONSENT.read() == read_json(SECOND / "consent.json")["consent"]
