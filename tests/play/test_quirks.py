"""Each input method with each quirk, in the simulated game. Its own record says what it took."""

import itertools

import pytest

from assistant.play.outcome import EndReason
from assistant.practice.server import QUIRKS
from solver import Dictionary
from tests.simulation import page
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.game import LAG, ORDINARY
from tests.simulation.rounds import INPUT_METHODS, entered, names, play

# A game of clicks alone takes no other way.
PAIRS = [
    pytest.param(way, quirk, marks=() if quirk == "none" else pytest.mark.slow)
    for way in INPUT_METHODS
    for quirk in ("none", *QUIRKS)
    if quirk != "clicks" or way == "click"
]


@pytest.mark.parametrize(("method", "quirk"), PAIRS)
def test_every_word_is_accepted_and_none_strays(method, quirk):
    desktop = SimulatedDesktop(quirks=[quirk])
    outcome, game = play(desktop, input=method, limit=12, max_length=6), desktop.game
    assert outcome.end is EndReason.LIMIT and len(outcome.entered) == 12 and outcome.input_method == method
    assert (game.accepted, game.rejected, game.repeated) == (names(outcome.accepted), [], [])
    assert outcome.accepted == outcome.entered and outcome.points == game.score and not game.new_boards


def test_words_that_a_slow_page_loses_to_a_hasty_pointer_go_again_more_slowly():
    desktop = SimulatedDesktop(quirks=["slow"])
    outcome = play(desktop, input="drag", limit=8, max_length=5, watch_tiles=False, tile_delay=0.02)
    assert desktop.sent.count("press") > 8, "the simulation must not forgive everything"
    # Unwatched, a word that loses tiles may become another word, and count in its place.
    assert len(outcome.accepted) == 8 == len(desktop.game.accepted)


@pytest.mark.parametrize(
    "quirk", ["none", "sticky", "penalty", "alert", "stuck", "late", "sparks", "boxless", "faint"]
)
@pytest.mark.parametrize("method", INPUT_METHODS)
@pytest.mark.slow
def test_refused_words_are_known_as_such_and_spoil_no_others(method, quirk):
    desktop, common = (
        SimulatedDesktop(rows=ORDINARY, quirks=[quirk], tier="common"),
        Dictionary.english("common"),
    )
    outcome, game = (
        play(desktop, input=method, words="wide", limit=9),
        desktop.game,
    )
    words = entered(outcome)
    assert names(outcome.accepted) == game.accepted == [word for word in words if word in common] != []
    assert names(outcome.refused) == [word for word in words if word not in common] != []
    assert set(game.rejected) == set(names(outcome.refused)) and len(words) == 9
    assert (game.box, game.chosen, game.showing & {"alert"}) == ("", "", set())
    assert game.alerts == ["esc"] * len(game.rejected) * (quirk == "alert")


@pytest.mark.parametrize("submit", ["last", "button"])
def test_clicked_words_can_end_without_a_key(submit):
    desktop = SimulatedDesktop()
    where = desktop.in_game(page.SUBMIT_BUTTON.centre) if submit == "button" else submit
    assert entered(play(desktop, input="click", submit=where, limit=4)) == desktop.game.accepted != []
    assert "enter" not in desktop.sent


def test_a_half_typed_word_of_the_players_is_left_alone():
    desktop = SimulatedDesktop()
    desktop.game.box = "pla"
    desktop.clock.sleep(0.1)
    assert play(desktop, input="type").end is EndReason.BOX_NOT_EMPTY and desktop.game.box == "pla"
    outcome = play(desktop, limit=3)
    assert outcome.input_method != "type" and names(outcome.accepted) == desktop.game.accepted != []
    assert desktop.game.box == "pla" and "enter" not in desktop.sent


def test_words_that_the_keyboard_cannot_type_are_skipped():
    desktop = SimulatedDesktop()
    desktop.keyboard.lacks = {"g"}
    outcome = play(desktop, limit=20)
    assert entered(outcome) == desktop.game.accepted != []
    assert len(outcome.entered) == 20 and outcome.untypable and "g" not in desktop.sent
    assert all("G" in word.word for word in outcome.untypable)


