"""Finds a place for the overlay's panel: near the board, and on bare page.

A game's list of words is often empty when the round starts. So the inside of a box counts as taken, and so
does the space under any text, into which a list may grow.
"""

import cv2
import numpy as np

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.vision.images import Floats, grey

# The screen is judged in cells of this many desktop units.
_CELL = 6
# Neighbouring cells that differ by more grey levels than this have an edge between them. A gradient has none.
_EDGE = 3
# The space under a mark counts as this much taken, for so many cells.
_BELOW, _BELOW_CELLS = 0.3, 50
# Covering a place that is all taken is as bad as being this many cells farther from the board.
_COST_OF_COVERING = 600
# The panel stays where it is unless another place is better by this much, so that it does not hop about.
_WORTH_MOVING = 40
_MARGIN = 6


class PanelPlacer:
    """Remembers where the panel is, and what lay there before it did."""

    def __init__(self) -> None:
        self._panel: Rect | None = None
        self._taken: Floats | None = None

    def forget(self) -> None:
        """Call this when the panel is no longer on the screen."""
        self._taken = None

    def place(self, monitor: Frame, board: Rect, width: int, height: int) -> Rect | None:
        """None if the monitor has no room beside the board."""
        screen, taken = monitor.screen_bounds, _taken(monitor)
        if self._panel and self._taken is not None and self._taken.shape == taken.shape:
            hidden = _cells(self._panel.grown(2 * _CELL), screen).slices
            taken[hidden] = self._taken[hidden]
        self._taken = taken
        across, down = (-(-(side + 2 * _MARGIN) // _CELL) for side in (width, height))
        if across > taken.shape[1] or down > len(taken):
            return None
        costs = _costs(taken, _cells(board, screen), across, down)
        row, column = np.unravel_index(costs.argmin(), costs.shape)
        if self._panel:
            left, top = _cells(self._panel.grown(_MARGIN), screen)[:2]
            is_inside = 0 <= top < len(costs) and 0 <= left < costs.shape[1]
            if is_inside and costs[top, left] < costs[row, column] + _WORTH_MOVING:
                row, column = np.intp(top), np.intp(left)
        corner = screen.left + int(column) * _CELL + _MARGIN, screen.top + int(row) * _CELL + _MARGIN
        self._panel = Rect(*corner, width, height) if np.isfinite(costs[row, column]) else None
        return self._panel


def _taken(monitor: Frame) -> Floats:
    """For each cell, from 0 for bare page to 1. The page is the largest part that no edge divides."""
    screen = monitor.screen_bounds
    small = cv2.resize(
        grey(monitor), (screen.width // _CELL, screen.height // _CELL), interpolation=cv2.INTER_AREA
    )
    is_flat = cv2.morphologyEx(small, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)) <= _EDGE
    parts = cv2.connectedComponents(is_flat.astype(np.uint8), connectivity=4)[1]
    page = np.bincount(parts[is_flat], minlength=2).argmax()
    return np.asarray(~is_flat | (parts != page), np.float32)


def _costs(taken: Floats, board: Rect, across: int, down: int) -> Floats:
    """The cost of each place for the panel's top left corner."""
    # A toolbar spans the page, and no list hangs from it.
    marks = taken * (taken.mean(axis=1, keepdims=True) < 0.9)
    below = cv2.dilate(marks, np.ones((_BELOW_CELLS, 1), np.uint8), anchor=(0, _BELOW_CELLS - 1))
    sums = cv2.integral(np.maximum(taken, _BELOW * below))
    covered = sums[down:, across:] - sums[:-down, across:] - sums[down:, :-across] + sums[:-down, :-across]
    tops, lefts = np.ogrid[: len(covered), : covered.shape[1]]
    gap_across = np.maximum(board.left - lefts - across, lefts - board.right)
    gap_down = np.maximum(board.top - tops - down, tops - board.bottom)
    # Among places as near, the one that is level with the board's top is best.
    distance = np.hypot(gap_across.clip(0), gap_down.clip(0)) + np.abs(tops - board.top) / 10
    costs = _COST_OF_COVERING * covered / (across * down) + distance
    return np.where((gap_across < 0) & (gap_down < 0), np.inf, costs).astype(np.float32)


def _cells(area: Rect, screen: Rect) -> Rect:
    inside = area.moved(-screen.left, -screen.top)
    return Rect.between(*(edge / _CELL for edge in (inside.left, inside.top, inside.right, inside.bottom)))
