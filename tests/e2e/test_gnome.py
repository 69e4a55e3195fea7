"""A real headless GNOME with the real portals, and Chromium: `python dev.py test --gnome`."""

import json
import re
import signal
import sys
import time
from contextlib import suppress
from dataclasses import replace
from urllib.request import urlopen

import pytest
from jeepney import DBusErrorResponse

from assistant.cli.output.messages import REMEDIES
from assistant.desktop.wayland.backend import WaylandBackend
from assistant.errors import Remedy
from assistant.geometry import Rect
from assistant.settings.rules import Rules
from solver import Dictionary, Game
from tests.e2e.conftest import RunningCommand
from tools.sandbox.browser import RICH_BOARD
from tools.sandbox.gnome import Gnome
from tools.sandbox.processes import ASSIST, end, wait_for

pytestmark = [pytest.mark.gnome, pytest.mark.needs("mmdebstrap", "bwrap", "pw-cli"), pytest.mark.timeout(900)]

ROWS = [list(row) for row in RICH_BOARD.split()]
SHARE, SHORTCUTS = "press Share", "add the keyboard shortcuts"
WINDOW = """<!doctype html><body style="font: 16px sans-serif">{body}
<style>td {{ width: 64px; height: 64px; border: 1px solid #888; text-align: center; font-size: 32px }}</style>
<script>onkeydown = ({{ key }}) => console.log("got", key);
onmousedown = ({{ target }}) => console.log("got", target.tagName); console.log("is open")</script>"""
# GNOME measures a scaled desktop in pixels, or with fractional scaling on, in larger units.
at_each_scale = pytest.mark.parametrize(
    "gnome",
    [(1, False), (2, False), (2, True)],
    ids=["scale-100", "scale-200", "scale-200-in-units"],
    indirect=True,
)


class UserGnome(Gnome):
    """A command whose dialog nobody answers never ends, so each test also shows that no other was opened."""

    def assist(self, *arguments):
        return RunningCommand(self, *arguments)

    def play(self, *arguments):
        return self.assist("capture", "--play", "--json", *arguments)

    def answer(self, game, *letters):
        """Wait until a dialog has taken the focus from the game, and press its Alt keys."""
        wait_for(lambda: not game.server.record["focused"], "a dialog", 25)
        time.sleep(2)
        for letter in letters:
            self.press("Alt", letter)
            time.sleep(0.3)
        wait_for(lambda: game.server.record["focused"], "the dialog to close")

    def allow_play(self, game):
        running = self.play("--limit", 3)
        self.answer(game, "i", "s")
        self.answer(game, "a")
        assert SHARE in running.stderr and SHORTCUTS in running.stderr
        return running.result()

    def play_under_way(self):
        """A slow typing play that has entered its first words."""
        (self.home / "config.yaml").write_text("word_delay: 0.3")
        game = self.practice()
        self.allow_play(game)
        running = self.play("--input", "type")
        game.await_words(6)
        return running

    def terminal(self, first="true", size="40x12"):
        """A terminal in focus, and the file that gets each key sent to it."""
        keys = self.home / "keys"
        script = f"stty -icanon -echo; {first}; cat > {keys}"
        self.start(
            *self.inside(
                "foot", f"--window-size-chars={size}", "--font=monospace:size=20", "sh", "-c", script
            )
        )
        wait_for(keys.exists, "the terminal")
        time.sleep(2)
        return keys


@pytest.fixture
def gnome(request):
    with UserGnome(*getattr(request, "param", ())) as gnome:
        yield gnome


@at_each_scale
def test_it_asks_once_and_then_reads_types_drags_and_clicks(gnome, words):
    # Drawn in software at 200%, the four plays can outlast a round of three minutes.
    game = gnome.practice(rules=Rules(replace(Game.preset("boggle"), seconds=540), Dictionary.english(), ""))
    entered = gnome.allow_play(game)["accepted"]
    assert gnome.assist("capture", "--json").result()["rows"] == ROWS
    for method in ("type", "drag", "click"):
        running = gnome.play("--input", method, "--limit", words, "--verbose")
        result = running.result()
        assert (result["input"], len(result["accepted"])) == (method, words), (running.stderr, game.record())
        entered += result["accepted"]
    record = game.record()
    assert (sorted(record["accepted"]), record["rejected"]) == (sorted(entered), [])
    assert (gnome.home / "consent.json").stat().st_mode & 0o077 == 0


