"""A private desktop for tests, benchmarks and recordings: Xvfb, a window manager, and programs on it."""

import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Collection
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, TypeVar

import mss
import numpy as np

from assistant.frame import Pixels
from assistant.practice.server import PracticeServer
from assistant.settings.rules import Rules
from solver import Dictionary, Game, parse_board
from tools.programs import chromium

ASSIST = (sys.executable, "-m", "assistant")
RICH_BOARD = "PERS LATG SINE TERS"
_FOREIGN = (
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XDG_SESSION_TYPE",
    "SWAYSOCK",
    "DBUS_SESSION_BUS_ADDRESS",
    "WINDOWID",
    "XAUTHORITY",
)
_QUIET_CHROMIUM = (
    "--no-first-run --no-default-browser-check --disable-background-networking --disable-component-update "
    "--disable-sync --disable-gpu --disable-quic --disable-dev-shm-usage --password-store=basic --test-type "
    "--no-proxy-server --disable-features=Translate"
).split()

T = TypeVar("T")


def wait_for(condition: Callable[[], T], what: str, seconds: float = 40) -> T:
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {seconds} s for {what}")
        time.sleep(0.02)
    return result


def private_environment(home: Path) -> dict[str, str]:
    """It reaches neither the desktop nor the files of whoever runs it."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in _FOREIGN and not name.startswith("XDG_")
    }
    return kept | {
        "HOME": str(home),
        "BOGGLE_ASSIST_HOME": str(home),
        "TMPDIR": str(home),
        "LC_ALL": "C.UTF-8",
    }


@dataclass
class Practice:
    """The practice game, open in a browser."""

    server: PracticeServer
    browser: "subprocess.Popen[str]"
    window: str

    def record(self) -> dict[str, Any]:
        """The page's own, once it has stopped changing."""
        while True:
            before = self.server.record
            time.sleep(0.6)
            if self.server.record == before:
                return before

    def await_words(self, count: int) -> None:
        wait_for(lambda: len(self.server.record["accepted"]) >= count, f"{count} accepted words")


class Programs:
    """Starts programs in a private environment, and ends them all when it is closed."""

    def __init__(self) -> None:
        self.cleanup = ExitStack()
        self.home = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.env = private_environment(self.home)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cleanup.close()

    def start(self, *command: str, **options: Any) -> "subprocess.Popen[str]":
        quiet: dict[str, Any] = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
        }
        process = subprocess.Popen(
            command, env=self.env, text=True, start_new_session=True, **quiet | options
        )
        self.cleanup.enter_context(process)
        self.cleanup.callback(end, process)
        return process

    def run(self, *command: str, **options: Any) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(command, env=self.env, text=True, capture_output=True, timeout=280, **options)

    def serve(
        self, quirks: Collection[str] = (), board: str = RICH_BOARD, rules: Rules | None = None
    ) -> PracticeServer:
        rules = rules or Rules(Game.preset("boggle"), Dictionary.english(), "")
        server = self.cleanup.enter_context(PracticeServer(rules, 1, quirks=quirks, board=parse_board(board)))
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        self.cleanup.callback(server.shutdown)
        return server

    def browse(self, *arguments: str) -> "subprocess.Popen[str]":
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        profile = f"--user-data-dir={tempfile.mkdtemp(dir=self.home)}"
        return self.start(chromium() or "chromium", *_QUIET_CHROMIUM, *as_root, profile, *arguments)


def end(process: "subprocess.Popen[str]") -> None:
    """With its children."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired):
        process.wait(2)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


class Stage(Programs):
    def __init__(self, width: int = 1280, height: int = 800) -> None:
        super().__init__()
        self.size = width, height
        with ExitStack() as on_failure:
            on_failure.push(self)
            screen = f"{width}x{height}x24"
            server = self.start(
                "Xvfb",
                "-displayfd",
                "1",
                "-screen",
                "0",
                screen,
                "-noreset",
                "-nolisten",
                "tcp",
                stdout=subprocess.PIPE,
            )
            assert server.stdout
            self.env["DISPLAY"] = f":{int(server.stdout.readline())}"
            self.start("openbox", "--startup", f"touch {self.home / 'managed'}")
            wait_for((self.home / "managed").exists, "the window manager")
            self.xdotool("mousemove", "5", str(height // 2))
            on_failure.pop_all()

    def xdotool(self, *arguments: object) -> str:
        return self.run("xdotool", *map(str, arguments)).stdout.strip()

    def window_of(self, process: "subprocess.Popen[str]") -> str:
        return wait_for(
            lambda: self.xdotool("search", "--onlyvisible", "--pid", process.pid), "a window"
        ).split()[-1]

    def activate(self, window: str) -> None:
        self.xdotool("windowactivate", window)
        wait_for(lambda: self.xdotool("getwindowfocus") == window, "the focus")

    def screenshot(self) -> Pixels:
        with mss.MSS(display=self.env["DISPLAY"]) as screen:
            return np.array(screen.grab(screen.monitors[0]))[..., :3].copy()

    def practice(self, *flags: str, **game: Any) -> Practice:
        server = self.serve(**game)
        whole = "--window-position=0,0", "--window-size={},{}".format(*self.size)
        browser = self.browse(*whole, *flags, server.url)
        wait_for(lambda: server.record, "the page")
        practice = Practice(server, browser, self.window_of(browser))
        self.activate(practice.window)
        tile = np.array([0xE4, 0xF4, 0xFB])
        wait_for(lambda: (self.screenshot()[::8, ::8] == tile).all(axis=2).sum() > 100, "the board")
        if not server.record["focused"]:
            self.xdotool("mousemove", *server.record["button"], "click", 1, "mousemove", 5, self.size[1] // 2)
        wait_for(lambda: server.record["focused"], "the page's focus")
        time.sleep(0.4)  # the toolbar's own animations
        return practice
