"""Windows Python under Wine: `python3 dev.py test --wine -m wine`."""

import json
import queue
import re
import shutil
import subprocess
import threading
import time
import urllib.request
from importlib.metadata import distribution
from pathlib import Path

import pytest

from tests.support import PLAIN, PLAIN_FILE
from tools import wine
from tools.sandbox.processes import wait_for

pytestmark = [
    pytest.mark.wine,
    pytest.mark.needs("wine", "micromamba", "Xvfb", "openbox", "xdotool"),
    pytest.mark.timeout(1200),
]
# Windows Python dies under Wine unless all three streams are pipes.
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
GAME, CHECKS = (Path(__file__).with_name(name) for name in ("tk_game.py", "windows_checks.py"))
ROWS = ["PERS", "LATG", "SIÑE", "TERS"]
ARROW = (0, 0x3D, 0xFF)
SHIFT, CAPS_LOCK, ESCAPE, F1 = 0x10, 0x14, 0x1B, 0x70
# Those of a PC keyboard, by the labels that its keys have in the US.
SCAN_CODES = {
    letter: code
    for first, row in ((0x10, "qwertyuiop"), (0x1E, "asdfghjkl"), (0x2C, "zxcvbnm"))
    for code, letter in enumerate(row, first)
}


def on_tiles(words):
    """The board's Ñ makes the game Spanish, whose words have accents that no tile shows."""
    return [word.translate(str.maketrans("ÁÉÍÓÚÜ", "AEIOUU")) for word in words]


class Game:
    """The Tk game, in focus, and what it has logged."""

    def __init__(self, windows, methods="type,drag", left=200):
        desktop = windows.desktop
        self._folder = desktop.home / f"game-{left}"
        self._folder.mkdir()

        def shown():
            return set(desktop.xdotool("search", "--onlyvisible", "--name", "tk game").split())

        before = shown()
        windows.python(GAME, self._folder, methods, left)
        [self.window] = wait_for(lambda: shown() - before, "the game")
        time.sleep(1)
        desktop.activate(self.window)

    def log(self, name):
        path = self._folder / name
        lines = path.read_text().splitlines(keepends=True) if path.exists() else []
        return [json.loads(line) for line in lines if line.endswith("\n")]

    def words(self, verdicts=(True, False)):
        return [word.upper() for word, verdict in self.log("words") if verdict in verdicts]

    def presses(self):
        """Each key's virtual code and scan code."""
        return self.log("keys")

    def await_words(self, count):
        wait_for(lambda: len(self.words()) >= count, f"{count} words", 90)


class Windows:
    def __init__(self, desktop):
        self.desktop = desktop

    def python(self, *arguments):
        arguments = [wine.windows_path(each) if isinstance(each, Path) else str(each) for each in arguments]
        return self.desktop.start("wine", str(wine.PYTHON), *arguments, cwd=self.desktop.home, **PIPES)

    def assist(self, *arguments):
        return self.python("-m", "assistant", *arguments, "--json")

    def output(self, process, code=0):
        out, err = process.communicate(timeout=200)
        assert process.returncode == code, err
        return out

    def result(self, process, code=0):
        return json.loads(self.output(process, code))

    def watch(self, *arguments):
        """Returns the function that waits for its next record."""
        watch, lines = self.assist("watch", *arguments), queue.SimpleQueue()
        threading.Thread(target=lambda: [lines.put(line) for line in watch.stdout], daemon=True).start()
        assert any("Watching" in line for line in watch.stderr)
        return lambda: json.loads(lines.get(timeout=90))

    def arrows(self):
        return (self.desktop.screenshot() == ARROW).all(axis=2)


@pytest.fixture(scope="module")
def installed():
    with wine.reserved():
        wine.install()
        yield


@pytest.fixture
def unstarted(installed, desktop):
    """Wine reads the monitors and the keyboard as it starts."""
    desktop.env |= wine.environment() | {"BOGGLE_ASSIST_HOME": wine.windows_path(desktop.home)}
    # The program is not installed under Wine, but it reads its version from the record of an installation.
    (record := desktop.home / "site" / "boggle_assist.dist-info").mkdir(parents=True)
    (record / "METADATA").write_text(distribution("boggle-assist").read_text("METADATA"), "utf-8")
    desktop.env["PYTHONPATH"] += ";" + wine.windows_path(record.parent)
    for name in ("PYTHONIOENCODING", "NO_COLOR", "TERM"):
        desktop.env.pop(name, None)
    desktop.cleanup.callback(wine.stop, desktop.env)
    return Windows(desktop)


@pytest.fixture
def windows(unstarted):
    wine.configure(unstarted.desktop.env)
    return unstarted


