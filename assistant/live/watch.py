"""Waits for a hotkey or for a new board, again and again, and survives whatever one scan meets."""

import logging
import math
import queue
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial

from assistant.desktop.interface import Desktop
from assistant.errors import AssistError, CancelledError, UnavailableError
from assistant.live.current_round import CurrentRound
from assistant.live.hint_presenter import HintPresenter, HintView
from assistant.live.look_ahead import LookAhead
from assistant.live.round import Round
from assistant.pipeline.connect import OVERLAY_ACTIONS, await_dialog, usable_keys
from assistant.pipeline.events import Event, OnEvent, WordEntered
from assistant.pipeline.play import play_round, prepare_to_play
from assistant.pipeline.result import Result
from assistant.pipeline.scan import (
    Purpose,
    identify,
    open_scanner,
    start_afresh_with_the_score,
    wait_for_board,
)
from assistant.pipeline.session import Session
from assistant.play.interruptions import CancelToken
from assistant.play.outcome import EndReason
from assistant.tracking.by_hand import Attempt
from assistant.tracking.change_detector import ScreenChangeDetector
from assistant.tracking.scanner import ScanResult
from assistant.vision.pipeline import warm_up
from solver import Board, SolverError, Tile
from solver.board import Position

log = logging.getLogger(__name__)

# No single wait is longer, so that the token is seen soon. On Windows, Ctrl-C also waits for its end.
_IDLE_SECONDS = 0.4
_SCANNING = ("solve", "read", "play", "play later", "teach")


@dataclass(frozen=True)
class WatchStarted(Event):
    """All is loaded. The `keys` work, but for the actions that have one of the `key_errors`."""

    auto: bool
    keys: Mapping[str, str]
    key_errors: Mapping[str, UnavailableError]


@dataclass(frozen=True)
class BoardDone(Event):
    """A board was solved, and played too if the result has an outcome."""

    result: Result


@dataclass(frozen=True)
class BoardFailed(Event):
    """One scan or play failed. Watching goes on."""

    error: AssistError | SolverError


@dataclass(frozen=True)
class SettingsTaken(Event):
    """The settings have changed, and are in force unless `error` says why not."""

    error: AssistError | SolverError | None


@dataclass(frozen=True)
class Requested(Event):
    """The screen is about to be read, so whatever a front end shows over it should go."""


@dataclass(frozen=True)
class Idle(Event):
    """A request is finished, in whatever way."""


# The name of a hotkey's action, or of a button's; a word entered by hand; or corrections.
Request = str | Attempt | Mapping[Position, Tile]