@at_each_scale
def test_f8_lists_f9_plays_and_esc_stops(gnome):
    (gnome.home / "config.yaml").write_text("word_delay: 0.2")
    game = gnome.practice()
    for is_first in (True, False):
        watch = gnome.assist("watch", "--json")
        for letters in ["is", "a", "a"] if is_first else []:
            gnome.answer(game, *letters)
        wait_for(lambda watch=watch: "Watching" in watch.stderr, "watch")
        keys, count = game.record()["keys"], len(game.server.record["accepted"])
        gnome.press("F8")
        assert watch.await_record(1)["rows"] == ROWS and game.record()["keys"] == keys
        gnome.press("F9")
        game.await_words(count + 5)
        gnome.press("Escape")
        result = watch.await_record(2)
        assert result["ended"] == "stop_key" and set(result["entered"]) <= set(game.record()["accepted"])
        keys = game.record()["keys"]
        gnome.press("Escape")  # Between plays it is the game's again.
        assert game.record()["keys"] == keys + 1
        watch.process.send_signal(signal.SIGINT)
        assert watch.process.wait(20) == 130


@at_each_scale
def test_each_denial_is_explained_and_its_advice_works(gnome):
    game = gnome.practice()
    refused = gnome.assist("capture", "--json")
    gnome.answer(game, "c")
    assert "the screen was not shared. Try again" in refused.result(1)["message"]

    looking = gnome.assist("capture", "--json")
    gnome.answer(game, "s")
    assert looking.result()["rows"] == gnome.assist("capture", "--json").result()["rows"] == ROWS

    only_looking = gnome.play()
    gnome.answer(game, "s")
    assert (
        "The next play asks again. In the desktop's dialog, turn on Allow Remote"
        in only_looking.result(1)["message"]
    )

    no_stop_key = gnome.play()
    gnome.answer(game, "i", "s")
    gnome.answer(game, "c")
    assert "has not given us the esc key. Try again" in no_stop_key.result(1)["message"]
    assert game.record()["keys"] == game.record()["presses"] == 0

    playing = gnome.play("--limit", 3)
    gnome.answer(game, "a")
    assert playing.result()["accepted"] == game.record()["accepted"] != []


def test_ctrl_c_closes_the_dialog(gnome):
    game = gnome.practice()
    running = gnome.assist("capture")
    wait_for(lambda: not game.server.record["focused"], "the dialog")
    running.process.send_signal(signal.SIGINT)
    assert running.process.wait(20) == 130
    wait_for(lambda: game.server.record["focused"], "the dialog to close")


def test_no_key_goes_to_a_terminal_that_has_the_focus_at_the_start(gnome):
    game = gnome.practice(quirks=["blurred"])
    gnome.allow_play(game)
    keys = gnome.terminal(size="8x2")
    gnome.press("F12")  # off the board
    assert not game.record()["focused"]
    assert len(gnome.play("--input", "type", "--limit", 10).result()["accepted"]) == 10
    assert keys.read_text() == ""


def test_a_terminal_that_takes_the_focus_gets_no_enter(gnome):
    running = gnome.play_under_way()
    keys = gnome.terminal(size="8x2")
    assert running.result(5)["ended"] == "keys_elsewhere"
    assert keys.read_text().isalpha() and len(keys.read_text()) <= 14 and "another text box" in running.stderr


@pytest.mark.parametrize("is_ours", [True, False])
def test_a_grid_that_we_printed_is_no_board(gnome, is_ours):
    game = gnome.practice()
    gnome.allow_play(game)
    end(game.browser)
    (gnome.home / "config.yaml").write_text("countdown: 1")
    solve = " ".join([*ASSIST, "solve", RICH_BOARD, "--starts", "zz"])
    gnome.terminal(solve if is_ours else f"echo; {solve} 2>&1 | head -4")
    # Without its mark the same grid is read, though as one that the window may have cut off.
    result = gnome.assist("capture", "--json").result(3 if is_ours else 4)
    assert result["rows"] == ([] if is_ours else ROWS)


def test_an_alert_is_declined_by_our_own_escape(gnome):
    (words := gnome.home / "list").write_text("replastering plasterings plastering lates slat")
    game = gnome.practice(quirks=["alert"])
    gnome.allow_play(game)
    result = gnome.play("--input", "type", "--dictionary", words).result()
    assert result["ended"] == "done" and game.record()["rejected"] == ["LATES"]
    assert game.record()["accepted"][-1] == "SLAT"