@pytest.mark.parametrize("name", re.findall(r"^def check_(\w+)", CHECKS.read_text("utf-8"), re.MULTILINE))
def test_inside_windows(windows, name):
    windows.output(windows.python(CHECKS, f"check_{name}"))


@pytest.mark.needs("xrandr")
def test_a_monitor_left_of_the_primary_one(unstarted):
    for name, place in (("*right", "779/200x800/200+501+0"), ("left", "501/130x800/200+0+0")):
        unstarted.desktop.run("xrandr", "--setmonitor", name, place, "none", check=True)
    wine.configure(unstarted.desktop.env)
    wine.stop(unstarted.desktop.env)  # The first start in a new prefix was without our settings.
    assert unstarted.result(unstarted.python(CHECKS, "check_every_pixel_can_be_reached")) == -501


def test_wildcards_and_the_home_folder(windows):
    home = windows.desktop.home
    for name in ("écran [1].png", "écran ñ.png"):
        shutil.copy(PLAIN_FILE, home / name)
    code = "import os; from assistant.cli.main import main; os.environ['USERPROFILE'] = os.getcwd(); main()"
    for pattern, count in ((r"~\écran [1]*", 1), ("écran*", 2)):
        lines = windows.output(windows.python("-c", code, "capture", "--json", pattern)).splitlines()
        assert [json.loads(line)["rows"] for line in lines] == [PLAIN["rows"]] * count
    assert windows.result(windows.assist("solve", "*", "A", "T", "S", "--steps", 1))["rows"][0][0] == "*"


def test_a_pipe_gets_every_letter(windows):
    solving = windows.python("-m", "assistant", "solve", "ŻÓ", "WŁ", "--language", "pl")
    assert "ŻÓŁW" in windows.output(solving).upper().split()


@pytest.mark.parametrize("method", ["type", "drag", "click"])
def test_play_finds_the_way_in_and_reads_each_verdict(windows, method):
    game = Game(windows, method)
    result = windows.result(windows.assist("capture", "--play", "--limit", 20))
    assert result["input"] == method and len(result["entered"]) == 20
    assert set(game.words()) == set(on_tiles(result["entered"]))
    assert game.words([True]) == on_tiles(result["accepted"])
    assert set(game.words([False])) == set(on_tiles(result["refused"])) != set()


@pytest.mark.needs("setxkbmap")
@pytest.mark.parametrize(("layout", "a_is_at"), [("us", "a"), ("fr", "q")])
def test_keys_have_their_layouts_scan_codes_and_caps_lock_does_not_matter(unstarted, layout, a_is_at):
    windows, desktop = unstarted, unstarted.desktop
    desktop.run("setxkbmap", layout, check=True)
    wine.configure(desktop.env)
    (desktop.home / "list").write_text("tañe\nplates\n", "utf-8")
    game, next_record = Game(windows, "type"), windows.watch("--dictionary", desktop.home / "list")
    # Wine tells a program of Caps Lock only if it changes after the program has first asked.
    desktop.xdotool("key", "Caps_Lock", "sleep", 0.2, "key", "F9")
    assert next_record()["entered"] == ["PLATES", "TAÑE"]
    assert [word for word, _ in game.log("words")][:2] == ["plates", "tañe"]
    wanted = {ord(letter.upper()): SCAN_CODES[letter] for letter in "pltes"}
    assert (wanted | {ord("A"): SCAN_CODES[a_is_at], 0x0D: 0x1C}).items() <= dict(game.presses()).items()
    wait_for(lambda: [code for code, _ in game.presses()].count(CAPS_LOCK) == 3, "Caps Lock to be on again")


def test_a_key_of_the_players_ends_play(windows):
    windows.desktop.configure("word_delay: 0.2")
    game = Game(windows)
    playing = windows.assist("capture", "--play", "--seconds", 20)
    game.await_words(4)
    windows.desktop.xdotool("keydown", "Home", "sleep", 0.2, "keyup", "Home")
    assert windows.result(playing, 5)["ended"] == "player"


def test_the_focus_guard(windows):
    windows.desktop.configure("word_delay: 0.2")
    other, game = Game(windows, left=800), Game(windows)
    playing = windows.assist("capture", "--play")
    game.await_words(4)
    windows.desktop.activate(other.window)
    assert windows.result(playing, 5)["ended"] == "focus" and other.words() == []


