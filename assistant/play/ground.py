"""The plain ground that a game lies on: what stands on it, and where it can be clicked with no harm."""

import cv2
import numpy as np

from assistant.frame import Frame
from assistant.geometry import Point, Rect
from assistant.vision.page_text import plain_pixels

# Bare page has no edge within this many units, since no button is twice as high. It is sought in such steps.
BARE, _STEP = 36, 8
# A board's tray reaches no farther beyond it than this share of its size.
_TRAY_SHARE = 0.15
# No box or button, with its shadow, is higher than this many pixels, and hardly any window is so low.
_HIGHEST_CONTROL = 110


class Ground:
    """The plain area that the board or its tray lies on, as far as it runs without an edge.

    Where the desktop does not say where windows are, only what it carries is surely the game's.
    Another window is cut off from it by its outline. So is a panel of the game's own, which cannot be helped.
    """

    def __init__(self, frame: Frame, board: Rect, zoom: float) -> None:
        """`frame` has one pixel to a desktop unit."""
        self._placement, self._highest = frame.placement, _HIGHEST_CONTROL * zoom
        board = frame.placement.rect_to_pixels(board)
        _, areas, boxes, _ = cv2.connectedComponentsWithStats(plain_pixels(frame), connectivity=4)
        reach, grounds = round(_TRAY_SHARE * max(board.width, board.height)), set()
        for distance in range(2, reach, 2):
            inner, outer = board.grown(distance - 1), board.grown(distance)
            ring = np.zeros(areas.shape, bool)
            ring[outer.slices], ring[inner.slices] = True, False
            counts = np.bincount(areas[ring], minlength=1)
            if (area := int(counts.argmax())) and 2 * counts[area] > counts.sum():
                grounds.add(area)
                extent = Rect(*boxes[area, :4].tolist())
                if not extent.is_inside(board.grown(reach)):
                    break
        is_other = ~np.isin(areas, list(grounds))
        is_other[board.slices] = False
        _, self._things, self._boxes, _ = cv2.connectedComponentsWithStats(is_other.astype(np.uint8))

    def carries(self, control: Rect) -> bool:
        """Whether this box or label is a small thing with the ground all round it."""
        things = np.unique(self._things[self._placement.rect_to_pixels(control).slices])
        height, width = self._things.shape
        inside = Rect(0, 0, width, height).grown(-1)
        extents = [Rect(*self._boxes[thing, :4].tolist()) for thing in things if thing]
        return bool(extents) and all(
            extent.height <= self._highest and extent.is_inside(inside) for extent in extents
        )


def bare_spot(frame: Frame, board: Rect, room: float) -> Point | None:
    """The place nearest the board with no edge within `room` of it, on the page's largest plain area.

    A smaller plain area may be a list or a large text box.
    """
    is_plain = plain_pixels(frame)
    is_plain[frame.placement.rect_to_pixels(board).slices] = 0
    is_plain[[0, -1]] = is_plain[:, [0, -1]] = 0
    count, areas, sizes, _ = cv2.connectedComponentsWithStats(is_plain, connectivity=4)
    if count < 2:
        return None
    is_ground = (areas == 1 + sizes[1:, cv2.CC_STAT_AREA].argmax()).astype(np.uint8)
    free = cv2.distanceTransform(is_ground, cv2.DIST_C, 3)[::_STEP, ::_STEP]
    places = np.argwhere(free > room)[:, ::-1] * _STEP + frame.placement.origin
    if not len(places):
        return None
    x, y = places[np.hypot(*(places - board.centre).T).argmin()].tolist()
    return x, y
