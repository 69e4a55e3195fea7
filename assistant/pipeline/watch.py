"""Waits for a hotkey or for a new board, again and again, and survives whatever one scan meets."""

import logging
import math
import queue
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import partial

from assistant.desktop.interface import Desktop
from assistant.errors import AssistError, CancelledError, UnavailableError
from assistant.pipeline.events import Event, OnEvent
from assistant.pipeline.hint_presenter import HintPresenter, HintView
from assistant.pipeline.look_ahead import LookAhead
from assistant.pipeline.play import play_round, prepare_to_play
from assistant.pipeline.result import Result
from assistant.pipeline.scan import Purpose, identify, open_scanner, wait_for_board
from assistant.pipeline.session import Session
from assistant.pipeline.solve import solve_board
from assistant.play.interruptions import CancelToken
from assistant.play.outcome import EndReason
from assistant.tracking.change_detector import ScreenChangeDetector
from assistant.tracking.scanner import ScanResult
from assistant.tracking.tracker import BoardTracker
from assistant.vision.pipeline import warm_up
from solver import Board, SolverError

log = logging.getLogger(__name__)

# No single wait is longer, so that the token is seen soon. On Windows, Ctrl-C also waits for its end.
_IDLE_SECONDS = 0.4


@dataclass(frozen=True)
class WatchStarted(Event):
    """All is loaded, and the hotkeys work unless `hotkey_error` says why not."""

    auto: bool
    hotkey_error: UnavailableError | None


@dataclass(frozen=True)
class BoardDone(Event):
    """A board was solved, and played too if the result has an outcome."""

    result: Result


@dataclass(frozen=True)
class BoardFailed(Event):
    """One scan or play failed. Watching goes on."""

    error: AssistError | SolverError


