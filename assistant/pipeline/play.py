"""One play of a board on the live screen, from the checks before it to the history after it."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import dataclass
from functools import partial

from assistant.desktop.backend import Capability
from assistant.desktop.interface import Desktop
from assistant.errors import AssistError
from assistant.pipeline.clean_up import clean_up_after_a_kill
from assistant.pipeline.events import Event, OnEvent, ignore
from assistant.pipeline.plan import make_plan
from assistant.pipeline.profiles import Recognition, remember
from assistant.pipeline.result import Result
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution
from assistant.play.history import PlayHistory
from assistant.play.instance_lock import instance_lock
from assistant.play.interruptions import CancelToken, PlayAborted
from assistant.play.outcome import EndReason, Outcome
from assistant.play.plan import Plan
from assistant.play.player import Hooks, Player
from assistant.settings.rules import input_methods
from assistant.tracking.scanner import ScanResult
from assistant.tracking.tracker import BoardTracker
from solver import Word

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class PlayStarted(Event):
    """Keys or clicks may be sent from now on. `PlayEnded` always follows."""

    words: int
    seconds: float | None  # the time limit


@dataclass(frozen=True)
class WordEntered(Event):
    """A word has reached the game, and has its verdict: accepted, refused or unverified."""

    word: Word
    verdict: str


@dataclass(frozen=True)
class PlayerAsked(Event):
    """Play waits for the player to "end" or "clear" the chosen word, and watches how that is done."""

    what: str
    seconds: float


@dataclass(frozen=True)
class PlayEnded(Event):
    """Nothing more is sent, and no key or button is down."""


@dataclass(frozen=True)
class NotRemembered(Event):
    """The game's profile could not be saved. The play itself is not affected."""

    error: AssistError


def prepare_to_play(session: Session, desktop: Desktop) -> None:
    """Open the keyboard and the pointer, so that a missing permission shows before the round."""
    desktop.open_input(need_pointer="type" not in input_methods(session.settings, session.rules.game))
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
    plan = make_plan(solution, scan, recognition.calibration if recognition else None)
    if not (scan.in_focus and scan.window and recognition):
        return Result(solution, scan.reading, plan, Outcome(EndReason.NOT_IN_FOCUS))
    if plan.refusal:
        return Result(solution, scan.reading, plan, Outcome(plan.refusal))
    try:
        outcome = _play(
            session, desktop, tracker or BoardTracker(desktop, scan), plan, recognition, cancel, on_event
        )
    except PlayAborted as aborted:
        return Result(solution, scan.reading, plan, Outcome(aborted.reason))
    log.debug("play ended: %s, with %d words entered", outcome.end, len(outcome.entered))
    history = PlayHistory(scan.reading, session.rules.game, scan.window)
    if outcome.end is EndReason.UNSURE_BOX:
        history.note_question()
    too_late = outcome.last_refused if outcome.end is EndReason.ROUND_OVER else []
    if words := {word.word for word in outcome.entered if word not in too_late}:
        history.save(plan.entered_before | words)
    try:
        remember(recognition, session, outcome)
    except AssistError as error:
        on_event(NotRemembered(error))
    return Result(solution, scan.reading, plan, outcome)


def _play(
    session: Session,
    desktop: Desktop,
    tracker: BoardTracker,
    plan: Plan,
    recognition: Recognition,
    cancel: CancelToken,
    on_event: OnEvent,
) -> Outcome:
    settings = session.settings
    # The stop key ends this play only. The caller's token may stand for more, such as all of `watch`.
    cancel = CancelToken(parent=cancel)
    with ExitStack() as cleanup:
        cleanup.enter_context(instance_lock(cancel))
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
        on_event(PlayStarted(len(plan.words), plan.seconds))
        hooks = Hooks(
            on_verdict=lambda word, state: on_event(WordEntered(word, state.value)),
            ask=lambda what, seconds: on_event(PlayerAsked(what, seconds)),
            stop_key_lifted=stop_key.lifted,
        )
        refused = recognition.refused_among([*plan.words, *plan.reserve])
        return Player(desktop, tracker, plan, settings, cancel, hooks).play(recognition.calibration, refused)


class _StopKey:
    """Bound until it is closed, where the desktop has hotkeys."""

    def __init__(self, desktop: Desktop, key: str, cancel: CancelToken) -> None:
        self._desktop, self._key, self._cancel, self._binding = desktop, key, cancel, ExitStack()
        self._bind()

    def _bind(self) -> None:
        if self._desktop.backend.can(Capability.HOTKEYS):
            stop = partial(self._cancel.cancel, EndReason.STOP_KEY)
            self._binding.enter_context(self._desktop.hotkeys.bound(self._key, stop))

    def close(self) -> None:
        self._binding.close()

    @contextmanager
    def lifted(self) -> Iterator[None]:
        self.close()
        yield
        self._bind()
