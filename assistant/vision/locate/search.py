"""Searches a frame for boards, from its smallest copy to its largest."""

import logging
import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from assistant.frame import Pixels
from assistant.geometry import Rect
from assistant.vision.board_geometry import BoardGeometry, View, transformed
from assistant.vision.images import halve
from assistant.vision.lattice import Lattice
from assistant.vision.locate import fitting
from assistant.vision.locate.candidates import LocatedBoard, as_board
from assistant.vision.locate.detector import PITCHES, detect
from assistant.vision.locate.extent import find_grid
from assistant.vision.locate.grouping import FEWEST_A_SIDE, Group, find_groups
from assistant.vision.locate.ink import measured
from assistant.vision.recognise import network
from assistant.vision.recognise.patches import cut_patches

log = logging.getLogger(__name__)

# Copies of the frame up to this size are always searched. They show tiles from 52 pixels in a 1080p frame.
_QUICK_PIXELS = 200_000
# A larger copy than one 4K screen is not searched, so a wall of screens needs tiles from 26 pixels.
_MOST_PIXELS = 9_000_000
# The smallest copy still holds the smallest board at this pitch, which the detector finds with ease.
_EASY_PITCH = 20
# Smaller tiles are not looked for if a board of so many a side would still be smaller than the one found.
_USUAL_SIDE = 5
# That one may be a part of a board, unless its tiles are this many times as large as those.
_WELL_SEEN = 1.15
# So many groups of a pass are tried. A page full of text has many, and none is a board.
_MOST_TRIES = 6
# The detector is most exact at about this pitch. Tiles are read at up to the second.
_CLOSE_PITCH, _LARGEST_PITCH = 34, 96
# A closer look that keeps less than this share of the tiles has lost the board.
_KEPT = 0.7
# Ink that is this many times as high as the detector said may be the whole tile, and not its letter.
_TOO_TALL = 1.25
# So many of the least clear tiles are tried at these other heights, unless their mean clarity is above this.
_SAMPLE, _FACTORS, _CLEAR = 8, (0.75, 1.25), 0.96
# Another height is taken if it leaves less than this share of their doubt.
_DOUBT_LEFT = 0.6
# Two boards that overlap by this share are one, and a group is a board's with the second share inside it.
_SAME_PLACE, _INSIDE = 0.2, 0.8


def locate(pixels: Pixels) -> list[LocatedBoard]:
    """The boards in the frame, largest first."""
    boards: list[LocatedBoard] = []
    for copies in _passes(pixels):
        groups = [group for scale, copy in copies for group in find_groups(detect(copy, scale))]
        log.debug("a pass has %d groups of tiles", len(groups))
        tries = 0
        for group in sorted(groups, key=lambda group: -group.rank):
            if tries < _MOST_TRIES and not any(_explains(board, group) for board in boards):
                tries += 1
                boards = _keep_best(boards, _board_at(pixels, group))
        unseen_pitch = PITCHES[0] * min((scale for scale, _ in copies), default=1)
        if boards and _ends_the_search(boards[0], unseen_pitch):
            break
    return boards


def _ends_the_search(board: LocatedBoard, unseen_pitch: float) -> bool:
    """Tiles near the smallest pitch that was looked for are found only here and there."""
    is_well_seen = min(board.geometry.cell((0, 0))[2:]) >= _WELL_SEEN * unseen_pitch
    return board.is_clear and is_well_seen and board.bounds.area >= (_USUAL_SIDE * unseen_pitch) ** 2


