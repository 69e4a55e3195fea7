"""Checks this machine. Each failure comes with its fix for this system."""

import os
import platform
import queue
from collections.abc import Callable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property, partial
from importlib import metadata

from assistant.desktop import programs
from assistant.desktop.backend import Capability
from assistant.desktop.choice import choose_backend
from assistant.desktop.interface import Desktop
from assistant.errors import AssistError, DeviceError, Remedy
from assistant.geometry import enclosing
from assistant.pipeline.events import Event, OnEvent, ignore
from assistant.play.interruptions import CancelToken
from assistant.settings.load import load_settings, user_file
from assistant.settings.regions import REGIONS
from assistant.settings.rules import load_rules
from assistant.settings.schema import Settings
from solver import SolverError

_KEY_SECONDS = 10
# While it waits for a key, it looks at the token this often.
_POLLS_A_SECOND = 5
_PACKAGES = ("boggle-assist", "mss", "numpy", "opencv-python-headless", "pillow", "pyautogui", "pytesseract")

# What to do about a failure: sentences, and remedies that the front end words.
Fix = tuple[str | Remedy, ...]

_OTHER_KEYS: Fix = ("Choose other `keys` in the settings", Remedy.USE_DESKTOP_SHORTCUTS)


@dataclass(frozen=True)
class Finding(Event):
    """The result of one check."""

    name: str
    ok: bool
    detail: str
    fix: Fix = ()
    essential: bool = False  # Live capture cannot work without it.


@dataclass(frozen=True)
class KeyWanted(Event):
    """The user should press this hotkey now."""

    key: str
    seconds: int


def facts() -> dict[str, object]:
    """The system and the versions, for a bug report."""
    versions = {
        name: next((each.version for each in metadata.distributions(name=name)), None) for name in _PACKAGES
    }
    return {
        "desktop": choose_backend().name,
        "platform": platform.platform(),
        "python": platform.python_version(),
        **{name: os.environ.get(name) for name in ("XDG_SESSION_TYPE", "XDG_CURRENT_DESKTOP")},
        "versions": versions,
    }


def check_machine(
    config: str | None,
    open_overlay: Callable[[], None],
    await_keys: bool,
    cancel: CancelToken,
    on_event: OnEvent = ignore,
) -> list[Finding]:
    """Each finding is also an event, as soon as it is known. Cancelling returns the findings so far.

    `open_overlay` is the front end's way to open its overlay and close it again.
    """
    findings = []
    with ExitStack() as cleanup:
        checks = _Checks(config, cleanup, cancel, on_event)
        for finding in checks.findings(open_overlay, await_keys):
            if cancel.reason:
                break
            findings.append(finding)
            on_event(finding)
    return findings


def capture_works(findings: list[Finding]) -> bool:
    return all(finding.ok for finding in findings if finding.essential)


def _run(name: str, check: Callable[[], str], fix: Fix, essential: bool = False) -> Finding:
    try:
        return Finding(name, True, check(), (), essential)
    except (AssistError, SolverError) as error:
        remedy = error.remedy if isinstance(error, AssistError) else None
        more = () if remedy is None or remedy in (*fix, Remedy.RUN_DOCTOR) else (remedy,)
        return Finding(name, False, str(error), (*fix, *more), essential)
    except Exception as error:  # One broken check must not keep the others from running.
        return Finding(name, False, f"{type(error).__name__}: {error}", fix, essential)


