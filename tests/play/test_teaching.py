"""The player shows one word, in the simulated game."""

import pytest

from assistant.memory.profiles import read_profiles
from assistant.pipeline.events import PlayerAnswered, PlayerAsked
from assistant.pipeline.wording import why_it_ended
from assistant.play.outcome import EndReason
from tests.simulation import page
from tests.simulation.desktop import SimulatedDesktop
from tests.simulation.game import ORDINARY
from tests.simulation.rounds import entered, names, play

TILES = [(60 + 52 * column, 150 + 52 * row) for row, column in ((0, 0), (1, 0), (1, 1), (1, 2))]  # PLAT
WORD = "PLAT"


def clicks(*points):
    return [(kind, point) for point in points for kind in ("move", "press", "release")]


def keys(text):
    return [("key", key) for key in (*text, "enter")]


DRAG = [("move", TILES[0]), ("press", TILES[0]), *(("move", at) for at in TILES[1:]), ("release", TILES[-1])]


def player(desktop, moves, events):
    """Does these things, a second after being asked."""

    def on_event(event):
        if isinstance(event, PlayerAsked | PlayerAnswered):
            events.append((getattr(event, "what", ""), desktop.clock.now(), len(desktop.sent)))
        for step, move in enumerate(moves if isinstance(event, PlayerAsked) else ()):
            desktop.clock.after(1 + 0.1 * step, lambda move=move: desktop.user_does(*move))

    return on_event


@pytest.mark.parametrize(
    ("quirks", "moves", "method"),
    [
        (["foreign", "blurred"], clicks(page.TEXT_BOX.centre) + keys("plat"), "type"),
        (["foreign"], keys("plat"), "type"),
        (["finnish", "scoreless"], keys("plat"), "type"),
        (["foreign", "formless", "icons"], keys("plat")[:-1] + clicks(page.SUBMIT_BUTTON.centre), "type"),
        (["unlit"], DRAG, "drag"),
        (["unlit", "scoreless"], DRAG, "drag"),
        (["dragless"], clicks(*TILES, TILES[-1]), "click"),
        (["clicks", "icons"], clicks(*TILES, page.SUBMIT_BUTTON.centre), "click"),
    ],
    ids=lambda value: str(value) if len(str(value)) < 40 else "",
)
def test_one_word_teaches_the_way_and_the_next_play_knows_it(quirks, moves, method):
    desktop, events = SimulatedDesktop(quirks=quirks), []
    on_event = player(desktop, moves, events)
    first = play(desktop, on_event=on_event, teach=True, limit=3, max_length=4)
    second = play(desktop, on_event=on_event, limit=3, max_length=4)
    game = desktop.game
    assert [(what, sent) for what, _, sent in events] == [("word", 0), ("", 0)]
    assert game.accepted == [WORD, *entered(first), *entered(second)] and len(game.accepted) == 7
    assert (first.input_method, second.input_method, game.repeated, game.new_boards) == (
        method,
        method,
        [],
        0,
    )
    assert first.game_points == (None if "scoreless" in quirks else 3)


def test_play_asks_by_itself_within_five_seconds_and_tries_no_button_with_no_label():
    desktop, events = SimulatedDesktop(quirks=["clicks", "icons"]), []
    began, moves = desktop.clock.now(), clicks(page.SUBMIT_BUTTON.centre)  # It ends the word that is chosen.
    outcome = play(desktop, on_event=player(desktop, moves, events), limit=3)
    assert events[0][1] - began < 5 and desktop.game.accepted == names(outcome.shown + outcome.accepted)
    assert (len(outcome.accepted), desktop.game.new_boards) == (3, 0)


@pytest.mark.parametrize(("settings", "seconds"), [({"seconds": 12}, 12), ({}, 60)], ids=str)
def test_a_request_that_is_not_met_ends_with_what_was_tried(settings, seconds):
    desktop, events = SimulatedDesktop(quirks=["deaf", "clockless"]), []
    outcome = play(desktop, on_event=player(desktop, [], events), **settings)
    assert (outcome.end, read_profiles(), [what for what, *_ in events]) == (
        EndReason.NO_EFFECT,
        {},
        ["word", ""],
    )
    assert seconds <= outcome.seconds < seconds + 12 and "dragging and then letting go" in why_it_ended(
        outcome
    )


@pytest.mark.parametrize("button", [page.NEW_BUTTON, page.CLEAR_BUTTON], ids=["new game", "clear"])
def test_a_button_that_gives_a_word_up_teaches_nothing(button):
    desktop = SimulatedDesktop(quirks=["clicks"])
    outcome = play(
        desktop, on_event=player(desktop, clicks(*TILES, button.centre), []), teach=True, seconds=7
    )
    assert (outcome.end, desktop.sent, read_profiles()) == (EndReason.NO_EFFECT, [], {})


def test_the_stop_key_ends_a_request():
    desktop = SimulatedDesktop()
    desktop.clock.after(3, lambda: desktop.hit("esc"))
    assert (play(desktop, teach=True).end, desktop.sent) == (EndReason.STOP_KEY, [])


def test_a_message_in_a_chat_teaches_nothing():
    desktop = SimulatedDesktop(quirks=["chat"])
    outcome = play(desktop, on_event=player(desktop, keys("hello"), []), teach=True, seconds=6)
    assert (outcome.end, desktop.sent, desktop.game.posted) == (EndReason.NO_EFFECT, [], ["hello"])


@pytest.mark.parametrize(
    ("quirks", "place", "method"),
    [(["clicks", "icons"], page.SUBMIT_BUTTON, "click"), (["foreign"], page.TEXT_BOX, "type")],
    ids=["button", "box"],
)
def test_a_player_who_cannot_be_heard_points(quirks, place, method):
    desktop, events = SimulatedDesktop(quirks=quirks), []
    desktop.is_deaf = True
    outcome = play(desktop, on_event=player(desktop, [("move", place.centre)], events), teach=True, limit=3)
    assert (events[0][0], outcome.input_method, len(desktop.game.accepted)) == ("point", method, 3)


def test_a_player_who_can_be_neither_heard_nor_seen_types_in_the_box():
    desktop, events = SimulatedDesktop(quirks=["foreign"]), []
    desktop.is_deaf, desktop.pointer.sees_the_player = True, False
    moves = [*keys("plat")[:-1], *[("key", "esc")] * 6, ("key", "enter")]
    outcome = play(desktop, on_event=player(desktop, moves, events), teach=True, limit=3)
    assert (events[0][0], desktop.game.accepted) == ("type", [WORD, *names(outcome.accepted)])
    assert len(outcome.accepted) == 3


def test_the_player_can_show_how_a_word_is_cleared():
    desktop, events = SimulatedDesktop(rows=ORDINARY, quirks=["clicks", "icons", "stuck"], tier="common"), []
    on_event, submit = player(desktop, clicks(page.CLEAR_BUTTON.centre), events), page.SUBMIT_BUTTON.centre
    outcome = play(desktop, on_event=on_event, submit=desktop.in_game(submit), words="wide", limit=9)
    assert ([what for what, *_ in events], len(outcome.entered)) == (["clear", ""], 9)
    assert names(outcome.accepted) == desktop.game.accepted and len(outcome.refused) > 1


def test_a_box_for_messages_is_not_learnt_without_a_score_though_a_caret_stands_before_its_hint():
    desktop = SimulatedDesktop(quirks=["foreign", "scoreless"])
    outcome = play(desktop, on_event=player(desktop, keys("plat"), []), teach=True, seconds=5)
    assert (outcome.entered, desktop.sent) == ([], [])
