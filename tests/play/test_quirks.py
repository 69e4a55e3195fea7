"""Each input method with each quirk, in the simulated game. Its own record says what it took."""

import pytest

from assistant.play.outcome import EndReason
from assistant.play.pointer.pacing import PacingPolicy
from assistant.practice.server import QUIRKS
from solver import Dictionary
from tests.simulation import page
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.rounds import INPUT_METHODS, entered, play


@pytest.mark.parametrize("quirk", ["none", *QUIRKS])
@pytest.mark.parametrize("method", INPUT_METHODS)
def test_every_word_is_accepted_and_none_strays(method, quirk):
    desktop = SimulatedDesktop(quirks=[quirk])
    outcome, game = play(desktop, input=method, limit=12, max_length=6), desktop.game
    assert outcome.end is EndReason.LIMIT and len(outcome.entered) == 12
    assert (sorted(game.accepted), game.rejected) == (sorted(entered(outcome)), [])
    # A word sent just as a pop-up came is sent again, since it may have been lost.
    assert not game.repeated or quirk == "popup"


@pytest.mark.parametrize("method", ["drag", "click"])
def test_no_word_is_under_way_when_a_banner_goes_and_the_board_jumps_back(method):
    desktop, pressed_under_banner = SimulatedDesktop(quirks=["banner"]), []

    def note_press():
        if desktop.sent[-1] == "press" and "banner" in desktop.game.view.showing:
            pressed_under_banner.append(desktop.pointer_at)

    desktop.on_send = note_press
    assert len(play(desktop, input=method, limit=12, max_length=6).entered) == 12
    assert pressed_under_banner == []


def test_the_simulated_slow_page_loses_the_words_of_a_hasty_pointer():
    """Without this, the test above could pass because the simulation forgives everything."""
    desktop = SimulatedDesktop(quirks=["slow"])
    outcome = play(desktop, input="drag", limit=6, watch_tiles=False, tile_delay=0.01)
    assert len(desktop.game.accepted) < len(outcome.entered)


@pytest.mark.parametrize("method", ["type", "drag"])
def test_refused_words_spoil_no_others(method):
    """The game knows fewer words than we do, keeps them in its box, and greys the board for each."""
    desktop, common = (
        SimulatedDesktop(quirks=["sticky", "penalty"], tier="common"),
        Dictionary.english("common"),
    )
    words = entered(play(desktop, input=method, limit=8))
    assert desktop.game.accepted == [word for word in words if word in common] != []
    assert desktop.game.rejected == [word for word in words if word not in common] != []


@pytest.mark.parametrize("submit", ["last", "button"])
def test_clicked_words_can_end_without_a_key(submit):
    desktop = SimulatedDesktop()
    where = desktop.in_game(page.SUBMIT_BUTTON.centre) if submit == "button" else submit
    assert entered(play(desktop, input="click", submit=where, limit=4)) == desktop.game.accepted != []
    assert "enter" not in desktop.sent


def test_a_half_typed_word_of_the_players_is_cleared_first():
    desktop = SimulatedDesktop()
    desktop.game.box = "pla"
    assert entered(play(desktop, limit=2)) == desktop.game.accepted == ["REPLASTERING", "PLASTERINGS"]


def test_words_that_the_keyboard_cannot_type_are_skipped():
    desktop = SimulatedDesktop()
    desktop.keyboard.lacks = {"g"}
    outcome = play(desktop, limit=20)
    assert entered(outcome) == desktop.game.accepted != []
    assert len(outcome.entered + outcome.untypable) == 20 and "g" not in desktop.sent
    assert all("G" in word.word for word in outcome.untypable)


def test_watching_tiles_light_is_faster_than_the_fixed_delay():
    watched, timed = (
        play(SimulatedDesktop(), input="drag", limit=10, watch_tiles=watch, restart=True)
        for watch in (True, False)
    )
    assert watched.seconds < 0.75 * timed.seconds


def test_a_late_picture_does_not_slow_every_tile():
    outcome = play(SimulatedDesktop(quirks=["lag"]), input="drag", limit=30, max_length=6)
    # Waiting for each tile to light would take the 150 ms of lag every time.
    assert outcome.seconds < 0.1 * sum(len(word.path) for word in outcome.entered)


@pytest.mark.parametrize(("seen", "still_watching"), [(True, False), (False, True)])
def test_slow_highlights_are_given_up_only_on_a_page_that_proves_quick(seen, still_watching):
    pacing = PacingPolicy(0.05)
    pacing.watching = True
    for _ in range(12):
        pacing.tile_took(0.2)
        if pacing.wants_probe:
            pacing.probed(seen)
        pacing.word_ended(highlight_failed=False)
    assert pacing.watching == still_watching
