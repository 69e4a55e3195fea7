"""Measures letters by their ink, which is more exact than the detector where the ink stands clear."""

from dataclasses import replace

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.vision.board_geometry import Points
from assistant.vision.images import median, strongest_channel
from assistant.vision.locate.grouping import Group

# The detector misses a letter's middle by up to this share of the pitch.
_MISS = 0.1
# A letter, or a Qu, reaches so many letter heights across and down from its middle.
_REACH = np.array([1.2, 0.8])
# A mark of a letter is between these shares of the height that the detector gave.
_LOWEST, _HIGHEST = 0.55, 1.6
# Letters are measured at no more than about this height, in pixels.
_ENOUGH_HEIGHT = 24
# The measures count if this share of the tiles have one.
_ENOUGH_TILES = 0.6
# Small letters differ in height. At this rank they have a stem, which is as high as a capital.
_TALL = 0.7


def measured(pixels: Pixels, group: Group, pitch: Points) -> Group | None:
    """The group with each tile on its letter's middle, or None if too few letters stand clear."""
    height = group.letter_share * pitch[1]
    reach = np.minimum(pitch / 2, _REACH * height + _MISS * min(pitch))
    step = max(1, int(height / _ENOUGH_HEIGHT))
    middles, heights = group.middles.copy(), []
    for index, middle in enumerate(group.middles):
        (left, top), (right, bottom) = (
            np.maximum(0, [middle - reach, middle + reach + 1]).astype(int).tolist()
        )
        box = _letter_box(pixels[top:bottom:step, left:right:step], height / step)
        if box:
            x, y, tall = box
            middles[index] = left + x * step, top + y * step
            heights.append(tall * step)
    if len(heights) < _ENOUGH_TILES * len(middles):
        return None
    return replace(group, middles=middles, letter_share=sorted(heights)[int(_TALL * len(heights))] / pitch[1])


def _letter_box(window: Pixels, height: float) -> tuple[float, float, float] | None:
    """The middle and the height of the letters in the window."""
    rows, columns = window.shape[:2]
    if min(rows, columns) < _LOWEST * height + 2:
        return None
    face = median(window[::3, ::3].reshape(-1, 3).astype(np.float32))
    ink = strongest_channel(cv2.absdiff(window, np.append(face, 0).astype(float)))
    contrast = int(ink[rows // 3 : -(rows // 3), columns // 3 : -(columns // 3)].max())
    marks = cv2.connectedComponentsWithStats((ink > contrast // 2).view(np.uint8))[2][1:, :4].tolist()
    # What touches the window's edge is a part of the tile, and what misses its middle row is a badge.
    boxes = [
        (left, top, left + wide, top + tall)
        for left, top, wide, tall in marks
        if 0 < left < columns - wide and 0 < top < rows - tall and _LOWEST < tall / height < _HIGHEST
        if abs(top + (tall - rows) / 2) < tall / 2 + _MISS * rows
    ]
    if not boxes:
        return None
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    tall = max(bottom - top for top, bottom in zip(tops, bottoms, strict=True))
    return (min(lefts) + max(rights)) / 2, (min(tops) + max(bottoms)) / 2, tall
