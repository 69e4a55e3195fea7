"""Says where two frames of the same area differ. Frames here have one pixel to a desktop unit."""

import cv2
import numpy as np

from assistant.frame import Frame, Pixels
from assistant.geometry import Point, Rect
from assistant.vision.images import changed_pixels, grey

# A caret is at most this many pixels wide.
_CARET_WIDTH = 2
# A change of fewer pixels is less than any letter.
_FEWEST_PIXELS = 10
# Changes are gathered on a grid of cells with this side, which joins the letters of a word.
CELL = 8


def change_mask(one: Frame, other: Frame) -> Pixels:
    """Frames of different sizes differ everywhere."""
    if one.pixels.shape != other.pixels.shape:
        return np.full(other.pixels.shape[:2], 255, np.uint8)
    return changed_pixels(grey(one), grey(other))


def differ(one: Frame, other: Frame) -> bool:
    """Whether more has changed than a caret that blinks."""
    mask = change_mask(one, other)
    return cv2.countNonZero(mask) >= _FEWEST_PIXELS and int(mask.any(axis=0).sum()) > _CARET_WIDTH


def changed_cells(one: Frame, other: Frame) -> Pixels:
    """A mask with one pixel for each cell."""
    mask = change_mask(one, other)
    return np.asarray(cv2.dilate(mask, np.ones((CELL, CELL), np.uint8), anchor=(0, 0))[::CELL, ::CELL].copy())


def cell_areas(cells: Pixels, origin: Point) -> list[Rect]:
    """The groups of marked cells as places on the desktop, largest first."""
    joined = cv2.morphologyEx(cells, cv2.MORPH_CLOSE, np.ones((1, 3), np.uint8))
    stats = cv2.connectedComponentsWithStats(joined)[2][1:, :4] * CELL
    return sorted((Rect(*each).moved(*origin) for each in stats.tolist()), key=lambda area: -area.area)


def changed_areas(one: Frame, other: Frame) -> list[Rect]:
    return cell_areas(changed_cells(one, other), other.placement.origin)
