"""Fits lattices to glyphs that stand in rows and columns. Each lattice is a place where a board may be."""

import statistics
from collections import defaultdict

import numpy as np

from assistant.vision.images import Floats, median
from assistant.vision.lattice import Lattice
from assistant.vision.locate.glyphs import HEIGHT, LIKE_HEIGHT, WIDTH, Indices, X, Y, in_line
from solver.board import Position

FEWEST_GLYPHS = 6
FEWEST_A_SIDE, MOST_A_SIDE = 3, 16
# A step that is this many times as long as most lies between two boards.
_GAP = 1.25
_LONGEST = 20  # ten tiles and the gaps between them
# Width over height of a cell. Text in a terminal is 0.5; buttons reach 3.
_ASPECTS = (0.58, 3.2)
_AROUND = [(down, across) for down in (0, 1, -1) for across in (0, 1, -1) if down or across]


def find_lattices(glyphs: Floats) -> list[Lattice]:
    """The glyphs are those of one level of the pyramid, in the frame's pixels."""
    taken = np.zeros(len(glyphs), bool)
    lattices = []
    for corner, pitch, height in _squares(glyphs):
        if not taken[corner]:
            cells = _grow(glyphs, corner, pitch, height)
            if lattice := _fit(glyphs, cells := _own_side(glyphs, cells)):
                # A longer one is wallpaper, or a table.
                lattices += [lattice] * (max(len(lattice.xs), len(lattice.ys)) <= _LONGEST)
                taken[[index for members in cells.values() for index in members]] = True
    return lattices


def _next_along(glyphs: Floats, along: int, across: int) -> Indices:
    """Each glyph's nearest neighbour to the right or below, or -1."""
    one, other = in_line(glyphs, across)
    distance = glyphs[other, along] - glyphs[one, along]
    size = np.maximum(glyphs[one, HEIGHT], glyphs[other, HEIGHT])
    fits = np.flatnonzero((distance > 1.1 * size) & (distance < 14 * size))
    nearest_first = fits[np.argsort(distance[fits], kind="stable")]
    neighbour = np.full(len(glyphs), -1, np.intp)
    neighbour[one[nearest_first[::-1]]] = other[nearest_first[::-1]]  # Of several, the last one given stays.
    return neighbour


def _squares(glyphs: Floats) -> list[tuple[int, tuple[float, float], float]]:
    """The top left glyph, pitch and height of each four that form a rectangle, smallest first."""
    right, below = _next_along(glyphs, X, Y), _next_along(glyphs, Y, X)
    corner = np.flatnonzero((right >= 0) & (below >= 0))
    corner = corner[below[right[corner]] >= 0]
    four = glyphs[np.stack([corner, right[corner], below[corner], below[right[corner]]])]
    across = (four[1, :, X] - four[0, :, X] + four[3, :, X] - four[2, :, X]) / 2
    down = (four[2, :, Y] - four[0, :, Y] + four[3, :, Y] - four[1, :, Y]) / 2
    height = median(four[:, :, HEIGHT])
    closes = np.abs(four[3, :, Y] - four[2, :, Y]) < 0.4 * height
    fits = np.flatnonzero(closes & (across > _ASPECTS[0] * down) & (across < _ASPECTS[1] * down))
    order = fits[np.argsort((across + down)[fits], kind="stable")]
    return [(int(corner[i]), (float(across[i]), float(down[i])), float(height[i])) for i in order]


def _grow(
    glyphs: Floats, corner: int, pitch: tuple[float, float], height: float
) -> dict[Position, list[int]]:
    """Walk outwards from neighbour to neighbour. Each cell gets its glyphs, the likeliest first."""
    ratio = glyphs[:, HEIGHT] / height
    near = np.abs(glyphs[:, :2] - glyphs[corner, :2]) < np.array(pitch) * MOST_A_SIDE
    alike = np.flatnonzero((ratio < LIKE_HEIGHT) & (ratio > 1 / LIKE_HEIGHT) & near.all(axis=1))
    buckets = defaultdict(list)
    for index, (x, y, _, size) in zip(alike.tolist(), glyphs[alike].tolist(), strict=True):
        buckets[round(x / pitch[0]), round(y / pitch[1])].append((index, x, y, size))
    slack_x, slack_y = min(0.2 * pitch[0], 0.9 * height), min(0.2 * pitch[1], 0.5 * height)

    cells, queue = {(0, 0): [corner]}, [(0, 0)]
    for row, column in queue:
        origin_x, origin_y = glyphs[cells[row, column][0], :2].tolist()
        for down, across in _AROUND:
            if (position := (row + down, column + across)) in cells:
                continue
            x, y = origin_x + across * pitch[0], origin_y + down * pitch[1]
            left, top = int(x // pitch[0]), int(y // pitch[1])
            matches = sorted(
                (abs(near_x - x) + abs(near_y - y) + 2 * abs(size - height), index)
                for key in ((left, top), (left + 1, top), (left, top + 1), (left + 1, top + 1))
                for index, near_x, near_y, size in buckets.get(key, ())
                if abs(near_x - x) < slack_x and abs(near_y - y) < slack_y
            )
            if matches:
                cells[position] = [index for _, index in matches]
                queue.append(position)
    return cells


def _own_side(glyphs: Floats, cells: dict[Position, list[int]]) -> dict[Position, list[int]]:
    """Two boards side by side have a wider gap between them. This keeps the one that has the first cell."""
    for axis, coordinate in ((0, Y), (1, X)):
        lines = range(min(at[axis] for at in cells), max(at[axis] for at in cells) + 1)
        is_square = len(lines) == len({at[1 - axis] for at in cells})
        if is_square or len(lines) < 2 * FEWEST_A_SIDE:
            continue
        steps = np.diff(_places(glyphs, cells, axis, coordinate))
        before = int(steps.argmax()) + 1
        is_gap = steps.max() > _GAP * statistics.median(steps)
        if is_gap and min(before, len(lines) - before) >= FEWEST_A_SIDE:
            split = lines[before]
            cells = {at: members for at, members in cells.items() if (at[axis] < split) == (split > 0)}
    return cells


def _places(
    glyphs: Floats, cells: dict[Position, list[int]], axis: int, coordinate: int
) -> tuple[float, ...]:
    """Where each row or column lies."""
    lines = defaultdict(list)
    for position, members in cells.items():
        lines[position[axis]].append(float(glyphs[members[0], coordinate]))
    return tuple(statistics.median(lines[line]) for line in sorted(lines))


def _fit(glyphs: Floats, cells: dict[Position, list[int]]) -> Lattice | None:
    if len(cells) < FEWEST_GLYPHS:
        return None
    top, left = (min(position[axis] for position in cells) for axis in (0, 1))
    found = {
        (row - top, column - left): glyphs[members[0]].tolist() for (row, column), members in cells.items()
    }
    ys, xs = _places(glyphs, cells, 0, Y), _places(glyphs, cells, 1, X)
    if min(len(xs), len(ys)) < 2 or not (_is_even(xs) and _is_even(ys)):
        return None
    heights = sorted(glyph[HEIGHT] for glyph in found.values())
    # Lower-case letters differ in height, and the taller ones are as high as capitals.
    height = heights[len(heights) * 7 // 10]
    squares = sum(
        abs(glyph[WIDTH] - height) + abs(glyph[HEIGHT] - height) < 0.16 * height for glyph in found.values()
    )
    return Lattice(xs, ys, height, frozenset(found), uniform=squares > 0.7 * len(found))


def _is_even(places: tuple[float, ...]) -> bool:
    steps = np.diff(places)
    return bool(steps.min() > 0.6 * steps.max() > 0)
