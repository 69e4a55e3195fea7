"""The habits of online games, in the simulated game."""

import pytest

from assistant.memory.profiles import read_profiles
from assistant.play.boxes import _without_caret
from assistant.play.outcome import EndReason
from tests.simulation.desktop import GAME, SimulatedDesktop
from tests.simulation.game import ORDINARY, words_on
from tests.simulation.rounds import entered, names, play

pytestmark = pytest.mark.slow
TYPED_AND_DRAGGED = pytest.mark.parametrize("method", ["type", "drag"])


def online(*quirks):
    return SimulatedDesktop(rows=ORDINARY, quirks=quirks, tier="standard")


def assert_is_true(outcome, game):
    assert set(names(outcome.accepted)) <= set(game.accepted)
    assert set(names(outcome.refused)) <= set(game.rejected)


@TYPED_AND_DRAGGED
@pytest.mark.parametrize("habit", ["far server", "rivals", "ranked"])
def test_verdicts_are_true_or_unverified(habit, method):
    desktop = online(habit)
    outcome = play(desktop, input=method, limit=24, seconds=60)
    desktop.clock.sleep(1)
    assert len(outcome.entered) == 24
    assert_is_true(outcome, desktop.game)
    assert habit == "ranked" or (len(outcome.accepted) > 8 and desktop.game.rejected)


def test_a_count_whose_last_digit_is_out_of_sight_gives_no_more_verdicts():
    desktop = online("clipped")
    outcome = play(desktop, limit=32)
    assert len(desktop.game.accepted) > 21 and len(outcome.accepted) >= 9
    assert_is_true(outcome, desktop.game)


def test_a_count_of_every_word_gives_no_verdict():
    desktop = online("silent")
    outcome = play(desktop, limit=16)
    assert len(outcome.unverified) == 16 == len(desktop.game.accepted + desktop.game.rejected)


@TYPED_AND_DRAGGED
@pytest.mark.parametrize("more", [[], ["penalty"]], ids=str)
def test_words_that_are_dropped_for_coming_too_fast_go_again_at_the_pace_that_works(method, more):
    desktop = online("throttled", *more)
    outcome, game = play(desktop, input=method, limit=30), desktop.game
    assert 0 < len(game.dropped) <= 6 and set(game.dropped) <= {*game.accepted, *game.rejected}
    assert_is_true(outcome, game)
    assert set(read_profiles()["1"].refusals) <= set(game.rejected)


def test_words_that_a_game_ignored_for_a_while_go_again():
    desktop = SimulatedDesktop()
    game = desktop.game
    game.after_word(8, lambda: setattr(game, "refuses", lambda word: len(game.rejected) < 3))
    outcome = play(desktop, limit=16, max_length=5, words="common")
    assert len(game.rejected) == 3 and len(outcome.accepted) == 16 == len(game.accepted)


@TYPED_AND_DRAGGED
@pytest.mark.parametrize("is_known", [False, True])
def test_play_ends_in_the_last_two_seconds_of_the_games_clock(method, is_known):
    if is_known:
        play(SimulatedDesktop(rows=ORDINARY), input=method, limit=2)
    desktop = SimulatedDesktop(quirks=["short round"])
    game, sent_at = desktop.game, []
    desktop.on_send = lambda: sent_at.append(desktop.clock.now())
    assert play(desktop, input=method).end is EndReason.TIME
    assert 0 < game.began + game.length - sent_at[-1] < 2


@pytest.mark.parametrize("text", ["That scores {}", "Next puzzle 05:00:0{}"])
def test_a_number_that_falls_is_not_always_the_clock(text):
    desktop = SimulatedDesktop(quirks=["clockless"])
    game, view = desktop.game, desktop.game._current_view

    def with_the_number():
        return view()._replace(message=text.format(max(1, 6 - int(desktop.clock.now() - game.began))))

    game._current_view = with_the_number
    assert play(desktop, seconds=8).seconds >= 8


def test_play_goes_on_while_words_win_more_time():
    desktop = SimulatedDesktop()
    game = desktop.game
    game.length = 6
    desktop.clock.after(4, lambda: setattr(game, "length", 70))
    outcome = play(desktop, input="drag", seconds=12)
    assert outcome.seconds >= 12


@pytest.mark.parametrize("method", ["type", "drag", "click"])
@pytest.mark.parametrize("does", [("key", "x"), ("other",), ("press",)], ids=str)
def test_any_key_or_click_of_the_players_ends_play(method, does):
    desktop = SimulatedDesktop()
    desktop.game.after_word(3, lambda: desktop.tell_listeners(*does))
    outcome = play(desktop, input=method)
    assert outcome.end is EndReason.PLAYER and len(desktop.game.accepted) == 3


