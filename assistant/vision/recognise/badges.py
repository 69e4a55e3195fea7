"""Finds bonus badges by sliding the badge network over the whole board."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from assistant.frame import Pixels, bounds_of
from assistant.vision.board_geometry import Points
from assistant.vision.images import Floats, median, rescale
from assistant.vision.lattice import Lattice
from assistant.vision.recognise import network
from assistant.vision.recognise.alphabet import BADGES
from assistant.vision.recognise.patches import BADGE_PITCH, BADGE_STRIDE, BADGE_WINDOW, badge_features
from solver.board import Position

# From this probability, a place gets a closer look. Wood grain gives many, so a few misses end the search.
_PROPOSAL, _MOST_MISSES = 0.4, 3
# The closer look has these zooms, and the mean of the likeliest few counts.
_ZOOMS, _AGREEING = (0.85, 1.0, 1.2, 1.4, 1.65), 3
# A badge's kind is sure from this probability.
_SURE = 0.8
# A badge of unsure kind counts from this probability, or from the second if it lies as a sure one does.
_PRESENT, _PRESENT_IN_PLACE = 0.97, 0.75
# Two badges lie alike if their places in their tiles differ by less than this share of the pitch.
_SAME_PLACE = 0.15
# No two badges are nearer than this share of the pitch.
_BADGE_WIDTH = 0.25
# A disc is this share of the pitch wide. Two that differ by so many levels are this likely to be of one kind.
_DISC, _OTHER_COLOUR, _ODD_COLOUR = 0.2, 60, 0.05
# Below this pitch, a badge's text is under 4 pixels high.
_SMALLEST_PITCH = 30
# Badges overhang their tiles by up to this share of the pitch, and by the second more at the top.
_OVERHANG, _HIGHER = 0.28, 0.06
# A letter, or a Qu, reaches so many letter heights down and across from its middle.
_LETTER_REACH = (0.33, 0.9)
# Tiles are compared at this size, and outside so many letter heights across and down from their middles.
_THUMB, _WIDEST_LETTER = 24, (1.0, 0.8)
# A tile's corners, from this share of the pitch, are always compared.
_OUTER = 0.33
# A badge differs from the tile's face by at least so many levels.
_FAINTEST_BADGE = 20


class Badge(NamedTuple):
    """A bonus, as it was read."""

    kind: str
    is_sure: bool
    colour: tuple[int, ...] = ()  # red, green and blue


def find_badges(pixels: Pixels, lattice: Lattice) -> dict[Position, Badge]:
    pitch = min(lattice.pitch)
    if pitch < _SMALLEST_PITCH or _are_alike_around_their_letters(pixels, lattice):
        return {}
    looks, places, colours, misses = {}, {}, {}, 0
    for position, (x, y) in _proposals(pixels, lattice):
        look = _look_closer(pixels, x, y, BADGE_PITCH / pitch)
        if 1 - look[0] > _PRESENT_IN_PLACE:
            looks[position], places[position] = look, (np.array([x, y]) - lattice.centre(position)) / pitch
            colours[position] = _colour(pixels, x, y, pitch)
        elif (misses := misses + 1) >= _MOST_MISSES and not looks:
            break
    looks = {position: _by_colour(position, looks, colours) for position in looks}
    sure = [position for position, look in looks.items() if look[1:].max() > _SURE]
    likes = {
        position: sum(other != position and math.dist(place, places[other]) < _SAME_PLACE for other in sure)
        for position, place in places.items()
    }
    badges, taken = {}, list[Points]()
    # A badge between two tiles is seen from both. It goes to the one on which it lies as the others do.
    for position in sorted(looks, key=lambda position: -likes[position]):
        look, spot = looks[position], places[position] + np.divide(lattice.centre(position), pitch)
        is_there = position in sure or likes[position] or 1 - look[0] > _PRESENT
        if is_there and all(math.dist(spot, other) > _BADGE_WIDTH for other in taken):
            badges[position] = Badge(
                BADGES[1 + int(look[1:].argmax())],
                position in sure,
                tuple(map(round, colours[position][::-1].tolist())),
            )
            taken.append(spot)
    return badges


def _colour(pixels: Pixels, x: float, y: float, pitch: float) -> Floats:
    """The commonest colour around a badge's text is that of its disc."""
    side = round(_DISC * pitch)
    return median(
        np.asarray(cv2.getRectSubPix(pixels, (side, side), (float(x), float(y))), np.float32).reshape(-1, 3)
    )


def _by_colour(position: Position, looks: dict[Position, Floats], colours: dict[Position, Floats]) -> Floats:
    """A game gives each kind one colour, so a badge is hardly of a kind whose sure badges have another."""
    look = looks[position].copy()
    for kind in range(1, len(BADGES)):
        others = [colours[at] for at in looks if at != position and looks[at][kind] > _SURE]
        if (
            others
            and look[1:].max() <= _SURE
            and np.abs(np.array(others) - colours[position]).max(axis=1).min() > _OTHER_COLOUR
        ):
            look[kind] *= _ODD_COLOUR
    look[1:] *= (1 - look[0]) / look[1:].sum()
    return look


