"""A private desktop: Xvfb, a window manager, and programs on it."""

import subprocess
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from typing import Any

import mss
import numpy as np
from PIL import ImageColor

from assistant.frame import Pixels
from tools.sandbox.browser import BrowserSandbox, PracticeGame, next_report
from tools.sandbox.processes import wait_for
from tools.sandbox.shared_browser import SharedBrowser

# The practice game's tiles, and the rows of pixels that hold Chromium's tabs and address.
TILE_COLOUR, _TOOLBAR_HEIGHT = "#fbf4e4", 86


class VirtualDesktop(BrowserSandbox):
    """A sandbox with an X server of its own, which xdotool drives as a person would."""

    def __init__(self, width: int = 1280, height: int = 800, host: "VirtualDesktop | None" = None) -> None:
        """With a `host`, it borrows that one's display and browser, and leaves them as it found them."""
        super().__init__()
        self.size, self._host = (width, height), host
        with ExitStack() as on_failure:
            on_failure.push(self)
            if host:
                self.env["DISPLAY"] = host.env["DISPLAY"]
                self.cleanup.callback(host.clear)
            else:
                self._start_display()
            self.xdotool("mousemove", "5", str(height // 2))
            on_failure.pop_all()

    def _start_display(self) -> None:
        screen = "-screen", "0", "{}x{}x24".format(*self.size)
        self.server = self.start(
            "Xvfb", "-displayfd", "1", *screen, "-noreset", "-nolisten", "tcp", stdout=subprocess.PIPE
        )
        assert self.server.stdout
        self.env["DISPLAY"] = f":{int(self.server.stdout.readline())}"
        self.manager = self.start("openbox", "--startup", f"touch {self.home / 'managed'}")
        wait_for((self.home / "managed").exists, "the window manager")

    @cached_property
    def browser(self) -> SharedBrowser:
        """Its window fills the screen."""
        return self._host.browser if self._host else SharedBrowser(self, *self._whole_screen())

    def clear(self) -> None:
        """Close the browser's window, and wait until the screen is empty."""
        if "browser" in vars(self):
            self.browser.close_tabs()
        wait_for(lambda: not self.screenshot().any(), "an empty screen")

    def _whole_screen(self) -> tuple[str, str]:
        return "--window-position=0,0", "--window-size={},{}".format(*self.size)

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

    def open_page(self, url: str, *flags: str) -> tuple["subprocess.Popen[str]", str]:
        """The browser and its window, which has the focus. With `flags`, the browser is a new one."""
        if flags:
            browser = self.browse(*self._whole_screen(), *flags, url)
        else:
            self.browser.open_tab(url)
            browser = self.browser.process
        self.activate(window := self.window_of(browser))
        return browser, window

    def await_colour(self, colour: str) -> None:
        """Wait until a page has been drawn, with an area of this colour as large as a tile or two."""
        wanted = ImageColor.getrgb(colour)[::-1]
        wait_for(lambda: (self.screenshot()[::8, ::8] == wanted).all(axis=2).sum() > 100, f"{colour} to show")

    def await_toolbar(self, await_page: Callable[[], object]) -> None:
        """While the toolbar moves, the page below it may move too."""

        def is_still() -> bool:
            before = self.screenshot()[:_TOOLBAR_HEIGHT]
            await_page()
            return np.array_equal(before, self.screenshot()[:_TOOLBAR_HEIGHT])

        wait_for(is_still, "the toolbar to come to rest")

    def practice(self, *flags: str, **game: Any) -> PracticeGame:
        server = self.serve(**game)
        practice = PracticeGame(server, *self.open_page(server.url, *flags))
        wait_for(lambda: server.record, "the page")
        self.await_colour(TILE_COLOUR)
        if not (record := next_report(lambda: server.record))["focused"]:
            self.xdotool("mousemove", *record["button"], "click", 1, "mousemove", 5, self.size[1] // 2)
        wait_for(lambda: server.record["focused"], "the page's focus")
        self.await_toolbar(practice.record)
        return practice
