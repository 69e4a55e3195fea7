"""Says where two frames of the same area differ. Frames here have one pixel to a desktop unit."""

import cv2
import numpy as np

from assistant.frame import Frame, Pixels
from assistant.geometry import Rect
from assistant.vision.images import changed_pixels, grey

# A caret is at most this many pixels wide.
_CARET_WIDTH = 2
# A change of fewer pixels is less than any letter.
_FEWEST_PIXELS = 10
# Changes are gathered on a grid of cells with this side, which joins the letters of a word.
_CELL = 8


def change_mask(one: Frame, other: Frame) -> Pixels:
    """Frames of different sizes differ everywhere."""
    if one.pixels.shape != other.pixels.shape:
        return np.full(other.pixels.shape[:2], 255, np.uint8)
    return changed_pixels(grey(one), grey(other))


def differ(one: Frame, other: Frame) -> bool:
    """Whether more has changed than a caret that blinks."""
    mask = change_mask(one, other)
    return cv2.countNonZero(mask) >= _FEWEST_PIXELS and int(mask.any(axis=0).sum()) > _CARET_WIDTH


def changed_areas(one: Frame, other: Frame) -> list[Rect]:
    """As places on the desktop, largest first."""
    grown = cv2.dilate(change_mask(one, other), np.ones((_CELL, _CELL), np.uint8), anchor=(0, 0))
    cells = cv2.morphologyEx(grown[::_CELL, ::_CELL].copy(), cv2.MORPH_CLOSE, np.ones((1, 3), np.uint8))
    stats = cv2.connectedComponentsWithStats(cells)[2][1:, :4] * _CELL
    areas = [Rect(*each).moved(*other.placement.origin) for each in stats.tolist()]
    return sorted(areas, key=lambda area: -area.area)
