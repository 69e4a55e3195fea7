"""Something happens at a random moment of typing. Nothing is posted, lost or said yes to."""

import random

import numpy as np
import pytest

from assistant.geometry import Rect
from assistant.play import boxes
from assistant.play.outcome import EndReason
from tests.simulation import page
from tests.simulation.desktop import GAME, SimulatedDesktop
from tests.simulation.game import FRAME, ORDINARY
from tests.simulation.rounds import entered, names, play

DRAFT = "see you"
# From a letter's arrival to the key that relies on it: a frame to draw, a look, a frame to take the key.
GAP = 0.04 + 3 * FRAME
EVENTS = {
    "focus": lambda game: game.focus_chat(DRAFT),
    "question": lambda game: game.showing.add("question"),
    "end": lambda game: game.finish(),
}
QUIRKS = [[], ["sticky"], ["alert"], ["server"], ["boxless"], ["slow"], ["scoreless"]]


def typing_play(quirks, moment=0, event=lambda game: None):
    """The game, the outcome, and when each Enter and Backspace was sent. Times count from the start."""
    desktop = SimulatedDesktop(rows=ORDINARY, quirks=["idle chat", "labelled chat", *quirks], tier="common")
    clock, started, times = desktop.clock, desktop.clock.now(), []

    def on_send():
        if desktop.sent[-1] in ("enter", "backspace"):
            times.append(clock.now() - started)

    desktop.on_send = on_send
    clock.after(moment, lambda: event(desktop.game))
    return desktop.game, play(desktop, input="type", words="wide", limit=12, cover_seconds=1), times


def moments_outside_the_gap(quirks):
    """The simulation repeats itself exactly, so a calm play shows when the keys will go."""
    times, gap = typing_play(quirks)[2], GAP + 0.1 * ("slow" in quirks)
    moments = np.arange(FRAME, times[-1], FRAME / 4)
    return [moment for moment in moments if not any(-gap / 2 < time - moment < gap for time in times)]


@pytest.mark.parametrize("quirks", QUIRKS, ids=str)
@pytest.mark.slow
def test_whenever_it_happens_no_key_does_harm(quirks, home, monkeypatch):
    moments = random.Random(str(quirks)).sample(moments_outside_the_gap(quirks), 9)
    cases = zip(moments, 3 * [*EVENTS], strict=True)
    for moment, event in cases:
        monkeypatch.setenv("BOGGLE_ASSIST_HOME", str(home / str(moment)))
        game, outcome, _ = typing_play(quirks, moment, EVENTS[event])
        case = event, moment
        assert (game.posted, game.new_boards) == ([], 0) and "enter" not in game.alerts, case
        assert set(entered(outcome)) <= {*game.accepted, *game.rejected, *game.too_late}, case
        assert set(names(outcome.accepted)) <= set(game.accepted), case
        if event == "focus":
            assert game.least_chat == DRAFT and len(game.chat) <= len(DRAFT) + 12, case
            assert outcome.strayed or game.chat == DRAFT, case


@pytest.mark.parametrize("kept", [6, 8, 9])
@pytest.mark.slow
def test_letters_that_slip_past_an_alert_are_erased_though_one_is_misread(monkeypatch, kept):
    desktop = SimulatedDesktop(quirks=["alert"])
    game, receive, read = desktop.game, desktop.game.receive, boxes.text_at
    game.refuses = lambda word: "L" in word

    held = []

    def receive_late(kind, value=None):
        """A browser hands the page the first few keys when its alert closes."""
        receive(kind, value)
        if value == "esc":
            for key in held[:kept]:
                receive("key", key)
            held.clear()
        elif "alert" in game.showing and kind == "key":
            held.append(value)

    game.receive = receive_late
    monkeypatch.setattr(boxes, "text_at", lambda frame, line: read(frame, line).replace("ril", "rl"))
    outcome = play(desktop, input="type", words="wide", limit=14)
    assert "STERILANTS" in entered(outcome)
    assert sorted(entered(outcome)) == sorted(game.accepted + game.rejected)


@pytest.mark.slow
def test_typing_that_only_lights_tiles_erases_nothing_after_the_focus_has_moved(home, monkeypatch):
    for moment in moments_outside_the_gap(["boxless"])[:200:25]:
        monkeypatch.setenv("BOGGLE_ASSIST_HOME", str(home / str(moment)))
        game, outcome, _ = typing_play(["boxless"], moment, EVENTS["focus"])
        assert (game.least_chat, game.posted) == (DRAFT, []), moment
        assert outcome.strayed or game.chat == DRAFT, moment


@pytest.mark.parametrize("delay", [0.03, 0.1])
def test_alerts_that_come_late_are_all_declined(delay):
    desktop = SimulatedDesktop()
    game = desktop.game

    def refuses(word):
        if "L" in word:
            desktop.clock.after(delay, lambda: game.showing.add("alert"))
        return "L" in word

    game.refuses = refuses
    outcome = play(desktop, input="type", words="wide", limit=14, cover_seconds=1)
    assert outcome.end is EndReason.LIMIT and set(entered(outcome)) == {*game.accepted, *game.rejected}


