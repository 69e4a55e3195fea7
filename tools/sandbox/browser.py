"""Opens Chromium and the practice game in a sandbox."""

import os
import shlex
import subprocess
import tempfile
import time
from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any

from assistant.practice.server import PracticeServer
from assistant.settings.rules import Rules
from solver import Dictionary, Game, parse_board
from tools.programs import chromium
from tools.sandbox.processes import ProcessSandbox, wait_for

RICH_BOARD = "PERS LATG SINE TERS"
_QUIET_CHROMIUM = (
    "--no-first-run --no-default-browser-check --disable-background-networking --disable-component-update "
    "--disable-sync --disable-gpu --disable-quic --disable-dev-shm-usage --password-store=basic --test-type "
    "--no-proxy-server --disable-features=Translate"
).split()


Record = dict[str, Any]


def next_report(latest: Callable[[], Record]) -> Record:
    """The first report that a page makes from now on, without its time stamp. It shares our clock."""
    now = time.time() * 1000
    wait_for(lambda: latest().get("madeAt", 0) > now, "the page's next report")
    return {key: value for key, value in latest().items() if key != "madeAt"}


def report_at_rest(latest: Callable[[], Record]) -> Record:
    """Waits for two reports in a row that agree, since input may still be on its way to the page."""
    reports = [next_report(latest)]

    def is_at_rest() -> bool:
        reports.append(next_report(latest))
        return reports[-1] == reports[-2]

    wait_for(is_at_rest, "the page to come to rest")
    return reports[-1]


@dataclass
class PracticeGame:
    """The practice game, open in a browser."""

    server: PracticeServer
    browser: "subprocess.Popen[str]"
    window: str

    def record(self) -> Record:
        """The page's own record of what it was sent."""
        return report_at_rest(lambda: self.server.record)

    def words_now(self) -> int:
        """How many it has accepted, even while more are coming."""
        return len(next_report(lambda: self.server.record)["accepted"])

    def await_words(self, count: int) -> None:
        wait_for(lambda: len(self.server.record["accepted"]) >= count, f"{count} accepted words")


class BrowserSandbox(ProcessSandbox):
    """A sandbox that can serve the practice game and start a browser."""

    def serve(
        self, quirks: Collection[str] = (), board: str = RICH_BOARD, rules: Rules | None = None
    ) -> PracticeServer:
        rules = rules or Rules(Game.preset("boggle"), Dictionary.english(), "")
        server = PracticeServer(rules, 1, quirks=quirks, board=parse_board(board))
        self.cleanup.callback(server.close)
        return server

    def browser_command(self) -> list[str]:
        return [chromium() or "chromium"]

    def browse(self, *arguments: str, **options: Any) -> "subprocess.Popen[str]":
        return self.start(*self._new_browser(), *arguments, **options)

    def set_default_browser(self, *flags: str) -> None:
        """For a program that opens a page by itself."""
        self.env["BROWSER"] = shlex.join([*self._new_browser(), *flags, "%s"])

    def _new_browser(self) -> list[str]:
        as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
        profile = f"--user-data-dir={tempfile.mkdtemp(dir=self.home)}"
        return [*self.browser_command(), *_QUIET_CHROMIUM, *as_root, profile]
