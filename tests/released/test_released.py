"""All that the release 7fc34ea offered must keep working. Never edit the data here to pass a test."""

import json
import shutil
from pathlib import Path

import pytest

from assistant.cli.exit_codes import ExitCode
from assistant.play.outcome import EndReason
from assistant.settings.load import load_settings
from tests.released import offer
from tests.support import picture

FORMAT_1 = Path(__file__).with_name("format-1")
RELEASED = json.loads(Path(__file__).with_name("offer.json").read_text("utf-8"))


def test_every_command_flag_and_choice_is_still_there():
    assert set(RELEASED["command_line"]) - set(offer.command_line()) == set()


def test_every_name_and_argument_of_the_library_is_still_there():
    assert set(RELEASED["library"]) - set(offer.library()) == set()


@pytest.mark.parametrize("command", RELEASED["output"])
def test_the_exit_code_and_every_json_key_are_still_there(assist, tmp_path, command):
    files = {"shot": tmp_path / "shot.png", "empty": tmp_path / "empty.png", "mine": tmp_path / "mine"}
    picture(["PERS", "L_TG", "SINE", "TERS"]).save(files["shot"])
    picture(["."]).save(files["empty"])
    files["mine"].write_text("plate\nzebra\npère\nlité\nsiégé\nré\nérs\n", "utf-8")

    def run(arguments):
        done = assist(*arguments, code=None)
        return done.returncode, done.stdout

    now = offer.output(run, [part.format(**files) for part in command.split()])
    assert set(RELEASED["output"][command]) - now == set()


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
    assert record["seconds"] > 0 and set(RELEASED["ended"]) <= set(EndReason)


def test_the_exit_codes():
    assert list(ExitCode) == [0, 1, 2, 3, 4, 5, 130]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_settings_of_format_1_open_whole(assist, home, encoding):
    (home / "config.yaml").write_text((FORMAT_1 / "config.yaml").read_text("utf-8"), encoding, newline="\r\n")
    values = {key: entry["value"] for key, entry in assist("settings", "--json").record["settings"].items()}
    released = json.loads((FORMAT_1 / "config-as-read.json").read_text("utf-8"))
    # As text, so that 4 and 4.0 differ.
    assert json.dumps({key: values[key] for key in released}) == json.dumps(released)


def test_the_starting_file_of_format_1_still_changes_nothing(home):
    defaults = load_settings()
    shutil.copy(FORMAT_1 / "config-from-init.yaml", home / "config.yaml")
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
