"""Searches a frame for boards, cheapest attempt first."""

import logging
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.geometry import Rect
from assistant.vision.images import halve
from assistant.vision.lattice import Lattice
from assistant.vision.locate.candidates import read_grid
from assistant.vision.locate.extent import FEWEST_A_SIDE, find_grid
from assistant.vision.locate.fitting import find_lattices
from assistant.vision.locate.pitch import with_skipped_lines, without_gaps
from assistant.vision.reading import BoardCandidate

log = logging.getLogger(__name__)

_QUICK_PIXELS = 700_000  # pyramid levels up to this size are always searched
_MOST_PIXELS = 9_000_000
_SMALLEST_LEVEL = 36
_MOST_TRIES = 24
_MOST_RESIZED = 3
_MOST_CORRECTIONS = 4
# The marks that gave a lattice may have been the tiles, or the bodies of small letters.
_OTHER_HEIGHTS = (0.6, 0.78, 1.3)


def locate(pixels: Pixels) -> list[BoardCandidate]:
    """The boards in the frame, largest first."""
    boards: list[BoardCandidate] = []
    tried: list[Lattice] = []
    for number, lattices in enumerate(_passes(pixels), 1):
        log.debug("pass %d has %d lattices", number, len(lattices))
        lattices.sort(key=_likeliest_first)
        most = len(tried) + _MOST_TRIES
        for lattice in lattices:
            if len(tried) < most and not any(_explains(board, lattice) for board in boards):
                tried.append(lattice)
                boards = _keep_best(boards, _board_at(pixels, lattice))
        if boards and boards[0].is_sure:
            return boards
    for lattice in _worth_resizing(tried, boards):
        for factor in _OTHER_HEIGHTS:
            height = lattice.letter_height * factor
            if height < 0.8 * min(lattice.pitch) and not any(_explains(board, lattice) for board in boards):
                boards = _keep_best(boards, _board_at(pixels, replace(lattice, letter_height=height)))
    return boards


def _passes(pixels: Pixels) -> Iterator[list[Lattice]]:
    """The lattices of each pass over the frame, the cheapest pass first.

    The passes look at the pyramid's small levels, at each large level, at a small image enlarged, and at
    the colours without their brightness.
    """
    levels = [(1, np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)))]
    while min(levels[-1][1].shape) >= 2 * _SMALLEST_LEVEL:
        levels.append((levels[-1][0] * 2, halve(levels[-1][1])))
    quick = [(scale, grey) for scale, grey in levels if grey.size <= _QUICK_PIXELS]
    yield [lattice for scale, grey in quick for lattice in find_lattices(grey, scale)]
    for scale, grey in reversed(levels):
        if _QUICK_PIXELS < grey.size <= _MOST_PIXELS:
            yield find_lattices(grey, scale)
    if 4 * levels[0][1].size <= 2 * _QUICK_PIXELS:
        yield find_lattices(
            np.asarray(cv2.resize(levels[0][1], None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)), 0.5
        )
    # Letters can differ from their tiles in hue more than in brightness.
    tint = np.asarray(cv2.transform(pixels, np.array([[-0.35, -0.3, 0.65, 128]])))
    lattices = []
    for scale, grey in levels:
        if grey.size <= _QUICK_PIXELS:
            lattices += find_lattices(tint, scale)
        tint = halve(tint) if min(tint.shape) > 1 else tint
    yield lattices


def _likeliest_first(lattice: Lattice) -> tuple[bool, int, float]:
    """Nearly square lattices go first, since wallpaper has enough long strips to use up all the tries."""
    side = min(len(lattice.xs), len(lattice.ys))
    return lattice.uniform, -min(len(lattice.seen), 2 * side**2), -lattice.letter_height


def _board_at(pixels: Pixels, lattice: Lattice) -> BoardCandidate | None:
    log.debug("trying a lattice of %s", lattice)
    grid = find_grid(pixels, lattice)
    for _ in range(_MOST_CORRECTIONS):
        if not grid or not (better := without_gaps(grid) or with_skipped_lines(pixels, grid.lattice)):
            return read_grid(pixels, grid) if grid else None
        log.debug("  its spacing was wrong, so trying %s", better)
        grid = find_grid(pixels, better)
    return None


def _worth_resizing(tried: list[Lattice], boards: list[BoardCandidate]) -> list[Lattice]:
    if boards:
        # The holes are left out, or a sample of the cells could hold too few letters to pass as a board.
        return [replace(boards[0].lattice, seen=frozenset(boards[0].guesses))]
    full = [each for each in tried if len(each.seen) >= max(9, 0.7 * len(each.xs) * len(each.ys))]
    square = {
        (each.bounds, round(each.letter_height)): each
        for each in full
        if min(len(each.xs), len(each.ys)) >= FEWEST_A_SIDE
    }
    return sorted(square.values(), key=lambda each: abs(len(each.xs) - len(each.ys)))[:_MOST_RESIZED]


def _keep_best(boards: list[BoardCandidate], candidate: BoardCandidate | None) -> list[BoardCandidate]:
    """Add a candidate. Of those that overlap, only the one with the best score stays."""
    if not candidate:
        return boards
    log.debug("  it is a board of %s, and scores %.1f", candidate.lattice, candidate.score)
    apart = [board for board in boards if _overlap(board.bounds, candidate.bounds) <= 0.2]
    if any(
        board.score >= candidate.score for board in boards if _overlap(board.bounds, candidate.bounds) > 0.2
    ):
        return boards
    return sorted([*apart, candidate], key=lambda board: -board.bounds.area)


def _overlap(one: Rect, other: Rect) -> float:
    return one.clip(other).area / max(1, min(one.area, other.area))


def _explains(board: BoardCandidate, lattice: Lattice) -> bool:
    """Whether the lattice adds nothing to a board that is already well read."""
    return board.is_sure and board.bounds.clip(lattice.bounds).area > 0.6 * lattice.bounds.area
