"""One play of a board on the live screen, from the checks before it to the history after it."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial

from assistant.desktop.interface import Desktop
from assistant.errors import AssistError, UnsupportedError
from assistant.geometry import enclosing
from assistant.memory.history import PlayHistory
from assistant.memory.learning import remember
from assistant.memory.recognition import Recognition
from assistant.pipeline.connect import clean_up_after_a_kill, usable_keys
from assistant.pipeline.events import (
    NotSaved,
    OnEvent,
    PlayEnded,
    PlayerAnswered,
    PlayerAsked,
    PlayStarted,
    WordEntered,
    ignore,
)
from assistant.pipeline.plan import make_plan
from assistant.pipeline.result import Result
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution
from assistant.pipeline.trace import Trace, check_path
from assistant.play.guards import Guards
from assistant.play.instance_lock import instance_lock
from assistant.play.interruptions import CancelToken, PlayAborted
from assistant.play.loop import play
from assistant.play.outcome import EndReason, Outcome
from assistant.play.page import Page
from assistant.play.plan import Plan
from assistant.play.player import Hooks
from assistant.tracking.scanner import ScanResult
from assistant.tracking.tracker import BoardTracker

log = logging.getLogger(__name__)


def prepare_to_play(session: Session, desktop: Desktop, is_wanted: bool = True) -> None:
    """Open the keyboard and the pointer, so that a missing permission shows before the round.

    Only a play that `is_wanted` now asks again for one that the user has withheld.
    """
    if session.trace is not None:
        check_path(session.trace)
    usable_keys(desktop, session.settings)
    if is_wanted:
        desktop.ask_for_input()
    desktop.open_input()
    clean_up_after_a_kill(desktop)


def play_round(
    desktop: Desktop,
    scan: ScanResult,
    solution: Solution,
    recognition: Recognition | None,
    cancel: CancelToken,
    on_event: OnEvent = ignore,
    tracker: BoardTracker | None = None,
) -> Result:
    """Plan the solution's words and enter them. A guard or a failing device ends play, but does not raise."""
    session = solution.session
    plan = make_plan(solution, scan, recognition)
    if not (scan.in_focus and scan.window and recognition):
        return Result(solution, scan.reading, plan, Outcome(EndReason.NOT_IN_FOCUS))
    if plan.refusal:
        return Result(solution, scan.reading, plan, Outcome(plan.refusal))
    try:
        tracker = tracker or BoardTracker(desktop, scan)
        outcome = enter_words(session, desktop, tracker, plan, recognition, cancel, on_event)
    except PlayAborted as aborted:
        return Result(solution, scan.reading, plan, Outcome(aborted.reason))
    log.debug("play ended: %s, with %d words entered", outcome.end, len(outcome.entered))
    history = PlayHistory(scan.reading.board)
    is_sole = not session.restart and outcome.first_score in (0, history.score())
    too_late = outcome.last_refused if outcome.end is EndReason.ROUND_OVER else []
    if words := {word.word for word in (*outcome.entered, *outcome.shown) if word not in too_late}:
        history.save(plan.entered_before | words, outcome.last_score)
    try:
        remember(recognition, session.given, scan.reading.board, outcome, is_sole)
    except AssistError as error:
        on_event(NotSaved(AssistError(f"the game's profile was not saved: {error}", error.remedy)))
    return Result(solution, scan.reading, plan, outcome)


def enter_words(
    session: Session,
    desktop: Desktop,
    tracker: BoardTracker,
    plan: Plan,
    recognition: Recognition,
    cancel: CancelToken,
    on_event: OnEvent,
) -> Outcome:
    """The play itself, of which nothing is remembered."""
    settings = session.settings
    # The stop key ends this play only. The caller's token may stand for more, such as all of `watch`.
    cancel = CancelToken(parent=cancel)
    trace = Trace(session.trace, desktop) if session.trace else None

    def request(what: str, seconds: float) -> None:
        assert tracker.window
        window = tracker.window.bounds.clip(enclosing(tracker.monitors))
        on_event(PlayerAsked(what, seconds, window) if what else PlayerAnswered())

    with ExitStack() as cleanup:
        cleanup.enter_context(instance_lock(cancel))
        if trace:
            cleanup.callback(trace.save, tracker, on_event)
        stop_key = cleanup.enter_context(closing(_StopKey(desktop, settings.keys["stop"], cancel)))
        log.debug(
            "playing on %s by %s; submit %s, tile_delay %s, word_delay %s, watch_tiles %s",
            desktop.backend.name,
            " or ".join(plan.methods),
            plan.submit,
            plan.tile_delay,
            plan.word_delay,
            settings.watch_tiles,
        )
        cleanup.callback(on_event, PlayEnded())
        on_event(PlayStarted(len(plan.words), plan.seconds, stop_key.works))
        hooks = Hooks(
            on_verdict=lambda word, state: on_event(WordEntered(word, state.value)),
            request=request,
            on_step=trace.note if trace else lambda *_: None,
            stop_key_lifted=stop_key.lifted,
        )
        assert tracker.window
        page = Page(Guards(desktop, tracker.window, cancel, tracker.monitors), tracker)
        return play(desktop, page, plan, settings, recognition.profile.calibration, hooks)


class _StopKey:
    """Bound until it is closed, where the desktop has hotkeys."""

    def __init__(self, desktop: Desktop, key: str, cancel: CancelToken) -> None:
        self._desktop, self._key, self._cancel, self._binding = desktop, key, cancel, ExitStack()
        self.works = False
        self._bind()

    def _bind(self) -> None:
        with suppress(UnsupportedError):
            stop = partial(self._cancel.cancel, EndReason.STOP_KEY)
            self._binding.enter_context(self._desktop.hotkeys.bound(self._key, stop, with_modifiers=True))
            self.works = True

    def close(self) -> None:
        self._binding.close()

    @contextmanager
    def lifted(self) -> Iterator[None]:
        self.close()
        yield
        self._bind()
