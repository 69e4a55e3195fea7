"""Says which tiles look different from how they rest. It knows nothing of why, so it is only advice."""

from collections.abc import Collection

import cv2

from assistant.frame import Frame, Pixels
from assistant.geometry import Rect
from assistant.play.page import Page
from solver.board import Position

# A pixel has changed if it differs by more grey levels than this, and a tile if this share of it has.
_FAINTEST, _LEAST_SHARE = 7, 0.01
# A tile's border lies within this share of its cell from the cell's edge, to either side.
_RIM = 0.2
# Two readings of one board differ by up to this many pixels.
_JITTER = 6


class Tiles:
    """Compares pictures of the board, tile by tile."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self.start_afresh()

    def start_afresh(self) -> None:
        page = self._page
        self._board, reading = page.board, page.tracker.reading
        self._margin = max(_JITTER, round(_RIM * reading.screen_cell((0, 0)).width))
        self._rest = self._first_rest = page.look(page.board.grown(self._margin))
        self._cells = {
            at: self._rest.placement.rect_to_pixels(reading.screen_cell(at)) for at in reading.guesses
        }

    def look(self) -> Frame:
        return self._page.look(self._rest.screen_bounds)

    def at_rest(self) -> None:
        """Take the board's present look for its rest."""
        self._rest = self.look()

    def follow(self) -> None:
        """The board has moved. Its look at rest moves with it, since some tiles may be chosen now.

        So do its cells, because a new reading may miss a thin border by a few pixels.
        """
        board, rest = self._page.board, self._rest.pixels
        if board == self._board:
            return
        now = self._page.look(board.grown(self._margin + _JITTER))
        is_resized = abs(board.width - self._board.width) > _JITTER
        if is_resized or now.bounds.width < rest.shape[1] or now.bounds.height < len(rest):
            self.start_afresh()
            return
        x, y = cv2.minMaxLoc(cv2.matchTemplate(now.pixels, rest, cv2.TM_SQDIFF))[2]
        self._board, self._rest = board, Frame(rest, now.placement.moved(x, y))
        if len(self.lit()) == len(self._cells):  # Letters look different after a move by part of a pixel.
            self.at_rest()

    def lit(self, now: Frame | None = None) -> set[Position]:
        now = now or self.look()
        # A new look that has gone again was only that of a page that had stalled.
        if self._rest is not self._first_rest and not self.changed(self._first_rest, now):
            self._rest = self._first_rest
        return self.changed(self._rest, now)

    def are_mostly_lit(self, besides: Collection[Position]) -> bool:
        """So they are when the board has moved."""
        return 2 * len(self.lit().difference(besides)) > len(self._cells) - len(besides)

    def changed(self, before: Frame, now: Frame | None = None) -> set[Position]:
        now = now or self.look()
        if not now.screen_bounds == before.screen_bounds == self._rest.screen_bounds:
            return set(self._cells)
        steps = cv2.cvtColor(cv2.absdiff(before.pixels, now.pixels), cv2.COLOR_BGR2GRAY)
        mask = cv2.threshold(steps, _FAINTEST, 1, cv2.THRESH_BINARY)[1]
        if not cv2.countNonZero(mask):
            return set()
        return {at for at, cell in self._cells.items() if _has_changed(mask, cell)}


def _has_changed(mask: Pixels, cell: Rect) -> bool:
    """Its middle, or its border all round. A neighbour that swells or glows changes only one side of that."""
    rim = round(_RIM * min(cell.width, cell.height))
    middle = cell.grown(-rim)
    if not (inside := mask[middle.slices]).size:
        return False
    if cv2.countNonZero(inside) > _LEAST_SHARE * inside.size:
        return True
    across, down = mask[middle.grown(2 * rim, 0).slices], mask[middle.grown(0, 2 * rim).slices]
    sides = down[: 2 * rim], down[-2 * rim :], across.T[: 2 * rim], across.T[-2 * rim :]
    return all(side.any(axis=0).mean() > 0.5 for side in sides)
