"""Leads the pointer through a word's tiles, as fast as the game takes them."""

import logging
import math
from collections.abc import Callable

from assistant.frame import Frame
from assistant.geometry import Point
from assistant.play.guards import Guards
from assistant.play.interruptions import BoardLost, PlayAborted
from assistant.play.outcome import EndReason
from assistant.play.pointer.gestures import Drag
from assistant.play.pointer.highlights import FAINTEST, Colour, HighlightDetector
from assistant.play.pointer.layout_shift import LayoutShiftGuard
from assistant.play.pointer.pacing import PacingPolicy
from assistant.play.region_watcher import RegionWatcher
from assistant.tracking.tracker import BoardState, BoardTracker
from solver import Word
from solver.board import Position, counted_from_1
from solver.search.graph import TilePath

log = logging.getLogger(__name__)

# If the tiles do not light for this many words, they never will.
_LEARNING_WORDS = 2
# A game reacts to the pointer within this many seconds, even on a mirrored phone.
_REACTION_SECONDS = 0.35
# A colour that has not changed for a few frames has finished its transition.
_STEADY_SECONDS = 0.06
# A word's second try stays this many times as long on each tile.
_RETRY_SLOWER = 3
# A click this short is enough for a page that listens for events.
_QUICK_CLICK = 0.005
# Looking at the board takes about this long, so it starts that much before a tile's delay is over.
_LOOK_SECONDS = 0.004


class _Unlit(Exception):
    """A tile did not light in time."""


