"""Small operations on images that several steps share."""

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.frame import Frame, Pixels

Floats = NDArray[np.float32]

# What is painted over a part of a frame that must not be searched.
BLANK_GREY = 128
# A pixel has changed if it differs by more grey levels than this. A mirrored phone's video is never still.
_NOISE = 14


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


def median(values: Floats) -> Floats:
    """The median along the first axis. np.median would add the import of numpy.ma to every start."""
    ordered = np.sort(values, axis=0)
    return np.asarray((ordered[(len(values) - 1) // 2] + ordered[len(values) // 2]) / 2)


def grey(frame: Frame) -> Pixels:
    return np.asarray(cv2.cvtColor(frame.pixels, cv2.COLOR_BGR2GRAY))


def strongest_channel(pixels: Pixels) -> Pixels:
    blue, green, red = cv2.split(pixels)
    return np.asarray(cv2.max(cv2.max(blue, green), red))


def edge_strength(pixels: Pixels) -> Pixels:
    """For each pixel, the step in colour from its neighbours above and to the left."""
    return strongest_channel(cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)))


def changed_pixels(one: Pixels, other: Pixels) -> Pixels:
    """A mask of where two grey images differ by more than noise."""
    return np.asarray(cv2.threshold(cv2.absdiff(one, other), _NOISE, 255, cv2.THRESH_BINARY)[1])
