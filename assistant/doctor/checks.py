"""Checks this machine. Each failure comes with its fix for this system."""

import threading
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property, partial

from assistant.desktop import programs
from assistant.desktop.capabilities import Capability
from assistant.desktop.choice import choose_backend
from assistant.desktop.interface import Desktop
from assistant.doctor.findings import Check, Finding, Fix, not_checked, run_check
from assistant.errors import DeviceError, Remedy
from assistant.geometry import enclosing
from assistant.memory.personal_words import with_personal_words
from assistant.overlay.client import Overlay
from assistant.pipeline.connect import open_desktop, usable_keys
from assistant.pipeline.events import Event, OnEvent, ignore
from assistant.play.interruptions import CancelToken
from assistant.settings.load import default_settings, load_settings, user_file
from assistant.settings.regions import REGIONS
from assistant.settings.rules import load_rules
from assistant.settings.schema import Settings

# The user has this long to press a key, and is not kept waiting after it.
_KEY_SECONDS, _POLL_SECONDS = 10, 0.05

_OTHER_KEYS: Fix = ("Choose other `keys` in the settings", Remedy.USE_DESKTOP_SHORTCUTS)
_HOLD_FN: Fix = ("On a laptop, hold Fn with it or turn on Fn Lock", *_OTHER_KEYS)


@dataclass(frozen=True)
class KeyWanted(Event):
    """The user should press this hotkey now."""

    key: str
    seconds: int


def capture_works(findings: list[Finding]) -> bool:
    return all(finding.ok for finding in findings if finding.essential)


class Doctor:
    """Each check returns what it found, or raises. Closing it closes its `desktop`."""

    def __init__(self, config: str | None, cancel: CancelToken, on_event: OnEvent = ignore) -> None:
        self._config, self._cancel, self._on_event = config, cancel, on_event
        self._backend, self._cleanup = choose_backend(), ExitStack()
        self._settings: Settings = default_settings()
        self._findings: list[Finding] = []

    def close(self) -> None:
        self._cleanup.close()

    @cached_property
    def desktop(self) -> Desktop:
        """The caller may go on with it, so that the system need not ask the user again."""
        return self._cleanup.enter_context(open_desktop(self._cancel, self._on_event))

    def check(self, await_keys: bool = False, will_play: bool = False) -> list[Finding]:
        """Each finding is also an event, as soon as it is known. Cancelling returns the findings so far.

        With `will_play`, words are entered into the practice game.
        """
        capture_fix, input_fix = (self._backend.capture_advice,), (self._backend.input_advice,)
        self._findings = []
        self._run("settings", self._read_settings, ("Mend the file that is named, or move it away",))
        self._run("word list", self._word_list, ("Mend the file or setting that is named",))
        self._run("reader", self._reader, ("Install boggle-assist again",))
        self._run("display", partial(self._display, will_play), capture_fix)
        self._run("capture", self._capture, capture_fix, needs=["display"])
        self._run("permissions", lambda: self.desktop.check_permissions(), input_fix, needs=["display"])
        self._run("input", self._input, input_fix, needs=["display", "permissions"])
        self._run("hotkeys", self._hotkeys, _OTHER_KEYS, needs=["display"])
        self._run("overlay", self._overlay, (Remedy.USE_TERMINAL_HINTS,), needs=["display"])
        self._run("clipboard", self._clipboard, capture_fix)
        self._run("tesseract", self._tesseract, ("Install it again",))
        for action in ("solve", "play", "stop"):
            if await_keys and action in self._settings.keys:
                self._run(f"{action} key", partial(self._await_key, action), _HOLD_FN, needs=["hotkeys"])
        if will_play and not self._cancel.reason:
            self._run_trial()
        return self._findings

    def _run(self, name: str, check: Check, fix: Fix, needs: Sequence[str] = ()) -> None:
        """`needs` names the earlier checks that must have passed."""
        if failed := [each.name for each in self._findings if each.name in needs and not each.ok]:
            self._report(not_checked(name, f"the {failed[0]}"))
        elif not self._cancel.reason:
            self._report(run_check(name, check, fix))

    def _run_trial(self) -> None:
        if not capture_works(self._findings):
            self._report(not_checked("board", "each FAIL"))
            return
        from assistant.doctor.trial import Trial  # It needs OpenCV, which may be what is broken.

        for name, check, fix in Trial(self.desktop, self._settings, self._cancel, self._on_event).checks():
            if check:
                self._run(name, check, fix)
            else:
                self._report(not_checked(name, "the line above"))

    def _report(self, finding: Finding) -> None:
        if not self._cancel.reason:  # A check that was cut short has found nothing.
            self._findings.append(finding)
            self._on_event(finding)

    def _read_settings(self) -> str:
        self._settings = load_settings(self._config)
        REGIONS.read()
        return self._config or (str(user_file()) if user_file().exists() else "the defaults")

    def _word_list(self) -> str:
        return with_personal_words(load_rules(self._settings)).word_list

    def _reader(self) -> str:
        from assistant.vision.pipeline import warm_up  # A broken OpenCV must be a finding, not a crash.

        warm_up()
        return "boards can be read"

    def _display(self, will_play: bool) -> str:
        if will_play:
            self.desktop.ask_for_input()
        monitors = enumerate(self.desktop.screen.monitors(), 1)
        return f"{self._backend.name}; " + ", ".join(
            f"monitor {number} at {each}" for number, each in monitors
        )

    def _capture(self) -> str:
        frame = self.desktop.screen.grab(enclosing(self.desktop.screen.monitors()))
        black = "" if frame.pixels.any() else ", all black: is the screen locked or empty?"
        return f"{frame.bounds.width}x{frame.bounds.height} pixels at scale {frame.placement.scale:g}{black}"

    def _input(self) -> str:
        """Opens the devices, and sends nothing."""
        self.desktop.open_input()
        return "typing, drags and clicks"

    def _hotkeys(self) -> str:
        keys = usable_keys(self.desktop, self._settings)
        with ExitStack() as bound:
            for key in keys.values():
                bound.enter_context(self.desktop.hotkeys.bound(key, lambda: None))
        return ", ".join(f"{action} {key}" for action, key in keys.items())

    def _await_key(self, action: str) -> str:
        key, pressed = self._settings.keys[action], threading.Event()
        with self.desktop.hotkeys.bound(key, pressed.set):
            self._on_event(KeyWanted(key, _KEY_SECONDS))
            self.desktop.clock.wait_until(
                lambda: pressed.is_set() or self._cancel.reason, _KEY_SECONDS, _POLL_SECONDS
            )
        if not pressed.is_set():
            raise DeviceError(f"{key.upper()} did not arrive")
        return f"{key.upper()} arrives"

    def _overlay(self) -> str:
        Overlay().close()
        return "it can be drawn"

    def _clipboard(self) -> str:
        self._backend.require(Capability.CLIPBOARD)
        return ", ".join(self._backend.programs.get(Capability.CLIPBOARD, ())) or "built in"

    def _tesseract(self) -> str:
        version = programs.output(self._backend.require_program("tesseract"), "--version")
        return version.decode(errors="replace").split("\n")[0].strip()
