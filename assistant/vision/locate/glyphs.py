"""Finds glyphs: marks that could be lone letters, dark on light or light on dark."""

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.frame import Pixels
from assistant.vision.images import Floats

# The columns of a glyph array.
X, Y, WIDTH, HEIGHT = range(4)

# Heights within one level of the image pyramid. They span more than an octave, so no size falls between.
SHORTEST, TALLEST = 6, 36
# Glyphs of one board differ in height by at most this factor, as "x" and "h" do. A "j" may be missed.
LIKE_HEIGHT = 1.65

_STROKES = np.ones((9, 9), np.uint8)
_FAINTEST = 16

Indices = NDArray[np.intp]


def find_glyphs(grey: Pixels, scale: float) -> Floats:
    """One row for each letter-sized mark that is in no word. A pixel here is `scale` of the frame's."""
    found = [_lone(_marks(grey, hat)) for hat in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)]
    return np.concatenate(found) * np.float32(scale)


def _marks(grey: Pixels, hat: int) -> Floats:
    strokes = cv2.morphologyEx(grey, hat, _STROKES)
    # Cutting at half the nearby peak gives faint and bold letters alike their true size.
    half_peak = cv2.convertScaleAbs(cv2.dilate(strokes, _STROKES[:7, :7]), alpha=0.42)
    ink = cv2.compare(strokes, np.maximum(half_peak, _FAINTEST), cv2.CMP_GT)
    # Tracing outlines is faster than labelling components, because most pixels hold no ink.
    outlines, tree = cv2.findContours(ink, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    if not outlines:
        return np.empty((0, 4), np.float32)
    outer = np.flatnonzero(tree.reshape(-1, 4)[:, 3] < 0).tolist()
    boxes = np.array([cv2.boundingRect(outlines[index]) for index in outer], np.float32)
    boxes[:, :2] += boxes[:, 2:] / 2
    heights = boxes[:, HEIGHT]
    sized: Floats = boxes[(heights >= SHORTEST - 1) & (heights <= TALLEST) & (boxes[:, WIDTH] <= 8 * heights)]
    return sized


def _lone(marks: Floats) -> Floats:
    one, other = in_line(marks, Y)
    gap = np.abs(marks[one, X] - marks[other, X]) - (marks[one, WIDTH] + marks[other, WIDTH]) / 2
    crowded = (gap < 0.25 * marks[one, HEIGHT]) & (gap > -0.3 * marks[one, HEIGHT])
    keep = (marks[:, WIDTH] <= 2.3 * marks[:, HEIGHT]) & (marks[:, HEIGHT] >= SHORTEST)
    keep[one[crowded]] = False
    return marks[keep]


def in_line(glyphs: Floats, axis: int) -> tuple[Indices, Indices]:
    """All pairs of glyphs of like height that have about the same coordinate on `axis`."""
    order = np.argsort(glyphs[:, axis], kind="stable")
    places, reach = glyphs[order, axis], 0.4 * glyphs[order, HEIGHT]
    starts = np.searchsorted(places, places - reach)
    counts = np.searchsorted(places, places + reach) - starts
    one = np.repeat(order, counts)
    other = order[np.arange(counts.sum()) + np.repeat(starts - counts.cumsum() + counts, counts)]
    ratio = glyphs[one, HEIGHT] / glyphs[other, HEIGHT]
    alike = (one != other) & (ratio < LIKE_HEIGHT) & (ratio > 1 / LIKE_HEIGHT)
    return one[alike], other[alike]
