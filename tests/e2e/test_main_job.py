"""The real command, a real browser, and the game's own record."""

import json
import os
import shlex
import signal
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import cv2
import pytest

from assistant.practice.dealing import deal
from assistant.settings.rules import Rules
from solver import Dictionary, Game, parse_board, solve
from tests.e2e.conftest import only_in_full
from tools.sandbox.browser import RICH_BOARD
from tools.sandbox.processes import ASSIST, wait_for
from tools.sandbox.virtual_desktop import TILE_COLOUR

BEST = [word.word for word in solve(parse_board(RICH_BOARD))]


def test_capture_types_every_word_highest_score_first(desktop):
    board = "QuIE RST ALO"
    game = desktop.practice(board=board)
    result, record = desktop.play().result(), game.record()
    expected = solve(parse_board(board))
    assert record["accepted"] == result["entered"] == [word.word for word in expected]
    assert record["score"] == result["total"] == sum(word.score for word in expected)
    assert (record["rejected"], record["repeated"], result["stopped"], result["source"]) == (
        [],
        [],
        None,
        "screen",
    )


def test_nothing_is_sent_unless_asked_for(desktop):
    game = desktop.practice()
    before = game.record()
    for flags in ([], ["--dry-run"], ["--dry-run", "--play", "--input", "drag"]):
        assert desktop.assist("capture", "--json", *flags).result()["total"] == 4545
    assert game.record() == before


def test_f8_solves_and_f9_plays(desktop):
    game, watch = desktop.practice(), desktop.watch("--json", "--limit", 8)
    desktop.xdotool("key", "F8")
    assert "entered" not in watch.await_record(1) and game.record()["keys"] == 0
    desktop.xdotool("key", "F9")
    assert watch.await_record(2)["entered"] == game.record()["accepted"] == BEST[:8]
    assert game.record()["score"] == 88
    watch.process.send_signal(signal.SIGINT)
    watch.result(130)


def test_a_held_key_fires_once_and_costs_no_word(desktop):
    game, watch = desktop.practice(), desktop.watch("--json", "--limit", 10)
    desktop.xdotool("keydown", "F9", "sleep", 1.2, "keyup", "F9")  # X repeats a key after 0.66 s.
    watch.await_record(1)
    record = game.record()
    watch.process.send_signal(signal.SIGINT)  # A second play that had begun would now give its record.
    watch.result(130)
    assert (record["accepted"], record["rejected"], len(watch.records)) == (BEST[:10], [], 1)


def test_typing_waits_for_the_hotkeys_modifiers(desktop):
    desktop.configure("keys: {play: ctrl+alt+p}")
    game, watch = desktop.practice(), desktop.watch("--json", "--limit", 10, "--verbose")
    desktop.xdotool("keydown", "ctrl", "keydown", "alt", "key", "p", "keyup", "alt")
    wait_for(lambda: "playing on" in watch.stderr, "the play")
    assert game.record() == game.record() and game.record()["accepted"] == []
    desktop.xdotool("keyup", "ctrl")
    assert watch.await_record(1)["entered"] == game.record()["accepted"] == BEST[:10]


def test_esc_is_ours_only_while_words_are_entered(desktop):
    desktop.configure("word_delay: 0.1")
    game, watch = desktop.practice(), desktop.watch("--json")
    desktop.xdotool("key", "Escape")
    wait_for(lambda: game.server.record["keys"] == 1, "the game to get Esc")
    desktop.xdotool("key", "F9")
    game.await_words(5)
    desktop.xdotool("key", "Escape")
    assert watch.await_record(1)["ended"] == "stop_key"
    keys = game.record()["keys"]
    desktop.xdotool("key", "Escape")
    wait_for(lambda: game.server.record["keys"] == keys + 1, "the game to get Esc again")


def test_our_own_terminal_gets_no_key_though_it_shows_a_grid(desktop):
    desktop.configure("countdown: 1")
    game, ours = desktop.practice(), shlex.join(ASSIST)
    script = f"{ours} roll --seed 1 | sed G; {ours} capture --play; echo $? > {desktop.home}/code"
    _, keys = desktop.terminal(script, "22x16-0+90", "-fa", "DejaVu Sans Mono", "-fs", "20")
    wait_for(keys.exists, "the command's end")
    assert (desktop.home / "code").read_text() == "5\n"
    assert game.record()["keys"] == 0 and keys.read_bytes() == b""


