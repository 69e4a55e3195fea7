"""Runs the watch loop for the page, and keeps what the page shows of it."""

import json
import logging
import subprocess
import threading
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace

from assistant.desktop import programs
from assistant.desktop.capabilities import Capability
from assistant.desktop.choice import choose_backend
from assistant.desktop.clock import Clock
from assistant.desktop.interface import Desktop
from assistant.doctor.checks import Doctor
from assistant.doctor.findings import Finding
from assistant.errors import AssistError, BadInputError, DeviceError, NoBoardError
from assistant.geometry import enclosing
from assistant.live.current_round import CurrentRound
from assistant.live.hint_presenter import Hint
from assistant.live.watch import BoardDone, BoardFailed, Idle, Requested, WatchLoop, WatchStarted
from assistant.overlay.notice import Notice
from assistant.overlay.view import OverlayView
from assistant.pipeline.connect import DialogOpen
from assistant.pipeline.events import (
    Event,
    NotSaved,
    PlayerAnswered,
    PlayerAsked,
    PlayStarted,
    WordEntered,
)
from assistant.pipeline.scan import CountingDown
from assistant.pipeline.wording import NO_STOP_KEY, REQUESTS
from assistant.play.interruptions import CancelToken
from assistant.settings.schema import Settings
from assistant.tracking.scanner import focused_window
from assistant.web import messages
from solver import SolverError

log = logging.getLogger(__name__)

# The player has this many seconds to bring the game into view. Its place is saved as a region of this name.
_POINTING_DELAY, _REGION = 4, "app"
# The dimmed screen goes away by itself after this many seconds, and this soon after Stop.
_POINTING_SECONDS, _POLL_SECONDS = 60, 0.05
# A notice shows over the game for this many seconds. After a reading it names this many words.
_NOTICE_SECONDS, _WORDS_IN_A_NOTICE = 6, 5


@dataclass(frozen=True)
class Status:
    """The `activity` is starting, unavailable, idle, waiting or playing."""

    activity: str = "starting"
    message: str = ""
    is_error: bool = False
    has_no_board: bool = False  # The last look at the screen failed, so the board on the page is an old one.
    keys: dict[str, str] = field(default_factory=dict)
    planned: int = 0
    verdicts: dict[str, int] = field(default_factory=dict)
    points: int = 0


class _PageView(OverlayView):
    """Where there can be no overlay, the hotkeys choose the page's word, so the game keeps the focus."""

    word = ""

    def configure(self, settings: Settings) -> None:
        """It opens no overlay, whatever the settings say."""

    @property
    def words_per_step(self) -> int:
        return 1

    def show(self, hint: Hint, stepped: bool) -> None:
        if hint.index < len(hint.words) and not hint.round.solution.session.hint:
            self.word = hint.words[hint.index].word