class PointerEntry:
    """Enters words with a gesture, and keeps pace with the game.

    The first word shows how the game lights a chosen tile. Later words move on as soon as a tile lights,
    or after a fixed delay where `PacingPolicy` finds that better.
    """

    def __init__(self, guards: Guards, tracker: BoardTracker, gesture: Drag, watch_tiles: bool) -> None:
        assert tracker.window
        self._guards, self._tracker, self._gesture = guards, tracker, gesture
        self._highlights, self._pacing = HighlightDetector(tracker), PacingPolicy(gesture.delay)
        self._layout_shifts = LayoutShiftGuard(guards, tracker)
        self._watcher = RegionWatcher(tracker, guards, tracker.window.bounds)
        self._learning_words = _LEARNING_WORDS if watch_tiles else 0
        self._hold = _QUICK_CLICK
        self._takes_words = False
        self._lit: Colour = (0, 0, 0)  # the last tile's colour when the word was ended
        self._path: TilePath = ()
        self._last_path: TilePath = ()
        self._chosen = 0  # how many tiles of the path are chosen so far
        self.unconfirmed: list[Word] = []

    def resume(self) -> None:
        """There is nothing to learn again, since the tiles' colours are kept by row and column."""

    def enter(self, word: Word) -> bool:
        """False if its tiles would not light, even at a second, slower try."""
        self._path, self._chosen = word.path, 0
        if not self._tracker.in_place(may_be_hidden=self._last_path):
            raise BoardLost
        self.unconfirmed.clear()
        self._layout_shifts.before_word(len(word.path) * self._pacing.tile_seconds)
        try:
            traced = self._trace()
        except BoardLost:
            self._back_out()
            raise
        self._last_path = word.path
        # Without highlights, nothing shows whether a pop-up came just before the word was ended.
        self.unconfirmed = [word] if traced and not self._pacing.watching else []
        return traced

    def between_words(self) -> None:
        """Wait for the game to let go of the tiles. If they never light, look for any other effect."""
        if self._pacing.watching:
            last = self._path[-1]
            self._watch(
                lambda frame: math.dist(self._highlights.colour(frame, last), self._lit) > FAINTEST,
                self._pacing.highlight_timeout,
                looking=False,
            )
        else:
            self._guards.pause(self._pacing.delay)
        if not (self._takes_words or self._highlights.learnt):
            self._watcher.await_change(_REACTION_SECONDS)
            self._takes_words = self._watcher.proves_to_take_words()

    def finish(self) -> None:
        self.unconfirmed.clear()

    def _trace(self) -> bool:
        if self._learning_words and len(self._path) > 1:
            self._learn()
        try:
            self._follow()
        except _Unlit:
            unlit = counted_from_1(self._path[self._chosen - 1])
            log.debug("tile %s did not light, so trying the word again more slowly", unlit)
            self._gesture.abandon(self._points())
            self._guards.pause(_REACTION_SECONDS)
            self._pacing.word_ended(highlight_failed=True)
            # A canvas game reads the button once a frame, and misses a quick click.
            self._hold, self._chosen = self._pacing.delay, 0
            self._highlights.at_rest(
                self._tracker.grab(), [at for at in self._tracker.reading.guesses if at != self._path[0]]
            )
            for _ in self._path:
                self._choose_timed(_RETRY_SLOWER * self._pacing.delay)
            if not self._watch(
                lambda frame: self._highlights.is_lit(frame, self._path[-1]), self._pacing.highlight_timeout
            ):
                self._gesture.abandon(self._points())
                return False
        self._lit = self._highlights.colour(self._look(), self._path[-1])
        self._gesture.submit(self._path[-1], self._hold if self._pacing.watching else self._pacing.delay / 2)
        return True

    def _follow(self) -> None:
        while self._chosen < len(self._path):
            if not self._pacing.watching:
                self._choose_timed(self._pacing.delay)
            elif self._pacing.wants_probe and self._can_probe():
                self._probe()
            else:
                self._choose_watched()
        self._pacing.word_ended(highlight_failed=False)

    def _choose(self, hold: float) -> Position:
        position = self._path[self._chosen]
        self._gesture.choose(position, first=not self._chosen, hold=hold)
        self._chosen += 1
        return position

    def _choose_timed(self, delay: float) -> None:
        """Choose the next tile, and stay on it for `delay`."""
        started = self._guards.clock.now()
        self._choose(delay / 2)
        self._guards.pause(delay - (self._guards.clock.now() - started) - _LOOK_SECONDS)
        self._look()
        self._guards.pause(delay - (self._guards.clock.now() - started))

    def _choose_watched(self) -> None:
        """Choose the next tile, and wait until it lights."""
        started = self._guards.clock.now()
        self._await_unlit(self._path[self._chosen])
        position = self._choose(self._hold)
        if not self._watch(
            lambda frame: self._highlights.is_lit(frame, position), self._pacing.highlight_timeout
        ):
            raise _Unlit
        seconds = self._guards.clock.now() - started
        log.debug("tile %s lit after %.0f ms", counted_from_1(position), 1000 * seconds)
        self._pacing.tile_took(seconds)

    def _await_unlit(self, position: Position) -> None:
        """A tile that is still lit from the last word would seem to be chosen at once."""
        if not self._watch(
            lambda frame: not self._highlights.is_lit(frame, position), self._pacing.highlight_timeout
        ):
            log.debug(
                "tile %s stays lit, so the board is taken to have new colours", counted_from_1(position)
            )
            others = [at for at in self._tracker.reading.guesses if at not in self._path[: self._chosen]]
            self._highlights.at_rest(self._tracker.grab(), others)
            self._pacing.word_ended(highlight_failed=True)

    def _can_probe(self) -> bool:
        """A probe is safe only where a page that misses the next tile cannot take the one after it."""
        if not 0 < self._chosen < len(self._path) - 1:
            return False
        (row, column), _, (later_row, later_column) = self._path[self._chosen - 1 : self._chosen + 2]
        return not self._gesture.merges_moves or max(abs(row - later_row), abs(column - later_column)) > 1

    def _probe(self) -> None:
        """Pass quickly over the next tile to the one after it, and see whether both light."""
        pair = self._path[self._chosen : self._chosen + 2]
        for position in pair:
            self._await_unlit(position)
        self._choose(self._hold)
        self._guards.pause(self._pacing.delay / 2)
        self._choose(self._hold)
        seen = self._watch(
            lambda frame: all(self._highlights.is_lit(frame, at) for at in pair),
            self._pacing.highlight_timeout,
        )
        self._pacing.probed(seen)
        if not seen:
            frame = self._tracker.grab()
            if not self._gesture.merges_moves or self._highlights.is_lit(frame, pair[1]):
                raise _Unlit
            self._chosen -= 1 if self._highlights.is_lit(frame, pair[0]) else 2

    def _learn(self) -> None:
        """Choose the word's first two tiles slowly, and see what that does to them."""
        self._learning_words -= 1
        board = self._tracker.reading.screen_bounds
        if (position := self._guards.pointer_position()) and board.holds(position):
            self._guards.move(
                (board.left, board.top)
            )  # No tile may be hovered while its resting colour is taken.
            self._guards.pause(_REACTION_SECONDS)
        self._highlights.at_rest(self._tracker.grab(), list(self._tracker.reading.guesses))
        self._gesture.hover(self._path[0])
        hover = self._settled(self._path[0], (0, 0, 0))
        first = self._settled(self._choose(self._pacing.delay), hover)
        second = self._settled(self._choose(self._pacing.delay), hover)
        self._highlights.learn(hover, [first, second])
        # A game that takes only clicks lights the tile that is pressed, and none that is dragged to.
        if math.dist(first, hover) > 2 * FAINTEST and not self._watch(
            lambda frame: any(self._highlights.shift(frame, self._path[1])), 2 * _REACTION_SECONDS
        ):
            log.debug("the first tile lit and the second did not, so the game does not take this gesture")
            raise PlayAborted(EndReason.NO_EFFECT)
        if self._highlights.learnt:
            self._learning_words, self._pacing.watching = 0, True

    def _settled(self, position: Position, unlit: Colour) -> Colour:
        """The tile's shift in colour, once it has left its unlit looks and stopped changing."""

        def moved_from(*shifts: Colour) -> Callable[[Frame], bool]:
            return lambda frame: (
                min(math.dist(self._highlights.shift(frame, position), each) for each in shifts) > 2
            )

        deadline = self._guards.clock.now() + 3 * _REACTION_SECONDS
        moving = self._watch(moved_from(unlit, (0, 0, 0)), _REACTION_SECONDS)
        while moving and self._guards.clock.now() < deadline:
            moving = self._watch(
                moved_from(self._highlights.shift(self._tracker.grab(), position)), _STEADY_SECONDS
            )
        return self._highlights.shift(self._tracker.grab(), position)

    def _watch(self, condition: Callable[[Frame], bool], timeout: float, looking: bool = True) -> bool:
        return self._guards.wait_until(
            lambda: condition(self._look() if looking else self._tracker.grab()), timeout
        )

    def _look(self) -> Frame:
        frame = self._tracker.grab()
        if not self._tracker.in_place(
            frame, ignoring=self._path[: self._chosen], may_be_hidden=self._last_path
        ):
            raise BoardLost
        return frame

    def _points(self) -> list[Point]:
        return [self._gesture.point(position) for position in self._path[: self._chosen]]

    def _back_out(self) -> None:
        """Give back the chosen tiles, after the board moved or was covered in mid-word."""
        aimed_at = self._points()
        if aimed_at and self._tracker.search() is BoardState.FOUND:
            self._guards.pause(_STEADY_SECONDS)
            frame, tiles = self._tracker.grab(), self._tracker.reading.guesses
            lit = (
                [at for at in tiles if self._highlights.is_lit(frame, at)]
                if self._highlights.learnt
                else self._path
            )
            if lit:
                # If it moved just before the press, the word began on whichever tile lay there then.
                self._gesture.abandon(self._points() if self._path[0] in lit else aimed_at)
                self._guards.pause(_REACTION_SECONDS)
        self._guards.release_pointer()
