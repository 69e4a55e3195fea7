"""Decides whether a lattice is a board, and where that board ends."""

import logging
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.vision.lattice import Lattice
from assistant.vision.locate.cells import Cell, examine
from assistant.vision.locate.grouping import FEWEST_A_SIDE, MOST_A_SIDE
from assistant.vision.locate.style import ALIKE, CERTAIN, SAME_COLOUR, TileStyle
from solver.board import Position

log = logging.getLogger(__name__)

# A line belongs if this share of it has letters in the tiles' outline, or the second share single letters.
_MOST, _NEARLY_ALL = 0.6, 0.75


@dataclass(frozen=True)
class Grid:
    """A board's cells, before they are read as letters."""

    lattice: Lattice
    cells: dict[Position, Cell]
    holes: frozenset[Position]
    # Cells of an outer row or column that may belong to the page, not the board.
    suspect_cells: frozenset[Position]


def find_grid(pixels: Pixels, lattice: Lattice) -> Grid | None:
    search = _BoundsSearch(pixels, lattice, {})
    grid = search.run()
    if not grid:
        log.debug("  rejected: its tiles make no grid of %d to %d a side", FEWEST_A_SIDE, MOST_A_SIDE)
    if grid and search.is_trimmed:
        # A line may have been dropped only because it was misplaced, so look again where it should be.
        return _BoundsSearch(pixels, grid.lattice, dict(grid.cells)).run() or grid
    return grid


