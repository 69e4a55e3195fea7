"""Windows Python under Wine: `python dev.py test --wine -m wine`."""

import json
import queue
import shutil
import subprocess
import threading
import time
from pathlib import Path

import pytest

from tests.support import PLAIN, PLAIN_FILE
from tools import wine
from tools.stage import wait_for

pytestmark = [
    pytest.mark.wine,
    pytest.mark.needs("wine", "micromamba", "Xvfb", "openbox", "xdotool"),
    pytest.mark.timeout(1200),
]
# Windows Python dies under Wine unless all three streams are pipes.
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


class Windows:
    def __init__(self, desk):
        self.desk, self.log = desk, desk.home / "log"

    def python(self, *arguments):
        return self.desk.start("wine", str(wine.PYTHON), *map(str, arguments), **PIPES)

    def assist(self, *arguments):
        return self.python("-m", "assistant", *arguments, "--json")

    def result(self, process, code=0):
        out, err = process.communicate(timeout=200)
        assert process.returncode == code, err
        return json.loads(out)

    def game(self, log=None):
        before = self.desk.xdotool("search", "--name", "tk game").split()
        self.python(
            wine.windows_path(Path(__file__).with_name("tk_game.py")), wine.windows_path(log or self.log)
        )
        [window] = wait_for(
            lambda: (
                set(self.desk.xdotool("search", "--onlyvisible", "--name", "tk game").split()) - set(before)
            ),
            "the game",
        )
        time.sleep(1)
        self.desk.activate(window)
        return window

    def words(self):
        time.sleep(0.5)
        return self.log.read_text("utf-8").split() if self.log.exists() else []


@pytest.fixture
def windows(desk):
    wine.install()
    desk.env |= wine.environment() | {"BOGGLE_ASSIST_HOME": wine.windows_path(desk.home)}
    desk.cleanup.callback(desk.run, "wineserver", "--kill")
    wine.configure(desk.env)
    return Windows(desk)


def test_an_image_with_an_accented_name(windows):
    copy = shutil.copy(PLAIN_FILE, windows.desk.home / "écran ñ.png")
    assert windows.result(windows.assist("capture", wine.windows_path(copy)))["rows"] == PLAIN["rows"]


def test_each_monitor_keeps_its_own_dpi(windows):
    code = (
        "import ctypes; from assistant.desktop import connect; connect().hands; level = ctypes.c_int();"
        "ctypes.windll.shcore.GetProcessDpiAwareness(None, ctypes.byref(level)); print(level.value)"
    )
    assert windows.result(windows.python("-c", code)) == 2


@pytest.mark.parametrize("way", ["type", "drag"])
def test_words_arrive(windows, way):
    windows.game()
    entered = windows.result(windows.assist("capture", "--play", "--input", way, "--limit", 20))["entered"]
    assert windows.words() == [word.lower() for word in entered] and len(entered) == 20


def test_an_accent_and_caps_lock(windows):
    (windows.desk.home / "list").write_text("añe\nperla\n", "utf-8")
    windows.game()
    windows.desk.xdotool("key", "Caps_Lock")
    windows.result(
        windows.assist("capture", "--play", "--dictionary", wine.windows_path(windows.desk.home / "list"))
    )
    assert windows.words() == ["añe"]


def test_the_focus_guard(windows):
    windows.desk.configure("word_delay: 0.2")
    other = windows.game(windows.desk.home / "other")
    windows.desk.xdotool("windowmove", other, 800, 100)
    windows.game()
    playing = windows.assist("capture", "--play")
    wait_for(lambda: len(windows.words()) > 3, "some words")
    windows.desk.activate(other)
    assert windows.result(playing, 5)["ended"] == "focus" and not (windows.desk.home / "other").exists()


def test_hotkeys_and_the_overlay(windows):
    windows.desk.configure("word_delay: 0.2")
    windows.game()
    watch, lines = windows.assist("watch", "--overlay"), queue.SimpleQueue()
    threading.Thread(target=lambda: [lines.put(line) for line in watch.stdout], daemon=True).start()
    assert "Watching" in watch.stderr.readline()
    windows.desk.xdotool("key", "F8")
    assert json.loads(lines.get(timeout=60))["rows"][0] == list("PERS")
    wait_for(lambda: (windows.desk.screenshot() == (0, 0x3D, 0xFF)).all(axis=2).sum() > 200, "the overlay")
    windows.desk.xdotool("key", "F9")
    wait_for(lambda: len(windows.words()) > 3, "some words")
    windows.desk.xdotool("key", "Escape")
    result = json.loads(lines.get(timeout=60))
    assert result["ended"] == "stop_key" and windows.words() == [word.lower() for word in result["entered"]]
