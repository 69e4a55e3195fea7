"""Each input method in Chromium. `--full` plays each with each quirk, as the simulated game does in CI."""

import sys
import zipfile
from contextlib import suppress
from dataclasses import replace

import pytest

from assistant.practice.server import QUIRKS
from assistant.settings.rules import Rules
from solver import Dictionary, Game, parse_board, solve
from tests.e2e.conftest import only_in_full
from tools.sandbox.processes import wait_for

ORDINARY_BOARD = "KLEN INRE WVET AMWO"
COMMON_RULES = Rules(Game.preset("boggle"), Dictionary.english("common"), "")
SHORTER = ("--max-length", 7)
MATRIX = [
    (method, quirk) if quirk == "none" else only_in_full(method, quirk)
    for method in ("type", "drag", "click")
    for quirk in ("none", *QUIRKS)
    if quirk != "clicks" or method == "click"
]


def assert_all_accepted(game, result, count):
    # Clicks starve a slow page's timers, so its report can come a second after it took the last word.
    with suppress(TimeoutError):  # the assertion says which words are missing
        game.await_words(count)
    record = game.record()
    assert sorted(record["accepted"]) == sorted(result["entered"]) and len(record["accepted"]) == count
    assert (record["rejected"], result["stopped"], result["accepted"]) == ([], None, result["entered"])
    return record


@pytest.mark.parametrize(("method", "quirk"), MATRIX)
def test_every_word_is_accepted_and_none_strays(desktop, words, method, quirk):
    if quirk in ("banner", "popup"):
        words = max(words, 25)  # The first banner follows the 10th word, and the first pop-up the 20th.
    game = desktop.practice(quirks={quirk} & QUIRKS.keys())
    record = assert_all_accepted(
        game, desktop.play("--input", method, "--limit", words, *SHORTER).result(), words
    )
    # A word sent just as a pop-up came is sent again, since it may have been lost.
    assert not record["repeated"] or quirk == "popup"


@pytest.mark.full
def test_drags_lose_nothing_while_a_core_is_busy(desktop, words):
    game = desktop.practice()
    desktop.start(sys.executable, "-c", "while True: pass")
    assert_all_accepted(game, desktop.play("--input", "drag", "--limit", words).result(), words)


@pytest.mark.needs("xmodmap")
@pytest.mark.own_display
def test_drags_work_with_the_mouse_buttons_swapped(desktop):
    game = desktop.practice()
    desktop.run("xmodmap", "-e", "pointer = 3 2 1", check=True)
    assert_all_accepted(game, desktop.play("--input", "drag", "--limit", 3).result(), 3)


@pytest.mark.parametrize("submit", ["last", "button"])
@pytest.mark.full
def test_the_other_ways_to_submit_clicks(desktop, submit):
    game = desktop.practice()
    where = "{},{}".format(*game.record()["button"]) if submit == "button" else submit
    record = assert_all_accepted(
        game, desktop.play("--input", "click", "--submit", where, "--limit", 8).result(), 8
    )
    assert record["keys"] == 0


@pytest.mark.parametrize(
    ("method", "quirks"),
    [
        only_in_full("type", ["sticky", "penalty"]),
        only_in_full("drag", ["sticky", "penalty"]),
        ("type", ["alert", "blurred"]),
        only_in_full("drag", ["alert"]),
        only_in_full("auto", ["clicks", "stuck"]),
    ],
    ids=str,
)
def test_refused_words_are_known_as_such_and_spoil_no_others(desktop, method, quirks):
    game = desktop.practice(board=ORDINARY_BOARD, quirks=quirks, rules=COMMON_RULES)
    result, record = desktop.play("--input", method, "--words", "wide", "--limit", 12).result(), game.record()
    is_common = COMMON_RULES.dictionary.__contains__
    assert record["accepted"] == result["accepted"] == list(filter(is_common, result["entered"])) != []
    assert set(record["rejected"]) == set(result["refused"]) != set() and len(result["entered"]) == 12
    assert (record["seed"], record["box"], record["chosen"]) == (1, "", "")