@pytest.mark.parametrize("play", [True, only_in_full(False)])
def test_the_countdown_waits_for_the_switch_to_the_game(desktop, play):
    desktop.configure("countdown: 60")
    game = desktop.practice()
    _, keys = desktop.terminal("true", "150x55+0+0")
    running = desktop.assist("capture", "--json", *["--play", "--limit", 5] * play)
    wait_for(lambda: "Switch to the game" in running.stderr, "the countdown")
    desktop.activate(game.window)
    assert running.result()["total"] == 4545
    assert game.record()["accepted"] == BEST[: 5 * play] and keys.read_bytes() == b""


def test_a_screen_with_no_board(desktop):
    desktop.configure("countdown: 0")
    for running in (desktop.assist("capture", "--json"), desktop.play()):
        assert running.result(3)["status"] == "no_board" and len(running.stderr.splitlines()) == 1


def test_seconds_end_play_normally_and_the_next_play_goes_on(desktop):
    desktop.configure("word_delay: 0.05")
    game = desktop.practice()
    first = desktop.play("--seconds", 2).result()
    assert (first["stopped"], first["ended"]) == (None, "time") and 0 < len(first["entered"]) <= 40
    count = len(first["entered"]) + len(desktop.play("--limit", 3).result()["entered"])
    assert (game.record()["accepted"], game.record()["repeated"]) == (BEST[:count], [])


def test_a_practice_game_with_bonuses_deals_them_and_scores_as_we_do(desktop):
    rules = Rules(Game.preset("ruzzle"), Dictionary.english(), "")
    board = deal(5, "new", rules)
    game = desktop.practice(board=str(board), rules=rules)
    result = desktop.play("--game", "ruzzle", "--limit", 8).result()
    assert sorted(result["bonuses"]) == [[*at, tile.bonus] for at, tile in board.items() if tile.bonus] != []
    assert (result["input"], len(result["accepted"]), result["points"]) == ("drag", 8, game.record()["score"])


@pytest.mark.own_display(1366, 768)
@pytest.mark.parametrize("by_hotkeys", [True, only_in_full(False)])
def test_on_a_laptop_the_apps_page_alone_leads_to_a_played_practice_round(desktop, by_hotkeys):
    def state(path="state", body=None):
        with build_opener(ProxyHandler({})).open(url + path, body) as answer:
            return json.load(answer)

    def press(hotkey, button):
        """A button is pressed in the app's tab, and the player goes to the game's during the countdown."""
        if by_hotkeys:
            desktop.xdotool("key", hotkey)
            return
        desktop.xdotool("key", "ctrl+1")
        desktop.await_colour("#3d4fd6")
        state(button, b"null")
        wait_for(lambda: state()["screen"]["message"].endswith(" s"), "the countdown")
        desktop.xdotool("key", "ctrl+2")

    def keep(name):
        if folder := os.environ.get("PAGE_SHOTS"):
            cv2.imwrite(str(Path(folder, f"laptop-{name}.png")), desktop.screenshot())

    desktop.configure("limit: 5")
    desktop.set_default_browser("--window-position=0,0", "--window-size=1366,768")
    url = desktop.assist("app", "--json").await_record(1)["url"]
    wait_for(lambda: state()["screen"]["activity"] == "idle", "the app")
    desktop.await_colour("#3d4fd6")  # This is the button that reads the screen, once it is enabled.
    keep("start")
    desktop.xdotool("key", "Tab", "Tab", "Tab", "Return")
    desktop.await_colour(TILE_COLOUR)
    keep("practice")
    assert len(desktop.xdotool("search", "--onlyvisible", "--class", "chromium").split()) == 1
    press("F8", "read")
    desktop.await_colour("#1c2333")  # This is the overlay's panel.
    keep("hint")
    press("F9", "play")
    wait_for(lambda: "Entered" in state()["screen"]["message"], "the end of play")
    desktop.await_colour("#ffb300")  # This is the notice that says so over the game.
    keep("played")
    assert list(state()["marks"].values()) == ["accepted"] * min(5, state()["board"]["count"])