def test_keys_that_went_out_just_after_the_players_click_are_reported():
    desktop = SimulatedDesktop(quirks=["idle chat"])

    def click_the_chat():
        if len(desktop.game.accepted) == 3 and desktop.game.has_focus:
            desktop.game.focus_chat("")
            desktop.clock.after(0.002, lambda: desktop.tell_listeners("press"))

    desktop.on_send = click_the_chat
    outcome = play(desktop)
    assert desktop.game.chat and not desktop.game.posted
    assert outcome.end is EndReason.PLAYER and outcome.strayed


def test_the_player_may_click_a_cover_away():
    desktop = SimulatedDesktop()
    desktop.game.after_word(3, lambda: desktop.game.show_for("popup", 2))
    desktop.game.after_word(2, lambda: desktop.clock.after(1.9, lambda: desktop.user_clicks((600, 500))))
    assert play(desktop, input="drag", limit=8).end is EndReason.LIMIT


@pytest.mark.parametrize("method", ["type", "drag", "click"])
def test_a_board_that_turns_is_played_on(method):
    desktop = SimulatedDesktop(rows=ORDINARY)
    game = desktop.game
    for count in (3, 6):
        game.after_word(count, lambda: desktop.clock.after(0.05, game.turn))
    outcome = play(desktop, input=method, limit=10)
    assert outcome.end is EndReason.LIMIT and set(entered(outcome)) <= set(game.accepted)
    assert len(game.rejected) <= 2 and not game.repeated


def test_the_browsers_list_of_earlier_entries_is_closed():
    desktop = SimulatedDesktop(quirks=["suggestions"])
    outcome = play(desktop, limit=5)
    assert (outcome.input_method, len(outcome.accepted)) == ("type", 5) and "esc" in desktop.sent


def test_a_list_of_suggestions_that_shows_before_the_letters_is_closed_too():
    desktop = SimulatedDesktop(quirks=["suggestions"])
    game = desktop.game

    def show_the_list_and_stall():
        if desktop.sent[-1:] == ["r"] and "esc" not in desktop.sent and "suggestions" not in game.showing:
            game.showing.add("suggestions")
            game.view = game._current_view()
            game.stall(0.25)

    desktop.on_send = show_the_list_and_stall
    outcome = play(desktop, limit=3)
    assert (outcome.input_method, len(outcome.accepted)) == ("type", 3)


def test_an_alert_in_another_language_is_declined():
    desktop = online("alert", "spanish")
    outcome, game = play(desktop, limit=9), desktop.game
    assert len(outcome.entered) == 9 and game.alerts == ["esc"] * len(game.rejected) != []


def test_the_address_bar_of_a_browser_that_is_not_known_by_name_gets_no_key():
    desktop = SimulatedDesktop(quirks=["boxless", "pointerless"])
    desktop.change_window(GAME, names=("floorp",))
    desktop.game.address, addresses = "example.org/word-game", []
    desktop.on_send = lambda: addresses.append(desktop.game.address)
    desktop.clock.sleep(0.1)
    play(desktop, limit=3, seconds=10)
    assert addresses and set(addresses) <= {"example.org/word-game", None}


def test_a_remembered_box_gets_no_key_once_it_has_lost_its_hint():
    play(SimulatedDesktop(), limit=2)
    desktop = SimulatedDesktop(rows=ORDINARY, quirks=["unhinted", "chat", "pointerless"])
    assert play(desktop, seconds=8).entered == []
    assert (desktop.game.box, desktop.game.chat, desktop.game.accepted) == ("", "", [])


def test_play_gets_past_the_best_words_that_the_player_already_has(caplog):
    caplog.set_level("DEBUG", "assistant.play")
    desktop = SimulatedDesktop(quirks=["clockless"])
    game = desktop.game
    game.accepted += [word for word in words_on(game.rows, "common") if len(word) == 5][1:14]
    game.score = 143
    desktop.clock.sleep(0.1)
    outcome = play(desktop, limit=24, words="common", max_length=5)
    assert (outcome.end, len(outcome.accepted)) == (EndReason.LIMIT, 11)
    assert "Judged" in caplog.text and "Recover" not in caplog.text


def test_words_that_the_game_calls_already_found_do_not_make_play_seek_another_way(caplog):
    caplog.set_level("DEBUG", "assistant.play")
    desktop = SimulatedDesktop(quirks=["clockless"])
    game = desktop.game
    game.accepted += [word for word in words_on(game.rows, "common") if len(word) in (4, 5)]
    desktop.clock.sleep(0.1)
    outcome = play(desktop, limit=8, words="common", max_length=5)
    assert len(outcome.entered) == 8 and "way=drag" not in caplog.text


def test_a_hint_whose_first_letter_the_caret_spoils_is_still_known():
    assert [_without_caret(text) for text in ("lypeaword", "sword", "lassword")] == [
        "typeaword",
        "sword",
        "lassword",
    ]
