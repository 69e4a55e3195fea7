import re
import subprocess
import sys
from unittest.mock import MagicMock

import pytest

from assistant.cli.main import COMMANDS
from assistant.cli.output import messages, progress
from assistant.errors import Remedy
from assistant.pipeline import wording
from assistant.pipeline.events import PlayEnded, PlayStarted, WordEntered
from assistant.play.outcome import EndReason
from assistant.web import messages as page_messages
from solver import Word
from tests.support import PLAIN_FILE


@pytest.mark.parametrize("command", COMMANDS)
def test_each_command_has_an_example_and_json(assist, command):
    shown = assist(command, "--help").stdout
    assert "Example" in shown and "--json" in shown and "--verbose" in shown


def test_version_and_unknown_commands(assist):
    assert assist("--version").stdout.startswith("boggle-assist 0.")
    assert "No such command" in assist("slove", code=2).stderr


def test_verbose_gives_the_cause_and_only_the_error_itself_names_the_file(assist):
    shown = assist("solve", "none.txt", "--verbose", code=2).stderr
    assert "FileNotFoundError at files.py" in shown and shown.count("none.txt") == 1


def test_the_log_shows_only_with_verbose_and_never_among_the_results(assist_process):
    quiet, verbose = (assist_process(*flags, "capture", PLAIN_FILE, "--json") for flags in ([], ["-v"]))
    assert quiet.stderr == "" and "took the largest of 1 boards" in verbose.stderr
    assert quiet.record["words"] == verbose.record["words"] and PLAIN_FILE.name not in verbose.stderr


def test_every_remedy_and_every_end_of_play_has_its_words():
    assert set(messages.REMEDIES) == set(page_messages.REMEDIES) == set(Remedy)
    assert set(wording.END_REASONS) == set(EndReason) - {EndReason.FAILED}


def test_completion(assist):
    assert "complete " in assist("completion", "bash").stdout
    asked = {
        "_BOGGLE_ASSIST_COMPLETE": "bash_complete",
        "COMP_WORDS": "boggle-assist solve --game wordh",
        "COMP_CWORD": "3",
    }
    assert assist(env=asked).stdout.split() == ["plain,wordhunt"]


def test_solve_imports_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "assistant", "solve", "ABCD"]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in lines}
    assert "click" in imported and not {"numpy", "cv2", "rich", "PIL", "mss", "bs4", "msgspec"} & imported


def test_doctor_without_a_display(assist):
    record = assist("doctor", "--json", code=1).record
    checks = {check["name"]: check for check in record["checks"]}
    assert checks["reader"]["ok"] and checks["word list"]["ok"] and not record["ok"]
    assert "DISPLAY" in checks["display"]["detail"] and all(
        check["ok"] or check["fix"] for check in checks.values()
    )


def test_stop_with_nothing_playing(assist):
    assert assist("stop", "--json").record == {"was_playing": False}


def test_options_are_grouped_with_the_everyday_ones_first(assist):
    shown = assist("capture", "--help").stdout
    assert shown.partition("Everyday:")[2].split()[0] == "--play" and "x>=" not in shown
    assert shown.index("Everyday:") < shown.index("Entering words:") < shown.index("--submit")
    ungrouped = re.findall(r"--[\w-]+", shown.partition("Other:")[2])
    assert ungrouped == ["--config", "--json", "--verbose", "--help"]


def test_on_a_terminal_a_bar_counts_the_words_of_each_play(monkeypatch):
    shown = MagicMock()
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setattr(progress, "rich_bar", lambda: shown)
    bar, word = progress.Bar(), Word("PLATE", 2, (), "PLATE", 1)
    for plays in (1, 2):
        for event in (PlayStarted(3, 0), WordEntered(word, "accepted"), WordEntered(word, "refused")):
            bar.on_event(event)
        text = "2/3 words (1 accepted, 1 refused), 2 points, 0 s left"
        assert shown.update.call_args.kwargs == {"description": text, "completed": 2, "total": 3}
        bar.on_event(PlayEnded())
        assert shown.start.call_count == shown.stop.call_count == plays


def test_what_people_try_first_works(assist, simulated):
    assert assist("help", "solve").stdout == assist("solve", "--help").stdout
    assert assist(PLAIN_FILE, "--json").record["status"] == "ok"
    assert assist("play", "--limit", 1, "--json").record["entered"] == simulated.game.accepted != []


def test_doctor_gives_a_missing_programs_fix_as_the_fix(assist):
    checks = assist("doctor", "--json", code=1, env={"PATH": ""}).record["checks"]
    [check] = (each for each in checks if each["name"] == "tesseract")
    assert check["fix"].startswith("Install it: ") and "Install it" not in check["detail"]
