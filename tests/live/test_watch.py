"""The loop and the reader are real here. The desktop is simulated."""

import gc
import queue
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import numpy as np
import psutil
import pytest

from assistant.desktop.capabilities import Capability
from assistant.errors import DeviceError, NoBoardError, UnsupportedError
from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.live.current_round import CurrentRound
from assistant.live.kept_board import KeptBoard
from assistant.live.live_session import LiveSession
from assistant.live.watch import (
    BoardDone,
    BoardFailed,
    Idle,
    Requested,
    SettingsTaken,
    WatchLoop,
    WatchStarted,
)
from assistant.memory.personal_words import change_personal_words
from assistant.memory.profiles import read_profiles
from assistant.pipeline.solve import Solution
from assistant.play.interruptions import CancelToken
from assistant.play.outcome import EndReason
from assistant.tracking.by_hand import Attempt
from assistant.vision.reading import Reading
from solver import Tile, parse_board
from solver.dice import roll
from solver.words.language import LANGUAGES
from tests.simulation import page
from tests.simulation.desktop import GAME, SCREEN, SimulatedDesktop
from tests.simulation.rounds import entered, session_with
from tests.support import picture, pixels, texts


class RecordingView:
    def __init__(self, words_per_step=0):
        self.words_per_step, self.hint, self.is_overlay = words_per_step, None, words_per_step == 1
        self.answer = None

    def configure(self, settings):
        pass

    def ask(self, question, answer, tile):
        return self.answer

    @property
    def word(self):
        return self.hint.words[self.hint.index].word

    def show(self, hint, stepped):
        self.hint = hint

    def hide(self):
        self.hint = None


def current_with(**settings):
    return CurrentRound(LiveSession(lambda: session_with(**settings)))


def watching(desktop, view=None, auto=False, **settings):
    events = []

    def on_event(event):
        if not isinstance(event, Idle | Requested):
            events.append(event)

    loop = WatchLoop(
        current_with(**settings), desktop, view or RecordingView(), auto, CancelToken(), on_event
    )
    return loop, events


def test_on_a_worker_thread_the_hotkeys_solve_and_play_and_the_token_ends_it(capfd):
    desktop, cancel, events = SimulatedDesktop(), CancelToken(), queue.SimpleQueue()

    def next_event(kind):
        while not isinstance(event := events.get(timeout=60), kind):
            pass
        return event

    loop = WatchLoop(current_with(limit=3), desktop, RecordingView(), False, cancel, events.put)
    with ThreadPoolExecutor() as pool:
        running = pool.submit(loop.run)
        try:
            assert next_event(WatchStarted).key_errors == {}
            desktop.hit("f8")
            assert next_event(BoardDone).result.outcome is None and desktop.sent == []
            desktop.hit("f9")
            outcome = next_event(BoardDone).result.outcome
        finally:
            cancel.cancel()
        assert running.result(60) is EndReason.CANCELLED
    assert entered(outcome) == desktop.game.accepted != []
    assert desktop.actions == {} and capfd.readouterr() == ("", "")


def test_the_player_is_heard_by_the_time_that_a_hint_shows():
    desktop, view, hints_at_start = SimulatedDesktop(), RecordingView(1), []
    desktop.listening = lambda _: nullcontext(hints_at_start.append(view.hint))
    watching(desktop, view)[0].step("solve")
    assert view.hint and hints_at_start == [None]


def test_without_hotkeys_only_auto_can_watch():
    desktop, cancel, events = SimulatedDesktop(lacking=[Capability.HOTKEYS]), CancelToken(), []
    cancel.cancel()
    with pytest.raises(UnsupportedError):
        WatchLoop(current_with(), desktop, RecordingView(), False, cancel, events.append).run()
    WatchLoop(current_with(), desktop, RecordingView(), True, cancel, events.append).run(needs_hotkeys=False)
    assert isinstance(events[0].key_errors["solve"], UnsupportedError)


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
    desktop.game.showing.clear()
    desktop.clock.sleep(0.1)
    loop.step(None)
    assert view.word == "PLASTERINGS"


@pytest.fixture
def following():
    desktop, view = SimulatedDesktop(), RecordingView(words_per_step=1)
    loop, events = watching(desktop, view, limit=5)
    loop.step("solve")
    return desktop, view, loop, events


def test_the_hint_moves_on_after_a_word_and_neither_it_nor_play_offers_that_again(following):
    desktop, view, loop, _ = following
    best = [word.word for word in view.hint.words[:9]]
    loop.step(Attempt(path=view.hint.words[0].path))
    loop.step(Attempt(letters=best[2].lower()))
    assert (view.word, view.hint.place) == (best[1], "3 of 1316")
    loop.step("play")
    assert desktop.game.accepted == [best[1], *best[3:7]]
    loop.step("solve")
    assert (view.word, view.hint.place) == (best[7], "8 of 1316")


def test_a_word_that_is_typed_into_another_window_does_not_count(following):
    desktop, view, loop, _ = following
    desktop.focused = desktop.open_window(np.zeros((80, 200, 3), np.uint8), 850, 450, "editor")
    loop.step(Attempt(letters="replastering"))
    assert view.word == "REPLASTERING"


