"""Finds bonus badges by sliding the badge network over the whole board."""

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.geometry import Rect
from assistant.vision import network
from assistant.vision.alphabet import BADGES
from assistant.vision.lattice import Lattice
from assistant.vision.patches import BADGE_PITCH, BADGE_STRIDE, BADGE_WINDOW, badge_features, rescale
from solver.board import Position

_SURE = 0.9
_SMALLEST_PITCH = 36  # below this a badge's text is under 5 pixels high


def find_badges(pixels: Pixels, lattice: Lattice) -> dict[Position, str]:
    pitch = min(lattice.pitch)
    if pitch < _SMALLEST_PITCH:
        return {}
    wanted = lattice.bounds.grown(0.28 * pitch)
    area = wanted.clip(Rect(0, 0, pixels.shape[1], pixels.shape[0]))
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
    chances = network.softmax(network.run("badges", badge_features(np.asarray(scaled))[None])[0], 0)

    best: dict[Position, tuple[float, str]] = {}
    for kind, down, across in np.argwhere(chances[1:] > _SURE):
        x = wanted.left + (across * BADGE_STRIDE + BADGE_WINDOW / 2) / factor
        y = wanted.top + (down * BADGE_STRIDE + BADGE_WINDOW / 2) / factor
        if position := _owner(lattice, x, y):
            found = (float(chances[kind + 1, down, across]), BADGES[kind + 1])
            best[position] = max(found, best.get(position, found))
    return {position: kind for position, (_, kind) in best.items()}


def _owner(lattice: Lattice, x: float, y: float) -> Position | None:
    # Badges sit on a tile's top edge more often than on its bottom, and may overhang it.
    row = int(np.abs(np.array(lattice.ys) - y - 0.06 * lattice.pitch[1]).argmin())
    column = int(np.abs(np.array(lattice.xs) - x).argmin())
    reach = 0.6 * lattice.letter_height
    on_the_letter = abs(lattice.ys[row] - y) < reach and abs(lattice.xs[column] - x) < 1.5 * reach
    return None if on_the_letter else (row, column)
