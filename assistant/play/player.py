"""Plan -> Outcome: the loop that enters words while the board is there."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import ExitStack
from typing import Protocol

from assistant.desktop.base import Desktop
from assistant.lookout import Lookout, Sight
from assistant.play.gestures import Click, Drag
from assistant.play.guards import Guards
from assistant.play.outcome import Disturbed, End, Halt, Outcome, Stop
from assistant.play.plan import Plan, letter_keys
from assistant.play.tracer import Tracer
from assistant.play.typist import Typist
from assistant.settings.schema import Settings
from solver import Word

_SEARCH_PAUSE = 0.1
# A board caught in an animation can look like another for a moment.
_REPLACED_SIGHTINGS = 3


class Method(Protocol):
    """A way to enter words. Any call may raise `Halt` or `Disturbed`."""

    unconfirmed: list[Word]  # sent since the board was last known to be uncovered

    def enter(self, word: Word) -> bool: ...

    def between_words(self) -> None: ...

    def finish(self) -> None: ...

    def resume(self) -> None: ...


class Player:
    def __init__(
        self,
        desktop: Desktop,
        lookout: Lookout,
        plan: Plan,
        settings: Settings,
        stop: Stop,
        progress: Callable[[Word], None],
    ) -> None:
        assert lookout.window
        self._hands, self._lookout, self._plan, self._settings = desktop.hands, lookout, plan, settings
        self._guards = Guards(desktop, lookout.window, stop, lookout.monitors)
        self._progress = progress
        self._entered: dict[str, Word] = {}
        self._missed: list[Word] = []
        self._unconfirmed: list[Word] = []
        self._started = time.monotonic()
        self._deadline = self._started + (float("inf") if plan.seconds is None else plan.seconds)

    def play(self) -> Outcome:
        words, untypable = self._plan.words, []
        with ExitStack() as cleanup:
            if self._plan.method == "type":
                letters = {key for word in words for key in letter_keys(word)}
                if absent := cleanup.enter_context(self._hands.keyboard(letters)):
                    untypable = [word for word in words if absent.intersection(letter_keys(word))]
            cleanup.callback(self._hands.release_all)
            try:
                end = self._enter_all(deque(word for word in words if word not in untypable))
            except Halt as halt:
                end = halt.end
        entered = list(self._entered.values())
        unconfirmed = entered if end is End.NO_EFFECT and len(entered) <= 6 else self._unconfirmed
        return Outcome(end, entered, time.monotonic() - self._started, unconfirmed, untypable, self._missed)

    def _method(self) -> Method:
        plan, guards, lookout = self._plan, self._guards, self._lookout
        if plan.method == "type":
            return Typist(guards, lookout, self._settings.words_ahead)
        drag = plan.method == "drag"
        gesture = (
            Drag(guards, lookout, plan.tile_delay)
            if drag
            else Click(guards, lookout, plan.tile_delay, plan.submit)
        )
        return Tracer(guards, lookout, gesture, self._settings.watch_tiles)

    def _enter_all(self, queue: deque[Word]) -> End:
        method = self._method()
        while True:
            try:
                while queue and time.monotonic() < self._deadline:
                    self._enter(method, queue)
                method.finish()
                break
            except Disturbed:
                self._unconfirmed = list(method.unconfirmed)
                method.unconfirmed.clear()
                if self._await_board(patient=bool(queue)):
                    queue.extendleft(reversed(self._unconfirmed))
                elif not queue and not self._lookout.in_place():
                    break  # a game may well end on its last word
                self._unconfirmed = []
                method.resume()
        return End.TIME if queue else End.LIMIT if self._plan.cut_by_limit else End.DONE

    def _enter(self, method: Method, queue: deque[Word]) -> None:
        self._guards.check()
        word = queue[0]
        if not method.enter(word):
            self._missed.append(word)
        elif word.word not in self._entered:
            self._entered[word.word] = word
            self._progress(word)
        queue.popleft()
        method.between_words()
        self._guards.pause(self._plan.word_delay)

    def _await_board(self, patient: bool) -> bool:
        """Wait until the board is back. True if it was covered, and False if it had only moved."""
        self._guards.let_go()
        give_up = time.monotonic() + self._settings.cover_seconds
        covered, replaced = False, 0
        while (sight := self._lookout.search()) is not Sight.THERE:
            covered, replaced = True, replaced + 1 if sight is Sight.REPLACED else 0
            if replaced == _REPLACED_SIGHTINGS or time.monotonic() > give_up:
                if not patient:
                    return False
                raise Halt(End.BOARD_CHANGED if replaced else End.BOARD_GONE)
            if time.monotonic() > self._deadline:
                raise Halt(End.TIME)
            if self._guards.wait_until(self._lookout.in_place, _SEARCH_PAUSE):
                break
        return covered
