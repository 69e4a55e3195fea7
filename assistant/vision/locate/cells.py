"""Looks at the cells of a lattice: what each says, and what it looks like."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from assistant.frame import Pixels, bounds_of
from assistant.geometry import Rect
from assistant.vision.images import Floats, edge_strength
from assistant.vision.lattice import Lattice
from assistant.vision.recognise import network
from assistant.vision.recognise.network import TileScores
from assistant.vision.recognise.patches import cut_patches, face_colours
from solver.board import Position

THUMB = 20  # pixels a side, at which a cell's outline is compared with the others'
# From this probability, a cell holds a single letter.
_ONE_LETTER = 0.8
# A cell whose middle varies by no more levels than this is blank, and is spared the network.
_BLANK_SPREAD = 10
# A step in colour is no edge up to the first figure, and a full one from the second.
_NO_EDGE, _FULL_EDGE = 3, 53


@dataclass(frozen=True)
class Cell:
    """One place of a lattice, which may hold a tile, a hole or a part of the page."""

    scores: TileScores | None  # None where there is nothing to read
    face: Floats  # the colour behind the letter
    corner: Floats  # the colour where four cells meet
    edges: Floats  # THUMB x THUMB, from 0 to 1 whatever the colours

    @cached_property
    def busyness(self) -> float:
        """How much of its middle is edges."""
        return float(self.edges[4:-4, 4:-4].mean())

    @cached_property
    def lettered(self) -> float:
        return self.scores.lettered if self.scores else 0.0

    @property
    def has_letters(self) -> bool:
        return self.lettered > 0.5

    @cached_property
    def is_one_letter(self) -> bool:
        """One of two counts too. Words on the page are read as several letters, so these say more."""
        return bool(self.scores and self.scores.tile_text > _ONE_LETTER)

    @cached_property
    def is_clear(self) -> bool:
        """Whether it holds an upright letter, and which one is plain to see."""
        return bool(self.scores and self.scores.clarity - self.scores.turned > _ONE_LETTER)

    @property
    def blank(self) -> float:
        return self.scores.blank if self.scores else 1.0


def examine(pixels: Pixels, lattice: Lattice, positions: list[Position]) -> dict[Position, Cell]:
    """The cells at `positions`. Those outside the frame are left out."""
    frame = bounds_of(pixels)
    areas = {at: area for at in positions if frame.holds((area := lattice.cell(at)).centre)}
    if not areas:
        return {}
    patches = cut_patches(pixels, lattice, list(areas))
    middles = np.ascontiguousarray(patches[:, 9:23, 18:30].transpose(0, 3, 1, 2))
    marked = np.flatnonzero(np.ptp(middles, axis=(2, 3)).max(axis=1) > _BLANK_SPREAD).tolist()
    scores = dict(zip(marked, network.score(patches[marked]), strict=True)) if marked else {}
    faces = face_colours(patches).astype(np.float32)
    thumbs = np.stack([_thumbnail(pixels, area) for area in areas.values()])
    corners = thumbs[:, :: THUMB - 1, :: THUMB - 1].reshape(-1, 4, 3).astype(np.float32)
    edges = _edges(thumbs)
    return {at: Cell(scores.get(i), faces[i], corners[i], edges[i]) for i, at in enumerate(areas)}


def _edges(thumbs: Pixels) -> Floats:
    """They are stacked into one image, each under a copy of its first row, which keeps them apart."""
    stacked = np.concatenate([thumbs[:, :1], thumbs], axis=1).reshape(-1, THUMB, 3)
    spread = edge_strength(stacked).reshape(len(thumbs), -1, THUMB)[:, 1:]
    return np.sqrt(np.clip((spread.astype(np.float32) - _NO_EDGE) / (_FULL_EDGE - _NO_EDGE), 0, 1))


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
