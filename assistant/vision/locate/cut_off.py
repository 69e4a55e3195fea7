"""Tells from the picture whether a board goes on out of sight.

Each side is examined as if it were the bottom, in a small copy of the board that is turned to suit.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import ArrayLike

from assistant.frame import Pixels, bounds_of
from assistant.geometry import Rect
from assistant.vision.board_geometry import BoardGeometry
from assistant.vision.images import Floats, median, rescale, strongest_channel
from assistant.vision.lattice import Lattice
from assistant.vision.locate.style import SAME_COLOUR
from solver.board import Position

# The copy has this many pixels to a cell, and one cell of margin. The lengths below are in its pixels.
_CELL = 32
# A smaller step in colour is noise. A table's line of one pixel is still this strong in the copy.
_FAINTEST = 5
# A toolbar's or a window's edge shows along this share of its length, and overhangs the board by so much.
_STRAIGHT, _OVERHANG = 0.95, _CELL // 4
# A further line of tiles would show this near to the board, since no gap between tiles is wider.
_TILES_SHOW_BY = _CELL // 4
# Letters seldom stand in the very middle of their tiles, so equal margins may differ by this much.
_SLACK = _CELL // 8
# Letters with tails pull a lattice off its tiles, so a tile's edge may shift by this much from row to row.
_DRIFT = 3
# A further line is there if so many rows of pixels have the tiles' edges, at this correlation or more.
_FEWEST_ROWS, _ALIKE = 2, 0.7
# So many such rows just beyond the gap are enough, whatever follows them.
_STRIP_ROWS = 4
# Accents and tails reach this many letter heights from a letter's middle, but stay inside the tile.
_LETTER_REACH, _LONGEST_REACH = 0.6, 0.4 * _CELL
# A letter lies within this share of the way from its tile's middle to each corner.
_LETTER_SHARE = 0.6


def why_cut_off(picture: Rect, upright: Pixels, geometry: BoardGeometry) -> str | None:
    """The reason to think that the board has more to it than the picture shows, if there is one."""
    if geometry.view and _leaves_at_a_slant(picture, geometry):
        return "it is tilted, and runs into the picture's edge"
    sides = _sides(upright, geometry.lattice)
    for turns, (name, side) in enumerate(zip(("bottom", "left", "top", "right"), sides, strict=True)):
        if side.has_cut_letters():
            return f"an edge runs through the letters at its {name}"
        if (side.is_short or side.end or geometry.view) and side.shows_a_further_line():
            return f"part of a further line shows at its {name}"
        if not side.is_short or side.has_rim():
            continue
        # A tight crop or a tray leaves the same margin on other sides too. Bare letters give less to go by.
        one, opposite, other = (side.ends_like(sides[turns - back]) for back in (1, 2, 3))
        is_cropped = opposite and one and other if side.is_bare else opposite or (one and other)
        if (side.is_blocked() and not is_cropped) or side.is_marked_up_to_an_edge():
            return f"it is not square, and runs into an edge at its {name}"
    return None


def _leaves_at_a_slant(picture: Rect, geometry: BoardGeometry) -> bool:
    """The picture's edge crosses a tilted board at a slant, and so shows as no straight edge beside it."""
    lattice = geometry.lattice

    def is_out(position: Position, towards: ArrayLike, share: float) -> bool:
        x, y = (1 - share) * np.array(geometry.centre(position)) + share * np.array(towards)
        return not picture.holds((int(x), int(y)))

    tiles = product(range(len(lattice.ys)), range(len(lattice.xs)))
    if any(is_out(at, corner, _LETTER_SHARE) for at in tiles for corner in geometry.corners(at)):
        return True
    # On each side where a line may be missing, at least half of its tiles must have had room to show.
    missing, last = lattice.missing_lines(), (len(lattice.ys) - 1, len(lattice.xs) - 1)
    hidden = [
        is_out(at, geometry.centre(tuple(np.clip(at, 0, last))), _TILES_SHOW_BY / _CELL) for at in missing
    ]
    return any(np.mean(line) > 0.5 for line in np.split(np.array(hidden), 2) if len(line))


class _End(NamedTuple):
    """Where the view below a board ends, and the colour of what ends it. The picture's own edge has none."""

    depth: int
    colour: Floats | None