@pytest.mark.full
def test_with_no_flags_a_game_with_penalties_gives_nearly_all_its_points(desktop):
    game = desktop.practice(board=ORDINARY_BOARD, quirks=["penalty"], rules=COMMON_RULES)
    result, record = desktop.play().result(), game.record()
    attainable = sum(word.score for word in solve(parse_board(ORDINARY_BOARD), COMMON_RULES.dictionary))
    assert record["score"] >= 0.85 * attainable and result["points"] == record["score"] + len(
        result["refused"]
    )


def test_the_player_teaches_a_game_with_one_word_and_sees_the_request_over_it(desktop):
    game = desktop.practice(quirks=["boxless"])
    running = desktop.play("--teach", "--limit", 4, "--trace", desktop.home / "trace.zip", *SHORTER)
    desktop.await_colour("#ffb300")
    assert game.record()["keys"] == 0
    desktop.xdotool("type", "--delay", 60, "plate\n")
    result, record = running.result(), game.record()
    assert record["accepted"] == ["PLATE", *result["accepted"]] and len(result["entered"]) == 4
    assert (result["input"], result["game_points"]) == ("type", record["score"] - 2)
    with zipfile.ZipFile(desktop.home / "trace.zip") as trace:
        assert b"Shown" in trace.read("steps.jsonl")


@pytest.mark.full
def test_the_player_shows_a_button_with_no_label_once(desktop):
    game = desktop.practice(quirks=["clicks", "icons"])
    running = desktop.play("--limit", 4, *SHORTER)
    wait_for(lambda: "Show me" in running.stderr, "the request", 60)
    desktop.xdotool("mousemove", *game.record()["button"], "click", 1)
    entered = running.result()["entered"] + desktop.play("--limit", 4, *SHORTER).result()["entered"]
    assert (game.record()["accepted"][1:], len(entered), game.record()["seed"]) == (entered, 8, 1)


@pytest.mark.full
def test_a_round_that_is_over_ends_play_within_five_words(desktop):
    desktop.configure("word_delay: 0.1")
    game = desktop.practice(rules=Rules(replace(Game.preset("boggle"), seconds=12), Dictionary.english(), ""))
    result = desktop.play().result(5)
    assert (result["ended"], result["accepted"]) == ("round_over", game.record()["accepted"])
    assert len(result["entered"]) <= len(result["accepted"]) + 5


@pytest.mark.needs("setxkbmap", "xmodmap")
@pytest.mark.parametrize("layout", [only_in_full("us"), "fr", only_in_full("de"), "ru"])
@pytest.mark.own_display
def test_layouts_accents_and_caps_lock(desktop, layout):
    known = ["quiz", "wiz", "azo", "año", "moza", "zoña", "mañ"]
    (desktop.home / "list").write_text("\n".join(known), "utf-8")
    assert desktop.run("setxkbmap", layout).returncode == 0
    game = desktop.practice(
        board="QuIW AZM ÑOA", rules=Rules(Game.preset("boggle"), Dictionary.from_words(known), "")
    )
    desktop.xdotool("key", "Caps_Lock")
    wait_for(lambda: game.record()["keys"], "Caps Lock")
    keymap = desktop.run("xmodmap", "-pke", check=True).stdout
    assert "Return" in keymap and desktop.caps_lock_is_on()
    result = desktop.play("--dictionary", desktop.home / "list").result()
    assert "AÑO" in assert_all_accepted(game, result, 6)["accepted"]
    assert desktop.run("xmodmap", "-pke", check=True).stdout.splitlines() == keymap.splitlines()
    assert desktop.caps_lock_is_on()


@pytest.mark.full
def test_a_full_screen_game_has_no_address_bar_and_still_plays(desktop):
    game = desktop.practice("--kiosk")
    assert_all_accepted(game, desktop.play("--limit", 10).result(), 10)