class WatchLoop:
    """With `auto` it solves each new board by itself. It plays only when that is requested."""

    def __init__(
        self,
        current: CurrentRound,
        desktop: Desktop,
        hint_view: HintView,
        auto: bool,
        cancel: CancelToken,
        on_event: OnEvent,
    ) -> None:
        self._current, self._desktop, self._auto = current, desktop, auto
        self._cancel, self._on_event = cancel, on_event
        self._requests: queue.SimpleQueue[Request] = queue.SimpleQueue()
        self._request_cancel = CancelToken(cancel)
        self._hints = HintPresenter(hint_view, desktop, current, self.request)
        self._hotkeys = ExitStack()
        desktop.on_dialog = lambda advice: await_dialog(self._request_cancel, on_event, advice)
        self._take(current.sessions.get())
        self._settings_error = current.sessions.error
        self._unsettled: Board | None = None  # It was doubtful, and waits for a second scan.
        self._last_error = ""

    def request(self, request: Request) -> None:
        """Any thread may call this.

        The buttons "read" and "play later" are like the hotkeys "solve" and "play", but wait for the player
        to switch to the game. So does "teach", whose play begins by asking to be shown a word.
        """
        self._requests.put(request)

    def stop(self) -> None:
        """End the countdown or the play that is under way. Any thread may call this."""
        self._request_cancel.cancel()
        self._drop_requests()

    def run(self, needs_hotkeys: bool = True) -> EndReason:
        """Watch until the token is cancelled, and return its reason."""
        # This refuses at once a screen that cannot be captured, and the first grab is the slow one.
        self._desktop.screen.grab(self._scanner.area())
        if self._auto:
            self._desktop.require_polling()
        with self._hotkeys, ExitStack() as cleanup:
            cleanup.callback(self._hints.stop)
            errors = self._bind_hotkeys()
            if needs_hotkeys and (error := errors.get("solve") or errors.get("play")):
                raise error
            with suppress(UnavailableError):  # Solving needs no keyboard. The play key says what is missing.
                prepare_to_play(self._session, self._desktop, is_wanted=False)
            warm_up()
            self._on_event(WatchStarted(self._auto, self._keys(), errors))
            while not (reason := self._cancel.reason):
                with suppress(CancelledError):
                    self.step(self._next_request())
            return reason

    def step(self, request: Request | None) -> None:
        """Do what was requested, or with None whatever is due."""
        self._request_cancel = CancelToken(self._cancel)
        if request in _SCANNING:
            self._on_event(Requested())
            self._desktop.resume()
        try:
            self._take_changes()
            self._do(request)
            self._hints.keep_up()
            self._last_error = ""
        except CancelledError:
            raise
        except (AssistError, SolverError) as error:
            if request or str(error) != self._last_error:
                self._on_event(BoardFailed(error))
            self._last_error = str(error)
            self._desktop.focus()  # This raises, and so ends watching, if the desktop itself is gone.
        finally:
            if request in _SCANNING:
                self._on_event(Idle())

    def _do(self, request: Request | None) -> None:
        hints = self._hints
        match request:
            case None:
                self._keep_up()
            case "solve" | "read":
                hints.stop()
                self._present(self._scan(Purpose.LIST, request == "read"), asked=True)
            case "play" | "play later" | "teach":
                self._play(is_button=request != "play", teach=request == "teach")
            case "correct":
                self._list(hints.correct())
            case "next":
                hints.skip()
            case "previous":
                hints.go_back()
            case "refused":
                hints.refuse()
            case "hide":
                hints.toggle()
            case Attempt():
                hints.entered(request)
            case Mapping():
                self._list(self._current.correct(request))

    def _take(self, session: Session) -> None:
        self._session, self._scanner = session, open_scanner(session, self._desktop)
        self._changes = ScreenChangeDetector(self._scanner)
        self._look_ahead = LookAhead(session, self._scanner)
        self._hints.view.configure(session.settings)

    def _take_changes(self) -> None:
        sessions, keys, old = self._current.sessions, self._keys(), self._session
        if (session := sessions.get()) is not old:
            was_overlay = self._hints.view.is_overlay
            self._take(session)
            if self._hints.view.is_overlay != was_overlay:
                self._hints.set_away(self._hints.is_away)
            if self._keys() != keys:
                for error in self._bind_hotkeys().values():
                    self._on_event(SettingsTaken(error))
        if session.settings != old.settings or sessions.error is not self._settings_error:
            self._settings_error = sessions.error
            self._on_event(SettingsTaken(sessions.error))
        self._current.refresh()

    def _keys(self) -> dict[str, str]:
        """The key of each action that has something to do in this view."""
        view, keys = self._hints.view, usable_keys(self._desktop, self._session.settings)
        actions = ["solve", "play"]
        if view.words_per_step:
            actions += ["next", "previous"]
        if view.is_overlay:
            actions += OVERLAY_ACTIONS
        return {action: keys[action] for action in actions if action in keys}

    def _bind_hotkeys(self) -> dict[str, UnavailableError]:
        """Returns why each action that has no key lacks one."""
        self._hotkeys.close()
        errors = {}
        for action, key in self._keys().items():
            try:
                self._hotkeys.enter_context(self._desktop.hotkeys.bound(key, partial(self.request, action)))
            except UnavailableError as error:
                errors[action] = error
        return errors

    def _next_request(self) -> Request | None:
        """None if there was none before the next look at the screen was due."""
        seconds = self._changes.wait if self._auto else _IDLE_SECONDS
        waits = math.ceil(seconds / _IDLE_SECONDS)
        for _ in range(waits):
            with suppress(queue.Empty):
                return self._requests.get(timeout=seconds / waits)
            if self._cancel.reason:
                raise CancelledError("watching was cancelled")
        return None

    def _drop_requests(self) -> None:
        with suppress(queue.Empty):
            while True:
                self._requests.get_nowait()

    def _scan(self, purpose: Purpose, is_button: bool) -> ScanResult:
        """Only a button, or a key pressed in a terminal, gets the countdown, and another key ends that.

        Otherwise play could start later, unasked, in whatever game came into focus.
        """
        cancel, on_event = self._request_cancel, self._on_event
        return wait_for_board(
            self._scanner, purpose, cancel, on_event, is_button, give_up=lambda: not self._requests.empty()
        )

    def _present(self, scan: ScanResult, asked: bool = False) -> None:
        """A board that was not `asked` for is listed only if it is a new one."""
        last = self._current.round
        _, scan, recognition = identify(self._session, self._desktop, scan)
        now = self._current.open_scan(scan, recognition)
        if asked or not last or last.number != now.number:
            self._list(now)
        self._hints.start(scan, asked)

    def _list(self, now: Round | None) -> None:
        if now:
            self._on_event(BoardDone(Result(now.solution, now.reading)))

    def _play(self, is_button: bool, teach: bool) -> None:
        self._hints.stop()
        prepare_to_play(self._session, self._desktop)
        if ready := self._look_ahead.take():
            scan, recognition = ready.scan, ready.recognition
            start_afresh_with_the_score(self._desktop, scan, recognition)
        else:
            _, scan, recognition = identify(self._session, self._desktop, self._scan(Purpose.PLAY, is_button))
        now = self._current.open_scan(scan, recognition, ready.solution if ready else None)
        assert now.reading
        tracker = ready.tracker if ready and not now.corrections else None
        scan, cancel = replace(scan, reading=now.reading), self._request_cancel
        solution = now.solution
        if teach:
            solution = replace(solution, session=replace(solution.session, teach=True))
        result = play_round(self._desktop, scan, solution, recognition, cancel, self._on_play, tracker)
        self._on_event(BoardDone(result))
        if self._hints.view.is_overlay:  # The player may go on by hand.
            self._hints.start(scan, asked=False)
        # The play key may have been pressed again during play, and that must not undo a stop.
        self._drop_requests()

    def _on_play(self, event: Event) -> None:
        if isinstance(event, WordEntered):
            self._current.note_verdict(event.word.word, event.verdict)
        self._on_event(event)

    def _keep_up(self) -> None:
        self._desktop.focus()  # Nothing else may notice that the desktop is gone.
        hints = self._hints
        if self._auto:
            if self._changes.worth_a_scan(hints.tracker) or self._unsettled:
                self._rescan()
        elif hints.view.is_overlay and hints.tracker and not hints.is_player_busy:
            is_away = not hints.tracker.in_place()
            if is_away != hints.is_away:
                hints.set_away(is_away)
                if is_away:
                    self._follow()
        self._look_ahead.keep_up()

    def _follow(self) -> None:
        """The hint moves with a board that moved. Otherwise it stays hidden until the board is back."""
        log.debug("the board under the hint is no longer in its place")
        if (scan := self._scanner.scan()) and self._is_current(scan):
            self._present(scan)

    def _rescan(self) -> None:
        if self._hints.is_player_busy:
            return
        log.debug("the screen has changed")
        started = self._desktop.clock.now()
        self._hints.stop()
        scan = self._scanner.scan()
        self._changes.scanned(self._desktop.clock.now() - started)
        unsettled, self._unsettled = self._unsettled, None
        if not scan or scan.partly_hidden:
            return
        if scan.reading.doubtful and scan.reading.board != unsettled and not self._is_current(scan):
            log.debug("the board may be in the middle of an animation, so it will be scanned again")
            self._unsettled = scan.reading.board
        else:
            self._present(scan)

    def _is_current(self, scan: ScanResult) -> bool:
        return bool(self._current.round and self._current.round.is_board_of(scan.reading))
