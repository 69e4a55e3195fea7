"""What `doctor` checks. Each failure comes with its fix for this system."""

import os
import platform
import queue
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import metadata

from assistant.desktop import connect, system
from assistant.desktop.base import Desktop
from assistant.desktop.clipboard import require_tool
from assistant.errors import AssistError, Missing
from assistant.geometry import enclosing
from assistant.settings.load import load_settings, user_file
from assistant.settings.rules import load_rules
from assistant.settings.schema import Settings
from assistant.settings.store import REGIONS
from solver import SolverError

KEY_SECONDS = 10
_PACKAGES = ("boggle-assist", "mss", "numpy", "opencv-python-headless", "pillow", "pyautogui", "pytesseract")
_DISPLAY_FIX = {
    "x11": "Run it inside your desktop session. If you are there: sudo apt install "
    "libxcb1 libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0",
    "wayland": "Install grim (wlroots) or your desktop's xdg-desktop-portal, or use `capture --clipboard`",
    "macos": "Allow your terminal under System Settings > Privacy & Security > Screen Recording",
    "windows": "Run it on an unlocked desktop, not as a service or in a minimised remote session",
}
_INPUT_FIX = {
    "x11": "The X server needs the XTEST extension",
    "wayland": "Typing needs sway and wtype. Elsewhere, enter the words yourself or log in to an X11 session",
    "macos": "Allow your terminal under System Settings > Privacy & Security > Accessibility",
    "windows": "If the game runs as administrator, start this as administrator too",
}
_KEY_FIX = "Choose other `keys` in the settings, or give `boggle-assist capture --play` a desktop shortcut"
_REINSTALL = "Install boggle-assist again"


@dataclass(frozen=True)
class Finding:
    name: str
    ok: bool
    detail: str
    fix: str | None
    essential: bool  # live capture cannot work without it


def facts() -> dict[str, object]:
    """For a bug report."""
    versions = {
        name: next((each.version for each in metadata.distributions(name=name)), None) for name in _PACKAGES
    }
    session = {name: os.environ.get(name) for name in ("XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP")}
    return {
        "desktop": system(),
        "platform": platform.platform(),
        "python": platform.python_version(),
        **session,
        "versions": versions,
    }


def _finding(name: str, check: Callable[[], str], fix: str, essential: bool = False) -> Finding:
    try:
        return Finding(name, True, check(), None, essential)
    except (AssistError, SolverError) as error:
        return Finding(name, False, str(error), fix, essential)
    except Exception as error:  # a doctor must get to its last check
        return Finding(name, False, f"{type(error).__name__}: {error}", fix, essential)


class Doctor:
    def __init__(self, config: str | None) -> None:
        self._config = config

    @cached_property
    def _settings(self) -> Settings:
        return load_settings(self._config)

    @cached_property
    def _desktop(self) -> Desktop:
        return connect()

    def findings(self) -> Iterator[Finding]:
        here = system()
        yield _finding(
            "settings", self._read_settings, "Mend the file that is named, or move it away", essential=True
        )
        yield _finding("word list", self._word_list, "Mend the file or setting that is named", essential=True)
        yield _finding("reader", self._reader, _REINSTALL, essential=True)
        yield (display := _finding("display", self._display, _DISPLAY_FIX[here], essential=True))
        for name, check, fix in (
            ("capture", self._capture, _DISPLAY_FIX[here]),
            ("permissions", self._permissions, _INPUT_FIX[here]),
            ("input", self._input, _INPUT_FIX[here]),
            ("hotkeys", self._hotkeys, _KEY_FIX),
            ("overlay", self._overlay, "`watch --steps` shows the words in the terminal instead"),
        ):
            blocked = Finding(name, False, "not checked", "Fix the display first", name == "capture")
            yield _finding(name, check, fix, name == "capture") if display.ok else blocked
        yield _finding("clipboard", self._clipboard, "Only `capture --clipboard` needs it")
        yield _finding(
            "tesseract", self._tesseract, "Nothing, unless you want it: the built-in reader works alone"
        )

    def key_presses(self, ask: Callable[[str], None]) -> Iterator[Finding]:
        fix = "On a laptop, hold Fn with it or turn on Fn Lock. " + _KEY_FIX
        for action in ("solve", "play", "stop"):
            yield _finding(f"{action} key", partial(self._await_key, action, ask), fix)

    def _read_settings(self) -> str:
        self._settings, REGIONS.read()
        return self._config or (str(user_file()) if user_file().exists() else "the defaults")

    def _word_list(self) -> str:
        return load_rules(self._settings).word_list

    def _reader(self) -> str:
        from assistant.vision.read import warm_up

        warm_up()
        return "the built-in networks run"

    def _display(self) -> str:
        monitors = self._desktop.screen.monitors()
        return f"{system()}; " + ", ".join(
            f"monitor {number} at {each}" for number, each in enumerate(monitors, 1)
        )

    def _capture(self) -> str:
        frame = self._desktop.screen.grab(enclosing(self._desktop.screen.monitors()))
        black = "" if frame.pixels.any() else ", all black: is the screen locked or empty?"
        return f"{frame.bounds.width}x{frame.bounds.height} pixels at scale {frame.placement.scale:g}{black}"

    def _permissions(self) -> str:
        if sys.platform != "darwin":
            return "none to ask for on this system"
        self._desktop.open_hands()
        return "Screen Recording and Accessibility are granted"

    def _input(self) -> str:
        """Opens the devices, and sends nothing."""
        hands = self._desktop.hands
        try:
            hands.require_pointer()
        except Missing:
            return "typing, but no drags or clicks"
        return "typing, drags and clicks"

    def _hotkeys(self) -> str:
        for key in self._settings.keys.values():
            with self._desktop.hotkeys.bound(key, lambda: None):
                pass
        return ", ".join(f"{action} {key}" for action, key in self._settings.keys.items())

    def _await_key(self, action: str, ask: Callable[[str], None]) -> str:
        key = self._settings.keys[action]
        presses: queue.SimpleQueue[None] = queue.SimpleQueue()
        with self._desktop.hotkeys.bound(key, partial(presses.put, None)):
            ask(f"Press {key.upper()} within {KEY_SECONDS} s")
            try:
                presses.get(timeout=KEY_SECONDS)
            except queue.Empty:
                raise Missing(f"{key.upper()} did not arrive") from None
        return f"{key.upper()} arrives"

    def _overlay(self) -> str:
        from assistant.show.overlay import Overlay

        Overlay().close()
        return "it can be drawn"

    def _clipboard(self) -> str:
        return require_tool()

    def _tesseract(self) -> str:
        from assistant.desktop import programs
        from assistant.vision import tesseract

        return (
            programs.output(tesseract.require(), "--version").decode(errors="replace").split("\n")[0].strip()
        )
