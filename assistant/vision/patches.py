"""Cuts and normalises the networks' inputs, in the same way for training and for reading."""

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.frame import Pixels

Floats = NDArray[np.float32]

# A patch is scaled by its letters, not by its tile, so a small letter on a wide button stays sharp.
LETTER_HEIGHT = 16
PATCH_HEIGHT = 32
PATCH_WIDTH = 48

BADGE_PITCH = 72  # pixels a tile, at which a badge's text is 6 to 16 pixels high
BADGE_WINDOW = 37
BADGE_STRIDE = 8


def rescale(pixels: Pixels, factor: float) -> Pixels:
    """Resize without aliasing. Halving first is several times faster than one area resize."""
    size = (max(1, round(pixels.shape[1] * factor)), max(1, round(pixels.shape[0] * factor)))
    while factor <= 0.6 and min(pixels.shape[:2]) >= 4:
        pixels = halve(pixels)
        factor *= 2
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_LINEAR))


def halve(pixels: Pixels) -> Pixels:
    height, width = pixels.shape[0] // 2, pixels.shape[1] // 2
    even = pixels[: height * 2, : width * 2]
    return np.asarray(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))


def middle(values: Floats) -> Floats:
    """The median along the first axis. np.median would add the import of numpy.ma to every start."""
    ordered = np.sort(values, axis=0)
    return np.asarray((ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2)


def cut_patch(scaled: Pixels, x: float, y: float, cell_width: float, cell_height: float) -> Pixels:
    """Cut one tile, and paint over its neighbours with the tile's own colour."""
    centre = (round(x) - 0.5, round(y) - 0.5)
    patch = np.asarray(cv2.getRectSubPix(scaled, (PATCH_WIDTH, PATCH_HEIGHT), centre))
    side = max(0, round((PATCH_WIDTH - cell_width) / 2))
    top = max(0, round((PATCH_HEIGHT - cell_height) / 2))
    if side or top:
        inside = np.s_[top : PATCH_HEIGHT - top, side : PATCH_WIDTH - side]
        masked = np.empty_like(patch)
        masked[:] = face_colours(patch[None])[0]
        masked[inside] = patch[inside]
        return masked
    return patch


def face_colours(patches: Pixels) -> Pixels:
    """The colour behind each letter: the median of the patch's middle."""
    inner = patches[:, 5:28:2, 13:36:2].reshape(len(patches), -1, 3)
    return np.sort(inner, axis=1, kind="stable")[:, inner.shape[1] // 2]


def tile_features(patches: Pixels) -> Floats:
    """Ink strength, signed brightness and tint, so that no colour scheme has to be learnt."""
    planes = np.ascontiguousarray(patches.transpose(0, 3, 1, 2), dtype=np.float32)
    planes -= face_colours(patches)[:, :, None, None]
    brightness = planes.sum(axis=1) / 3
    ink = np.abs(planes).max(axis=1)
    tint = planes.max(axis=1) - planes.min(axis=1)
    # The floor keeps the noise of an empty tile from being raised into a letter.
    contrast = np.maximum(ink[:, 9:23, 18:30].max(axis=(1, 2)), 24)[:, None, None, None]
    features: Floats = np.stack([ink, brightness, tint], axis=1) / contrast
    return np.clip(features, -2, 2, out=features)


def badge_features(pixels: Pixels) -> Floats:
    """Fine detail alone, channels first."""
    detail = cv2.subtract(pixels, cv2.blur(pixels, (7, 7)), dtype=cv2.CV_32F)
    return np.ascontiguousarray(detail.transpose(2, 0, 1), dtype=np.float32) / np.float32(48)
