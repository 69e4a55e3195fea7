"""Whatever a game's habits, delays and failures, play ends, lets go of its input, and reports the truth."""

import tempfile

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.errors import DeviceError
from assistant.play import steps
from assistant.play.calibration import Timing, Way
from assistant.play.decide import decide
from assistant.play.interruptions import CancelToken
from assistant.play.ledger import VERDICTS, Fate, Ledger
from assistant.play.odds import Odds, traits_of
from assistant.play.outcome import EndReason
from assistant.play.plan import Plan
from assistant.play.state import State
from solver import parse_board, solve
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.game import ORDINARY
from tests.simulation.rounds import entered, names, play

SEEDED = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
WORDS = solve(parse_board(ORDINARY))[::9]
WAYS = (Way("type", "enter"), Way("drag", "release"), Way("click", "label"), Way("click", "last"))

LAYOUTS = (
    [],
    ["blurred"],
    ["keyless"],
    ["keyless", "buttonless"],
    ["clicks"],
    ["unhinted", "pointerless"],
    ["deaf"],
)
HABITS = "sticky stuck alert penalty slow lag fade hover late sparks popup dimmed dull polled server tries"
HABITS += " scoreless throttled rivals"
FAILURES = {
    "nothing": lambda desktop, cancel: None,
    "stall": lambda desktop, cancel: desktop.game.stall(0.5),
    "cover": lambda desktop, cancel: desktop.game.show_for("popup", 1),
    "end": lambda desktop, cancel: desktop.game.finish(),
    "stop": lambda desktop, cancel: cancel.cancel(),
    "focus": lambda desktop, cancel: setattr(desktop, "focused", None),
    "screen": lambda desktop, cancel: setattr(desktop, "grab_error", DeviceError("no picture")),
}


def any_answer(random, action):
    """One that no real page need give."""

    def maybe(chance=0.5):
        return random.random() < chance

    if maybe(0.05):
        return steps.Interrupted()
    match action:
        case steps.Survey():
            return steps.Surveyed(tuple(random.sample(WAYS, random.randint(0, len(WAYS)))))
        case steps.Send():
            sight = random.choice(list(steps.Sight))
            return steps.NotSent(sight) if maybe(0.2) else steps.Sent(sight, random.random(), maybe(0.05))
        case steps.Judge(seconds):
            change, flags = random.choice(list(steps.Change)), [maybe() for _ in range(3)]
            return steps.Judged(
                change, seconds * random.random(), maybe(0.05), random.choice([None, 5]), None, *flags
            )
        case steps.Recover():
            return steps.Recovered(random.choice([True, False, None]), maybe(0.1))
        case steps.Ask():
            return steps.Shown(random.choice(WAYS), random.choice([None, *WORDS]))
    return steps.Resumed()


@settings(SEEDED, max_examples=400)
@given(st.randoms(use_true_random=True), st.sampled_from([None, 1, 5]), st.booleans(), st.booleans())
def test_whatever_it_hears_the_machine_ends_and_never_takes_a_verdict_back(random, limit, teach, exact):
    plan = Plan(
        WORDS, ("type", "drag", "click"), "auto", None, 0.05, 0, limit, exact_order=exact, teach=teach
    )
    odds = Odds(traits_of(tuple(WORDS), parse_board(ORDINARY)))
    state, action = decide(State(plan, Ledger(tuple(WORDS)), odds, Timing()), None)
    verdicts, rises = {}, 0
    for _ in range(40 * len(WORDS)):
        if isinstance(action, steps.End):
            break
        answer = any_answer(random, action)
        rises += getattr(answer, "rose_late", 0) + (getattr(answer, "change", None) is steps.Change.ROSE)
        state, action = decide(state, answer)
        assert verdicts.items() <= state.ledger.fates.items()
        verdicts = {word: state.ledger.fates[word] for word in state.ledger.words(*VERDICTS)}
    assert isinstance(action, steps.End) and set(state.ledger.fates.values()) <= {*VERDICTS, Fate.LOST}
    assert len(state.ledger.words(Fate.ACCEPTED)) <= rises and len(verdicts) <= (limit or len(WORDS))


@pytest.mark.slow
@settings(SEEDED, max_examples=40)
@given(
    layout=st.sampled_from(LAYOUTS),
    habits=st.lists(st.sampled_from(HABITS.split()), max_size=3, unique=True),
    failure=st.sampled_from(list(FAILURES)),
    moment=st.integers(0, 40),
)
def test_a_game_with_any_habits_and_a_failure_at_any_moment(monkeypatch, layout, habits, failure, moment):
    desktop, cancel = (
        SimulatedDesktop(rows=ORDINARY, quirks=[*layout, *habits], tier="standard"),
        CancelToken(),
    )
    desktop.clock.after(0.5 + moment / 10, lambda: FAILURES[failure](desktop, cancel))
    with tempfile.TemporaryDirectory() as home:
        monkeypatch.setenv("BOGGLE_ASSIST_HOME", home)
        outcome, game = play(desktop, cancel, limit=8, seconds=25), desktop.game
    assert outcome.seconds < 30 and not (
        desktop.pointer.is_pressed or desktop.actions or desktop.keys_elsewhere
    )
    assert set(names(outcome.accepted)) <= set(game.accepted) and not game.new_boards
    assert set(names(outcome.refused)).isdisjoint(game.accepted)
    if failure == "nothing" and layout != ["deaf"]:
        assert outcome.end is EndReason.LIMIT and set(entered(outcome)) <= {*game.accepted, *game.rejected}


def test_a_late_rise_goes_to_a_missed_word_only_if_no_other_can_have_caused_it():
    first, second = WORDS[:2]
    ledger = Ledger(tuple(WORDS)).sent(first).missed(first)
    assert ledger.rose_late().fates[first] is Fate.ROSE
    assert ledger.sent(second).marked([second], Fate.UNVERIFIED).rose_late().fates[first] is Fate.UNVERIFIED