class Screen:
    """The desktop belongs to its thread. With no display the thread ends, and the rest of the app works."""

    def __init__(self, current: CurrentRound, config: str | None, auto: bool) -> None:
        self._current, self._config, self._auto = current, config, auto
        self._cancel, self._lock = CancelToken(), threading.RLock()
        self._pointing = CancelToken()
        self._thread: threading.Thread | None = None
        self._loop: WatchLoop | None = None
        self._desktop: Desktop | None = None
        self._view = OverlayView(self._fail)
        self.status, self.problems = Status(), list[Finding]()
        self._reminder, self.has_overlay, self._notice = "", True, Notice()

    @property
    def hinted_word(self) -> str:
        return self._view.word if isinstance(self._view, _PageView) else ""

    def start(self) -> None:
        """Check the machine, and then watch. Calling it again does both afresh."""
        with self._lock:
            self.close()
            self._cancel, self.status, self.problems = CancelToken(), Status(), []
            self._thread = threading.Thread(target=self._run, daemon=True)
            self._thread.start()

    def close(self) -> None:
        """When this returns, no key or button is down."""
        with self._lock:
            self._cancel.cancel()
            if self._thread:
                self._thread.join()

    def request(self, button: str) -> None:
        if not (loop := self._loop) or self.status.activity == "unavailable":
            raise DeviceError("the screen cannot be read just now")
        if self.status.activity in ("idle", "starting"):
            self.status = Status("waiting", "Looking for the board.", keys=self.status.keys)
            loop.request(button)

    def point_out_the_board(self) -> str:
        """The player drags out its place, which is saved under the name that this returns."""
        cancel = self._pointing = CancelToken(self._cancel)
        self._say(
            f"Switch to the game. When the screen dims, in {_POINTING_DELAY} s, drag over the board.",
            "waiting",
        )
        # A window toolkit needs a main thread to itself.
        command = programs.python("assistant", "region", _REGION, "--delay", str(_POINTING_DELAY), "--json")
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as picker:
            Clock().wait_until(
                lambda: cancel.reason or picker.poll() is not None, _POINTING_SECONDS, _POLL_SECONDS
            )
            picker.kill()
            answer = json.loads(picker.communicate()[0] or "{}")
        self._say("", "idle" if self._loop else "unavailable")
        if "regions" not in answer:
            raise BadInputError(
                answer.get("message", "the board was not pointed out, so nothing has changed")
            )
        return _REGION

    def stop(self) -> None:
        self._pointing.cancel()
        if loop := self._loop:
            loop.stop()
            if self.status.activity == "waiting":
                self._say("", "idle")

    def clear(self) -> None:
        """What was said of the last board does not hold for a new one."""
        if self.status.activity == "idle":
            self.status = Status("idle", keys=self.status.keys)

    def _run(self) -> None:
        with closing(Doctor(self._config, self._cancel, self._on_event)) as doctor:
            # The checks try the hotkeys, so they must be over before the loop takes those.
            failed = [each for each in doctor.check() if not each.ok and each.was_checked]
            # Where there can be no overlay, this page stands in for it.
            self.has_overlay = choose_backend().can(Capability.OVERLAY)
            self.problems = [each for each in failed if self.has_overlay or each.name != "overlay"]
            if self._cancel.reason or any(each.name == "display" for each in failed):
                self.status = Status("unavailable")
            else:
                self._watch(doctor)

    def _watch(self, doctor: Doctor) -> None:
        view = self._view = OverlayView(self._fail) if self.has_overlay else _PageView(self._fail)
        try:
            with closing(view), closing(self._notice):
                desktop = self._desktop = doctor.desktop
                self._loop = WatchLoop(self._current, desktop, view, self._auto, self._cancel, self._on_event)
                self._loop.run(needs_hotkeys=False)
        except (AssistError, SolverError) as error:
            log.debug("the screen is not watched: %s", type(error).__name__)
            if not any(finding.essential for finding in self.problems):
                self.problems = [*self.problems, Finding("screen", False, str(error), ("Check again",), True)]
        finally:
            self._loop, self.status = None, Status("unavailable")

    def _on_event(self, event: Event) -> None:
        now = self.status
        match event:
            case WatchStarted(_, keys, errors):
                working = {action: key.upper() for action, key in keys.items() if action not in errors}
                is_new = now.activity == "starting" and not now.is_error
                now = Status(message=choose_backend().hotkey_note * bool(working)) if is_new else now
                self.status = replace(now, activity=now.activity.replace("starting", "idle"), keys=working)
            case DialogOpen(advice):
                self._say(messages.sentence(advice), now.activity)
            case CountingDown(seconds, to_play):
                wanted = "Click the game, or its text box" if to_play else "Bring the game into view"
                self._say(f"{wanted}: {seconds} s", "waiting")
            case PlayStarted(words, _, has_stop_key):
                self._reminder = f" {NO_STOP_KEY}" * (not has_stop_key)
                self.status = Status(
                    "playing", f"Entering words.{self._reminder}", keys=now.keys, planned=words
                )
            case WordEntered(word, verdict):
                verdicts = dict(Counter(now.verdicts) + Counter([verdict]))
                points = now.points + word.score * (verdict != "refused")
                message = self._reminder.strip() or f"{word.word}: {verdict}"
                self.status = replace(now, message=message, verdicts=verdicts, points=points)
            case PlayerAsked(what, seconds, window):
                self._say(REQUESTS[what].format(seconds), "playing")
                self._notice.show(self.status.message, window)
            case PlayerAnswered():
                self._notice.close()
            case BoardDone(result) if result.outcome:
                is_error = not result.outcome.entered
                self._say(messages.after_play(result.outcome), "idle", is_error)
                self._tell(self.status.message)
            case BoardDone(result):
                self.status = Status("idle", keys=now.keys)
                if not self._view.is_overlay:
                    self._tell(messages.after_reading(result.solution, _WORDS_IN_A_NOTICE))
            case BoardFailed(error) | NotSaved(error):
                self._fail(error)
                self.status = replace(self.status, has_no_board=isinstance(error, NoBoardError))
                self._tell(self.status.message)
            case Requested():
                self._notice.close()
            case Idle() if now.activity != "idle":
                self._say(now.message if now.is_error else "", "idle", now.is_error)

    def _tell(self, text: str) -> None:
        """The page's tab is hidden during a round, so this shows over the window that has the focus."""
        if desktop := self._desktop:
            with suppress(AssistError):  # The desktop itself may be what has failed.
                window, monitors = focused_window(desktop), desktop.screen.monitors()
                place = window.bounds.clip(enclosing(monitors)) if window else monitors[0]
                self._notice.show(text, place, _NOTICE_SECONDS)

    def _fail(self, error: Exception) -> None:
        self._say(messages.describe(error), self.status.activity, is_error=True)

    def _say(self, message: str, activity: str, is_error: bool = False) -> None:
        has_no_board = self.status.has_no_board and is_error
        self.status = replace(
            self.status, activity=activity, message=message, is_error=is_error, has_no_board=has_no_board
        )
