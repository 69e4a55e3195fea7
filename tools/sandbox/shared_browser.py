"""One Chromium for many tests, since starting it takes longer than most of them do."""

import json
import re
import subprocess
from typing import Any
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

from tools.sandbox.browser import BrowserSandbox
from tools.sandbox.processes import wait_for


class SharedBrowser:
    """It has a window only while a tab is open.

    Tabs are opened through the debugging port. No debugger is attached, so the focus and dialogs stay real.
    """

    def __init__(self, sandbox: BrowserSandbox, *flags: str) -> None:
        log = sandbox.home / "browser.log"
        with log.open("w") as errors:
            self.process: subprocess.Popen[str] = sandbox.browse(
                "--no-startup-window", "--remote-debugging-port=0", *flags, stderr=errors
            )
        listening = wait_for(lambda: re.search(r"listening on ws://(\S+?)/", log.read_text()), "the browser")
        assert listening
        self._address = listening[1]

    def open_tab(self, url: str) -> None:
        self._ask(f"new?{quote(url, safe='')}")

    def close_tabs(self) -> None:
        for tab in self._tabs():
            self._ask(f"close/{tab['id']}")
        wait_for(lambda: not self._tabs(), "the tabs to close")

    def _tabs(self) -> list[dict[str, Any]]:
        return [target for target in json.loads(self._ask("list")) if target["type"] == "page"]

    def _ask(self, path: str) -> bytes:
        request = Request(f"http://{self._address}/json/{path}", method="PUT")
        with build_opener(ProxyHandler({})).open(request, timeout=40) as answer:
            return bytes(answer.read())
