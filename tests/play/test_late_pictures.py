"""Play where the picture comes later than it did at first, or stands still for a while."""

from random import Random

import pytest

from assistant.desktop.capabilities import Capability
from tests.simulation import page
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.game import ROLL_STEP
from tests.simulation.rounds import names, play

pytestmark = pytest.mark.slow

# As on GNOME: how late a stream may be, and how long after our last input it is started anew.
STREAM_DELAY, RENEWAL = 0.3, 0.6


@pytest.mark.parametrize("lacking", [[], [Capability.FOCUS]], ids=str)
@pytest.mark.parametrize("lag", [0.3, 0.38, 0.6])
def test_a_page_that_shows_letters_late_is_still_typed_into(monkeypatch, lag, lacking):
    monkeypatch.setattr("tests.simulation.game.LAG", lag)
    desktop = SimulatedDesktop(quirks=["lag"], lacking=lacking)
    outcome, game = play(desktop, limit=2), desktop.game
    assert (outcome.input_method, len(game.accepted), game.rejected, game.box) == ("type", 2, [], "")


@pytest.mark.parametrize(("method", "lag"), [("type", 0.9), ("type", 1.2), ("click", 0.7)])
def test_words_count_on_a_page_that_slows_down_after_the_first(monkeypatch, method, lag):
    desktop = SimulatedDesktop(quirks=["lag"])

    def slow_down():
        monkeypatch.setattr("tests.simulation.game.LAG", lag)

    desktop.game.after_word(1, lambda: desktop.clock.after(0.2, slow_down))
    outcome = play(desktop, input=method, limit=8)
    assert names(outcome.accepted) == desktop.game.accepted and len(outcome.accepted) == 8


@pytest.mark.parametrize("method", ["type", "drag", "click"])
@pytest.mark.parametrize("seed", range(3))
def test_frames_that_a_stream_loses_cost_no_verdict(monkeypatch, method, seed):
    desktop, draw, random = SimulatedDesktop(lacking=[Capability.FOCUS]), page.draw, Random(seed)
    desktop.picture_delay, desktop.pointer.keeps_time = STREAM_DELAY, False
    stale = {}

    def maybe_lose_the_frame():
        stale.update(view=desktop.game.view, until=desktop.clock.now() + RENEWAL * (random.random() < 0.3))

    def shown(view):
        return draw(stale["view"] if desktop.clock.now() < stale.get("until", 0) else view)

    desktop.on_send = maybe_lose_the_frame
    monkeypatch.setattr(page, "draw", shown)
    outcome = play(desktop, input=method, limit=4)
    assert names(outcome.accepted) == desktop.game.accepted and len(outcome.accepted) == 4


def refuse_in_turn(game, *turns):
    game.refuses = lambda word: word in game.rejected or len({*game.accepted, *game.rejected}) + 1 in turns


@pytest.mark.parametrize("stall", [1.1, 1.3, 2.0])
@pytest.mark.parametrize("method", ["type", "click"])
def test_the_rest_of_a_roll_that_began_late_is_not_the_next_words(method, stall):
    desktop = SimulatedDesktop(quirks=["rolling"])
    refuse_in_turn(game := desktop.game, 3, 5, 7)
    game.after_word(2, lambda: game.stall(stall))
    outcome = play(desktop, input=method, limit=8)
    assert names(outcome.accepted) == game.accepted and len(outcome.refused) == 3


@pytest.mark.parametrize("method", ["type", "click"])
def test_a_server_that_was_quick_only_for_the_first_word_is_waited_for(monkeypatch, method):
    desktop = SimulatedDesktop()
    refuse_in_turn(game := desktop.game, 3, 5, 7)
    submit = game._submit

    def submit_and_score_late(word):
        before = game.score
        submit(word)
        points, game.score = game.score - before, before
        desktop.clock.after(0.7, lambda: setattr(game, "score", game.score + points))

    game.after_word(1, lambda: monkeypatch.setattr(game, "_submit", submit_and_score_late))
    outcome = play(desktop, input=method, limit=8)
    assert names(outcome.accepted) == game.accepted and len(outcome.refused) == 3


