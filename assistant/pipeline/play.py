"""One play of a board on the live screen, from the checks before it to the history after it."""

import logging
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial

from assistant.desktop.backend import Capability
from assistant.desktop.interface import Desktop
from assistant.pipeline.events import Event, OnEvent, ignore
from assistant.pipeline.plan import make_plan
from assistant.pipeline.result import Result
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution
from assistant.play.history import PlayHistory
from assistant.play.instance_lock import instance_lock
from assistant.play.interruptions import CancelToken, PlayAborted
from assistant.play.outcome import EndReason, Outcome
from assistant.play.plan import Plan
from assistant.play.player import Player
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
    """A word was sent to the game. One that is sent again is not reported twice."""

    word: Word


@dataclass(frozen=True)
class PlayEnded(Event):
    """Nothing more is sent, and no key or button is down."""


def prepare_to_play(session: Session, desktop: Desktop) -> None:
    """Open the keyboard and the pointer, so that a missing permission shows before the round."""
    desktop.open_input(need_pointer=session.rules.game.input != "type")


def play_round(
    desktop: Desktop, scan: ScanResult, solution: Solution, cancel: CancelToken, on_event: OnEvent = ignore
) -> Result:
    """Plan the solution's words and enter them. A guard or a failing device ends play, but does not raise."""
    plan = make_plan(solution, scan)
    if not scan.in_focus:
        outcome = Outcome(EndReason.NOT_IN_FOCUS)
    elif plan.refusal:
        outcome = Outcome(plan.refusal)
    else:
        try:
            outcome = _play(solution.session, desktop, scan, plan, cancel, on_event)
        except PlayAborted as aborted:
            outcome = Outcome(aborted.reason)
    log.debug(
        "play ended: %s, with %d words entered, of which %d are unconfirmed",
        outcome.end,
        len(outcome.entered),
        len(outcome.unconfirmed),
    )
    return Result(solution, scan.reading, plan, outcome)


def _play(
    session: Session, desktop: Desktop, scan: ScanResult, plan: Plan, cancel: CancelToken, on_event: OnEvent
) -> Outcome:
    assert scan.window
    settings = session.settings
    # The stop key ends this play only. The caller's token may stand for more, such as all of `watch`.
    cancel = CancelToken(parent=cancel)
    with ExitStack() as cleanup:
        cleanup.enter_context(instance_lock(cancel))
        if desktop.backend.can(Capability.HOTKEYS):
            stop = partial(cancel.cancel, EndReason.STOP_KEY)
            cleanup.enter_context(desktop.hotkeys.bound(settings.keys["stop"], stop))
        log.debug(
            "playing on %s by %s; submit %s, tile_delay %s, word_delay %s, watch_tiles %s, words_ahead %s",
            desktop.backend.name,
            plan.input_method,
            plan.submit,
            plan.tile_delay,
            plan.word_delay,
            settings.watch_tiles,
            settings.words_ahead,
        )
        cleanup.callback(on_event, PlayEnded())
        on_event(PlayStarted(len(plan.words), plan.seconds))
        tracker = BoardTracker(desktop, scan)
        player = Player(desktop, tracker, plan, settings, cancel, lambda word: on_event(WordEntered(word)))
        outcome = player.play()
        if outcome.entered:
            confirmed = {word.word for word in outcome.entered if word not in outcome.unconfirmed}
            PlayHistory(scan.reading, session.rules.game, scan.window).save(plan.entered_before | confirmed)
        return outcome
