"""Finds bonus badges by sliding the badge network over the whole board."""

import cv2
import numpy as np

from assistant.frame import Pixels, bounds_of
from assistant.vision.images import rescale
from assistant.vision.lattice import Lattice
from assistant.vision.recognise import network
from assistant.vision.recognise.alphabet import BADGES
from assistant.vision.recognise.patches import BADGE_PITCH, BADGE_STRIDE, BADGE_WINDOW, badge_features
from solver.board import Position

_PROPOSAL = 0.4
_SURE = 0.8
_ZOOMS = (0.85, 1.0, 1.2, 1.4, 1.65)
_AGREEING = 3
_SMALLEST_PITCH = 36  # below this a badge's text is under 5 pixels high


def find_badges(pixels: Pixels, lattice: Lattice) -> dict[Position, str]:
    pitch = min(lattice.pitch)
    if pitch < _SMALLEST_PITCH:
        return {}
    wanted = lattice.bounds.grown(0.28 * pitch)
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
    kinds = {position: _look_closer(pixels, x, y, factor) for position, (_, x, y) in proposals.items()}
    return {position: kind for position, kind in kinds.items() if kind}


def _look_closer(pixels: Pixels, x: float, y: float, factor: float) -> str:
    """The kind of a proposed badge, or "" for none. It takes several zooms to tell a 2 from a 3."""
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
    best = votes[np.argsort(votes[:, 0])[:_AGREEING]].mean(axis=0)
    return BADGES[int(best.argmax())] if best.max() > _SURE else ""


def _owner(lattice: Lattice, x: float, y: float) -> Position | None:
    # Badges sit on a tile's top edge more often than on its bottom, and may overhang it.
    row = int(np.abs(np.array(lattice.ys) - y - 0.06 * lattice.pitch[1]).argmin())
    column = int(np.abs(np.array(lattice.xs) - x).argmin())
    reach = 0.33 * lattice.letter_height
    on_the_letter = abs(lattice.ys[row] - y) < reach and abs(lattice.xs[column] - x) < 2.7 * reach
    return None if on_the_letter else (row, column)
