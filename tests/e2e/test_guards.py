"""Each guard trips in mid-play. The game's record and the other window say what was received."""

import signal

import pytest

from tests.e2e.conftest import only_in_full
from tests.support import FACE, picture
from tools.sandbox.processes import end, wait_for

TYPED, DRAGGED = ["type", only_in_full("drag")], [only_in_full("type"), "drag"]


@pytest.fixture
def game(desktop):
    desktop.configure("word_delay: 0.2\ncover_seconds: 1")
    return desktop.practice()


def begin(desktop, game, method, *flags):
    running = desktop.play("--input", method, *flags)
    game.await_words(3)
    return running


def assert_ends_cleanly(desktop, game, running, why, code=5):
    """Call this as soon as the guard has been tripped."""
    # The word that is under way may still count.
    most = game.words_now() + 1
    result = running.result(code)
    game.await_words(len(entered := result["entered"]))
    record = game.record()
    assert result["ended"] == why and result["stopped"] and 3 <= len(entered) <= most
    assert record["accepted"][: len(entered)] == entered
    # Letting the button go hands in the part of a word that was dragged so far.
    assert len(record["accepted"] + record["rejected"] + record["repeated"]) <= len(entered) + 1
    assert not desktop.anything_held()


STOPS = {
    "esc": (lambda desktop, _: desktop.xdotool("key", "Escape"), "stop_key", 5),
    "shift-esc": (lambda desktop, _: desktop.xdotool("key", "shift+Escape"), "stop_key", 5),
    "command": (lambda desktop, _: desktop.assist("stop", "--json").result(), "stop_key", 5),
    "ctrl-c": (lambda _, running: running.process.send_signal(signal.SIGINT), "interrupted", 130),
    "sigterm": (lambda _, running: running.process.terminate(), "terminated", 5),
}
# The test of two copies sends SIGTERM in CI.
IN_CI = {"esc": "drag", "shift-esc": "type", "command": "type", "ctrl-c": "drag"}


@pytest.mark.parametrize(
    ("stop", "method"),
    [
        (stop, method) if IN_CI.get(stop) == method else only_in_full(stop, method)
        for stop in STOPS
        for method in ("type", "drag")
    ],
)
def test_requests_to_stop(desktop, game, stop, method):
    trip, why, code = STOPS[stop]
    running = begin(desktop, game, method)
    trip(desktop, running)
    assert_ends_cleanly(desktop, game, running, why, code)


@pytest.mark.parametrize(
    ("method", "place", "why"),
    [("type", (0, 799), "corner"), only_in_full("drag", (0, 799), "corner"), ("drag", (60, 500), "mouse")],
)
def test_the_pointer(desktop, game, method, place, why):
    running = begin(desktop, game, method)
    desktop.xdotool(*["mousemove", *place, "sleep", 0.01] * 30)  # a hand keeps moving
    assert_ends_cleanly(desktop, game, running, why)


@pytest.mark.parametrize("method", ["type", only_in_full("drag"), only_in_full("click")])
def test_another_window_takes_the_focus(desktop, game, method):
    other, keys = desktop.terminal()
    desktop.activate(game.window)
    running = begin(desktop, game, method)
    desktop.activate(other)
    assert_ends_cleanly(desktop, game, running, "focus")
    assert keys.read_bytes() == b""


def test_the_address_bar_is_left_for_the_games_box(desktop, game):
    desktop.xdotool("key", "ctrl+l")
    wait_for(lambda: not game.record()["focused"], "the address bar")
    result = desktop.play("--limit", 3).result()
    assert (result["input"], len(result["accepted"])) == ("type", 3)
    assert game.record()["accepted"] == result["accepted"] and "Boggle practice" in desktop.xdotool(
        "getwindowname", game.window
    )


def assert_goes_on(desktop, game, running):
    game.await_words(game.words_now() + 4)
    desktop.xdotool("key", "Escape")
    result = running.result(5)
    game.await_words(len(result["entered"]))
    assert result["ended"] == "stop_key" and set(result["entered"]) <= set(game.record()["accepted"])


@pytest.mark.parametrize("method", DRAGGED)
def test_a_board_that_moved_is_followed(desktop, game, method):
    desktop.configure("word_delay: 0.03")
    running = begin(desktop, game, method, "--max-length", 6)
    desktop.xdotool("windowmove", "--sync", game.window, 150, 30)
    assert_goes_on(desktop, game, running)


@pytest.mark.parametrize("method", TYPED)
def test_a_covered_board_pauses_play(desktop, game, method):
    desktop.configure("cover_seconds: 60")
    running = begin(desktop, game, method, "--max-length", 5, "--verbose")
    cover = desktop.cover("300x300+300+220")
    wait_for(lambda: "paused: Pause" in running.stderr, "the pause")
    assert game.record() == game.record() and running.process.poll() is None
    end(cover)
    assert_goes_on(desktop, game, running)


@pytest.mark.parametrize("method", DRAGGED)
def test_a_board_that_stays_away_ends_play(desktop, game, method):
    running = begin(desktop, game, method)
    desktop.cover("600x520+150+130")
    assert_ends_cleanly(desktop, game, running, "board_gone")


def test_a_click_on_new_game_ends_play(desktop, game):
    running = begin(desktop, game, "type")
    desktop.xdotool("mousemove", 980, 638, "click", 1)
    assert running.result(5)["ended"] == "player"
    record = game.record()
    assert record["seed"] == 2 and len(record["rejected"]) <= 4


def test_two_copies_never_play_at_once(desktop, game):
    first = begin(desktop, game, "type")
    second = desktop.play("--restart").result(5)
    assert (second["ended"], second["entered"]) == ("busy", [])
    first.process.terminate()
    assert_ends_cleanly(desktop, game, first, "terminated")


@pytest.mark.parametrize(
    ("method", "tick"),
    [only_in_full("type", 1000), ("type", 50), only_in_full("drag", 1000), only_in_full("auto", 50)],
)
def test_a_page_that_takes_nothing_ends_play_whatever_its_clock_does(desktop, method, tick):
    picture(["PERS", "LATG", "SINE", "TERS"]).save(desktop.home / "board.png")
    page = "<body style='pointer-events:none;user-select:none'><img src=board.png><p id=t></p>"
    clock = f"<script>setInterval(() => t.textContent = Date.now(), {tick})</script>"
    (desktop.home / "dead.html").write_text(page + clock)
    desktop.open_page((desktop.home / "dead.html").as_uri(), "--kiosk")
    desktop.await_colour(FACE)
    result = desktop.play("--input", method, "--seconds", 3 if method == "type" else 12).result(5)
    assert result["ended"] == "no_effect" and "--teach" in result["stopped"] and result["entered"] == []


def test_words_keep_off_a_doubtful_tile(desktop, game):
    desktop.cover("70x70+248+180")
    result = desktop.play("--limit", 4).result(4)
    assert result["doubtful"] == [[0, 0]] and result["entered"] == game.record()["accepted"]
    assert len(result["entered"]) == 4 and not any("P" in word for word in result["entered"])