class _BoundsSearch:
    """Trims the outer lines that hold no tiles, then adds those beyond that do."""

    def __init__(self, pixels: Pixels, lattice: Lattice, cells: dict[Position, Cell]) -> None:
        self.pixels, self.lattice, self.cells = pixels, lattice, cells
        self.box = [0, len(lattice.ys) - 1, 0, len(lattice.xs) - 1]  # first and last row, then column
        self.suspect_cells: set[Position] = set()

    def run(self) -> Grid | None:
        self._examine([*self._inside(), *(cell for side in range(4) for cell in self._line(side, 1))])
        changed = True
        while changed:
            changed = False
            for side in range(4):
                if self._length(side) > 2 and not self._belongs(self._line(side, 0)):
                    self.box[side] -= _outwards(side)
                    changed = True
        for _ in range(MOST_A_SIDE):
            self._examine([cell for side in range(4) for cell in self._line(side, 1)])
            before = list(self.box)
            for side in range(4):
                if self._belongs(self._line(side, 1)):
                    self.box[side] += _outwards(side)
            if self.box == before:
                self._drop_spare_tile()
                return self._grid()
        return None

    @property
    def is_trimmed(self) -> bool:
        top, bottom, left, right = self.box
        return max(top, left) > 0 or bottom < len(self.lattice.ys) - 1 or right < len(self.lattice.xs) - 1

    def _examine(self, positions: list[Position]) -> None:
        self.cells |= examine(self.pixels, self.lattice, [p for p in positions if p not in self.cells])

    def _inside(self) -> list[Position]:
        top, bottom, left, right = self.box
        return [(row, column) for row in range(top, bottom + 1) for column in range(left, right + 1)]

    def _length(self, side: int) -> int:
        return abs(self.box[side] - self.box[side ^ 1]) + 1

    def _line(self, side: int, beyond: int) -> list[Position]:
        top, bottom, left, right = self.box
        at = self.box[side] + beyond * _outwards(side)
        if side < 2:
            return [(at, column) for column in range(left, right + 1)]
        return [(row, at) for row in range(top, bottom + 1)]

    def _style(self, leaving_out: list[Position]) -> TileStyle | None:
        others = [self.cells[p] for p in self._inside() if p in self.cells and p not in leaving_out]
        tiles = [cell for cell in others if cell.has_letters]
        around = [
            self.cells[p]
            for side in range(4)
            for p in self._line(side, 1)
            if p in self.cells and p not in leaving_out
        ]
        return TileStyle(self.lattice, tiles, around) if len(tiles) >= 2 else None

    def _belongs(self, line: list[Position]) -> bool:
        """Whether this row or column is part of the board. It notes a line that is only probably so."""
        self._examine(line)
        cells = [self.cells[position] for position in line if position in self.cells]
        lettered = [cell for cell in cells if cell.has_letters]
        if len(cells) < len(line) or not lettered or not (style := self._style(line)):
            return False
        if not style.has_real_letters(cells):
            return False
        tiles = [cell for cell in cells if not style.is_hole(cell)]
        alike = [cell for cell in tiles if style.likeness(cell) > ALIKE]
        matching = [cell for cell in alike if style.has_tile_colour(cell)]
        sure = [cell for cell in lettered if cell.is_one_letter]
        if style.outlined:
            # One lettered tile just like the others is enough: the rest may be holes, or covered.
            if any(cell.is_one_letter for cell in matching):
                return True
            if sum(cell.lettered > CERTAIN for cell in alike) >= max(2, _MOST * len(tiles)):
                return True
        if sum(cell.is_one_letter for cell in matching) * 2 > len(tiles):
            return True
        coloured = [cell for cell in sure if style.has_tile_colour(cell)]
        among_holes = len(tiles) >= 2 and bool(sure) and all(cell.lettered > CERTAIN for cell in tiles)
        if among_holes or len(sure) >= _NEARLY_ALL * len(cells):
            if not coloured and len(alike) * 2 < len(tiles):
                if style.outlined and not alike and len(set(self._inside()) - set(line)) >= len(line) ** 2:
                    return False  # Letters with no tiles, beside a whole square of tiles, are a title.
                self.suspect_cells.update(line)
            return True
        return len(coloured) * 2 >= len(cells) and len(alike) * 2 >= len(cells)

    def _drop_spare_tile(self) -> None:
        """One tile beside a full square of them is a spare, such as the next to be played."""
        for side in range(4):
            line, inside = self._line(side, 0), self._inside()
            lettered = {at for at in inside if at in self.cells and self.cells[at].has_letters}
            rest = set(inside).difference(line)
            if len(rest) == len(line) ** 2 and rest <= lettered and len(lettered) == len(rest) + 1:
                style = self._style(line)
                others = [self.cells[at] for at in line if at in self.cells and at not in lettered]
                # A row that is merely covered, or blank, stays and is doubted.
                if style and all(map(style.is_like_the_page, others)):
                    self.box[side] -= _outwards(side)

    def _grid(self) -> Grid | None:
        top, bottom, left, right = self.box
        inside, style = self._inside(), self._style([])
        sides = self._length(0), self._length(2)
        if not style or min(sides) < FEWEST_A_SIDE or max(sides) > MOST_A_SIDE:
            return None
        if not all(position in self.cells for position in inside):
            return None
        cells = {(row - top, column - left): self.cells[row, column] for row, column in inside}
        holes = [position for position, cell in cells.items() if style.is_hole(cell)]
        # Shaped boards have several holes, or one in the middle. Any other is probably a hidden tile.
        if (
            len(holes) == 1
            and holes[0] != ((bottom - top) / 2, (right - left) / 2)
            and not style.lacks_a_tile(cells[holes[0]])
        ):
            holes = []
        holes += _cut_corners(cells, style) + _blocks(cells, style)
        return Grid(
            self.lattice.spanning(range(top, bottom + 1), range(left, right + 1)),
            cells,
            frozenset(holes),
            frozenset((row - top, column - left) for row, column in self.suspect_cells.intersection(inside)),
        )


def _cut_corners(cells: dict[Position, Cell], style: TileStyle) -> list[Position]:
    """Two opposite corners with neither a letter nor a tile are holes, whatever shows through them."""

    def is_cut(cell: Cell) -> bool:
        return cell.lettered < 1 - CERTAIN and not (style.outlined and style.has_tile_colour(cell))

    last_row, last_column = max(cells)
    pairs = [((0, 0), (last_row, last_column)), ((0, last_column), (last_row, 0))]
    return [corner for pair in pairs if all(is_cut(cells[each]) for each in pair) for corner in pair]


def _blocks(cells: dict[Position, Cell], style: TileStyle) -> list[Position]:
    """Scattered plain faces of one colour are blocks. A cover or a chosen word is in one piece."""
    plain = [position for position, cell in cells.items() if style.is_block(cell)]
    chart = np.zeros(np.add(max(cells), 1), np.uint8)
    for position in plain:
        chart[position] = 1
    pieces = cv2.connectedComponents(chart)[0] - 1
    return (
        plain if pieces > 1 and np.ptp([cells[at].face for at in plain], axis=0).max() < SAME_COLOUR else []
    )


def _outwards(side: int) -> int:
    return 1 if side % 2 else -1