def test_a_letter_that_the_layout_lacks_is_reported(gnome):
    (words := gnome.home / "list").write_text("señal\nlates\nsine\n", "utf-8")
    rules = Rules(Game.preset("boggle"), Dictionary.from_words(["LATES", "SINE"]), "")
    game = gnome.practice(board="SEÑS LATE SINE TERS", rules=rules)
    running = gnome.assist("capture", "--play", "--input", "type", "--dictionary", words, "--language", "es")
    gnome.answer(game, "i", "s")
    gnome.answer(game, "a")
    assert running.process.wait(60) == 0
    assert "Left out 1 word that this keyboard cannot type: SEÑAL" in running.stderr
    assert (sorted(game.record()["accepted"]), game.record()["rejected"]) == (["LATES", "SINE"], [])


def test_watching_takes_no_screenshot_and_a_shortcut_gets_a_notification(gnome):
    game = gnome.practice()
    gnome.allow_play(game)
    with (log := gnome.home / "bus.log").open("w") as out:
        gnome.start(*gnome.inside("dbus-monitor", "member=Screenshot", "member=Notify"), stdout=out)
    watch = gnome.assist("watch", "--auto", "--json")
    gnome.answer(game, "a")
    assert watch.await_record(1)["rows"] == ROWS
    end(game.browser)
    (gnome.home / "config.yaml").write_text("countdown: 1")
    time.sleep(2)
    assert gnome.assist("capture", "--play").process.wait(60) == 3
    assert "no board found" in log.read_text() and "member=Screenshot" not in log.read_text()


def test_the_launcher_opens_the_app_whose_page_stands_in_for_the_overlay(gnome):
    game = gnome.practice()
    gnome.allow_play(game)
    entry = gnome.assist("launcher", "--json").result()["file"]
    gnome.env["BROWSER"] = "true"
    gnome.start(*gnome.inside("gio", "launch", entry))
    gnome.answer(game, "a")
    url = gnome.assist("app", "--reuse", "--json").result()["url"]

    def state():
        with urlopen(f"{url}state") as answer:
            return json.load(answer)

    wait_for(lambda: state()["screen"]["activity"] == "idle", "the app")
    assert [
        each["name"] for each in state()["problems"] if each["name"] not in ("tesseract", "clipboard")
    ] == []
    gnome.press("F8")
    wait_for(lambda: state()["hinted_word"], "a word")
    first = state()["hinted_word"]
    gnome.press("F7")
    wait_for(lambda: state()["hinted_word"] != first, "the next word")
    gnome.press("F6")
    wait_for(lambda: state()["hinted_word"] == first, "the word before")


def test_doctor_tries_the_whole_path(gnome):
    game = gnome.practice()
    gnome.set_default_browser("--start-maximized")
    doctor = gnome.assist("doctor", "--play", "--json")
    for letters in ["is", "a", "a"]:
        gnome.answer(game, *letters)
    for name, key in (("F8", "F8"), ("F9", "F9"), ("ESC", "Escape")):
        wait_for(lambda name=name: f"Press {name}" in doctor.stderr, name)
        gnome.press(key)
    result = doctor.result()
    assert [check["name"] for check in result["checks"] if not check["ok"]] == ["overlay"] and result["plays"]
    assert game.record()["accepted"] == []  # It is another board, so it is left alone.


@pytest.mark.parametrize("gnome", [(1, False, 2)], ids=["two-monitors"], indirect=True)
def test_a_game_on_the_second_monitor(gnome):
    game = gnome.practice()
    gnome.press("F11")
    running = gnome.play("--input", "drag", "--limit", 5)
    wait_for(lambda: not game.server.record["focused"], "the dialog")
    time.sleep(2)
    gnome.press("Alt", "i")
    for _ in range(2):  # Each monitor is a button, after the switch.
        gnome.press("Tab")
        gnome.press(" ")
    gnome.answer(game, "s")
    gnome.answer(game, "a")
    result = running.result()
    assert result["bounds"][0] > 1280 and result["accepted"] == game.record()["accepted"] != []


def test_the_desktops_stop_button_ends_play(gnome):
    running = gnome.play_under_way()
    with suppress(DBusErrorResponse):  # It ends the session of our own click too.
        gnome.click(1200, 16)
    result = running.result(1)
    assert "has ended the sharing" in result["message"] and len(result["entered"]) >= 3
    assert gnome.assist("capture", "--json").result()["rows"] == ROWS


