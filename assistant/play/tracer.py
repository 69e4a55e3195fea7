"""Leads the pointer through a word's tiles, as fast as the game takes them."""

import math
import time
from collections.abc import Callable

from assistant.frame import Frame
from assistant.geometry import Point
from assistant.lookout import Lookout, Sight
from assistant.play.gestures import Drag
from assistant.play.guards import Guards
from assistant.play.lights import FAINTEST, Colour, Lights
from assistant.play.outcome import Disturbed, End, Halt
from assistant.play.pace import Pace
from assistant.play.page import Page
from assistant.play.shifts import Shifts
from solver import Word
from solver.board import Position

_LEARNING_WORDS = 2
_REACTION_SECONDS = 0.35
_STEADY_SECONDS = 0.06
_RETRY_SLOWER = 3
_QUICK_CLICK = 0.005

Path = tuple[Position, ...]


class _Unlit(Exception):
    """A tile did not light in time."""


class Tracer:
    def __init__(self, guards: Guards, lookout: Lookout, gesture: Drag, watch_tiles: bool) -> None:
        assert lookout.window
        self._guards, self._lookout, self._gesture = guards, lookout, gesture
        self._lights, self._pace = Lights(lookout), Pace(gesture.delay)
        self._shifts = Shifts(guards, lookout)
        self._page = Page(lookout, guards, lookout.window.bounds)
        self._lessons = _LEARNING_WORDS if watch_tiles else 0
        self._hold = _QUICK_CLICK
        self._taken = False  # whether the page is known to take our words
        self._lit: Colour = (0, 0, 0)
        self._path: Path = ()
        self._last_path: Path = ()
        self._chosen = 0
        self.unconfirmed: list[Word] = []

    def resume(self) -> None:
        """Nothing to redo: the tiles' looks are known by their place on the board."""

    def enter(self, word: Word) -> bool:
        """False if its tiles would not light, even at a second, slower try."""
        self._path, self._chosen = word.path, 0
        if not self._lookout.in_place(excusing=self._last_path):
            raise Disturbed
        self.unconfirmed.clear()
        self._shifts.before_word(len(word.path) * self._pace.tile_seconds)
        try:
            traced = self._trace()
        except Disturbed:
            self._back_out()
            raise
        self._last_path = word.path
        # With no light to go by, a cover may have come down unseen just before the release.
        self.unconfirmed = [word] if traced and not self._pace.watching else []
        return traced

    def between_words(self) -> None:
        if self._pace.watching:
            last = self._path[-1]
            self._watch(
                lambda frame: math.dist(self._lights.colour(frame, last), self._lit) > FAINTEST,
                self._pace.patience,
                looking=False,
            )
        else:
            self._guards.pause(self._pace.delay)
        if not (self._taken or self._lights.learnt):
            self._page.await_change(_REACTION_SECONDS)
            self._taken = self._page.proves_to_take_words()

    def finish(self) -> None:
        self.unconfirmed.clear()

    def _trace(self) -> bool:
        if self._lessons and len(self._path) > 1:
            self._learn()
        try:
            self._follow()
        except _Unlit:
            self._gesture.abandon(self._points())
            self._guards.pause(_REACTION_SECONDS)
            self._pace.word_ended(mishap=True)
            # A canvas game reads the button once a frame, and misses a quick click.
            self._hold, self._chosen = self._pace.delay, 0
            self._lights.at_rest(
                self._lookout.grab(), [at for at in self._lookout.reading.guesses if at != self._path[0]]
            )
            for _ in self._path:
                self._timed(_RETRY_SLOWER * self._pace.delay)
            if not self._watch(lambda frame: self._lights.is_lit(frame, self._path[-1]), self._pace.patience):
                self._gesture.abandon(self._points())
                return False
        self._lit = self._lights.colour(self._look(), self._path[-1])
        self._gesture.submit(self._path[-1], self._hold if self._pace.watching else self._pace.delay / 2)
        return True

    def _follow(self) -> None:
        while self._chosen < len(self._path):
            if not self._pace.watching:
                self._timed(self._pace.delay)
            elif self._pace.wants_probe and self._can_probe():
                self._probe()
            else:
                self._watched()
        self._pace.word_ended(mishap=False)

    def _choose(self, hold: float) -> Position:
        position = self._path[self._chosen]
        self._gesture.choose(position, first=not self._chosen, hold=hold)
        self._chosen += 1
        return position

    def _timed(self, delay: float) -> None:
        started = time.monotonic()
        self._choose(delay / 2)
        self._guards.pause(delay - (time.monotonic() - started) - 0.004)
        self._look()
        self._guards.pause(delay - (time.monotonic() - started))

    def _watched(self) -> None:
        started = time.monotonic()
        self._await_unlit(self._path[self._chosen])
        position = self._choose(self._hold)
        if not self._watch(lambda frame: self._lights.is_lit(frame, position), self._pace.patience):
            raise _Unlit
        self._pace.tile_took(time.monotonic() - started)

    def _await_unlit(self, position: Position) -> None:
        """A tile still lit from the last word would pass for chosen at once."""
        if not self._watch(lambda frame: not self._lights.is_lit(frame, position), self._pace.patience):
            others = [at for at in self._lookout.reading.guesses if at not in self._path[: self._chosen]]
            self._lights.at_rest(self._lookout.grab(), others)  # the board has new colours
            self._pace.word_ended(mishap=True)

    def _can_probe(self) -> bool:
        """Only where a page that misses the next tile cannot take the one after it instead."""
        if not 0 < self._chosen < len(self._path) - 1:
            return False
        (row, column), _, (later_row, later_column) = self._path[self._chosen - 1 : self._chosen + 2]
        return not self._gesture.merges_moves or max(abs(row - later_row), abs(column - later_column)) > 1

    def _probe(self) -> None:
        pair = self._path[self._chosen : self._chosen + 2]
        for position in pair:
            self._await_unlit(position)
        self._choose(self._hold)
        self._guards.pause(self._pace.delay / 2)
        self._choose(self._hold)
        seen = self._watch(
            lambda frame: all(self._lights.is_lit(frame, at) for at in pair), self._pace.patience
        )
        self._pace.probed(seen)
        if not seen:
            frame = self._lookout.grab()
            if not self._gesture.merges_moves or self._lights.is_lit(frame, pair[1]):
                raise _Unlit
            self._chosen -= 1 if self._lights.is_lit(frame, pair[0]) else 2

    def _learn(self) -> None:
        """Choose the word's first two tiles slowly, and see what that does to them."""
        self._lessons -= 1
        board = self._lookout.reading.screen_bounds
        if (position := self._guards.pointer()) and board.holds(position):
            self._guards.move((board.left, board.top))  # no tile may be hovered in the resting picture
            self._guards.pause(_REACTION_SECONDS)
        self._lights.at_rest(self._lookout.grab(), list(self._lookout.reading.guesses))
        self._gesture.hover(self._path[0])
        hover = self._settled(self._path[0], (0, 0, 0))
        first = self._settled(self._choose(self._pace.delay), hover)
        second = self._settled(self._choose(self._pace.delay), hover)
        self._lights.learn(hover, [first, second])
        # A game that takes only clicks lights the tile that is pressed, and none that is dragged to.
        if math.dist(first, hover) > 2 * FAINTEST and not self._watch(
            lambda frame: any(self._lights.shift(frame, self._path[1])), 2 * _REACTION_SECONDS
        ):
            raise Halt(End.NO_EFFECT)
        if self._lights.learnt:
            self._lessons, self._pace.watching = 0, True

    def _settled(self, position: Position, unlit: Colour) -> Colour:
        """The tile's shift in colour, once it has left its unlit looks and stopped changing."""

        def moved_from(*shifts: Colour) -> Callable[[Frame], bool]:
            return lambda frame: (
                min(math.dist(self._lights.shift(frame, position), each) for each in shifts) > 2
            )

        deadline = time.monotonic() + 3 * _REACTION_SECONDS
        moving = self._watch(moved_from(unlit, (0, 0, 0)), _REACTION_SECONDS)
        while moving and time.monotonic() < deadline:
            moving = self._watch(
                moved_from(self._lights.shift(self._lookout.grab(), position)), _STEADY_SECONDS
            )
        return self._lights.shift(self._lookout.grab(), position)

    def _watch(self, condition: Callable[[Frame], bool], timeout: float, looking: bool = True) -> bool:
        return self._guards.wait_until(
            lambda: condition(self._look() if looking else self._lookout.grab()), timeout
        )

    def _look(self) -> Frame:
        frame = self._lookout.grab()
        if not self._lookout.in_place(frame, ignoring=self._path[: self._chosen], excusing=self._last_path):
            raise Disturbed
        return frame

    def _points(self) -> list[Point]:
        return [self._gesture.point(position) for position in self._path[: self._chosen]]

    def _back_out(self) -> None:
        """The board moved or was covered in mid-word."""
        aimed_at = self._points()
        if aimed_at and self._lookout.search() is Sight.THERE:
            self._guards.pause(_STEADY_SECONDS)
            frame, tiles = self._lookout.grab(), self._lookout.reading.guesses
            lit = (
                [at for at in tiles if self._lights.is_lit(frame, at)] if self._lights.learnt else self._path
            )
            if lit:
                # If it moved just before the press, the word began on whichever tile lay there then.
                self._gesture.abandon(self._points() if self._path[0] in lit else aimed_at)
                self._guards.pause(_REACTION_SECONDS)
        self._guards.let_go()