def test_the_refused_key_blocks_the_word_just_entered_and_the_previous_key_takes_that_back(following):
    _, view, loop, _ = following
    loop.step(Attempt(letters="replastering"))
    loop.step("refused")
    assert (view.word, read_profiles()["1"].blocked) == ("PLASTERINGS", ("REPLASTERING",))
    loop.step("previous")
    assert (view.word, read_profiles()["1"].blocked) == ("REPLASTERING", ())


@pytest.mark.parametrize("before", [Attempt(letters="zzzq"), "hide", "another window"], ids=str)
def test_the_refused_key_blocks_no_word_that_the_player_cannot_mean(following, before):
    desktop, _, loop, _ = following
    loop.step(Attempt(letters="replastering"))
    if before == "another window":
        desktop.focused = desktop.open_window(np.zeros((80, 200, 3), np.uint8), 850, 450, "editor")
    else:
        loop.step(before)
    loop.step("refused")
    assert not read_profiles()


def test_play_leaves_out_what_was_ticked_off_on_the_same_board_typed():
    desktop, current = SimulatedDesktop(), current_with(limit=1)
    current.open(current.round_of(KeptBoard.of(parse_board(desktop.game.rows))))
    current.mark("REPLASTERING", "done")
    WatchLoop(current, desktop, RecordingView(), False, CancelToken(), lambda _: None).step("play")
    assert desktop.game.accepted == ["PLASTERINGS"]


def test_hints_that_were_taken_outlast_reading_the_same_board_off_the_screen():
    desktop, current = SimulatedDesktop(), current_with()
    now = current.open(current.round_of(KeptBoard.of(parse_board(desktop.game.rows))))
    current.note_clues(clues := now.clues.begun(now.to_enter, presses=3))
    WatchLoop(current, desktop, RecordingView(), False, CancelToken(), lambda _: None).step("solve")
    assert current.round.is_on_screen and current.round.clues == clues


def test_a_board_that_was_slow_to_read_does_not_replace_a_later_one_from_the_screen():
    current = current_with()
    number = current.next_number()
    WatchLoop(current, SimulatedDesktop(), RecordingView(), False, CancelToken(), lambda _: None).step(
        "solve"
    )
    late = current.open(current.round_of(KeptBoard.of(parse_board("CA TS")), number=number))
    assert late.solution.board.width == 2 and current.round.is_on_screen


def test_a_hidden_hint_still_follows_the_player(following):
    _, view, loop, _ = following
    for request in ("hide", Attempt(letters="replastering"), None):
        loop.step(request)
        assert view.hint is None
    loop.step("hide")
    assert view.word == "PLASTERINGS"


def test_a_correction_lasts_as_long_as_its_board(following):
    desktop, view, loop, events = following
    view.answer, desktop.pointer_at = "b", view.hint.reading.screen_cell((0, 0)).centre
    for request in ("correct", {(3, 0): Tile("D")}, "solve"):
        loop.step(request)
    assert [row[0] for row in texts(events[-1].result.solution.board)] == list("BLSD")
    desktop.game.rows = ("CATS", "DOGS", "HENS", "PIGS")
    desktop.clock.sleep(0.1)
    loop.step("solve")
    assert [row[0] for row in texts(events[-1].result.solution.board)] == list("CDHP")


def test_changes_to_the_settings_and_the_personal_words_are_taken_and_a_broken_file_is_not(following, home):
    _, view, loop, events = following
    change_personal_words("block", ["replastering"], "*", LANGUAGES["en"])
    loop.step(None)
    assert view.word == "PLASTERINGS"
    for text in ("max_length: 4", "max_length: four"):
        (home / "config.yaml").write_text(text)
        for _ in range(2):
            loop.step(None)
        assert len(view.word) == 4
    taken, refused = (event.error for event in events if isinstance(event, SettingsTaken))
    assert taken is None and "max_length" in str(refused)


def test_an_error_that_repeats_by_itself_is_reported_once():
    desktop = SimulatedDesktop()
    desktop.grab_error = DeviceError("the screen could not be captured")
    loop, events = watching(desktop, auto=True)
    for action in (None, None, "solve"):
        loop.step(action)
    assert events == [BoardFailed(desktop.grab_error)] * 2


def test_solves_blank_screens_and_errors_leave_nothing_behind():
    desktop, counts = SimulatedDesktop(), []
    desktop.open_window(shown := np.zeros((SCREEN.height, SCREEN.width, 3), np.uint8), 0, 0)
    loop, events = watching(desktop, auto=True)
    for turn in range(12):
        desktop.grab_error = DeviceError("the screen could not be captured") if turn % 4 == 0 else None
        rows = ["."] if turn % 4 == 1 else str(roll(turn)).splitlines()
        shown[:] = pixels(picture(rows, size=SCREEN[2:]))
        loop.step("solve")
        assert isinstance(events.pop(), BoardFailed if turn % 4 < 2 else BoardDone)
        if turn in (3, 11):
            gc.collect()
            alive = Counter(map(type, gc.get_objects()))
            counts.append([alive[kind] for kind in (Frame, Reading, Solution)])
    assert all(counts[0]) and counts[1] == counts[0]


@pytest.mark.full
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
