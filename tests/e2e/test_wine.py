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
from tools.sandbox.processes import wait_for

pytestmark = [
    pytest.mark.wine,
    pytest.mark.needs("wine", "micromamba", "Xvfb", "openbox", "xdotool"),
    pytest.mark.timeout(1200),
]
# Windows Python dies under Wine unless all three streams are pipes.
PIPES = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)


class Windows:
    def __init__(self, desktop):
        self.desktop, self.log = desktop, desktop.home / "log"

    def python(self, *arguments):
        return self.desktop.start("wine", str(wine.PYTHON), *map(str, arguments), **PIPES)

    def assist(self, *arguments):
        return self.python("-m", "assistant", *arguments, "--json")

    def result(self, process, code=0):
        out, err = process.communicate(timeout=200)
        assert process.returncode == code, err
        return json.loads(out)

    def game(self, log=None):
        before = self.desktop.xdotool("search", "--name", "tk game").split()
        self.python(
            wine.windows_path(Path(__file__).with_name("tk_game.py")), wine.windows_path(log or self.log)
        )
        [window] = wait_for(
            lambda: (
                set(self.desktop.xdotool("search", "--onlyvisible", "--name", "tk game").split())
                - set(before)
            ),
            "the game",
        )
        time.sleep(1)
        self.desktop.activate(window)
        return window

    def words(self):
        time.sleep(0.5)
        return self.log.read_text("utf-8").split() if self.log.exists() else []


@pytest.fixture
def windows(desktop):
    wine.install()
    desktop.env |= wine.environment() | {"BOGGLE_ASSIST_HOME": wine.windows_path(desktop.home)}
    desktop.cleanup.callback(desktop.run, "wineserver", "--kill")
    wine.configure(desktop.env)
    return Windows(desktop)


def test_an_image_with_an_accented_name(windows):
    copy = shutil.copy(PLAIN_FILE, windows.desktop.home / "écran ñ.png")
    assert windows.result(windows.assist("capture", wine.windows_path(copy)))["rows"] == PLAIN["rows"]


def test_each_monitor_keeps_its_own_dpi(windows):
    code = (
        "import ctypes; from assistant.desktop.choice import choose_backend;"
        "choose_backend().connect().keyboard; level = ctypes.c_int();"
        "ctypes.windll.shcore.GetProcessDpiAwareness(None, ctypes.byref(level)); print(level.value)"
    )
    assert windows.result(windows.python("-c", code)) == 2


@pytest.mark.parametrize("method", ["type", "drag"])
def test_words_arrive(windows, method):
    windows.game()
    entered = windows.result(windows.assist("capture", "--play", "--input", method, "--limit", 20))["entered"]
    assert windows.words() == [word.lower() for word in entered] and len(entered) == 20


def test_an_accent_and_caps_lock(windows):
    (windows.desktop.home / "list").write_text("añe\nperla\n", "utf-8")
    windows.game()
    windows.desktop.xdotool("key", "Caps_Lock")
    windows.result(
        windows.assist("capture", "--play", "--dictionary", wine.windows_path(windows.desktop.home / "list"))
    )
    assert windows.words() == ["añe"]


def test_the_focus_guard(windows):
    windows.desktop.configure("word_delay: 0.2")
    other = windows.game(windows.desktop.home / "other")
    windows.desktop.xdotool("windowmove", other, 800, 100)
    windows.game()
    playing = windows.assist("capture", "--play")
    wait_for(lambda: len(windows.words()) > 3, "some words")
    windows.desktop.activate(other)
    assert windows.result(playing, 5)["ended"] == "focus" and not (windows.desktop.home / "other").exists()


def test_hotkeys_and_the_overlay(windows):
    windows.desktop.configure("word_delay: 0.2")
    windows.game()
    watch, lines = windows.assist("watch", "--overlay"), queue.SimpleQueue()
    threading.Thread(target=lambda: [lines.put(line) for line in watch.stdout], daemon=True).start()
    assert "Watching" in watch.stderr.readline()
    windows.desktop.xdotool("key", "F8")
    assert json.loads(lines.get(timeout=60))["rows"][0] == list("PERS")
    wait_for(lambda: (windows.desktop.screenshot() == (0, 0x3D, 0xFF)).all(axis=2).sum() > 200, "the overlay")
    windows.desktop.xdotool("key", "F9")
    wait_for(lambda: len(windows.words()) > 3, "some words")
    windows.desktop.xdotool("key", "Escape")
    result = json.loads(lines.get(timeout=60))
    assert result["ended"] == "stop_key" and windows.words() == [word.lower() for word in result["entered"]]
