"""Measures how a board looks, apart from its letters: colours, marks in the tiles' corners, and its title."""

from collections.abc import Collection

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.frame import Frame, Pixels, bounds_of
from assistant.geometry import Rect
from assistant.vision.images import median, rescale
from assistant.vision.lattice import Lattice
from assistant.vision.page_text import find_lines, text_at
from assistant.vision.reading import Look
from solver.board import Position

# Each tile is looked at in a copy of this size. The places below are rows and columns of that copy.
_SIDE = 40
_BESIDE_THE_LETTER, _LETTER = np.s_[:, 14:26, [7, 32]], np.s_[:, 12:28, 12:28]
_CORNERS = np.s_[:, [0, 0, -1, -1], [0, -1, 0, -1]]
# A mark lies at the bottom left. If its colour shows at the right too, that is the tile's face or its edge.
_MARK, _AT_THE_RIGHT = np.s_[:, 23:36, 4:14], np.s_[:, 4:36, 26:36]
# A colour's own channels lie this many levels above the others.
_VIVID = 60
# A gem covers this many pixels of the copy, and a small digit this many.
_GEM_PIXELS, _DIGIT_PIXELS = 8, 2
# A puzzle prints counts of words on at least this share of its tiles, if on any.
_COUNTED_SHARE = 0.2
# A greyed letter has less than this share of the contrast of the clearest.
_GREYED = 0.6
# A title is among the few highest lines within a board's height above it, and half its width to each side.
_TITLE_LINES, _TITLE_REACH = 3, (0.5, 1.0)
# It is sought in a copy with at most this many pixels to a tile, and is this many times as wide as high.
_TITLE_PITCH, _TITLE_WIDTH = 80, 3


def measure_look(pixels: Pixels, lattice: Lattice, tiles: Collection[Position], value_corner: str) -> Look:
    copies = _copies(pixels, lattice, tiles)
    blue, green, red = np.moveaxis(copies, -1, 0)
    faces = median(copies[_BESIDE_THE_LETTER].reshape(len(tiles), -1, 3).swapaxes(0, 1).astype(np.float32))
    contrasts = np.abs(copies[_LETTER] - faces[:, None, None]).max(axis=(1, 2, 3))

    def those(are: NDArray[np.bool_]) -> tuple[Position, ...]:
        return tuple(at for at, is_one in zip(tiles, are, strict=True) if is_one)

    counted = _are_marked(
        (red - np.maximum(green, blue) > _VIVID) & (abs(green - blue) < _VIVID / 2), _DIGIT_PIXELS
    )
    is_magenta = (np.minimum(red, blue) - green > _VIVID) & (abs(red - blue) < _VIVID / 2)
    return Look(
        face=_rgb(faces),
        ground=_rgb(copies[_CORNERS]),
        letter_share=lattice.letter_height / min(lattice.pitch),
        value_corner=value_corner,
        gems=those(_are_marked(is_magenta, _GEM_PIXELS)),
        has_counts=bool(counted.mean() >= _COUNTED_SHARE),
        greyed=those(contrasts < _GREYED * contrasts.max()),
        # Printed values say more than a title, and reading one takes time.
        titles=() if value_corner else _titles(pixels, lattice),
    )


def _copies(pixels: Pixels, lattice: Lattice, tiles: Collection[Position]) -> NDArray[np.int16]:
    board, rows, columns = lattice.bounds, len(lattice.ys), len(lattice.xs)
    part = np.asarray(cv2.getRectSubPix(pixels, board[2:], board.centre))
    small = cv2.resize(rescale(part, _SIDE / min(lattice.pitch)), (columns * _SIDE, rows * _SIDE))
    grid = small.reshape(rows, _SIDE, columns, _SIDE, 3).swapaxes(1, 2)
    return np.array([grid[at] for at in tiles], np.int16)


def _are_marked(has_the_colour: NDArray[np.bool_], least: int) -> NDArray[np.bool_]:
    here, there = (has_the_colour[place].sum(axis=(1, 2)) for place in (_MARK, _AT_THE_RIGHT))
    return np.asarray(here >= least + 2 * there)


def _rgb(colours: NDArray[np.generic]) -> tuple[int, ...]:
    return tuple(round(part) for part in median(colours.reshape(-1, 3).astype(np.float32))[::-1].tolist())


def _titles(pixels: Pixels, lattice: Lattice) -> tuple[str, ...]:
    board = lattice.bounds
    around = board.grown(_TITLE_REACH[0] * board.width, _TITLE_REACH[1] * board.height)
    area = Rect.between(around.left, around.top, around.right, board.top).clip(bounds_of(pixels))
    if min(area[2:]) < lattice.letter_height:
        return ()
    frame = Frame(rescale(pixels[area.slices], min(1, _TITLE_PITCH / min(lattice.pitch))))
    lines = [line for line in find_lines(frame) if line.width > _TITLE_WIDTH * line.height]
    lines.sort(key=lambda line: -line.height)
    return tuple(text_at(frame, line) for line in lines[:_TITLE_LINES])
