"""Finds glyphs that stand in tilted rows and columns, and the view in which they are upright."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.vision.board_geometry import Points, View, transformed
from assistant.vision.images import Floats
from assistant.vision.locate.fitting import FEWEST_A_SIDE, MOST_A_SIDE
from assistant.vision.locate.glyphs import HEIGHT, LIKE_HEIGHT, WIDTH

# More glyphs than this are a texture, and every pair of them would take too long to compare.
_MOST_GLYPHS = 900
_MOST_SEEDS = 12
# A glyph belongs to a cell if it is within this share of the pitch of its middle.
_SLACK = 0.22
# Neighbours are between this many glyph sizes apart.
_NEAREST, _FARTHEST = 1.15, 7
# Rows and columns meet at 60 degrees or more, and their pitches differ by at most the second figure.
_MOST_COSINE, _MOST_STRETCH = 0.5, 2.2
# Fewer glyphs than this fall into rows by chance, and so do lattices with more gaps than this share.
_FEWEST_GLYPHS, _MOST_GAPS = 8, 0.4
# A homography follows the noise of fewer points than this, so those get an affine map.
_ENOUGH_FOR_PERSPECTIVE = 12
# Letters stand this share of the pitch from the middles of their tiles, on average, or less.
_MOST_SCATTER = 0.08
# The upright search reads whatever leans by fewer degrees than this, and uneven letters lean as much.
_UPRIGHT = 2.5
# A view has this many cells around the glyphs, for lines that were missed, and at most this pitch.
_MARGIN, _LARGEST_PITCH = 1.8, 96

Cells = dict[tuple[int, int], int]  # the glyph at each column and row


class TiltedGrid(NamedTuple):
    """Glyphs in rows and columns that are not upright."""

    glyphs: int
    view: View


def find_tilted_grids(glyphs: Floats) -> list[TiltedGrid]:
    """The glyphs are those of one level of the pyramid, in the frame's pixels."""
    if not _FEWEST_GLYPHS <= len(glyphs) <= _MOST_GLYPHS:
        return []
    points, sizes = glyphs[:, :2].astype(np.float64), np.maximum(glyphs[:, WIDTH], glyphs[:, HEIGHT])
    ratios = sizes[:, None] / sizes
    is_alike = (ratios < LIKE_HEIGHT) & (ratios > 1 / LIKE_HEIGHT)
    taken, grids, seeds = set[int](), [], 0
    for cross in _crosses(points, sizes, is_alike):
        if cross[0, 0] in taken or (seeds := seeds + 1) > _MOST_SEEDS:
            continue
        cells = _grow(points, np.flatnonzero(is_alike[cross[0, 0]]), cross)
        taken.update(cells.values())
        if _could_be_a_board(cells) and (view := _view(points, cells)):
            grids.append(TiltedGrid(len(cells), view))
    return grids


def _crosses(points: Points, sizes: Floats, is_alike: NDArray[np.bool_]) -> Iterator[Cells]:
    """Each glyph that has a neighbour on all four sides, with those neighbours. The largest come first."""
    places = (points[:, 0] + 1j * points[:, 1]).astype(np.complex64)
    steps = places - places[:, None]
    lengths, everyone = np.abs(steps), np.arange(len(places))
    is_near = is_alike & (lengths > _NEAREST * sizes[:, None]) & (lengths < _FARTHEST * sizes[:, None])
    first = np.where(is_near, lengths, np.inf).argmin(axis=1)
    along = steps[everyone, first][:, None]
    is_across = np.abs((steps * along.conj()).real) < _MOST_COSINE * lengths * np.abs(along)
    is_across &= is_near & (lengths < _MOST_STRETCH * np.abs(along))
    second = np.where(is_across, lengths, np.inf).argmin(axis=1)
    is_cross, opposites = is_across.any(axis=1), []
    for step in (along, steps[everyone, second][:, None]):
        misses = np.where(is_near, np.abs(steps + step), np.inf)
        opposites.append(misses.argmin(axis=1))
        is_cross &= misses.min(axis=1) < _SLACK * np.abs(step[:, 0])
    for middle in sorted(np.flatnonzero(is_cross).tolist(), key=lambda index: -sizes[index]):
        arms = [int(each[middle]) for each in (first, second, *opposites)]
        right = max(arms, key=lambda arm: math.cos(np.angle(steps[middle, arm])))
        down = max(arms, key=lambda arm: (steps[middle, arm] / steps[middle, right]).imag)
        left, up = arms[arms.index(right) - 2], arms[arms.index(down) - 2]
        yield {(0, 0): middle, (1, 0): right, (0, 1): down, (-1, 0): left, (0, -1): up}


def _grow(points: Points, candidates: NDArray[np.intp], cells: Cells) -> Cells:
    """Add ring after ring, each where the cells so far say that it should be."""
    for _ in range(MOST_A_SIDE):
        places = transformed(points[candidates], np.linalg.pinv(_fit(points, cells)))
        nearest = np.round(places)
        misses = np.abs(places - nearest).max(axis=1)
        ring = {(x + right, y + down) for x, y in cells for right, down in product((-1, 0, 1), repeat=2)}
        worst_first = [index for index in np.argsort(-misses).tolist() if misses[index] < _SLACK]
        found = {(int(nearest[at, 0]), int(nearest[at, 1])): int(candidates[at]) for at in worst_first}
        if not (new := found.keys() & ring - cells.keys()):
            break
        cells = cells | {cell: found[cell] for cell in new}
    return cells


def _fit(points: Points, cells: Cells) -> NDArray[Any]:
    """The homography from columns and rows to the frame."""
    places, seen = np.array(list(cells), np.float64), points[list(cells.values())]
    if len(cells) >= _ENOUGH_FOR_PERSPECTIVE and (fitted := cv2.findHomography(places, seen)[0]) is not None:
        return np.asarray(fitted)
    affine = np.linalg.lstsq(np.column_stack([places, np.ones(len(places))]), seen, rcond=None)[0]
    return np.vstack([affine.T, (0, 0, 1)])


def _could_be_a_board(cells: Cells) -> bool:
    sides = np.ptp(list(cells), axis=0) + 1
    has_enough = len(cells) >= max(_FEWEST_GLYPHS, (1 - _MOST_GAPS) * sides.prod())
    return bool(has_enough and sides.min() >= FEWEST_A_SIDE and sides.max() <= MOST_A_SIDE)


def _view(points: Points, cells: Cells) -> View | None:
    """None if the cells are upright already, or if no view would bring them into line."""
    to_frame, first, last = _fit(points, cells), np.min(list(cells), axis=0), np.max(list(cells), axis=0)
    corners = transformed([first, (last[0], first[1]), last, (first[0], last[1])], to_frame)
    edges = np.roll(corners, -1, axis=0) - corners
    leans = (np.degrees(np.arctan2(edges[:, 1], edges[:, 0])) + 45) % 90 - 45
    misses = transformed(points[list(cells.values())], np.linalg.pinv(to_frame)) - list(cells)
    if np.abs(leans).max() < _UPRIGHT or misses.std(axis=0).max() > _MOST_SCATTER:
        return None
    pitch = np.linalg.norm(edges, axis=1).reshape(2, 2).mean(axis=0) / (last - first)
    pitch *= min(1, _LARGEST_PITCH / pitch.min())
    left, top = first - _MARGIN
    to_cells = np.array([[1 / pitch[0], 0, left], [0, 1 / pitch[1], top], [0, 0, 1]])
    width, height = np.round((last - first + 2 * _MARGIN) * pitch).astype(int).tolist()
    return View(to_frame @ to_cells, (width, height))