def _are_alike_around_their_letters(pixels: Pixels, lattice: Lattice) -> bool:
    """Then no tile has a badge, and the network need not run. Most boards are so."""
    rows, columns = len(lattice.ys), len(lattice.xs)
    part = rescale(pixels[lattice.bounds.slices], _THUMB / min(lattice.pitch))
    small = cv2.resize(part, (columns * _THUMB, rows * _THUMB))
    tiles = small.reshape(rows, _THUMB, columns, _THUMB, 3).swapaxes(1, 2).reshape(-1, _THUMB, _THUMB, 3)
    away = np.abs((np.arange(_THUMB) + 0.5) / _THUMB - 0.5) / lattice.letter_height
    across, down = (away * side > reach for side, reach in zip(lattice.pitch, _WIDEST_LETTER, strict=True))
    # A badge lies in the outer part of its tile, though a large letter may reach as far.
    is_outer = away * lattice.letter_height > _OUTER
    margin = down[:, None] | across | (is_outer[:, None] & is_outer)
    usual = np.sort(tiles, axis=0)[len(tiles) // 2]
    # The lattice is out by a pixel here and there, so a tile may be like any neighbouring pixel.
    near = np.ones((3, 3), np.uint8)
    lowest, highest = cv2.erode(usual, near).astype(np.int16), cv2.dilate(usual, near).astype(np.int16)
    return bool(np.maximum(lowest - tiles, tiles - highest)[:, margin].max() < _FAINTEST_BADGE)


def _proposals(pixels: Pixels, lattice: Lattice) -> list[tuple[Position, tuple[float, float]]]:
    """The likeliest place of each tile that may have a badge, likeliest first."""
    pitch = min(lattice.pitch)
    wanted = lattice.bounds.grown(_OVERHANG * pitch)
    area = wanted.clip(bounds_of(pixels))
    factor = BADGE_PITCH / pitch
    missing = (
        area.top - wanted.top,
        wanted.bottom - area.bottom,
        area.left - wanted.left,
        wanted.right - area.right,
    )
    top, bottom, left, right = (round(side * factor) for side in missing)
    scaled = cv2.copyMakeBorder(
        rescale(pixels[area.slices], factor), top, bottom, left, right, cv2.BORDER_REPLICATE
    )
    probabilities = network.softmax(network.run("badges", badge_features(np.asarray(scaled))[None])[0], 0)

    proposals: dict[Position, tuple[float, float, float]] = {}
    for down, across in np.argwhere(probabilities[0] < 1 - _PROPOSAL):
        x = wanted.left + (across * BADGE_STRIDE + BADGE_WINDOW / 2) / factor
        y = wanted.top + (down * BADGE_STRIDE + BADGE_WINDOW / 2) / factor
        if position := _owner(lattice, x, y):
            proposal = (-float(probabilities[0, down, across]), x, y)
            proposals[position] = max(proposal, proposals.get(position, proposal))
    return [
        (position, proposals[position][1:]) for position in sorted(proposals, key=proposals.__getitem__)[::-1]
    ]


def _look_closer(pixels: Pixels, x: float, y: float, factor: float) -> Floats:
    """The probability of each of BADGES. It takes several zooms to tell a 2 from a 3."""
    side = BADGE_WINDOW + 2 * BADGE_STRIDE
    views = []
    for zoom in _ZOOMS:
        reach = round(side / (factor * zoom))
        part = np.asarray(cv2.getRectSubPix(pixels, (reach, reach), (float(x), float(y))))
        views.append(
            cv2.resize(
                part, (side + 3, side + 3), interpolation=cv2.INTER_AREA if reach > side else cv2.INTER_LINEAR
            )
        )
    # The views lie side by side, so that one run does them all. Each is a whole number of strides wide.
    probabilities = network.softmax(network.run("badges", badge_features(np.hstack(views))[None])[0], 0)
    steps = (side + 3) // BADGE_STRIDE
    windows = [
        probabilities[:, :, view * steps : view * steps + 3].reshape(len(BADGES), -1)
        for view in range(len(views))
    ]
    votes = np.array([each[:, each[0].argmin()] for each in windows])
    return np.asarray(votes[np.argsort(votes[:, 0])[:_AGREEING]].mean(axis=0))


def _owner(lattice: Lattice, x: float, y: float) -> Position | None:
    row = int(np.abs(np.array(lattice.ys) - y - _HIGHER * lattice.pitch[1]).argmin())
    column = int(np.abs(np.array(lattice.xs) - x).argmin())
    down, across = (reach * lattice.letter_height for reach in _LETTER_REACH)
    on_the_letter = abs(lattice.ys[row] - y) < down and abs(lattice.xs[column] - x) < across
    return None if on_the_letter else (row, column)