class WatchLoop:
    """With `auto` it solves each new board by itself. It plays only when the play key is pressed."""

    def __init__(
        self,
        session: Session,
        desktop: Desktop,
        hint_view: HintView,
        auto: bool,
        cancel: CancelToken,
        on_event: OnEvent,
    ) -> None:
        self._session, self._desktop, self._auto = session, desktop, auto
        self._cancel, self._on_event = cancel, on_event
        self._hints = HintPresenter(hint_view)
        self._scanner = open_scanner(session, desktop)
        self._changes = ScreenChangeDetector(self._scanner)
        self._look_ahead = LookAhead(session, self._scanner)
        self._tracker: BoardTracker | None = None
        self._shown: Board | None = None
        self._unsettled: Board | None = None  # It was doubtful, and waits for a second scan.
        self._last_error = ""
        self._requests: queue.SimpleQueue[str] = queue.SimpleQueue()

    def request(self, action: str) -> None:
        """Ask for "solve", "play", "next" or "previous", as a hotkey does. Any thread may call this."""
        self._requests.put(action)

    def run(self) -> EndReason:
        """Watch until the token is cancelled, and return its reason."""
        # This refuses at once a screen that cannot be captured, and the first grab is the slow one.
        self._desktop.screen.grab(self._scanner.area())
        with ExitStack() as cleanup:
            hotkey_error = self._bind_hotkeys(cleanup)
            with suppress(UnavailableError):  # Solving needs no keyboard. The play key says what is missing.
                prepare_to_play(self._session, self._desktop)
            warm_up()
            self._on_event(WatchStarted(self._auto, hotkey_error))
            while not (reason := self._cancel.reason):
                with suppress(CancelledError):
                    self.step(self._next_request())
            return reason

    def step(self, action: str | None) -> None:
        """Do what was requested, or with None whatever is due."""
        try:
            if action == "play":
                self._play()
            elif action == "solve":
                self._hints.view.hide()
                self._present(self._scan(Purpose.LIST))
            elif action:
                self._hints.step(1 if action == "next" else -1)
            else:
                self._keep_up()
            self._last_error = ""
        except CancelledError:
            raise
        except (AssistError, SolverError) as error:
            self._hints.board_gone()
            if action or str(error) != self._last_error:
                self._on_event(BoardFailed(error))
            self._last_error = str(error)
            self._desktop.focus()  # This raises, and so ends watching, if the desktop itself is gone.

    def _bind_hotkeys(self, cleanup: ExitStack) -> UnavailableError | None:
        """With `auto`, watching is of use without hotkeys, so their error is returned instead of raised."""
        stepping = ("next", "previous") if self._hints.view.words_per_step else ()
        try:
            for action in ("solve", "play", *stepping):
                key = self._session.settings.keys[action]
                cleanup.enter_context(self._desktop.hotkeys.bound(key, partial(self.request, action)))
        except UnavailableError as error:
            if not self._auto:
                raise
            return error
        return None

    def _next_request(self) -> str | None:
        """None if there was none before the next look at the screen was due."""
        seconds = self._changes.wait if self._auto else _IDLE_SECONDS
        waits = math.ceil(seconds / _IDLE_SECONDS)
        for _ in range(waits):
            with suppress(queue.Empty):
                return self._requests.get(timeout=seconds / waits)
            if self._cancel.reason:
                raise CancelledError("watching was cancelled")
        return None

    def _scan(self, purpose: Purpose) -> ScanResult:
        """Only a key pressed in a terminal gets the countdown, and another key ends that.

        Otherwise play could start later, unasked, in whatever game came into focus.
        """
        return wait_for_board(
            self._scanner, purpose, self._cancel, self._on_event, give_up=lambda: not self._requests.empty()
        )

    def _present(self, scan: ScanResult, listed: bool = True) -> None:
        session, scan, _ = identify(self._session, self._desktop, scan)
        solution = solve_board(session, scan.reading.board)
        if listed:
            self._on_event(BoardDone(Result(solution, scan.reading)))
        self._shown = scan.reading.board
        if self._auto or self._hints.view.words_per_step:
            self._tracker = BoardTracker(self._desktop, scan)
            self._hints.start(scan.reading, solution, self._tracker.monitors)

    def _play(self) -> None:
        self._hints.board_gone()
        prepare_to_play(self._session, self._desktop)
        if ready := self._look_ahead.take():
            scan, solution, recognition, tracker = (
                ready.scan,
                ready.solution,
                ready.recognition,
                ready.tracker,
            )
        else:
            session, scan, recognition = identify(self._session, self._desktop, self._scan(Purpose.PLAY))
            solution, tracker = solve_board(session, scan.reading.board), None
        self._shown = scan.reading.board
        result = play_round(self._desktop, scan, solution, recognition, self._cancel, self._on_event, tracker)
        self._on_event(BoardDone(result))
        # The play key may have been pressed again during play, and that must not undo a stop.
        while not self._requests.empty():
            self._requests.get()

    def _keep_up(self) -> None:
        self._desktop.focus()  # Nothing else may notice that the desktop is gone.
        if self._auto:
            if self._changes.worth_a_scan(self._tracker) or self._unsettled:
                self._rescan()
        elif self._hints.view.is_over_board and self._tracker and not self._tracker.in_place():
            self._follow()
        self._look_ahead.keep_up()

    def _follow(self) -> None:
        """The hint moves with a board that moved, and stays hidden if the board is gone."""
        log.debug("the board under the hint is no longer in its place")
        self._hints.view.hide()
        scan = self._scanner.scan()
        if scan and scan.reading.board == self._shown:
            self._present(scan, listed=False)

    def _rescan(self) -> None:
        log.debug("the screen has changed")
        started = self._desktop.clock.now()
        self._hints.view.hide()
        scan = self._scanner.scan()
        self._changes.scanned(self._desktop.clock.now() - started)
        unsettled, self._unsettled = self._unsettled, None
        if not scan or scan.partly_hidden:
            self._tracker = None
            self._hints.board_gone()
        elif scan.reading.doubtful and scan.reading.board not in (unsettled, self._shown):
            log.debug("the board may be in the middle of an animation, so it will be scanned again")
            self._unsettled = scan.reading.board
        else:
            self._present(scan, listed=scan.reading.board != self._shown)