def _passes(pixels: Pixels) -> Iterator[list[tuple[int, Pixels]]]:
    """The copies to search, with their scales. Each pass finds smaller tiles, at more cost."""
    copies = [(1, pixels)]
    while min(copies[-1][1].shape[:2]) >= 2 * FEWEST_A_SIDE * _EASY_PITCH:
        copies.append((copies[-1][0] * 2, halve(copies[-1][1])))
    yield [(scale, copy) for scale, copy in copies if copy.size // 3 <= _QUICK_PIXELS]
    for scale, copy in reversed(copies):
        if _QUICK_PIXELS < copy.size // 3 <= _MOST_PIXELS:
            yield [(scale, copy)]


def _board_at(pixels: Pixels, group: Group) -> LocatedBoard | None:
    detected, exact = group.letter_share, measured(pixels, group, fitting.pitch_of(group))
    if exact and fitting.is_upright(exact):
        group = exact
    else:
        group = _look_closer(pixels, group)
        exact = measured(pixels, group, fitting.pitch_of(group))
        # A letter that leans is higher than it would stand, so only its middle counts.
        group = replace(group, middles=exact.middles) if exact else group
    view = None
    if not fitting.is_upright(group):
        view = fitting.view_of(group, min(_LARGEST_PITCH, fitting.pitch_of(group).min()))
        pixels = view.of(pixels)
        group = replace(group, middles=transformed(group.middles, np.linalg.inv(view.to_frame)))
    lattice = fitting.lattice_of(group)
    log.debug("trying %s of %s", "a tilted lattice" if view else "a lattice", lattice)
    board = _board_on(pixels, lattice, view)
    if not board and group.letter_share > _TOO_TALL * detected:
        height = lattice.letter_height * detected / group.letter_share
        again = _board_on(pixels, replace(lattice, letter_height=height), view)
        board = again if again and again.is_clear and len(again.tiles) == math.prod(group.shape) else None
    if board and (resized := _with_clearer_letters(board)):
        log.debug("  its letters are clearer if they are taken to be %.0f px high", resized.letter_height)
        return max(board, _board_on(pixels, resized, view) or board, key=lambda each: each.score)
    return board


def _board_on(pixels: Pixels, lattice: Lattice, view: View | None) -> LocatedBoard | None:
    grid = find_grid(pixels, lattice)
    if not (grid and fitting.is_even(grid.lattice)):
        return None
    return as_board(pixels, BoardGeometry(grid.lattice, view), grid)


def _with_clearer_letters(board: LocatedBoard) -> Lattice | None:
    """The board's lattice with another height, if that is plainly better. Paths mislead the measure."""
    clarities = {at: scores.clarity for at, scores in board.tiles.items() if scores and scores.lettered > 0.5}
    sample = sorted(clarities, key=clarities.__getitem__)[:_SAMPLE]
    if (doubt := 1 - np.mean([clarities[at] for at in sample])) < 1 - _CLEAR:
        return None

    def doubt_with(lattice: Lattice) -> float:
        scores = network.score(cut_patches(board.pixels, lattice, sample))
        return 1 - float(np.mean([each.clarity for each in scores]))

    own = board.geometry.lattice
    others = [replace(own, letter_height=own.letter_height * factor) for factor in _FACTORS]
    least, best = min(((doubt_with(other), other) for other in others), key=lambda pair: pair[0])
    return best if least < _DOUBT_LEFT * doubt else None


def _look_closer(pixels: Pixels, group: Group) -> Group:
    """Detects again in a straightened view, where a tilt that was only guessed can be fitted."""
    view = fitting.view_of(group, _CLOSE_PITCH)
    groups = find_groups(detect(view.of(pixels), 1))
    if not groups or len(groups[0].middles) < _KEPT * len(group.middles):
        return group
    return replace(groups[0], middles=transformed(groups[0].middles, view.to_frame))


def _keep_best(boards: list[LocatedBoard], candidate: LocatedBoard | None) -> list[LocatedBoard]:
    """Add a candidate. Of those that overlap, only the one with the best score stays."""
    if not candidate:
        return boards
    log.debug("  it is a board of %s, and scores %.1f", candidate.geometry.lattice, candidate.score)
    rivals = [board for board in boards if _overlap(board.bounds, candidate.bounds) > _SAME_PLACE]
    if any(board.score >= candidate.score for board in rivals):
        return boards
    apart = [board for board in boards if board not in rivals]
    return sorted([*apart, candidate], key=lambda board: -board.bounds.area)


def _overlap(one: Rect, other: Rect) -> float:
    return one.clip(other).area / max(1, min(one.area, other.area))


def _explains(board: LocatedBoard, group: Group) -> bool:
    """Whether the group adds nothing to a board that is already clear."""
    inside = [board.bounds.holds((x, y)) for x, y in group.middles.astype(int).tolist()]
    return board.is_clear and sum(inside) > len(inside) * _INSIDE
