"""Keeps track of a board after it was read: the same, moved, covered or replaced."""

from collections.abc import Collection
from enum import Enum, auto

from assistant.desktop.base import Desktop
from assistant.frame import Frame
from assistant.geometry import Rect, enclosing
from assistant.scan import Sighting
from assistant.vision.read import read_frame
from assistant.vision.reading import Reading
from assistant.vision.recheck import Recheck
from solver.board import Position


class Sight(Enum):
    THERE = auto()
    COVERED = auto()
    REPLACED = auto()


class Lookout:
    def __init__(self, desktop: Desktop, sighting: Sighting) -> None:
        self._desktop = desktop
        self._recheck = Recheck(sighting.frame, sighting.reading)
        self.reading, self.window = sighting.reading, sighting.window
        self.monitors = desktop.screen.monitors()

    def grab(self, area: Rect | None = None) -> Frame:
        return self._desktop.screen.grab((area or self.reading.screen_bounds).clip(enclosing(self.monitors)))

    def in_place(
        self,
        frame: Frame | None = None,
        ignoring: Collection[Position] = (),
        excusing: Collection[Position] = (),
    ) -> bool:
        """The quick check. A game's effects may hide a few of the tiles that are excused."""
        return self._matches(frame or self.grab(), self.reading, ignoring, excusing)

    def _matches(
        self,
        frame: Frame,
        reading: Reading,
        ignoring: Collection[Position] = (),
        excusing: Collection[Position] = (),
    ) -> bool:
        looks = self._recheck.tiles(frame, reading, ignoring)
        amiss = [position for position, look in looks.items() if not look]
        return all(position in excusing for position in amiss) and len(amiss) <= max(2, len(looks) // 5)

    def search(self) -> Sight:
        """The slow check: look for the board anywhere in its window, and follow it there."""
        windows = self._desktop.windows()
        self.window = next(
            (each for each in windows if self.window and each.id == self.window.id), self.window
        )
        area = self.window.bounds if self.window else enclosing(self.monitors)
        if not area.clip(enclosing(self.monitors)).area:
            return Sight.COVERED
        frame = self.grab(area)
        found, board = read_frame(frame), self.reading.board
        if not found or (found.board.height, found.board.width) != (board.height, board.width):
            return Sight.COVERED
        if self._matches(frame, found):
            self.reading = found
            return Sight.THERE
        # Another board elsewhere, or of another size, may be only the sample on a help screen.
        old, new = self.reading.screen_bounds, found.screen_bounds
        in_its_place = old.clip(new).area > 0.85 * max(old.area, new.area)
        return Sight.REPLACED if in_its_place and not found.doubtful else Sight.COVERED