@dataclass
class _Side:
    """The bottom of a copy. Depths count down from the board's last cell."""

    pixels: Pixels
    is_inside: Pixels  # whether the picture has each pixel
    steps_down: Pixels
    steps_across: Pixels
    reach_down: float  # of a letter
    reach_across: float

    @property
    def is_short(self) -> bool:
        """Whether another row would bring the board nearer to a square."""
        return len(self.pixels) < len(self.pixels[0])

    @property
    def is_bare(self) -> bool:
        """Whether the letters have no tiles."""
        return bool(self._usual_edges[_CELL // 2, ~_within(self.reach_across + 1)].max() <= _FAINTEST)

    def has_cut_letters(self) -> bool:
        return bool((self._odd_edges[0] & _within(self.reach_down)).any())

    def has_rim(self) -> bool:
        """Whether the board's tray is seen to end before the view does."""
        return bool(
            self.end and self._odd_edges[1, : max(0, min(_TILES_SHOW_BY, self.end.depth - _SLACK))].any()
        )

    def shows_a_further_line(self) -> bool:
        """Whether the tiles' pattern goes on below the board. Buttons may copy it, but they are whole."""
        usual, below, rows = self._usual_edges, self._typical_edges[-1], self._telling_rows
        colours = _typical_cells(self.pixels[-2 * _CELL :])
        is_alike = (_correlation(usual, below) > _ALIKE) & (below.std(axis=1) > usual.std(axis=1) / 3)
        is_alike &= np.abs(colours[0] - colours[1]).mean(axis=(1, 2)) < SAME_COLOUR
        # Where no edge is seen to end the view, a toolbar may still leave only a strip of that line.
        has_a_strip = self.is_short and is_alike[rows[: _STRIP_ROWS + 1]].sum() >= _STRIP_ROWS
        return bool(has_a_strip or is_alike[rows].sum() >= max(_FEWEST_ROWS, _ALIKE * len(rows)))

    def is_marked_up_to_an_edge(self) -> bool:
        """Whether there is anything at all where the view ends. Half a letter may be all that shows."""
        if not self.end:
            return False
        rows = [row for row in self._telling_rows if row >= self.end.depth - 2 * _SLACK]
        is_marked = self._typical_edges[-1].max(axis=1) > np.maximum(
            _FAINTEST, self._usual_edges.max(axis=1) / 2
        )
        return bool(is_marked[rows].sum() >= max(1, len(rows) / 2))

    def is_blocked(self) -> bool:
        """Whether the view ends before a further row would show. A bare letter must show whole."""
        if not self.end:
            return False
        if not self.is_bare:
            return len(self._telling_rows) <= _FEWEST_ROWS or self.end.depth <= _SLACK
        return self.end.depth <= _CELL / 2 + self.reach_down

    def ends_like(self, other: "_Side") -> bool:
        ours, theirs = self.end, other.end
        if not (ours and theirs) or abs(ours.depth - theirs.depth) > _SLACK:
            return False
        if ours.colour is None or theirs.colour is None:
            return ours.colour is theirs.colour
        return bool(np.abs(ours.colour - theirs.colour).max() < SAME_COLOUR)

    @cached_property
    def end(self) -> _End | None:
        """The first straight edge below the letters that overhangs the board at both ends."""
        spans = (_CELL - _OVERHANG, _CELL), (_CELL, -_CELL), (-_CELL, _OVERHANG - _CELL)
        is_edge = np.all([self._edge_shares(*span) > _STRAIGHT for span in spans], axis=0)
        # Where the board is as wide as the picture, the tiles' own edges seem to overhang it.
        is_usual = np.convolve(is_edge[:-_CELL], np.ones(2 * _DRIFT + 1), "same") > 0
        is_edge[_CELL:] &= ~is_usual | ~self.is_inside[_CELL:, _CELL:-_CELL].any(axis=1)
        if not len(found := np.flatnonzero(is_edge[-_CELL - _SLACK : -_SLACK])):
            return None
        depth = int(found[0]) - _SLACK
        beyond = len(is_edge) - _CELL + depth + _SLACK - 1, np.s_[_CELL:-_CELL]
        # A thin margin before the picture's edge is no toolbar.
        is_seen = self.is_inside[beyond[0] :][:_SLACK, _CELL:-_CELL].any(axis=1).all()
        return _End(depth, median(self.pixels[beyond].astype(np.float32)) if is_seen else None)

    def _edge_shares(self, left: int, right: int) -> Floats:
        """For each row, the share of these columns in which the colour steps down, or is out of sight."""
        is_seen = self.is_inside[len(self.pixels) // 2, left:right]
        is_step = (self.steps_down[:, left:right] > _FAINTEST) | ~self.is_inside[:, left:right]
        shares = is_step[:, is_seen].mean(axis=1) if is_seen.any() else np.ones(len(is_step))
        return np.asarray(shares, np.float32)

    @cached_property
    def _odd_edges(self) -> Pixels:
        """The straight edges in the last row and below it, but for those that every row has, as a gloss."""
        rows = self._edge_shares(_CELL, -_CELL)[_CELL:].reshape(-1, _CELL)
        is_usual = rows[:-2].min(axis=0) > _STRAIGHT / 2
        is_usual |= cv2.dilate(rows[-3:-2], np.ones((1, 2 * _DRIFT + 1), np.uint8)).ravel() > _STRAIGHT
        return np.asarray((rows[-2:] > _STRAIGHT) & ~is_usual)

    @cached_property
    def _telling_rows(self) -> list[int]:
        """The depths in view at which a further tile would have edges."""
        strength = self._usual_edges.std(axis=1)
        # Up to the gap between two rows, the last row's own shadow may show.
        gap = int(strength[:_TILES_SHOW_BY].argmin())
        last = self.end.depth if self.end else _TILES_SHOW_BY + _SLACK
        return [row for row in range(gap + 1, last) if strength[row] > _FAINTEST / 4]

    @cached_property
    def _usual_edges(self) -> Floats:
        """The first row is left out, since no row's shadow falls on it."""
        return median(self._typical_edges[2:-1])

    @cached_property
    def _typical_edges(self) -> Floats:
        """For each row of cells. The root keeps a letter's bold edges from drowning a tile's faint ones."""
        return np.sqrt(_typical_cells(self.steps_across * self.is_inside) * _FAINTEST)


def _sides(pixels: Pixels, lattice: Lattice) -> list[_Side]:
    copy, is_inside = _small_copy(pixels, lattice)
    padded = np.pad(copy, ((1, 1), (1, 1), (0, 0)), mode="edge")
    neighbours = (padded[2:, 1:-1], padded[:-2, 1:-1]), (padded[1:-1, 2:], padded[1:-1, :-2])
    steps = [strongest_channel(cv2.absdiff(*pair)) for pair in neighbours]
    reach = _LETTER_REACH * lattice.letter_height * _CELL
    reaches = [min(reach / pitch, _LONGEST_REACH) for pitch in lattice.pitch[::-1]]
    sides = []
    for turns in range(4):
        down, across = turns % 2, 1 - turns % 2
        images = (np.rot90(image, turns) for image in (copy, is_inside, steps[down], steps[across]))
        turned, inside, steps_down, steps_across = images
        sides.append(_Side(turned, inside, steps_down, steps_across, reaches[down], reaches[across]))
    return sides


def _small_copy(pixels: Pixels, lattice: Lattice) -> tuple[Pixels, Pixels]:
    """The board and its margin, and for each pixel whether the picture has it."""
    rows, columns = range(-1, len(lattice.ys) + 1), range(-1, len(lattice.xs) + 1)
    wanted = lattice.spanning(rows, columns).bounds
    area = wanted.clip(bounds_of(pixels))
    size = np.array([len(columns), len(rows)]) * _CELL
    scale = size / wanted[2:]
    left, top = np.round((np.array(area[:2]) - wanted[:2]) * scale).astype(int)
    right, bottom = np.round((np.array([area.right, area.bottom]) - wanted[:2]) * scale).astype(int)
    part = cv2.resize(rescale(pixels[area.slices], float(scale.max())), (right - left, bottom - top))
    margins = (top, size[1] - bottom), (left, size[0] - right)
    return np.pad(part, (*margins, (0, 0)), mode="edge"), np.pad(np.ones(part.shape[:2], bool), margins)


def _typical_cells(image: Pixels) -> Floats:
    """The median cell of each row, in which the letters fade and the tiles' shape stays."""
    inner = image[:, _CELL:-_CELL].astype(np.float32)
    cells = inner.reshape(len(image) // _CELL, _CELL, -1, _CELL, *image.shape[2:])
    return median(np.moveaxis(cells, 2, 0))


def _within(reach: float) -> Pixels:
    """Which pixels across a cell lie this near to its middle."""
    return np.abs(np.arange(_CELL) + 0.5 - _CELL / 2) < reach


def _correlation(one: Floats, other: Floats) -> Floats:
    """Row by row."""
    one, other = (rows - rows.mean(axis=1, keepdims=True) for rows in (one, other))
    return np.asarray((one * other).mean(axis=1) / (one.std(axis=1) * other.std(axis=1) + 1e-6))
