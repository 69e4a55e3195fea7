"""Searches a frame for boards, cheapest attempt first."""

import logging
import math
import statistics
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.geometry import Rect
from assistant.vision.board_geometry import View
from assistant.vision.images import Floats, halve
from assistant.vision.lattice import Lattice
from assistant.vision.locate.candidates import read_grid
from assistant.vision.locate.extent import find_grid
from assistant.vision.locate.fitting import FEWEST_A_SIDE, find_lattices
from assistant.vision.locate.glyphs import HEIGHT, LIKE_HEIGHT, find_glyphs
from assistant.vision.locate.pitch import with_skipped_lines, without_gaps
from assistant.vision.locate.tilt import find_tilted_grids
from assistant.vision.reading import SURE, BoardCandidate

log = logging.getLogger(__name__)

_QUICK_PIXELS = 700_000  # pyramid levels up to this size are always searched
_MOST_PIXELS = 9_000_000
_SMALLEST_LEVEL = 36
_MOST_TRIES = 24
_MOST_RESIZED = 3
_MOST_CORRECTIONS = 4
# A board shows at two or three levels, and its tiles may make a grid of their own.
_MOST_VIEWS = 3
# A view holds little but the board.
_TRIES_A_VIEW = 4
# The marks that gave a lattice may have been the tiles, or the bodies of small letters.
_OTHER_HEIGHTS = (0.6, 0.78, 1.3)


def locate(pixels: Pixels) -> list[BoardCandidate]:
    """The boards in the frame, largest first."""
    passes = _passes(pixels)
    coarse = next(passes)
    boards = _upright_boards(pixels, chain([coarse], passes))
    to_beat = 0
    if boards and boards[0].is_sure:
        # In perspective, a part of a board can pass for a whole, upright one.
        coarse, to_beat = [_glyphs_near(boards[0], glyphs) for glyphs in coarse], len(boards[0].guesses)
    grids = [grid for glyphs in coarse for grid in find_tilted_grids(glyphs) if grid.glyphs > to_beat]
    # Several levels find the same grid.
    distinct = {(grid.glyphs, round(math.log(grid.view.size[0]), 1)): grid for grid in grids}
    for grid in sorted(distinct.values(), key=lambda grid: -grid.glyphs)[:_MOST_VIEWS]:
        log.debug("trying a view of %d glyphs in tilted rows", grid.glyphs)
        for board in _boards_in(grid.view, pixels):
            boards = _keep_best(boards, board)
        if boards and boards[0].is_sure:
            break
    return boards


def _glyphs_near(board: BoardCandidate, glyphs: Floats) -> Floats:
    """Those that could be the letters of the board, or of two more lines on any side."""
    lattice = board.geometry.lattice
    reach = np.array(board.bounds[2:]) / 2 + 2 * np.array(lattice.pitch)
    is_near = (np.abs(glyphs[:, :2] - board.bounds.centre) < reach).all(axis=1)
    ratios = glyphs[:, HEIGHT] / lattice.letter_height
    return np.asarray(glyphs[is_near & (ratios < LIKE_HEIGHT) & (ratios > 1 / LIKE_HEIGHT)])


def _upright_boards(pixels: Pixels, passes: Iterator[list[Floats]]) -> list[BoardCandidate]:
    boards: list[BoardCandidate] = []
    tried: list[Lattice] = []
    for levels in passes:
        boards = _try_lattices(pixels, levels, boards, tried, _MOST_TRIES)
        if boards and boards[0].is_sure:
            return boards
    for lattice in _worth_resizing(tried, boards):
        for factor in _OTHER_HEIGHTS:
            height = lattice.letter_height * factor
            if height < 0.8 * min(lattice.pitch) and not any(_explains(board, lattice) for board in boards):
                boards = _keep_best(boards, _board_at(pixels, replace(lattice, letter_height=height)))
    return boards


def _boards_in(view: View, pixels: Pixels) -> list[BoardCandidate]:
    """Marks in tilted rows are mostly chance, so at least half of a board's tiles must be sure."""
    upright = view.of(pixels)
    return [
        replace(board, geometry=replace(board.geometry, view=view))
        for board in _try_lattices(upright, next(_passes(upright)), [], [], _TRIES_A_VIEW)
        if statistics.median(guess.confidence for guess in board.guesses.values()) >= SURE
    ]


def _try_lattices(
    pixels: Pixels, levels: list[Floats], boards: list[BoardCandidate], tried: list[Lattice], tries: int
) -> list[BoardCandidate]:
    """The `boards`, with any that these glyphs show. The lattices are added to `tried`."""
    lattices = sorted((each for glyphs in levels for each in find_lattices(glyphs)), key=_likeliest_first)
    log.debug("a pass has %d lattices", len(lattices))
    most = len(tried) + tries
    for lattice in lattices:
        if len(tried) < most and not any(_explains(board, lattice) for board in boards):
            tried.append(lattice)
            boards = _keep_best(boards, _board_at(pixels, lattice))
    return boards


def _passes(pixels: Pixels) -> Iterator[list[Floats]]:
    """For each pass over the frame, the glyphs of each level that it looks at. The cheapest pass is first.

    The passes look at the pyramid's small levels, at each large level, at a small image enlarged, and at
    the colours without their brightness.
    """
    levels = [(1, np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)))]
    while min(levels[-1][1].shape) >= 2 * _SMALLEST_LEVEL:
        levels.append((levels[-1][0] * 2, halve(levels[-1][1])))
    quick = [(scale, grey) for scale, grey in levels if grey.size <= _QUICK_PIXELS]
    yield [find_glyphs(grey, scale) for scale, grey in quick]
    for scale, grey in reversed(levels):
        if _QUICK_PIXELS < grey.size <= _MOST_PIXELS:
            yield [find_glyphs(grey, scale)]
    if 4 * levels[0][1].size <= 2 * _QUICK_PIXELS:
        enlarged = cv2.resize(levels[0][1], None, fx=2, fy=2, interpolation=cv2.INTER_CUBIC)
        yield [find_glyphs(np.asarray(enlarged), 0.5)]
    # Letters can differ from their tiles in hue more than in brightness.
    tint = np.asarray(cv2.transform(pixels, np.array([[-0.35, -0.3, 0.65, 128]])))
    tinted = []
    for scale, grey in levels:
        if grey.size <= _QUICK_PIXELS:
            tinted.append(find_glyphs(tint, scale))
        tint = halve(tint) if min(tint.shape) > 1 else tint
    yield tinted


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
        return [replace(boards[0].geometry.lattice, seen=frozenset(boards[0].guesses))]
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
    log.debug("  it is a board of %s, and scores %.1f", candidate.geometry.lattice, candidate.score)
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
