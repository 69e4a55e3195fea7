"""Keeps track of a board after it was read: is it the same, moved, covered or replaced?"""

import logging
from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto

from assistant.desktop.interface import Desktop
from assistant.frame import Frame
from assistant.geometry import Rect, enclosing
from assistant.tracking.scanner import ScanResult
from assistant.tracking.tile_verifier import TileVerifier
from assistant.vision.images import BLANK_GREY
from assistant.vision.pipeline import read_frame
from assistant.vision.reading import Reading
from solver.board import Position

log = logging.getLogger(__name__)

# Two boards that share this much of their area are in the same place.
_SAME_PLACE = 0.85
# Each board that is passed over costs another read of the window.
_MOST_BOARDS = 8


class BoardState(Enum):
    """What a search for the board found."""

    FOUND = auto()  # It may have moved.
    COVERED = auto()
    REPLACED = auto()


class BoardTracker:
    """Knows where the board and its window are now. A search that finds the board updates both."""

    def __init__(self, desktop: Desktop, scan: ScanResult) -> None:
        self._desktop, self._scan = desktop, scan
        self._verifier = TileVerifier(scan.frame, scan.reading)
        self.reading, self.window = scan.reading, scan.window
        self.monitors = desktop.screen.monitors()

    def grab(self, area: Rect | None = None) -> Frame:
        """A screenshot of `area`, which is the board by default."""
        return self._desktop.screen.grab((area or self.reading.screen_bounds).clip(enclosing(self.monitors)))

    def in_place(
        self,
        frame: Frame | None = None,
        ignoring: Collection[Position] = (),
        excusing: Collection[Position] = (),
    ) -> bool:
        """The quick check: whether each tile still shows its letter.

        Tiles in `ignoring` are not looked at. A few of those in `excusing` may be hidden by a game's effects.
        """
        return self._matches(frame or self.grab(), self.reading, ignoring, excusing)

    def search(self) -> BoardState:
        """The slow check: look for the board anywhere in its window, and follow it there."""
        state = self._search()
        log.debug(
            "searched for the board: %s, last seen at %s", state.name.lower(), self.reading.screen_bounds
        )
        return state

    def _search(self) -> BoardState:
        windows = self._desktop.windows()
        self.window = next(
            (each for each in windows if self.window and each.id == self.window.id), self.window
        )
        area = self.window.bounds if self.window else enclosing(self.monitors)
        if not area.clip(enclosing(self.monitors)).area:
            return BoardState.COVERED
        frame = self.grab(area)
        found, board = self._read_in_region(frame), self.reading.board
        if not found or (found.board.height, found.board.width) != (board.height, board.width):
            return BoardState.COVERED
        if self._matches(frame, found):
            self.reading = found
            return BoardState.FOUND
        # Another board elsewhere, or of another size, may be only the sample on a help screen.
        old, new = self.reading.screen_bounds, found.screen_bounds
        in_its_place = old.clip(new).area > _SAME_PLACE * max(old.area, new.area)
        return BoardState.REPLACED if in_its_place and not found.doubtful else BoardState.COVERED

    def _read_in_region(self, frame: Frame) -> Reading | None:
        """The largest board whose centre is in the user's region. The rest of it may have moved out."""
        region = self._region()
        for _ in range(_MOST_BOARDS):
            found = read_frame(frame)
            if not found or not region or region.holds(found.screen_bounds.centre):
                return found
            log.debug("passing over the board at %s, which is outside the region", found.screen_bounds)
            frame = replace(frame, pixels=frame.pixels.copy())
            frame.pixels[found.lattice.bounds.slices] = BLANK_GREY
        return None

    def _region(self) -> Rect | None:
        """The region moves with the window."""
        region, before, now = self._scan.region, self._scan.window, self.window
        if not (region and before and now):
            return region
        return region.moved(now.bounds.left - before.bounds.left, now.bounds.top - before.bounds.top)

    def _matches(
        self,
        frame: Frame,
        reading: Reading,
        ignoring: Collection[Position] = (),
        excusing: Collection[Position] = (),
    ) -> bool:
        same = self._verifier.tiles(frame, reading, ignoring)
        changed = [position for position, is_same in same.items() if not is_same]
        return all(position in excusing for position in changed) and len(changed) <= max(2, len(same) // 5)
