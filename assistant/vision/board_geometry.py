"""Where a board's tiles lie in a frame, at any tilt and in any perspective."""

import math
from dataclasses import dataclass, replace
from typing import Any

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from assistant.frame import Pixels
from assistant.geometry import Rect
from assistant.vision.images import rescale
from assistant.vision.lattice import Lattice
from solver.board import Position

# One row for each point, with its x and y.
Points = NDArray[np.float64]
_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
# A warp that shrinks by more than this would skip pixels, so the frame is shrunk first.
_MOST_SHRINKING = 1.5


def transformed(points: ArrayLike, homography: NDArray[Any]) -> Points:
    flat = np.asarray(points, np.float64).reshape(-1, 1, 2)
    return np.asarray(cv2.perspectiveTransform(flat, homography), np.float64).reshape(-1, 2)


@dataclass(frozen=True, eq=False)
class View:
    """A part of a frame, as it would look from straight above."""

    to_frame: NDArray[Any]  # a homography, from the view's pixels
    size: tuple[int, int]

    def of(self, pixels: Pixels) -> Pixels:
        outline = transformed((_CORNERS + 0.5) * self.size, self.to_frame).astype(np.float32)
        shrinking, to_frame = math.sqrt(cv2.contourArea(outline) / math.prod(self.size)), self.to_frame
        if shrinking > _MOST_SHRINKING:
            pixels, to_frame = rescale(pixels, 1 / shrinking), np.diag([1, 1, shrinking]) @ to_frame
        flags = cv2.WARP_INVERSE_MAP | cv2.INTER_CUBIC
        return np.asarray(
            cv2.warpPerspective(pixels, to_frame, self.size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
        )


@dataclass(frozen=True)
class BoardGeometry:
    """A lattice, and the view in which it is upright. With no view, that is the frame itself."""

    lattice: Lattice
    view: View | None = None

    def upright(self, pixels: Pixels) -> Pixels:
        """The image that the lattice is measured in."""
        return self.view.of(pixels) if self.view else pixels

    def centre(self, position: Position) -> tuple[float, float]:
        x, y = self._in_frame(self.lattice.centre(position))[0].tolist()
        return x, y

    def corners(self, position: Position) -> Points:
        """Clockwise, from the tile's top left."""
        return self._in_frame(_CORNERS * self.lattice.pitch + self.lattice.centre(position))

    def cell(self, position: Position) -> Rect:
        """The upright rectangle around a tile."""
        return _around(self.corners(position)) if self.view else self.lattice.cell(position)

    @property
    def bounds(self) -> Rect:
        if not self.view:
            return self.lattice.bounds
        rows, columns = (0, len(self.lattice.ys) - 1), (0, len(self.lattice.xs) - 1)
        return _around(np.concatenate([self.corners((row, column)) for row in rows for column in columns]))

    def scaled(self, factor: float, right: float, down: float) -> "BoardGeometry":
        """The same board in a frame that is this much larger, and then shifted."""
        if self.view:
            change = np.array([[factor, 0, right], [0, factor, down], [0, 0, 1]])
            return replace(self, view=replace(self.view, to_frame=change @ self.view.to_frame))
        lattice = self.lattice
        xs, ys = tuple(x * factor + right for x in lattice.xs), tuple(y * factor + down for y in lattice.ys)
        return BoardGeometry(replace(lattice, xs=xs, ys=ys, letter_height=lattice.letter_height * factor))

    def _in_frame(self, points: ArrayLike) -> Points:
        return transformed(points, self.view.to_frame) if self.view else np.reshape(points, (-1, 2))


def _around(points: Points) -> Rect:
    return Rect.between(*points.min(axis=0).tolist(), *points.max(axis=0).tolist())
