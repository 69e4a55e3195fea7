"""The pipeline as a front end with no terminal uses it."""

import dataclasses
import json
import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from assistant.errors import CancelledError
from assistant.pipeline.events import PlayEnded, PlayStarted, WordEntered
from assistant.pipeline.plan import make_plan
from assistant.pipeline.scan import CountingDown, Purpose, scan_screen
from assistant.pipeline.solve import solve_board
from assistant.play.interruptions import CancelToken
from assistant.play.outcome import EndReason
from tests.simulation import page
from tests.simulation.desktop import GAME, SimulatedDesktop
from tests.simulation.rounds import INPUT_METHODS, entered, play, session_with
from tests.support import picture, pixels


def dry_run(desktop, **settings):
    session = session_with(**settings)
    scan = scan_screen(session, desktop, Purpose.DRY_RUN, CancelToken())
    return make_plan(solve_board(session, scan.reading.board), scan), scan.reading


def focus_a_terminal(desktop):
    desktop.focused = desktop.open_window(np.zeros((80, 200, 3), np.uint8), 850, 450, "xterm")


@pytest.mark.parametrize("method", INPUT_METHODS)
def test_a_worker_thread_plays_until_the_token_stops_it(method, capfd):
    desktop, cancel, events = SimulatedDesktop(), CancelToken(), []
    three_words, stopped = threading.Event(), threading.Event()
    handlers = [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]

    def on_event(event):
        events.append(event)
        if len(events) == 4:
            three_words.set()
            assert stopped.wait(60)

    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play, desktop, cancel, on_event, input=method, max_length=5)
        assert three_words.wait(60)
        assert handlers == [signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)]
        cancel.cancel()
        stopped.set()
        outcome = playing.result(60)

    assert outcome.end is EndReason.CANCELLED and entered(outcome) == desktop.game.accepted
    # A word's verdict comes while the next is spelt, so one more may have been under way.
    assert [type(event) for event in events] == [
        PlayStarted,
        *[WordEntered] * len(outcome.entered),
        PlayEnded,
    ]
    assert [event.word for event in events[1:-1]] == outcome.entered and len(outcome.entered) in (3, 4)
    assert json.dumps([dataclasses.asdict(event) for event in events])
    assert capfd.readouterr() == ("", "") and not desktop.pointer.is_pressed


def test_the_stop_key_leaves_the_callers_token_for_the_next_play():
    desktop, cancel = SimulatedDesktop(), CancelToken()
    desktop.game.after_word(1, lambda: desktop.hit("esc"))
    assert play(desktop, cancel).end is EndReason.STOP_KEY
    assert play(desktop, cancel, limit=2).end is EndReason.LIMIT


@pytest.mark.parametrize("settings", [{"delay": 60}, {"countdown": 60}], ids=str)
def test_the_token_ends_a_wait_for_the_board(settings):
    desktop, cancel = SimulatedDesktop(), CancelToken()
    focus_a_terminal(desktop)
    desktop.clock.after(1, cancel.cancel)
    started = desktop.clock.now()
    with pytest.raises(CancelledError):
        play(desktop, cancel, **settings)
    assert desktop.clock.now() - started < 1.2 and desktop.sent == []


def test_the_countdown_waits_for_the_switch_to_the_game():
    desktop, events = SimulatedDesktop(), []
    focus_a_terminal(desktop)
    desktop.clock.after(2.5, lambda: setattr(desktop, "focused", GAME))
    assert len(play(desktop, on_event=events.append, limit=2).entered) == 2
    assert events[:4] == [*(CountingDown(left, to_play=True) for left in (10, 9, 8)), PlayStarted(2, 180)]
    assert desktop.keys_elsewhere == []


@pytest.mark.parametrize(
    "settings",
    [
        {"input": "type"},
        {"input": "drag"},
        {"input": "click", "submit": "enter"},
        {"input": "click", "submit": "last"},
        {"input": "click", "submit": SimulatedDesktop().in_game(page.SUBMIT_BUTTON.centre)},
    ],
    ids=str,
)
def test_play_sends_exactly_what_the_dry_run_shows(settings):
    desktop, settings = SimulatedDesktop(), settings | {"limit": 4, "watch_tiles": False, "order": "rate"}
    plan, reading = dry_run(desktop, **settings)
    assert desktop.sent == []
    shown = [step for word in plan.words for steps in plan.actions(word, reading).values() for step in steps]
    assert play(desktop, **settings).entered == plan.words
    sent = [event for event in desktop.sent if event not in ("press", "release")]
    if settings["input"] == "type":
        # A click on the box comes first, and this game needs no Backspaces after a word.
        assert page.TEXT_BOX.moved(*desktop.in_game((0, 0))).holds(sent[0])
        sent, shown = sent[1:], [key for key in shown if key != "backspace"]
    if settings.get("submit") == "enter":
        # A click on bare page comes before each Enter, so that no text box gets that.
        bare = sent[sent.index("enter") - 1]
        assert not reading.screen_bounds.holds(bare) and sent.count(bare) == len(plan.words)
        sent = [event for event in sent if event != bare]
    assert sent == shown


def test_after_a_play_the_dry_run_goes_on_where_play_would():
    desktop = SimulatedDesktop()
    first = play(desktop, limit=3).entered
    plan, _ = dry_run(desktop, limit=3)
    assert dry_run(desktop, limit=3, restart=True)[0].words == first
    assert play(desktop, limit=3).entered == plan.words and not set(plan.words) & set(first)


def test_a_dry_run_takes_the_board_that_play_would_and_not_a_larger_one():
    desktop = SimulatedDesktop()
    larger = desktop.open_window(pixels(picture(["CATS", "DOGS", "HENS", "PIGS"])), 730, 20)
    assert dry_run(desktop, limit=1)[0].words == play(desktop, limit=1).entered
    desktop.focused = larger
    assert dry_run(desktop)[1].board[0, 0].text == "C"


def test_a_dry_run_from_a_terminal_does_not_wait_for_a_board_that_is_in_view():
    desktop = SimulatedDesktop()
    focus_a_terminal(desktop)
    started = desktop.clock.now()
    assert dry_run(desktop)[0].words[0].word == "REPLASTERING" and desktop.clock.now() - started < 0.1


def test_time_ends_play_and_the_next_play_repeats_no_word():
    desktop = SimulatedDesktop()
    first, second = play(desktop, seconds=2, word_delay=0.1), play(desktop, limit=4)
    assert (first.end, second.end) == (EndReason.TIME, EndReason.LIMIT) and 2 <= first.seconds < 3
    assert (desktop.game.accepted, desktop.game.repeated) == (entered(first) + entered(second), [])
