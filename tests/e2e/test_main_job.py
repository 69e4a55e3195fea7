"""The real command, a real browser, and the game's own record."""

import shlex
import signal

import pytest

from solver import parse_board, solve
from tools.stage import ASSIST, RICH_BOARD, wait_for

BEST = [word.word for word in solve(parse_board(RICH_BOARD))]


def test_capture_types_every_word_highest_score_first(desk):
    board = "QuIET RSAL NDOM HECK"
    game = desk.practice(board=board)
    result, record = desk.play().result(), game.record()
    expected = solve(parse_board(board))
    assert record["accepted"] == result["entered"] == [word.word for word in expected]
    assert record["score"] == result["total"] == sum(word.score for word in expected)
    assert (record["rejected"], record["repeated"], result["stopped"], result["source"]) == (
        [],
        [],
        None,
        "screen",
    )


def test_nothing_is_sent_unless_asked_for(desk):
    game = desk.practice()
    before = game.record()
    for flags in ([], ["--dry-run"], ["--dry-run", "--play", "--input", "drag"]):
        assert desk.assist("capture", "--json", *flags).result()["total"] == 4545
    assert game.record() == before


def test_f8_solves_and_f9_plays(desk):
    game, watch = desk.practice(), desk.watch("--json", "--limit", 30)
    desk.xdotool("key", "F8")
    assert "entered" not in watch.await_record(1) and game.record()["keys"] == 0
    desk.xdotool("key", "F9")
    assert watch.await_record(2)["entered"] == game.record()["accepted"] == BEST[:30]
    assert game.record()["score"] == 330
    watch.process.send_signal(signal.SIGINT)
    watch.result(130)


def test_a_held_key_fires_once_and_costs_no_word(desk):
    game, watch = desk.practice(), desk.watch("--json", "--limit", 10)
    desk.xdotool("keydown", "F9", "sleep", 1.2, "keyup", "F9")
    watch.await_record(1)
    record = game.record()
    assert (record["accepted"], record["rejected"], len(watch.records)) == (BEST[:10], [], 1)


def test_typing_waits_for_the_hotkeys_modifiers(desk):
    desk.configure("keys: {play: ctrl+alt+p}")
    game, watch = desk.practice(), desk.watch("--json", "--limit", 10)
    desk.xdotool("keydown", "ctrl", "keydown", "alt", "key", "p", "keyup", "alt", "sleep", 1.5)
    assert game.record()["accepted"] == []
    desk.xdotool("keyup", "ctrl")
    assert watch.await_record(1)["entered"] == game.record()["accepted"] == BEST[:10]


def test_esc_is_ours_only_while_words_are_entered(desk):
    desk.configure("word_delay: 0.1")
    game, watch = desk.practice(), desk.watch("--json")
    desk.xdotool("key", "Escape")
    assert game.record()["keys"] == 1
    desk.xdotool("key", "F9")
    game.await_words(5)
    desk.xdotool("key", "Escape")
    assert watch.await_record(1)["ended"] == "stop_key"
    keys = game.record()["keys"]
    desk.xdotool("key", "Escape")
    assert game.record()["keys"] == keys + 1


def test_our_own_terminal_gets_no_key_though_it_shows_a_grid(desk):
    desk.configure("countdown: 2")
    game, ours = desk.practice(), shlex.join(ASSIST)
    script = f"{ours} roll --seed 1 | sed G; {ours} capture --play; echo $? > {desk.home}/code"
    _, keys = desk.terminal(script, "22x16-0+90", "-fa", "DejaVu Sans Mono", "-fs", "20")
    wait_for(keys.exists, "the command's end")
    assert (desk.home / "code").read_text() == "5\n"
    assert game.record()["keys"] == 0 and keys.read_bytes() == b""


@pytest.mark.parametrize("play", [True, False])
def test_the_countdown_waits_for_the_switch_to_the_game(desk, play):
    desk.configure("countdown: 60")
    game = desk.practice()
    _, keys = desk.terminal("true", "150x55+0+0")
    running = desk.assist("capture", "--json", *["--play", "--limit", 5] * play)
    wait_for(lambda: "Switch to the game" in running.stderr, "the countdown")
    desk.activate(game.window)
    assert running.result()["total"] == 4545
    assert game.record()["accepted"] == BEST[: 5 * play] and keys.read_bytes() == b""


def test_a_screen_with_no_board(desk):
    desk.configure("countdown: 0")
    for running in (desk.assist("capture", "--json"), desk.play()):
        assert running.result(3)["status"] == "no_board" and len(running.stderr.splitlines()) == 1


def test_seconds_end_play_normally_and_the_next_play_goes_on(desk):
    desk.configure("word_delay: 0.05")
    game = desk.practice()
    first = desk.play("--seconds", 2).result()
    assert (first["stopped"], first["ended"]) == (None, "time") and 0 < len(first["entered"]) <= 40
    count = len(first["entered"]) + len(desk.play("--limit", 10).result()["entered"])
    assert (game.record()["accepted"], game.record()["repeated"]) == (BEST[:count], [])
    assert desk.play("--limit", 4, "--restart").result()["entered"] == game.record()["repeated"] == BEST[:4]


def test_the_practice_command_serves_a_round_that_ends_with_the_missed_words(desk):
    from playwright.sync_api import expect, sync_playwright

    from tools.programs import chromium

    served = desk.assist("practice", "--seed", 3, "--no-open", "--json", "--quirk", "penalty").await_record(1)
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium(), args=["--no-proxy-server"]) as browser,
    ):
        page = browser.new_page()
        page.clock.install()
        page.goto(served["url"])
        expect(page.locator(".tile")).to_have_text(list("KLENINREWVETAMWO"))
        for word in ("nervine", "zzz"):
            page.keyboard.type(f"{word}\n")
        expect(page.locator("#score")).to_have_text("4")
        page.clock.run_for(181_000)
        expect(page.locator("#heading")).to_have_text("You missed 171 of 172 words")
        expect(page.locator(".missed")).to_have_count(171)
