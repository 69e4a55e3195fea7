"""The game's window, as play looks at it."""

import math
from collections.abc import Collection

import cv2
import numpy as np

from assistant.desktop.apps import page_bounds
from assistant.frame import Frame
from assistant.geometry import Placement, Point, Rect, enclosing
from assistant.play.ground import Ground
from assistant.play.guards import Guards
from assistant.play.interruptions import BoardLost
from assistant.tracking.tile_verifier import TileState
from assistant.tracking.tracker import BoardTracker
from assistant.vision.changes import differ
from solver.board import Position

# A game shows its reaction within this many seconds, even on a mirrored phone.
REACTION_SECONDS = 0.35
# One frame, with a little to spare.
FRAME_SECONDS = 0.02
# A picture that has not changed for a few frames has come to rest.
STEADY_SECONDS = 0.06
# A game's own box and buttons lie within this many pixels of its board, or this share of a larger board.
_NEAR_ACROSS, _NEAR_DOWN, _NEAR_SHARE = 260, 320, 0.6
# Sparks and toasts may hide this share of the tiles. Any that pass by are gone within the time below.
_MOST_HIDDEN, _SPARK_SECONDS = 0.25, 0.3
# The points that float over a tile may pass for a letter. Two other letters are another board.
_MOST_CHANGED = 1
# This many pixels beyond a corner of the board lies no tile, and hardly ever a button.
_BESIDE = 4


class Page:
    """Gives frames with one pixel to a desktop unit, and places that follow the board."""

    def __init__(self, guards: Guards, tracker: BoardTracker) -> None:
        self.guards, self.tracker, self.clock = guards, tracker, guards.clock
        self.lag = 0.0  # How long the page took to show a probe. Each wait for the page allows for it.
        self.verdict_due = 0.0  # When the last word's verdict is expected. The next word's end waits for it.

    @property
    def reaction(self) -> float:
        """If nothing has shown after this many seconds, nothing has happened."""
        return REACTION_SECONDS + max(self.lag, self.guards.picture_delay)

    @property
    def board(self) -> Rect:
        return self.tracker.reading.screen_bounds

    @property
    def window(self) -> Rect:
        assert self.tracker.window
        return self.tracker.window.bounds

    @property
    def bounds(self) -> Rect:
        assert self.tracker.window
        return page_bounds(self.tracker.window, self.board, enclosing(self.tracker.monitors))

    @property
    def surroundings(self) -> Rect:
        """Where controls belong to the board. A box farther away is likelier a chat than the game's."""
        assert self.tracker.window
        board, zoom = self.board, self.tracker.window.zoom
        across = max(_NEAR_ACROSS * zoom, _NEAR_SHARE * board.width)
        return board.grown(across, max(_NEAR_DOWN * zoom, _NEAR_SHARE * board.height)).clip(self.bounds)

    def tile(self, position: Position) -> Point:
        return self.tracker.reading.screen_cell(position).centre

    def from_board(self, area: Rect) -> Rect:
        """A stored place, on the desktop."""
        return area.moved(self.board.left, self.board.top)

    def to_board(self, area: Rect) -> Rect:
        return area.moved(-self.board.left, -self.board.top)

    def look(self, area: Rect | None = None) -> Frame:
        """A frame of `area`, or of the whole page. What lies off the screen gives one black pixel."""
        area = (area or self.bounds).clip(enclosing(self.tracker.monitors))
        if not area.area:
            return Frame(np.zeros((1, 1, 3), np.uint8), Placement((area.left, area.top)))
        pixels = self.tracker.grab(area).pixels
        if pixels.shape[:2] != (area.height, area.width):
            pixels = cv2.resize(pixels, (area.width, area.height), interpolation=cv2.INTER_AREA)
        return Frame(pixels, Placement((area.left, area.top)))

    def steady(self, area: Rect, timeout: float = REACTION_SECONDS) -> Frame:
        """A frame of the area once it has stopped changing, or when the time is up."""
        deadline, last = self.clock.now() + timeout, self.look(area)
        while self.clock.now() < deadline:
            self.guards.pause(STEADY_SECONDS)
            before, last = last, self.look(area)
            if not differ(before, last):
                break
        return last

    def park(self, wait: bool = True) -> None:
        """Take the pointer off the tiles, since one that is hovered may look chosen."""
        board, inside = self.board, self.bounds.grown(-2)
        position = self.guards.pointer_position()
        if board.holds(position) if position else self.guards.has_pointer:
            self.guards.move((max(inside.left, board.left - _BESIDE), max(inside.top, board.top - _BESIDE)))
            if wait:
                self.guards.pause(self.lag + 3 * STEADY_SECONDS)
                self.steady(board)

    def surely_the_games(self, controls: list[Rect]) -> list[Rect]:
        """Those that may be clicked, because they cannot be another window's."""
        if self.guards.knows_focus or not controls:
            return controls
        assert self.tracker.window
        ground = Ground(self.look(), self.board, self.tracker.window.zoom)
        return list(filter(ground.carries, controls))

    def click_beside_board(self) -> None:
        """This gives its window the focus. Nowhere else is both harmless and sure to be in that window.

        Raises `BoardLost` if every corner is covered.
        """
        frame, reading = self.look(self.board.grown(_BESIDE)), self.tracker.reading
        left, top, width, height = frame.screen_bounds
        seen = reading.guesses.keys() - self.tracker.hidden_tiles()
        colours = {
            (left + x, top + y): frame.pixels[y, x].astype(int)
            for x in (0, width - 1)
            for y in (0, height - 1)
        }

        def nearest_tile(corner: Point) -> Position:
            return min(reading.guesses, key=lambda at: math.dist(corner, self.tile(at)))

        def oddness(corner: Point) -> int:
            """A corner that is unlike the others may be under a button, or under another window."""
            return sum(int(abs(colours[corner] - other).sum()) for other in colours.values())

        if not (corners := [corner for corner in colours if nearest_tile(corner) in seen]):
            raise BoardLost
        self.guards.click(min(corners, key=oddness), FRAME_SECONDS / 4)
        self.guards.release_pointer()

    def shows_other_letters(self) -> bool:
        return _are_other_letters(self.tracker.hidden_tiles())

    def require_board(self, needed: Collection[Position] = (), ignoring: Collection[Position] = ()) -> None:
        """Raise `BoardLost` unless most tiles show their letters, and all of those `needed`."""
        unseen = set(self.tracker.reading.guesses) - set(ignoring)
        most = _MOST_HIDDEN * len(unseen)

        def is_seen() -> bool:
            hidden = self.tracker.hidden_tiles(self.tracker.reading.guesses.keys() - unseen)
            unseen.intersection_update(hidden)
            return len(unseen) <= most and not _are_other_letters(hidden) and unseen.isdisjoint(needed)

        if not self.guards.wait_until(is_seen, _SPARK_SECONDS + 2 * self.lag):
            raise BoardLost


def _are_other_letters(hidden: dict[Position, TileState]) -> bool:
    return list(hidden.values()).count(TileState.OTHER_LETTER) > _MOST_CHANGED
