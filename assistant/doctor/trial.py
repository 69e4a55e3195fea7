"""Tries the whole path on this machine, against a practice game whose own record says what arrived."""

import random
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

import numpy as np
from PIL import Image

from assistant.desktop.capabilities import Capability
from assistant.desktop.interface import Desktop
from assistant.desktop.programs import open_in_browser
from assistant.doctor.findings import Check, Fix, GameOpened
from assistant.errors import CancelledError, DeviceError, Remedy
from assistant.memory.recognition import recognise
from assistant.overlay.client import Overlay
from assistant.pipeline.events import OnEvent
from assistant.pipeline.plan import make_plan
from assistant.pipeline.play import enter_words, prepare_to_play
from assistant.pipeline.scan import open_scanner
from assistant.pipeline.session import open_session, reopened
from assistant.pipeline.solve import solve_board
from assistant.pipeline.wording import END_REASONS
from assistant.play.interruptions import CancelToken
from assistant.play.outcome import EndReason
from assistant.practice.server import PracticeServer
from assistant.settings.load import default_settings
from assistant.settings.schema import Settings
from assistant.tracking.scanner import ScanResult
from assistant.tracking.tracker import BoardTracker
from solver import parse_board
from solver.board import letters_of
from solver.dice import any_seed

# A browser that has to start first has shown the game within this many seconds.
_BROWSER_SECONDS = 45
# The page has reported what it was sent, and a window has been drawn, within this many seconds.
_REPORT_SECONDS = 2.0
_POLL_SECONDS = 0.3
_WORDS = 5
_WAYS = {"typing": "type", "drags": "drag", "clicks": "click"}
# After these the user wants no more to be sent.
_STOPS = (EndReason.STOP_KEY, EndReason.CORNER, EndReason.MOUSE, EndReason.FOCUS)
# The overlay's mark has a colour that the game lacks, as BGR. A colour profile shifts it by less than this.
_MARK_COLOUR, _COLOUR_SLACK = (255, 0, 255), 90
# The top rows give plenty of words. The last is drawn by lot, so that no other game has the same board.
_TOP_ROWS, _LETTERS = "PERS LATG SINE", "ABDEHKNORSTU"