class _Checks:
    """Each check returns what it found, or raises."""

    def __init__(
        self, config: str | None, cleanup: ExitStack, cancel: CancelToken, on_event: OnEvent
    ) -> None:
        self._config, self._cleanup, self._cancel, self._on_event = config, cleanup, cancel, on_event
        self._backend = choose_backend()

    @cached_property
    def _settings(self) -> Settings:
        return load_settings(self._config)

    @cached_property
    def _desktop(self) -> Desktop:
        return self._cleanup.enter_context(self._backend.connect())

    def findings(self, open_overlay: Callable[[], None], await_keys: bool) -> Iterator[Finding]:
        capture_fix, input_fix = (self._backend.capture_advice,), (self._backend.input_advice,)
        yield _run("settings", self._read_settings, ("Mend the file that is named, or move it away",), True)
        yield _run("word list", self._word_list, ("Mend the file or setting that is named",), True)
        yield _run("reader", self._reader, ("Install boggle-assist again",), True)
        yield (display := _run("display", self._display, capture_fix, True))
        on_the_display: list[tuple[str, Callable[[], str], Fix]] = [
            ("capture", self._capture, capture_fix),
            ("permissions", lambda: self._desktop.check_permissions(), input_fix),
            ("input", self._input, input_fix),
            ("hotkeys", self._hotkeys, _OTHER_KEYS),
            ("overlay", partial(self._overlay, open_overlay), (Remedy.USE_TERMINAL_HINTS,)),
        ]
        for name, check, fix in on_the_display:
            essential = name == "capture"
            if display.ok:
                yield _run(name, check, fix, essential)
            else:
                yield Finding(name, False, "not checked", ("Fix the display first",), essential)
        yield _run("clipboard", self._clipboard, ("Only reading a board from the clipboard needs it",))
        yield _run(
            "tesseract", self._tesseract, ("Nothing, unless you want it: the built-in reader works alone",)
        )
        fix = ("On a laptop, hold Fn with it or turn on Fn Lock", *_OTHER_KEYS)
        for action in ("solve", "play", "stop") if await_keys else ():
            yield _run(f"{action} key", partial(self._await_key, action), fix)

    def _read_settings(self) -> str:
        self._settings = load_settings(self._config)
        REGIONS.read()
        return self._config or (str(user_file()) if user_file().exists() else "the defaults")

    def _word_list(self) -> str:
        return load_rules(self._settings).word_list

    def _reader(self) -> str:
        from assistant.vision.pipeline import warm_up  # A broken OpenCV must be a finding, not a crash.

        warm_up()
        return "the built-in networks run"

    def _display(self) -> str:
        monitors = enumerate(self._desktop.screen.monitors(), 1)
        return f"{self._backend.name}; " + ", ".join(
            f"monitor {number} at {each}" for number, each in monitors
        )

    def _capture(self) -> str:
        frame = self._desktop.screen.grab(enclosing(self._desktop.screen.monitors()))
        black = "" if frame.pixels.any() else ", all black: is the screen locked or empty?"
        return f"{frame.bounds.width}x{frame.bounds.height} pixels at scale {frame.placement.scale:g}{black}"

    def _input(self) -> str:
        """Opens the devices, and sends nothing."""
        self._desktop.open_input()
        has_pointer = self._backend.can(Capability.POINTER)
        return "typing, drags and clicks" if has_pointer else "typing, but no drags or clicks"

    def _hotkeys(self) -> str:
        for key in self._settings.keys.values():
            with self._desktop.hotkeys.bound(key, lambda: None):
                pass
        return ", ".join(f"{action} {key}" for action, key in self._settings.keys.items())

    def _await_key(self, action: str) -> str:
        key = self._settings.keys[action]
        presses: queue.SimpleQueue[None] = queue.SimpleQueue()
        with self._desktop.hotkeys.bound(key, partial(presses.put, None)):
            self._on_event(KeyWanted(key, _KEY_SECONDS))
            for _ in range(_KEY_SECONDS * _POLLS_A_SECOND):
                with suppress(queue.Empty):
                    presses.get(timeout=1 / _POLLS_A_SECOND)
                    return f"{key.upper()} arrives"
                if self._cancel.reason:
                    break
        raise DeviceError(f"{key.upper()} did not arrive")

    def _overlay(self, open_overlay: Callable[[], None]) -> str:
        open_overlay()
        return "it can be drawn"

    def _clipboard(self) -> str:
        self._backend.require(Capability.CLIPBOARD)
        return ", ".join(self._backend.programs.get(Capability.CLIPBOARD, ())) or "built in"

    def _tesseract(self) -> str:
        version = programs.output(self._backend.require_program("tesseract"), "--version")
        return version.decode(errors="replace").split("\n")[0].strip()
