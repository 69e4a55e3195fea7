"""The loop and the reader are real here. The desktop is simulated."""

import gc
import queue
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest

from assistant.desktop.backend import Capability
from assistant.errors import DeviceError, NoBoardError, UnsupportedError
from assistant.geometry import Rect
from assistant.pipeline.watch import BoardDone, BoardFailed, WatchLoop, WatchStarted
from assistant.play.interruptions import CancelToken
from assistant.play.outcome import EndReason
from solver.dice import roll
from tests.simulation import page
from tests.simulation.desktop import GAME, SCREEN, SimulatedDesktop
from tests.simulation.rounds import entered, session_with
from tests.support import picture, pixels, texts


class RecordingView:
    def __init__(self, words_per_step=0):
        self.words_per_step, self.hint = words_per_step, None

    @property
    def is_over_board(self):
        return self.hint is not None

    def show(self, hint, stepped):
        self.hint = hint

    def hide(self):
        self.hint = None


def watching(desktop, view=None, auto=False, **settings):
    events = []
    loop = WatchLoop(
        session_with(**settings), desktop, view or RecordingView(), auto, CancelToken(), events.append
    )
    return loop, events


def test_on_a_worker_thread_the_hotkeys_solve_and_play_and_the_token_ends_it(capfd):
    desktop, cancel, events = SimulatedDesktop(), CancelToken(), queue.SimpleQueue()

    def next_event(kind):
        while not isinstance(event := events.get(timeout=60), kind):
            pass
        return event

    loop = WatchLoop(session_with(limit=3), desktop, RecordingView(), False, cancel, events.put)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(loop.run)
        try:
            assert next_event(WatchStarted).hotkey_error is None
            desktop.hit("f8")
            assert next_event(BoardDone).result.outcome is None and desktop.sent == []
            desktop.hit("f9")
            outcome = next_event(BoardDone).result.outcome
        finally:
            cancel.cancel()
        assert running.result(60) is EndReason.CANCELLED
    assert entered(outcome) == desktop.game.accepted != []
    assert desktop.actions == {} and capfd.readouterr() == ("", "")


def test_without_hotkeys_only_auto_can_watch():
    desktop, cancel, events = SimulatedDesktop(lacking=[Capability.HOTKEYS]), CancelToken(), []
    cancel.cancel()
    with pytest.raises(UnsupportedError):
        WatchLoop(session_with(), desktop, RecordingView(), False, cancel, events.append).run()
    WatchLoop(session_with(), desktop, RecordingView(), True, cancel, events.append).run()
    assert isinstance(events[0].hotkey_error, UnsupportedError)


def test_the_play_key_outside_a_terminal_never_waits_for_a_game_to_get_the_focus():
    desktop = SimulatedDesktop()
    desktop.focused = desktop.open_window(np.zeros((80, 200, 3), np.uint8), 550, 450, "editor")
    desktop.clock.after(1, lambda: setattr(desktop, "focused", GAME))
    loop, events = watching(desktop)
    loop.step("play")
    assert events[-1].result.outcome.end is EndReason.NOT_IN_FOCUS and desktop.sent == []


def test_auto_solves_each_new_board_once_and_never_plays():
    desktop = SimulatedDesktop()
    loop, events = watching(desktop, auto=True)
    for rows in (desktop.game.rows, ("CATS", "DOGS", "HENS", "PIGS")):
        desktop.game.rows = rows
        for _ in range(3):
            desktop.clock.sleep(0.4)
            loop.step(None)
    assert [texts(event.result.solution.board)[0] for event in events] == [list("PERS"), list("CATS")]
    assert desktop.sent == []


def test_hints_step_through_the_words_and_follow_the_board():
    desktop, view = SimulatedDesktop(), RecordingView(words_per_step=1)
    loop, events = watching(desktop, view)
    for action in ("solve", "previous", "next", "next", "previous"):
        loop.step(action)
    assert view.hint.words[view.hint.index].word == "PLASTERINGS"
    before = view.hint.reading.screen_bounds
    desktop.change_window(GAME, bounds=Rect(220, 20, page.WIDTH, page.HEIGHT))
    loop.step(None)
    assert view.hint.reading.screen_bounds.left == pytest.approx(before.left + 200, abs=3)
    assert (view.hint.index, len(events)) == (1, 1)
    desktop.game.showing.add("popup")
    desktop.clock.sleep(0.1)
    loop.step(None)
    assert view.hint is None


def test_an_error_that_repeats_by_itself_is_reported_once():
    desktop = SimulatedDesktop()
    desktop.grab_error = DeviceError("the screen could not be captured")
    loop, events = watching(desktop, auto=True)
    for action in (None, None, "solve"):
        loop.step(action)
    assert events == [BoardFailed(desktop.grab_error)] * 2


@pytest.mark.slow
def test_a_thousand_solves_with_blank_screens_and_errors_keep_memory_flat():
    desktop, memory, right = SimulatedDesktop(), {}, 0
    desktop.open_window(shown := np.zeros((SCREEN.height, SCREEN.width, 3), np.uint8), 0, 0)
    loop, events = watching(desktop, auto=True)
    for turn in range(1000):
        rows = str(roll(turn, "big" if turn % 3 else "new")).splitlines()
        failing, blank = turn % 10 == 0, turn % 10 == 5
        desktop.grab_error = DeviceError("the screen could not be captured") if failing else None
        shown[:] = pixels(picture(["."] if blank else rows, 50 + turn % 47, size=SCREEN[2:]))
        loop.step("solve")
        event = events.pop()
        if failing or blank:
            assert isinstance(event.error, NoBoardError if blank else DeviceError)
        elif isinstance(event, BoardDone):
            right += texts(event.result.solution.board) == [row.upper().split() for row in rows]
        if turn in (299, 999):
            gc.collect()
            memory[turn] = psutil.Process().memory_info().rss
    assert right >= 790 and not events
    assert memory[999] - memory[299] < 15_000_000
