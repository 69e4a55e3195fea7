"""The game's window, as play looks at it."""

import math
from collections.abc import Collection

import cv2
import numpy as np

from assistant.desktop.apps import page_bounds
from assistant.frame import Frame
from assistant.geometry import Placement, Point, Rect, enclosing
from assistant.play.calibration import FRAME_SECONDS
from assistant.play.ground import BARE, Ground, bare_spot
from assistant.play.guards import Guards
from assistant.play.interruptions import BoardLost, PlayAborted
from assistant.play.outcome import EndReason
from assistant.tracking.tile_verifier import TileState
from assistant.tracking.tracker import BoardState, BoardTracker
from assistant.vision.changes import changed_areas, differ
from assistant.vision.page_text import find_lines, is_on_plain_ground, plain_pixels, text_at
from solver.board import Position

# A game shows its reaction within this many seconds, even on a mirrored phone.
_REACTION_SECONDS = 0.3
# A picture that has not changed for a few frames has come to rest.
STEADY_SECONDS = 0.06
# A page that listens for events needs no longer a click than this.
QUICK_CLICK = 0.004
# A game's own box lies within this many pixels of its board, or this share of a larger board.
_NEAR, _NEAR_SHARE = 320, 0.6
# Sparks and toasts may hide this share of the tiles.
_MOST_HIDDEN = 0.4
# The points that float over a tile may pass for a letter. Two other letters are another board.
_MOST_CHANGED = 1
# This many pixels beyond a corner of the board lies no tile, and hardly ever a button.
_BESIDE = 4
# A window may have a border at its sides that is this many units wide.
_BORDER = 8
# A line is sought this far beyond a change, across and down, since only its end may have changed.
_LINE_REACH = (240, 40)
# A photograph has more lines than this. Those nearest the board are read.
_MOST_LINES = 120
# Between two slow searches for a lost board, the quick check runs for this many seconds.
_SEARCH_PAUSE = 0.1
# A board caught in an animation can look like another for a moment, so this many searches must agree.
_REPLACED_SEARCHES = 3


def in_units(frame: Frame, area: Rect) -> Frame:
    """A screenshot of this area, with one pixel to a desktop unit."""
    pixels = frame.pixels
    if pixels.shape[:2] != (area.height, area.width):
        pixels = cv2.resize(pixels, (area.width, area.height), interpolation=cv2.INTER_AREA)
    return Frame(pixels, Placement((area.left, area.top)))


