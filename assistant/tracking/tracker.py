"""Keeps track of a board after it was read: is it the same, moved, covered or replaced?"""

import logging
from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto

from assistant.desktop.interface import Desktop
from assistant.frame import Frame
from assistant.geometry import Point, Rect, enclosing
from assistant.tracking.own_page import boards_on_screen
from assistant.tracking.scanner import ScanResult
from assistant.tracking.tile_verifier import TileState, TileVerifier
from assistant.vision.reading import Reading
from solver.board import Board, Position, letters_of, orientations

log = logging.getLogger(__name__)

# Two boards that share this much of their area are in the same place.
_SAME_PLACE = 0.85


class BoardState(Enum):
    """What a search for the board found."""

    FOUND = auto()  # It may have moved or turned.
    COVERED = auto()
    REPLACED = auto()


class BoardTracker:
    """Knows where the board and its window are now. A search that finds the board updates both."""

    def __init__(self, desktop: Desktop, scan: ScanResult) -> None:
        self._desktop, self._scan = desktop, scan
        self._verifier = TileVerifier(scan.frame, scan.reading)
        self.reading, self.window = scan.reading, scan.window
        # Where each tile of the first reading lies now, since a board may turn.
        self.places = {at: at for at, _ in scan.reading.board.items()}
        self.monitors = desktop.screen.monitors()
        # Outside the region there may be a second board with our letters, such as an opponent's.
        self._window_at_start = self.grab(self._window_area()) if scan.region else None

    def grab(self, area: Rect | None = None) -> Frame:
        """A screenshot of `area`, which is the board by default."""
        return self._desktop.screen.grab((area or self.reading.screen_bounds).clip(enclosing(self.monitors)))

    def in_place(self) -> bool:
        """The quick check: whether each tile still shows its letter."""
        return not self.hidden_tiles()

    def hidden_tiles(self, ignoring: Collection[Position] = ()) -> dict[Position, TileState]:
        """The tiles that do not show their letters now. Those in `ignoring` are not looked at."""
        states = self._verifier.tiles(self.grab(), self.reading, ignoring)
        return {position: state for position, state in states.items() if state is not TileState.SAME}

    def search(self) -> BoardState:
        """The slow check: look for the board anywhere in its window, and follow it there."""
        state = self._search()
        log.debug(
            "searched for the board: %s, last seen at %s", state.name.lower(), self.reading.screen_bounds
        )
        return state

    def _search(self) -> BoardState:
        if was := self.window:
            now = next((each for each in self._desktop.windows() if each.id == was.id), was)
            self.window = replace(now, low_toolbar=was.low_toolbar)
        if not (area := self._window_area()).area:
            return BoardState.COVERED
        frame, region = self.grab(area), self._scan.region
        found = self._pick_board(frame, region) if region else next(boards_on_screen(frame), None)
        if found and self._matches(frame, found):
            self.reading = found
            return BoardState.FOUND
        if found and (turned := _turning(self.reading.board, found)):
            self.places = {first: turned[last] for first, last in self.places.items()}
            self.reading, self._verifier = found, TileVerifier(frame, found)
            return BoardState.FOUND
        if not found or not self._has_our_rows_and_columns(found):
            return BoardState.COVERED
        # Another board elsewhere, or of another size, may be only the sample on a help screen.
        old, new = self.reading.screen_bounds, found.screen_bounds
        in_its_place = old.clip(new).area > _SAME_PLACE * max(old.area, new.area)
        # Tiles that have gone blank are in the middle of a word or an animation.
        is_clear = not found.doubtful and len(found.guesses) >= len(self.reading.guesses)
        return BoardState.REPLACED if in_its_place and is_clear else BoardState.COVERED

    def _window_area(self) -> Rect:
        screen = enclosing(self.monitors)
        return self.window.bounds.clip(screen) if self.window else screen

    def _pick_board(self, frame: Frame, region: Rect) -> Reading | None:
        """The user's region chose our board, so it need not be the largest one in its window.

        Of the boards with our letters, this is the one most like ours in size. If there is none, it is
        whichever board lies where ours was. The region moves with the window.
        """
        was, alike, in_its_place = self.reading.screen_bounds, [], None
        for found in boards_on_screen(frame):
            if not self._matches(frame, found):
                in_its_place = in_its_place or (found if was.holds(found.screen_bounds.centre) else None)
            elif region.moved(*self._window_shift()).holds(found.screen_bounds.centre):
                return found
            elif self._was_there_at_start(found):
                log.debug("the board at %s has our letters, but it was there all along", found.screen_bounds)
            else:
                alike.append(found)
        return min(alike, key=lambda each: abs(each.screen_bounds.area - was.area), default=in_its_place)

    def _was_there_at_start(self, found: Reading) -> bool:
        assert self._window_at_start
        right, down = self._window_shift()
        then = replace(found, placement=found.placement.moved(-right, -down))
        was_in_view = then.screen_bounds.is_inside(self._window_at_start.screen_bounds)
        return was_in_view and self._matches(self._window_at_start, then)

    def _window_shift(self) -> Point:
        before, now = self._scan.window, self.window
        if not (before and now):
            return 0, 0
        return now.bounds.left - before.bounds.left, now.bounds.top - before.bounds.top

    def _has_our_rows_and_columns(self, found: Reading) -> bool:
        ours = self.reading.board
        return (found.board.height, found.board.width) == (ours.height, ours.width)

    def _matches(self, frame: Frame, reading: Reading) -> bool:
        if not self._has_our_rows_and_columns(reading):
            return False
        return set(self._verifier.tiles(frame, reading).values()) <= {TileState.SAME}


def _turning(ours: Board, found: Reading) -> dict[Position, Position]:
    """Where each of our tiles has gone, if this is our board turned or mirrored. Otherwise it is empty."""
    for rows in () if found.doubtful else list(orientations(ours))[1:]:
        if [[ours[at].text for at in row] for row in rows] == letters_of(found.board):
            return {at: (row, column) for row, line in enumerate(rows) for column, at in enumerate(line)}
    return {}