def test_watching_tiles_light_is_faster_than_the_fixed_delay():
    play(SimulatedDesktop(), input="drag", limit=3)
    watched, timed = (
        play(SimulatedDesktop(), input="drag", limit=10, watch_tiles=watch, restart=True)
        for watch in (True, False)
    )
    assert watched.seconds < 0.75 * timed.seconds


@pytest.mark.slow
def test_tiles_are_watched_in_the_time_that_a_rolling_score_takes_anyway():
    desktop, stalls = SimulatedDesktop(quirks=["lag", "rolling"]), []
    game = desktop.game

    def stall_in_each_later_word():
        if desktop.sent[-1] == "press" and len(game.accepted) >= 6:
            desktop.clock.after(0.1, lambda: game.stall(0.15))
            stalls.append(desktop.clock.now())

    desktop.on_send = stall_in_each_later_word
    outcome = play(desktop, input="drag", limit=12, min_length=8, max_length=8)
    assert (game.accepted, game.rejected) == (names(outcome.accepted), []) and len(game.accepted) == 12
    assert len(stalls) >= 5


@pytest.mark.parametrize(("method", "seconds"), [("drag", 1), ("drag", 3), ("auto", 2), ("auto", 3)])
@pytest.mark.slow
def test_a_page_that_stalls_with_the_first_tile_lit_still_gets_its_words(method, seconds):
    desktop = SimulatedDesktop(quirks=["keyless"])
    game, first_press = desktop.game, 2 if method == "auto" else 1  # The box is clicked before any tile.

    def stall_once():
        if desktop.sent[-1] == "press" and desktop.sent.count("press") == first_press:
            desktop.clock.after(0.05, lambda: game.stall(seconds))

    desktop.on_send = stall_once
    outcome = play(desktop, input=method, limit=3)
    assert set(names(outcome.accepted)) <= set(game.accepted) and len(outcome.accepted) == 3


@pytest.mark.parametrize("seconds", [0.22, 0.23, 0.24])
def test_a_game_that_lets_go_just_as_the_next_word_begins_wipes_no_word(monkeypatch, seconds):
    monkeypatch.setattr("tests.simulation.game.LATE", seconds)
    desktop = SimulatedDesktop(quirks=["late"])
    outcome = play(desktop, input="drag", limit=5, max_length=7)
    assert (desktop.game.accepted, desktop.game.rejected) == (entered(outcome), [])
    assert desktop.game.wiped == [] and len(outcome.entered) == 5


def test_a_word_whose_start_the_game_drops_goes_again():
    desktop = SimulatedDesktop()
    game = desktop.game

    def wipe_once():
        if len(game.accepted) == 3 and len(game.chosen) == 4 and not game.wiped:
            game.wipe()

    desktop.on_send = wipe_once
    outcome = play(desktop, input="drag", limit=5, max_length=7)
    assert set(entered(outcome)) <= set(game.accepted) and outcome.accepted == outcome.entered
    assert len(game.wiped) == 1 and len(outcome.entered) == 5


def test_a_game_that_empties_its_box_late_wipes_no_word():
    desktop = SimulatedDesktop(quirks=["server"])
    outcome = play(desktop, limit=12)
    assert names(outcome.accepted) == desktop.game.accepted and len(outcome.accepted) == 12
    assert "backspace" not in desktop.sent


def test_clicks_do_not_wait_for_each_tile_once_a_whole_word_was_seen():
    desktop, moments = SimulatedDesktop(quirks=["lag"]), []
    for count in (3, 7):
        desktop.game.after_word(count, lambda: moments.append(desktop.clock.now()))
    outcome = play(desktop, input="click", limit=8, max_length=6)
    assert names(outcome.accepted) == desktop.game.accepted and len(outcome.accepted) == 8
    assert (moments[1] - moments[0]) / 4 < 6 * LAG


def test_a_hurried_word_that_loses_a_click_is_not_ended_and_goes_again():
    desktop = SimulatedDesktop()
    game, receive, presses = desktop.game, desktop.game.receive, itertools.count()

    def lose_a_press(kind, value=None):
        if not (kind == "press" and len(game.accepted) == 3 and next(presses) == 5):
            receive(kind, value)

    game.receive = lose_a_press
    outcome = play(desktop, input="click", limit=6, max_length=6)
    assert next(presses) > 7 and game.rejected == []
    assert names(outcome.accepted) == game.accepted and len(game.accepted) == 6
