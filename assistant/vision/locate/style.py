"""Tells tiles from holes, and from the page around the board, by their outline and colour."""

import cv2
import numpy as np

from assistant.vision.images import Floats, median
from assistant.vision.lattice import Lattice
from assistant.vision.locate.cells import THUMB, Cell

SAME_COLOUR = 28
# A face with fewer edges than this is plain, though it may have a small number in a corner.
_PLAIN = 0.15
# Blocks are grey or dark. A white face may be a wild card, and a vivid one a tile that is chosen.
_DULL_SPREAD, _DULL_BRIGHTEST = 45, 160


class TileStyle:
    """The look that a board's tiles share, learnt from the cells that clearly hold letters."""

    def __init__(self, lattice: Lattice, tiles: list[Cell], around: list[Cell]) -> None:
        self._around = around
        across, down = (np.abs(np.arange(THUMB) + 0.5 - THUMB / 2) * side / THUMB for side in lattice.pitch)
        reach = lattice.letter_height * 0.62
        rim = np.arange(THUMB) % (THUMB - 1) == 0
        self._margin = ((down > reach) | rim)[:, None] | ((across > reach * 1.15) | rim)[None, :]
        self._outline: Floats = median(np.array([tile.edges for tile in tiles])) * self._margin
        self._faces = np.array([tile.face for tile in tiles])
        self._gaps = np.concatenate([tile.corner for tile in tiles])
        # Bare letters have no outline to compare.
        self.outlined = float(self._outline.sum()) > 0.5 * THUMB

    def likeness(self, cell: Cell) -> float:
        """1 if the cell has all of the tiles' outline and no other edges, and less as it differs."""
        edges = cell.edges * self._margin
        has = np.minimum(self._outline, _widen(edges)).sum() / (self._outline.sum() + 1e-6)
        stray = np.maximum(edges - _widen(self._outline) - 0.25, 0).sum() / self._margin.sum()
        return float((has if self.outlined else 1) - 3 * stray)

    def has_tile_colour(self, cell: Cell) -> bool:
        return bool(np.abs(self._faces - cell.face).max(axis=1).min() < SAME_COLOUR)

    def is_hole(self, cell: Cell) -> bool:
        """Whether only the board's background shows here. An empty or covered tile is not a hole."""
        if cell.lettered > 0.5:
            return False
        framed = self.outlined and self.likeness(cell) > 0.8
        if self.is_like_the_page(cell) and (not self.has_tile_colour(cell) or (self.outlined and not framed)):
            return True
        if cell.blank < 0.5 or framed:
            return False
        like_gaps = np.abs(self._gaps - cell.face).max(axis=1) < SAME_COLOUR
        return bool(like_gaps.mean() > 0.3 and _busyness(cell) < 0.1)

    def is_block(self, cell: Cell) -> bool:
        """Whether one dull colour fills the cell, and no tile with a letter has that colour."""
        is_dull = np.ptp(cell.face) < _DULL_SPREAD and cell.face.max() < _DULL_BRIGHTEST
        return (
            bool(is_dull) and cell.blank > 0.9 and _busyness(cell) < _PLAIN and not self.has_tile_colour(cell)
        )

    def lacks_a_tile(self, cell: Cell) -> bool:
        """Whether the cell clearly has no tile: no outline, no tile colour and no edge of a cover."""
        inner = cell.edges[2:-2, 2:-2]
        return (
            self.outlined
            and not self.has_tile_colour(cell)
            and self.likeness(cell) < 0.7
            and float(inner.mean()) < 0.05
        )

    def is_like_the_page(self, cell: Cell) -> bool:
        same = [
            np.abs(other.face - cell.face).max() < SAME_COLOUR
            and abs(_busyness(other) - _busyness(cell)) < 0.1
            for other in self._around
        ]
        return sum(same) > 0.25 * len(same)


def _busyness(cell: Cell) -> float:
    return float(cell.edges[4:-4, 4:-4].mean())


def _widen(edges: Floats) -> Floats:
    return np.asarray(cv2.dilate(edges, np.ones((3, 3), np.uint8)))