class Page:
    """Gives frames with one pixel to a desktop unit, and places that follow the board."""

    def __init__(self, guards: Guards, tracker: BoardTracker) -> None:
        self.guards, self.tracker, self.clock = guards, tracker, guards.clock
        self.lag = 0.0  # Each wait for the page allows for it.
        self._bare: Point | None = None

    @property
    def reaction(self) -> float:
        """If nothing has shown after this many seconds, nothing has happened."""
        return _REACTION_SECONDS + 2 * max(self.lag, self.guards.picture_delay)

    @property
    def board(self) -> Rect:
        return self.tracker.reading.screen_bounds

    @property
    def zoom(self) -> float:
        assert self.tracker.window
        return self.tracker.window.zoom

    def scaled(self, reach: tuple[int, int]) -> tuple[float, float]:
        """From units of the window's interface to those of the desktop."""
        return reach[0] * self.zoom, reach[1] * self.zoom

    @property
    def bounds(self) -> Rect:
        assert self.tracker.window
        return page_bounds(self.tracker.window, self.board, enclosing(self.tracker.monitors))

    @property
    def surroundings(self) -> Rect:
        board = self.board
        return board.grown(max(_NEAR * self.zoom, _NEAR_SHARE * board.width)).clip(self.bounds)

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
        return in_units(self.tracker.grab(area), area)

    def steady(self, area: Rect) -> Frame:
        """A frame of the area once it has stopped changing, or when a reaction would be over."""
        deadline, last = self.clock.now() + self.reaction, self.look(area)
        while self.clock.now() < deadline:
            self.guards.pause(max(STEADY_SECONDS, self.lag))
            before, last = last, self.look(area)
            if not differ(before, last):
                break
        return last

    def lines(self, frame: Frame, places: list[Rect] | None = None) -> dict[Rect, str]:
        """The text beside the board, nearest first. With `places`, only the lines that touch one of them."""
        board = self.board
        if places is not None:
            if not (places := [place for place in places if not place.is_inside(board)]):
                return {}
            frame = frame.crop(enclosing(places).grown(*self.scaled(_LINE_REACH)))
        lines = [line for line in find_lines(frame) if not board.holds(line.centre)]
        lines = [line for line in lines if places is None or any(map(line.overlaps, places))]
        lines.sort(key=lambda line: math.dist(line.centre, board.centre))
        plain = [line for line in lines if is_on_plain_ground(frame, line)]
        return {line: text_at(frame, line) for line in plain[:_MOST_LINES]}

    def new_lines(self, before: Frame, now: Frame) -> dict[Rect, str]:
        return self.lines(now, changed_areas(before, now))

    def surely_the_games(self, controls: list[Rect]) -> list[Rect]:
        """Those that may be clicked, because they cannot be another window's."""
        if self.guards.knows_focus or not controls:
            return controls
        return list(filter(Ground(self.look(), self.board, self.zoom).carries, controls))

    def click_bare_page(self, ignoring: Collection[Position] = ()) -> None:
        """This gives the window the focus, and takes it from any box or button. It raises `BoardLost`."""
        self.require_board(ignoring=ignoring)
        room = BARE * self.zoom
        is_bare = self._bare and plain_pixels(self.look(Rect.around(*self._bare, room, room))).all()
        # Where the focus is not known, what looks like bare page may be another window.
        if self.guards.knows_focus and not is_bare:
            self._bare = bare_spot(self.look(), self.board, room)
        self.guards.click(self._bare or self.beside_board(), QUICK_CLICK)
        self.guards.pause(FRAME_SECONDS)
        self.guards.release_pointer()

    def beside_board(self) -> Point:
        """A corner that is unlike the others may be under a button, or under another window."""
        frame = self.look(self.board.grown(_BESIDE).clip(self.bounds.grown(-_BORDER * self.zoom, 0)))
        left, top, width, height = frame.screen_bounds
        colours = {
            (left + x, top + y): frame.pixels[y, x].astype(int)
            for x in (0, width - 1)
            for y in (0, height - 1)
        }
        return min(
            colours, key=lambda at: sum(int(abs(colours[at] - each).sum()) for each in colours.values())
        )

    def shows_board(self, needed: Collection[Position] = (), ignoring: Collection[Position] = ()) -> bool:
        """Whether most tiles show their letters, and all of those `needed`."""
        hidden = self.tracker.hidden_tiles(ignoring)
        is_other = list(hidden.values()).count(TileState.OTHER_LETTER) > _MOST_CHANGED
        most = _MOST_HIDDEN * (len(self.tracker.reading.guesses) - len(ignoring))
        return len(hidden) <= most and not is_other and hidden.keys().isdisjoint(needed)

    def require_board(self, needed: Collection[Position] = (), ignoring: Collection[Position] = ()) -> None:
        """Wait for sparks to pass, and raise `BoardLost` if the board still does not show."""
        seconds = self.reaction if needed else STEADY_SECONDS  # In mid-word, a pause costs the word.
        if not self.guards.wait_until(lambda: self.shows_board(needed, ignoring), seconds):
            raise BoardLost

    def await_board(self, seconds: float) -> None:
        """Seek a board that has moved or is covered. One that stays away for this long ends play."""
        give_up, replaced = self.clock.now() + seconds, 0
        while (state := self.tracker.search()) is not BoardState.FOUND:
            replaced = replaced + 1 if state is BoardState.REPLACED else 0
            if replaced == _REPLACED_SEARCHES or self.clock.now() > give_up:
                raise PlayAborted(EndReason.BOARD_CHANGED if replaced else EndReason.BOARD_GONE)
            if self.guards.wait_until(self.tracker.in_place, _SEARCH_PAUSE):
                break