def test_a_focus_that_the_page_moves_is_taken_back_once():
    desktop = SimulatedDesktop(quirks=["idle chat"])
    for count in (5, 10):
        desktop.game.after_word(count, lambda: desktop.game.focus_chat(DRAFT))
    outcome = play(desktop)
    assert (outcome.end, outcome.strayed, desktop.game.posted) == (EndReason.KEYS_ELSEWHERE, True, [])
    assert entered(outcome) == desktop.game.accepted and len(outcome.entered) == 10


def test_a_focus_that_the_player_moves_is_left_there():
    desktop = SimulatedDesktop(quirks=["idle chat"])

    def click_the_chat():
        desktop.pointer_at = desktop.in_game((600, 310))
        desktop.game.focus_chat(DRAFT)

    desktop.game.after_word(5, click_the_chat)
    assert play(desktop).end is EndReason.KEYS_ELSEWHERE
    assert (len(desktop.game.accepted), desktop.game.has_focus) == (5, False)


def test_in_a_known_game_a_chat_with_the_focus_keeps_no_letter():
    desktop = SimulatedDesktop(quirks=["idle chat"])
    play(desktop, limit=3)
    desktop.game.focus_chat(DRAFT)
    outcome, game = play(desktop, limit=3, input="type"), desktop.game
    assert (game.chat, game.least_chat, game.posted, len(outcome.accepted)) == (DRAFT, DRAFT, [], 3)


def test_in_a_known_game_the_players_own_letters_are_left_alone():
    desktop = SimulatedDesktop()
    play(desktop, limit=3)
    desktop.game.box = "sa"
    assert (play(desktop, input="type").end, desktop.game.box) == (EndReason.BOX_NOT_EMPTY, "sa")


@pytest.mark.parametrize("draft", ["mypl", "ate", "myownnotesaboutth"])
def test_text_that_replaced_a_stopped_plays_letters_is_left_alone(draft):
    desktop = SimulatedDesktop(quirks=["sticky"])
    desktop.game.after_word(6, lambda: setattr(desktop, "focused", None))
    play(desktop)
    assert desktop.game.box
    desktop.focused = GAME
    desktop.game.box = draft
    desktop.clock.sleep(0.1)  # until the game has drawn it
    assert (play(desktop, input="type").end, desktop.game.box) == (EndReason.BOX_NOT_EMPTY, draft)


def test_when_the_pointer_fails_too_a_box_with_the_players_text_is_named():
    desktop = SimulatedDesktop(quirks=["pointerless"])
    play(desktop, limit=2)
    desktop.game.box = "hello"
    desktop.clock.sleep(0.1)
    assert (play(desktop).end, desktop.game.box) == (EndReason.BOX_NOT_EMPTY, "hello")


def test_a_very_slow_page_is_typed_into_and_nothing_is_left_behind(monkeypatch):
    monkeypatch.setattr("tests.simulation.game.LAG", 0.9)
    desktop = SimulatedDesktop(quirks=["lag"])
    outcome, game = play(desktop, input="type", limit=3), desktop.game
    assert (len(game.accepted), game.rejected, game.box) == (3, [], "") and entered(outcome) == game.accepted


@pytest.mark.parametrize(
    "quirks", [["foreign"], ["unhinted", "chat"], ["unhinted", "scoreless", "icons", "rearranged"]], ids=str
)
def test_a_box_that_may_be_another_gets_no_key_however_often_play_is_run(quirks):
    desktop = SimulatedDesktop(quirks=["pointerless", *quirks])
    for _ in range(2):
        assert play(desktop, seconds=8).end is EndReason.NO_EFFECT
    assert (desktop.game.box, desktop.game.posted, desktop.game.chat or "", desktop.game.accepted) == (
        "",
        [],
        "",
        [],
    )


@pytest.mark.parametrize(("answered", "end"), [(True, EndReason.LIMIT), (False, EndReason.DIALOG)])
def test_a_dialog_that_no_word_raised_is_left_to_the_player(answered, end):
    desktop = SimulatedDesktop()
    game, clock = desktop.game, desktop.clock
    game.after_word(4, lambda: clock.after(2.7, lambda: game.show_for("question", 4 if answered else 99)))
    outcome = play(desktop, limit=6, word_delay=3, cover_seconds=5)
    assert (outcome.end, game.alerts, entered(outcome)) == (end, [], game.accepted)


@pytest.mark.parametrize("method", ["type", "drag"])
def test_two_tiles_that_change_places_end_play_at_once(method):
    desktop = SimulatedDesktop()
    desktop.game.after_word(5, lambda: setattr(desktop.game, "rows", ("PERS", "LATG", "SINE", "ETRS")))
    assert play(desktop, input=method, max_length=5).end is EndReason.BOARD_CHANGED
    assert len(desktop.game.accepted + desktop.game.rejected) <= 7


@pytest.mark.parametrize(
    ("height", "end"), [(130 + 3 * page.PITCH, EndReason.CUT_OFF), (530, EndReason.LIMIT)]
)
def test_three_rows_are_played_only_if_a_fourth_would_show(height, end):
    desktop = SimulatedDesktop(rows=ORDINARY[:3])
    desktop.change_window(GAME, bounds=Rect(20, 20, page.WIDTH, height))
    assert play(desktop, limit=2).end is end and bool(desktop.sent) == (end is EndReason.LIMIT)
