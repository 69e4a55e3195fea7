"""Corrects a lattice that has twice the lines of its board, or only a half or a third of them."""

from collections.abc import Sequence

import numpy as np

from assistant.frame import Pixels
from assistant.vision.lattice import Lattice
from assistant.vision.locate.cells import examine
from assistant.vision.locate.extent import Grid
from assistant.vision.locate.fitting import FEWEST_A_SIDE

_TIGHTEST = 1.3  # pitch, in letter heights


def without_gaps(grid: Grid) -> Lattice | None:
    """The lattice without every second line, if those lines are only the gaps between tiles."""
    for axis, places in enumerate((grid.lattice.ys, grid.lattice.xs)):
        shares = [
            np.mean([cell.more_than_a_bar for at, cell in grid.cells.items() if at[axis] % 2 == parity])
            for parity in (0, 1)
        ]
        for kept in (0, 1):
            if len(places[kept::2]) >= FEWEST_A_SIDE and shares[1 - kept] < 0.45 * shares[kept]:
                return _with_lines(grid.lattice, axis, places[kept::2])
    return None


def with_skipped_lines(pixels: Pixels, lattice: Lattice) -> Lattice | None:
    """A finer lattice, if there are letters between this one's lines."""
    for axis, places in enumerate((lattice.ys, lattice.xs)):
        for parts in (2, 3):
            if lattice.pitch[1 - axis] / parts < _TIGHTEST * lattice.letter_height:
                continue
            steps = np.arange((len(places) - 1) * parts + 1) / parts
            finer = _with_lines(lattice, axis, np.interp(steps, range(len(places)), places).tolist())
            between = [(line, other) for line in (1, len(steps) - 2) for other in (0, 1)]
            cells = examine(pixels, finer, [(b, a) if axis else (a, b) for a, b in between]).values()
            if sum(cell.single > 0.9 and cell.more_than_a_bar > 0.5 for cell in cells) >= 2 and all(
                cell.lettered > 0.5 for cell in cells
            ):
                return finer
    return None


def _with_lines(lattice: Lattice, axis: int, places: Sequence[float]) -> Lattice:
    xs, ys = (tuple(places), lattice.ys) if axis else (lattice.xs, tuple(places))
    return Lattice(xs, ys, lattice.letter_height)
