"""Plan -> Outcome. The loop asks `decide` for each step, has it carried out, and reports the end."""

import logging
from contextlib import ExitStack
from dataclasses import replace

from assistant.desktop.interface import Desktop
from assistant.errors import UnavailableError
from assistant.play import steps
from assistant.play.calibration import Calibration
from assistant.play.decide import decide
from assistant.play.interruptions import BoardLost, PlayAborted
from assistant.play.ledger import VERDICTS, Fate, Ledger
from assistant.play.odds import Odds, traits_of
from assistant.play.outcome import EndReason, Outcome
from assistant.play.page import Page
from assistant.play.plan import Plan
from assistant.play.player import Hooks, Player
from assistant.play.state import State
from assistant.settings.schema import Settings
from solver import Word

log = logging.getLogger(__name__)


def play(
    desktop: Desktop,
    page: Page,
    plan: Plan,
    settings: Settings,
    known: Calibration | None,
    hooks: Hooks,
) -> Outcome:
    """`known` comes from earlier plays of this game."""
    started, words = page.clock.now(), [*plan.words, *plan.reserve]
    known = known or Calibration(page.board[2:], "type")
    player = Player(desktop, page, plan, settings, known, hooks)
    letters = set("".join(word.letters for word in words if "type" in plan.methods).lower())
    with ExitStack() as cleanup:
        cleanup.callback(page.guards.close)
        absent = cleanup.enter_context(desktop.keyboard.prepared_for(letters))
        state = _first_state(page, plan, known, Ledger(tuple(words)), absent)
        state, end, error = _run(state, player, page, hooks)
        player.finish(end)
    outcome = _outcome(state, end, player, known)
    seconds = page.clock.now() - started
    return replace(outcome, seconds=seconds, error=error)


def _first_state(page: Page, plan: Plan, known: Calibration, ledger: Ledger, absent: set[str]) -> State:
    """The keyboard lacks the `absent` letters."""
    words, way = ledger.waiting, known.way
    untypable = frozenset(word for word in words if absent and absent.intersection(word.letters.lower()))
    is_allowed = way and way.method in plan.methods and (way.method == "type" or plan.submit == "auto")
    odds = Odds(traits_of(words, page.tracker.reading.board))
    return State(plan, ledger, odds, known.timing, way if is_allowed else None, untypable=untypable)


def _run(
    state: State, player: Player, page: Page, hooks: Hooks
) -> tuple[State, EndReason, UnavailableError | None]:
    observation: steps.Observation | None = None
    reported, error = set[Word](), None
    while True:
        state, action = decide(state, observation)
        for word in state.ledger.words(*VERDICTS):
            if word not in reported:
                reported.add(word)
                hooks.on_verdict(word, state.ledger.fates[word])
        if isinstance(action, steps.End):
            return state, action.reason, error
        log.debug("%s: %s", state.phase_of(action), action)
        page.lag = state.timing.lag or page.lag
        try:
            observation = player.carry_out(state, action)
        except BoardLost:
            observation = steps.Interrupted()
        except PlayAborted as aborted:
            observation = steps.End(aborted.reason)
        except UnavailableError as failure:
            observation, error = steps.End(EndReason.FAILED), failure
        log.debug("%s", observation)
        hooks.on_step(state, action, observation, page)


def _outcome(state: State, end: EndReason, player: Player, known: Calibration) -> Outcome:
    ledger, way, calibration = state.ledger, state.way, None
    entered = ledger.words(*VERDICTS)
    # A way under which a score in view never rose is not worth remembering.
    has_worked = entered and not state.search and (state.odds.learnt or not state.shows_a_score)
    if way and (has_worked or way == known.way):
        in_hand = state.action.word.letters if isinstance(state.action, steps.Send) and end.is_stop else ""
        calibration = player.calibration(way, state.timing, in_hand)
    rest = list(state.waiting)
    return Outcome(
        end,
        entered,
        accepted=ledger.words(Fate.ACCEPTED),
        refused=ledger.words(Fate.REFUSED),
        unverified=ledger.words(Fate.UNVERIFIED),
        last_refused=[word for word, _ in state.run],
        held_back=rest if end is EndReason.DONE else [],
        shown=list(state.shown),
        not_reached=[] if end is EndReason.DONE else rest,
        untypable=list(ledger.without(rest).waiting),
        missed=ledger.words(Fate.LOST),
        game_points=player.judge.points if entered and not player.judge.was_rolling else None,
        first_score=player.judge.first_score,
        last_score=player.judge.score,
        tried=state.search.tried if state.search else (),
        strayed=player.strayed,
        input_method=way.method if way and entered else None,
        calibration=calibration,
    )