def test_the_next_hotkey_shares_the_screen_again_after_the_desktop_has_ended_that(gnome):
    (gnome.home / "config.yaml").write_text("limit: 3")
    game = gnome.practice()
    gnome.allow_play(game)
    watch = gnome.assist("watch", "--json")
    gnome.answer(game, "a")
    wait_for(lambda: "Watching" in watch.stderr, "watch")
    with suppress(DBusErrorResponse):  # It ends the session of our own click too.
        gnome.click(1200, 16)
    gnome.take_the_keyboard()
    gnome.press("F9")
    game.await_words(6)
    assert game.record()["rejected"] == [] and watch.process.poll() is None


def test_a_desktop_shortcut_plays_as_our_advice_says(gnome):
    (gnome.home / "config.yaml").write_text("limit: 3")
    game = gnome.practice()
    gnome.allow_play(game)
    command = REMEDIES[Remedy.USE_DESKTOP_SHORTCUTS].split("`")[1]
    schema, path = "org.gnome.settings-daemon.plugins.media-keys", "/ours/"
    for setting in (
        (f"{schema}.custom-keybinding:{path}", "command", command),
        (f"{schema}.custom-keybinding:{path}", "binding", "F5"),
        (schema, "custom-keybindings", f"['{path}']"),
    ):
        gnome.run(*gnome.inside("gsettings", "set", *setting), check=True)
    gnome.start(*gnome.inside("/usr/libexec/gsd-media-keys"))
    time.sleep(5)
    gnome.press("F5")
    game.await_words(6)
    assert game.record()["rejected"] == []


def open_window(gnome, body, size):
    """A page in a browser of its own. Returns the file that gets each key and each click on a control."""
    page, log = (gnome.home / f"{time.monotonic_ns()}{suffix}" for suffix in (".html", ".log"))
    page.write_text(WINDOW.format(body=body))
    with log.open("w") as out:
        flags = f"--app={page.as_uri()}", f"--window-size={size}", "--enable-logging=stderr"
        gnome.browse(*flags, stderr=out)
    wait_for(lambda: "is open" in log.read_text(), "the window")
    time.sleep(1)
    return lambda: re.findall(r"got (\w+)", log.read_text())


def test_the_picture_catches_up_on_a_page_that_then_stands_still(gnome, monkeypatch):
    """The stream loses the last frame of a few changes in a hundred, and here no clock brings another."""
    game = gnome.practice()
    gnome.allow_play(game)
    end(game.browser)
    shade = "document.body.style.background = event.clientX < innerWidth / 2 ? 'black' : 'white'"
    open_window(gnome, f"<script>onmousemove = event => {shade}</script>", "1000,700")
    gnome.start(sys.executable, "-c", "while True: pass")
    for name, value in gnome.env.items():
        monkeypatch.setenv(name, value)
    with WaylandBackend().connect() as desktop:

        def is_white():
            return desktop.grab(Rect(640, 400, 1, 1)).pixels.min() > 200

        for white in [True, False] * 150:
            desktop.pointer.move((900 if white else 380, 400))
            wait_for(lambda white=white: is_white() == white, "the picture", 10)


def test_another_programs_dialog_gets_no_escape_and_no_click(gnome):
    running = gnome.play_under_way()
    received = open_window(gnome, "<p>The computer will restart now.</p><button>OK</button>", "330,170")
    assert running.result(5)["stopped"] and all(len(each) == 1 for each in received())


def test_a_box_and_a_button_in_the_window_beneath_are_left_alone(gnome):
    game = gnome.practice()
    gnome.allow_play(game)
    end(game.browser)
    chat = "<p></p><input style='width: 300px; height: 28px'> <button>Submit</button>"
    received = open_window(gnome, chat, "520,280")
    gnome.press("F3")
    tiles = "".join(f"<tr>{''.join(f'<td>{each}' for each in row)}" for row in ROWS)
    open_window(gnome, f"<p>Score: 0</p><table>{tiles}</table>", "520,430")
    gnome.press("F4")
    time.sleep(1)
    before = received()
    result = gnome.play("--limit", 5, "--seconds", 20).result(5)
    assert (result["rows"], result["entered"], received()) == (ROWS, [], before)


def test_a_button_with_no_words_can_be_named_as_the_message_says(gnome):
    game = gnome.practice()
    gnome.allow_play(game)
    end(game.browser)
    game = gnome.practice(quirks=["clicks", "icons"], board="TERS SINE LATG PERS")
    x, y = game.record()["button"]  # The page does not know that it lies under GNOME's bar of 32 pixels.
    result = gnome.play("--input", "click", "--submit", f"{x},{y + 32}", "--limit", 5).result()
    assert result["accepted"] == game.record()["accepted"] != []
