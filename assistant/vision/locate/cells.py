"""Looks at the cells of a lattice: what each says, and what it looks like."""

from dataclasses import dataclass

import cv2
import numpy as np

from assistant.frame import Pixels, bounds_of
from assistant.geometry import Rect
from assistant.vision.images import Floats
from assistant.vision.lattice import Lattice
from assistant.vision.recognise import network
from assistant.vision.recognise.network import TileScores
from assistant.vision.recognise.patches import cut_patches, face_colours
from solver.board import Position

THUMB = 20  # pixels a side, at which a cell's outline is compared with the others'

# Zoom and shift of the further views that a doubtful tile gets.
_VIEWS = ((1.0, 0, 0), (0.92, 0, 0), (1.08, 0, 0), (1.0, 1, 1), (1.0, -1, -1))


@dataclass(frozen=True)
class Cell:
    """One place of a lattice, which may hold a tile, a hole or a part of the page."""

    scores: TileScores | None  # None where there is nothing to read
    face: Floats  # the colour behind the letter
    corner: Floats  # the colour where four cells meet
    edges: Floats  # THUMB x THUMB, from 0 to 1 whatever the colours

    @property
    def lettered(self) -> float:
        return self.scores.lettered if self.scores else 0.0

    @property
    def single(self) -> float:
        return self.scores.single if self.scores else 0.0

    @property
    def more_than_a_bar(self) -> float:
        """The probability of a letter that no edge or line could be taken for."""
        return self.lettered - self.scores.bar if self.scores else 0.0

    @property
    def blank(self) -> float:
        return self.scores.blank if self.scores else 1.0


def examine(pixels: Pixels, lattice: Lattice, positions: list[Position]) -> dict[Position, Cell]:
    """The cells at `positions`. Those outside the frame are left out."""
    frame = bounds_of(pixels)
    positions = [position for position in positions if frame.holds(lattice.cell(position).centre)]
    if not positions:
        return {}
    patches = cut_patches(pixels, lattice, positions)
    middles = patches[:, 9:23, 18:30].reshape(len(patches), -1, 3)
    marked = np.flatnonzero((middles.max(axis=1) - middles.min(axis=1)).max(axis=1) > 10).tolist()
    scores = dict(zip(marked, network.score(patches[marked]), strict=True)) if marked else {}
    faces = face_colours(patches).astype(np.float32)
    cells = {}
    for index, position in enumerate(positions):
        thumb = _thumbnail(pixels, lattice.cell(position))
        spread = cv2.morphologyEx(thumb, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(axis=2)
        edges = np.sqrt(np.clip((spread.astype(np.float32) - 3) / 50, 0, 1))
        corner = thumb[:: THUMB - 1, :: THUMB - 1].reshape(4, 3).astype(np.float32)
        cells[position] = Cell(scores.get(index), faces[index], corner, edges)
    return cells


def second_look(
    pixels: Pixels, lattice: Lattice, positions: list[Position], zoom: float = 1
) -> list[TileScores]:
    """Scores averaged over several zooms and shifts, which depend less on the exact crop."""
    views = [cut_patches(pixels, lattice, positions, zoom * more, (x, y)) for more, x, y in _VIEWS]
    patches = np.stack(views, axis=1)
    return network.score(patches.reshape(-1, *patches.shape[2:]), len(_VIEWS))


def _thumbnail(pixels: Pixels, cell: Rect) -> Pixels:
    part = pixels[cell.slices]
    if part.shape[:2] != (cell.height, cell.width):
        top, left = max(0, -cell.top), max(0, -cell.left)
        bottom, right = cell.height - top - part.shape[0], cell.width - left - part.shape[1]
        part = np.asarray(cv2.copyMakeBorder(part, top, bottom, left, right, cv2.BORDER_REPLICATE))
    # OpenCV shrinks much faster by a whole factor.
    factor = min(4, max(1, min(cell.width, cell.height) // THUMB))
    larger = cv2.resize(part, (THUMB * factor,) * 2)
    return np.asarray(cv2.resize(larger, (THUMB, THUMB), interpolation=cv2.INTER_AREA))