class Trial:
    """It goes by the default settings but for the keys, plays no board but its own, and remembers nothing."""

    def __init__(self, desktop: Desktop, settings: Settings, cancel: CancelToken, on_event: OnEvent) -> None:
        self._desktop, self._cancel, self._on_event = desktop, cancel, on_event
        self._session = open_session(replace(default_settings(), keys=settings.keys), restart=True)
        self._may_go_on = False

    def checks(self) -> Iterator[tuple[str, Check | None, Fix]]:
        """Run each check before asking for the next. A check is None if an earlier failure rules it out."""
        backend = self._desktop.backend
        board = parse_board(f"{_TOP_ROWS} {''.join(random.sample(_LETTERS, 4))}")
        with closing(PracticeServer(self._session.rules, any_seed(), board=board)) as self._game:
            open_in_browser(self._game.url)
            self._on_event(GameOpened(self._game.url))
            in_view = "Keep the practice game in front and all of its board in view, and click it once"
            yield "board", self._board, (in_view, backend.capture_advice)
            again = "Run it again. If it fails again, please report it as a bug"
            for name, way in _WAYS.items():
                check = partial(self._enter, way) if self._may_go_on else None
                yield name, check, (again, backend.input_advice)
            if backend.can(Capability.OVERLAY):
                yield "hints", self._hints if self._may_go_on else None, (in_view, Remedy.USE_TERMINAL_HINTS)

    def _board(self) -> str:
        scan = self._scan(_BROWSER_SECONDS)
        self._may_go_on = True
        return f"the practice game is read, at {scan.reading.screen_bounds}"

    def _scan(self, seconds: float) -> ScanResult:
        scanner, dealt = open_scanner(self._session, self._desktop), letters_of(self._game.board(0))
        scan: ScanResult | None = None

        def is_ours() -> bool:
            return bool(scan and letters_of(scan.reading.board) == dealt)

        def ours_at_rest() -> ScanResult | None:
            nonlocal scan
            if self._cancel.reason:
                raise CancelledError("it was stopped")
            last, scan = scan, scanner.scan(focused_only=True) or scanner.scan()
            if not (last and scan and scan.in_focus and is_ours()):
                return None
            # A window that has just opened may still be growing.
            return scan if scan.reading.screen_bounds == last.reading.screen_bounds else None

        if found := self._desktop.clock.wait_until(ours_at_rest, seconds, _POLL_SECONDS):
            return found
        raise DeviceError(self._why_not(scan, is_ours()))

    def _why_not(self, scan: ScanResult | None, is_ours: bool) -> str:
        if not self._game.record:
            return "no browser has opened the practice game"
        if not scan:
            return "the practice game is open, but no board is seen on the screen"
        if not is_ours:
            return "the board that is seen is not the practice game's, or is misread"
        return "the practice game is read, but its window does not seem to have the focus"

    def _enter(self, way: str) -> str:
        desktop, game = self._desktop, self._game
        session = reopened(self._session, {"input": way, "limit": _WORDS}, "the trial")
        self._may_go_on = False  # A permission that is refused now is not asked for again.
        prepare_to_play(session, desktop)
        self._may_go_on = True
        scan, before = self._scan(_REPORT_SECONDS), list(game.record["accepted"])
        plan = make_plan(solve_board(session, scan.reading.board), scan)
        words = [word for word in (*plan.words, *plan.reserve) if word.word not in before]
        plan = replace(plan, words=words[:_WORDS], reserve=[], exact_order=True, may_ask=False)
        recognition = recognise(desktop, scan)
        assert recognition
        unknown = replace(recognition, profile=replace(recognition.profile, calibration=None))
        tracker = BoardTracker(desktop, scan)
        outcome = enter_words(session, desktop, tracker, plan, unknown, self._cancel, self._on_event)
        if outcome.end in _STOPS:
            self._may_go_on = False
        if outcome.error:
            raise outcome.error
        wanted = {word.word for word in plan.words}
        self._wait_until(lambda: wanted <= set(game.record["accepted"]))
        taken = wanted.intersection(game.record["accepted"])
        report = f"the game took {len(taken)} of {len(wanted)} words"
        if taken != wanted:
            raise DeviceError(f"{report}; play ended because {END_REASONS[outcome.end].partition(';')[0]}")
        if len(outcome.accepted) < len(wanted):
            raise DeviceError(f"{report}, but only {len(outcome.accepted)} were seen to count")
        return f"{report}, in {outcome.seconds:.1f} s"

    def _hints(self) -> str:
        desktop = self._desktop
        tile, focus = self._scan(_REPORT_SECONDS).reading.screen_cell((0, 0)), desktop.focus()

        def is_shown() -> bool:
            pixels = desktop.screen.grab(tile.grown(-tile.width / 4)).pixels
            return bool(np.abs(pixels.mean(axis=(0, 1)) - _MARK_COLOUR).max() < _COLOUR_SLACK)

        with closing(Overlay()) as overlay:
            overlay.show(Image.new("RGBA", (tile.width, tile.height), _MARK_COLOUR[::-1]), tile)
            if not self._wait_until(is_shown):
                raise DeviceError("the overlay does not show over the board")
            if self._wait_until(lambda: desktop.focus() != focus or not self._game.record["focused"]):
                raise DeviceError("the overlay takes the keyboard from the game")
            overlay.hide()
        if not self._wait_until(lambda: not is_shown()):
            raise DeviceError("the overlay does not go away")
        return "the overlay shows in its place, and the game keeps the keyboard"

    def _wait_until(self, condition: Callable[[], bool]) -> bool:
        return self._desktop.clock.wait_until(condition, _REPORT_SECONDS, _POLL_SECONDS)
