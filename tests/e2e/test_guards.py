"""Each guard trips in mid-play. The game's record and the other window say what was received."""

import signal

import pytest

from tests.support import picture
from tools.stage import end, wait_for

WAYS = ["type", "drag"]


@pytest.fixture
def game(desk):
    desk.configure("word_delay: 0.03\ncover_seconds: 4")
    return desk.practice()


def begin(desk, game, way, *flags):
    running = desk.play("--input", way, *flags)
    game.await_words(5)
    return running


def assert_ended_cleanly(desk, game, result, why):
    record, entered = game.record(), result["entered"]
    assert result["ended"] == why and result["stopped"] and len(entered) < 500
    assert record["accepted"][: len(entered)] == entered
    # Letting the button go hands in the part of a word that was dragged so far.
    assert len(record["accepted"] + record["rejected"] + record["repeated"]) <= len(entered) + 1
    assert not desk.anything_held()


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    ("trip", "why", "code"),
    [
        (lambda desk, _: desk.xdotool("key", "Escape"), "stop_key", 5),
        (lambda desk, _: desk.assist("stop", "--json").result(), "stop_key", 5),
        (lambda _, running: running.process.send_signal(signal.SIGINT), "interrupted", 130),
        (lambda _, running: running.process.terminate(), "terminated", 5),
    ],
    ids=["esc", "command", "ctrl-c", "sigterm"],
)
def test_requests_to_stop(desk, game, way, trip, why, code):
    running = begin(desk, game, way)
    trip(desk, running)
    assert_ended_cleanly(desk, game, running.result(code), why)


@pytest.mark.parametrize(
    ("way", "place", "why"),
    [("type", (0, 799), "corner"), ("drag", (0, 799), "corner"), ("drag", (60, 500), "mouse")],
)
def test_the_pointer(desk, game, way, place, why):
    running = begin(desk, game, way)
    desk.xdotool(*["mousemove", *place, "sleep", 0.01] * 30)  # a hand keeps moving
    assert_ended_cleanly(desk, game, running.result(5), why)


@pytest.mark.parametrize("way", ["type", "drag", "click"])
def test_another_window_takes_the_focus(desk, game, way):
    other, keys = desk.terminal()
    desk.activate(game.window)
    running = begin(desk, game, way)
    desk.activate(other)
    assert_ended_cleanly(desk, game, running.result(5), "focus")
    assert keys.read_bytes() == b""


def test_letters_in_the_address_bar_are_taken_back(desk, game):
    desk.xdotool("key", "ctrl+l")
    wait_for(lambda: not game.record()["focused"], "the address bar")
    result = desk.play().result(5)
    assert (result["ended"], result["entered"]) == ("address_bar", []) and "click" in result["stopped"]
    assert game.record()["accepted"] == [] and "Boggle practice" in desk.xdotool("getwindowname", game.window)


@pytest.mark.parametrize("way", WAYS)
def test_a_board_that_moved_is_followed(desk, game, way):
    running = begin(desk, game, way, "--limit", 40, "--max-length", 6)
    desk.xdotool("windowmove", game.window, 150, 30)
    assert sorted(running.result()["entered"]) == sorted(
        set(game.record()["accepted"]) & set(running.records[0]["entered"])
    )
    assert len(running.records[0]["entered"]) == 40


@pytest.mark.parametrize("way", WAYS)
def test_a_covered_board_pauses_play(desk, game, way):
    desk.configure("word_delay: 0.1\ncover_seconds: 60")
    running = begin(desk, game, way, "--limit", 50, "--max-length", 5)
    cover = desk.cover("300x300+300+220")
    paused = game.record()
    assert len(paused["accepted"]) < 50 and game.record() == paused and running.process.poll() is None
    end(cover)
    assert set(running.result()["entered"]) <= set(game.record()["accepted"])
    assert len(running.records[0]["entered"]) == 50


@pytest.mark.parametrize("way", WAYS)
def test_a_board_that_stays_away_ends_play(desk, game, way):
    running = begin(desk, game, way)
    desk.cover("600x520+150+130")
    assert_ended_cleanly(desk, game, running.result(5), "board_gone")


def test_a_board_with_other_letters_ends_play(desk, game):
    running = begin(desk, game, "type")
    desk.xdotool("mousemove", 980, 638, "click", 1)
    assert running.result(5)["ended"] == "board_changed"
    record = game.record()
    assert record["seed"] == 2 and len(record["rejected"]) <= 4


def test_two_copies_never_play_at_once(desk, game):
    first = begin(desk, game, "type")
    second = desk.play("--restart").result(5)
    assert (second["ended"], second["entered"]) == ("busy", [])
    first.process.terminate()
    assert_ended_cleanly(desk, game, first.result(5), "terminated")


@pytest.mark.parametrize(("way", "tick"), [("type", 1000), ("type", 50), ("drag", 1000)])
def test_a_page_that_takes_nothing_ends_play_whatever_its_clock_does(desk, way, tick):
    picture(["PERS", "LATG", "SINE", "TERS"]).save(desk.home / "board.png")
    page = "<body style='pointer-events:none;user-select:none'><img src=board.png><p id=t></p>"
    clock = f"<script>setInterval(() => t.textContent = Date.now(), {tick})</script>"
    (desk.home / "dead.html").write_text(page + clock)
    desk.activate(desk.window_of(desk.browse("--kiosk", (desk.home / "dead.html").as_uri())))
    result = desk.play("--input", way, "--limit", 20).result(5)
    # Three words, and three more if the clock's first showing passed for a reaction.
    assert result["ended"] == "no_effect" and "--input" in result["stopped"] and len(result["entered"]) <= 6


def test_words_keep_off_a_doubtful_tile(desk, game):
    desk.cover("70x70+248+180")
    result = desk.play("--limit", 10).result(4)
    assert result["doubtful"] == [[0, 0]] and result["entered"] == game.record()["accepted"]
    assert len(result["entered"]) == 10 and not any("P" in word for word in result["entered"])