@pytest.mark.parametrize("method", ["type", "drag", "click"])
def test_a_slow_roll_is_not_waited_for_when_time_is_short_and_no_verdict_is_false(method):
    desktop = SimulatedDesktop(quirks=["rolling"])
    refuse_in_turn(game := desktop.game, 4, 6, 7)
    outcome = play(desktop, input=method, seconds=12)
    assert game.score > 1.5 * 12 / ROLL_STEP  # That is far more than the game can count up in the time.
    assert set(names(outcome.accepted)) <= set(game.accepted)
    assert set(names(outcome.refused)) <= set(game.rejected)
    assert outcome.unverified and not game.repeated


def test_play_that_is_ahead_of_the_score_keeps_a_careful_pace_and_gives_no_score_too_low():
    desktop = SimulatedDesktop(quirks=["rolling", "throttled"])
    outcome = play(desktop, input="type", seconds=12)
    assert outcome.unverified and not desktop.game.dropped
    assert outcome.game_points is None and outcome.points == desktop.game.score


def test_play_that_is_ahead_of_the_score_sends_few_words_after_the_round():
    desktop = SimulatedDesktop(quirks=["rolling"])
    desktop.clock.after(9, desktop.game.finish)
    outcome = play(desktop, input="type")
    assert outcome.end.is_stop and len(outcome.entered) - len(desktop.game.accepted) <= 15


def test_a_late_rise_is_not_taken_for_a_roll():
    desktop = SimulatedDesktop(quirks=["rolling"])
    refuse_in_turn(game := desktop.game, 3)
    submit = game._submit

    def submit_and_score_the_third_late(word):
        before = game.score
        submit(word)
        if len(game.accepted) == 3 and game.score > before:
            points, game.score = game.score - before, before
            desktop.clock.after(0.4, lambda: setattr(game, "score", game.score + points))

    game._submit = submit_and_score_the_third_late
    assert set(names(play(desktop, input="drag", seconds=10).refused)) <= set(game.rejected)


def test_no_word_is_credited_with_a_roll_that_outlasts_the_wait_for_it():
    desktop = SimulatedDesktop(quirks=["rolling"])
    refuse_in_turn(game := desktop.game, 4, 5)
    game.after_word(3, lambda: setattr(game, "score", game.score + 40))
    outcome = play(desktop, limit=6)
    assert len(outcome.entered) == 6 and set(names(outcome.accepted)) <= set(game.accepted)


def test_a_slow_roll_is_waited_for_when_there_is_time_for_every_word():
    desktop = SimulatedDesktop(quirks=["rolling"])
    refuse_in_turn(game := desktop.game, 4, 6, 7)
    outcome = play(desktop, seconds=30, limit=8)
    assert (names(outcome.accepted), names(outcome.refused)) == (game.accepted, game.rejected)


def test_a_bonus_that_rolls_up_is_not_the_next_words():
    desktop = SimulatedDesktop(quirks=["rolling"])
    refuse_in_turn(game := desktop.game, 7, 8)
    game.after_word(6, lambda: setattr(game, "score", game.score + 5))
    assert names(play(desktop, limit=9, max_length=5).accepted) == game.accepted and len(game.accepted) == 7


@pytest.mark.parametrize("quirk", ["lag", "red"])
def test_a_refused_word_that_stays_chosen_is_not_handed_in_for_the_next(quirk):
    desktop = SimulatedDesktop(quirks=[quirk, "clicks", "stuck"])
    refuse_in_turn(game := desktop.game, 14)
    outcome = play(desktop, input="click", limit=17)
    assert names(outcome.accepted) == game.accepted and len(game.accepted) == 16
    assert game.rejected == names(outcome.refused)
