"""Knows a game again by how its page looks around the board. No title or address is read."""

import cv2
import numpy as np

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.vision.images import median, rescale
from assistant.vision.reading import Reading

# The picture reaches this share of the board's size beyond it, and has this many cells a side.
_REACH, _CELLS = 0.5, 24
# A cell's colour may differ by this much, since letters and scores change.
_SAME_COLOUR = 22
# This share of all cells must agree, and this share of those that are not plain background.
_MOST_CELLS, _MOST_FEATURES = 0.7, 0.7
# Plain pages may differ in little but the tint of their tiles, so that has to agree this closely.
_SAME_TINT = 5
# One pixel in this many, across and down, is enough to find that tint.
_STEP = 5


def tile_colour(frame: Frame, reading: Reading) -> tuple[int, ...]:
    """The usual colour of a tile's face. `frame` is the one that was read."""
    cells = [reading.geometry.cell(at) for at in reading.guesses]
    faces = [
        frame.pixels[cell.grown(-cell.width / 6).slices][::_STEP, ::_STEP].reshape(-1, 3) for cell in cells
    ]
    return tuple(round(part) for part in median(np.concatenate(faces).astype(np.float32)).tolist())


def have_one_colour(stored: tuple[int, ...], now: tuple[int, ...]) -> bool:
    """A profile that has none stored fits any."""
    return all(abs(one - other) <= _SAME_TINT for one, other in zip(stored, now, strict=False))


def fingerprint_area(board: Rect) -> Rect:
    return board.grown(_REACH * board.width, _REACH * board.height)


def fingerprint(frame: Frame, board: Rect, rows: int, columns: int) -> bytes:
    """A tiny picture, too coarse to read. `frame` holds as much of the area as lies in the game's window."""
    area, cells = fingerprint_area(board), np.zeros((_CELLS, _CELLS, 3), np.uint8)
    seen = frame.screen_bounds
    across, down = _CELLS / area.width, _CELLS / area.height
    part = Rect.between(
        (seen.left - area.left) * across,
        (seen.top - area.top) * down,
        (seen.right - area.left) * across,
        (seen.bottom - area.top) * down,
    ).clip(Rect(0, 0, _CELLS, _CELLS))
    if part.area:
        small = rescale(frame.pixels, 8 * part.width / frame.bounds.width)
        cells[part.slices] = cv2.resize(small, part[2:], interpolation=cv2.INTER_AREA)
    # The letters differ in each round, so the board counts only by the usual colour of its tiles.
    margin = round(_CELLS * _REACH / (1 + 2 * _REACH))
    inside = cells[margin:-margin, margin:-margin]
    inside[:] = median(inside.reshape(-1, 3).astype(np.float32))
    return bytes([rows, columns]) + cells.tobytes()


def likeness(stored: bytes, now: bytes) -> float:
    """From 0 to 1, or 0 if they show different games. A list that has grown since does little harm."""
    if stored[:2] != now[:2] or len(stored) != len(now):
        return 0
    old, new = (
        np.frombuffer(each[2:], np.uint8).reshape(_CELLS, _CELLS, 3).astype(np.float32)
        for each in (stored, now)
    )
    agree = np.abs(old - new).max(axis=2) <= _SAME_COLOUR
    margin = round(_CELLS * _REACH / (1 + 2 * _REACH))
    around = np.ones_like(agree)
    around[margin:-margin, margin:-margin] = False
    if not agree[~around].all() or agree[around].mean() < _MOST_CELLS:
        return 0
    features = around & (np.abs(old - median(old[around])).max(axis=2) > _SAME_COLOUR)
    if features.any() and agree[features].mean() < _MOST_FEATURES:
        return 0
    return float(agree.mean())