@pytest.mark.parametrize("stop", ["Escape", "shift+Escape"])
def test_hotkeys_work_and_do_not_reach_the_game(windows, stop):
    windows.desktop.configure("word_delay: 0.2")
    game, next_record = Game(windows), windows.watch("--overlay")
    windows.desktop.xdotool("key", "F8")
    assert next_record()["rows"] == list(map(list, ROWS))
    wait_for(lambda: windows.arrows().sum() > 200, "the overlay")
    first = windows.arrows()
    windows.desktop.xdotool("key", "F7")
    wait_for(lambda: (windows.arrows() & ~first).any(), "the next word")
    windows.desktop.xdotool("key", "F6")
    wait_for(lambda: (windows.arrows() == first).all(), "the first word again")
    windows.desktop.xdotool("key", "F9")
    game.await_words(4)
    windows.desktop.xdotool("key", stop)
    result = next_record()
    assert result["ended"] == "stop_key"
    game.await_words(len(result["entered"]))
    assert game.words() == on_tiles(result["entered"])
    windows.desktop.xdotool("key", "F1")
    wait_for(lambda: F1 in dict(game.presses()), "a key that is not bound")
    assert [code for code, _ in game.presses() if code == ESCAPE or F1 < code < F1 + 12] == []


@pytest.mark.parametrize("method", ["type", "drag"])
def test_the_overlay_moves_on_when_a_word_is_entered_by_hand(windows, method):
    desktop = windows.desktop
    (desktop.home / "list").write_text("plates\ngets\n")
    game, next_record = Game(windows), windows.watch("--overlay", "--dictionary", desktop.home / "list")
    desktop.xdotool("key", "F8")
    record = next_record()
    wait_for(lambda: windows.arrows().sum() > 200, "the overlay")
    first = windows.arrows()
    if method == "type":
        desktop.xdotool("type", "--delay", 60, "plates")
        desktop.xdotool("key", "Return")
    else:
        left, top, width, _ = record["bounds"]
        tiles = [
            (left + (x + 0.5) * width / 4, top + (y + 0.5) * width / 4) for y, x in record["words"][0]["path"]
        ]
        start, *rest = (("mousemove", round(x), round(y), "sleep", 0.1) for x, y in tiles)
        desktop.xdotool(*start, "mousedown", 1, *(part for move in rest for part in move), "mouseup", 1)
    wait_for(lambda: (windows.arrows() & ~first).any(), "the next word")
    assert game.words() == ["PLATES"]


class AppClient:
    """Asks as the app's page does."""

    def __init__(self, url):
        self._url, self._opener = url, urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def ask(self, route, body=None):
        with self._opener.open(self._url + route, body, timeout=60) as answer:
            return json.load(answer)

    def await_idle(self):
        wait_for(lambda: self.ask("state")["screen"]["activity"] == "idle", "the app to be idle", 120)
        return self.ask("state")


def letters(board):
    return [[tile["text"] for tile in row] for row in board["rows"]]


def use_the_app(app, game):
    assert app.await_idle()["screen"]["keys"]["play"] == "F9"
    pictured = app.ask("picture", PLAIN_FILE.read_bytes())["board"]
    assert letters(pictured) == PLAIN["rows"] and pictured["words"]
    app.ask("read", b"")
    assert letters(app.await_idle()["board"]) == list(map(list, ROWS))
    app.ask("play", b"")
    game.await_words(10)
    assert app.await_idle()["screen"]["is_error"] is False and len(set(game.words())) == 10
    # Play may try a refused word again, but never one that has scored.
    assert set(game.words([True])).isdisjoint(game.words([False]))


def test_the_app(windows):
    game = Game(windows)
    app = windows.assist("app", "--no-open", "--limit", 10)
    use_the_app(AppClient(json.loads(app.stdout.readline())["url"]), game)


def test_the_app_from_its_shortcut_with_no_console(windows):
    """With no window to print its address on, the app gives it to the browser, which is ours."""
    game, address = Game(windows), windows.desktop.home / "address"
    browser = windows.desktop.home / "browser.py"
    browser.write_text(
        "import pathlib, sys; pathlib.Path(__file__).with_name('address').write_text(sys.argv[1])"
    )
    app = (
        "import ctypes, os, shlex, sys; from assistant.cli.main import main;"
        "assert not ctypes.windll.kernel32.GetConsoleWindow();"
        "os.environ['BROWSER'] = shlex.join([sys.executable, sys.argv.pop(1), '%s']); main()"
    )
    start = (
        "import os, sys; from assistant.desktop.choice import choose_backend; backend = choose_backend();"
        "os.startfile(backend.add_launcher([sys.executable, *sys.argv[1:]]))"
    )
    windows.python("-c", start, "-c", app, browser, "app", "--overlay", "--limit", 10)
    client = AppClient(wait_for(lambda: address.exists() and address.read_text(), "the address", 90))
    use_the_app(client, game)
    assert "overlay" not in [problem["name"] for problem in client.ask("state")["problems"]]
    windows.output(windows.assist("launcher", "--remove"))
