"""Keeps a board that we show, on the app's page or in a terminal, from being taken for a game's.

A window's title would not do, since the game may be in another tab of it. So each of our tiles has a bar in
three colours, which shows however the page is scrolled, zoomed or covered. Where terminals cannot be
told from other windows, a grid that we print has one such bar beneath it.
"""

import logging
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from assistant.frame import Frame, Pixels
from assistant.geometry import Rect
from assistant.vision.images import BLANK_GREY, rescale
from assistant.vision.pipeline import TileReader, builtin_reader, read_frame
from assistant.vision.reading import Reading
from solver.words.language import LANGUAGES, Language

log = logging.getLogger(__name__)

# The bar's hues in board.css, on OpenCV's scale of 180. A colour profile shifts them by less than this.
_HUES, _HUE_SLACK = (87, 160, 20), 12
_LEAST_SATURATION, _LEAST_BRIGHTNESS = 110, 50
# Boards are examined at this pitch. There each part of the bar is this many pixels long.
_PITCH, _PART = 64, 8
# In a terminal, two parts meet within this many pixels.
_JOINT = 3
# A board is ours if this share of its tiles have the bar. The rest may be under a path, or out of view.
_FEWEST_MARKED = 0.3
# Each board that is passed over costs another read. Ours may be in several windows, or be read in pieces.
_MOST_BOARDS = 12


def boards_on_screen(
    frame: Frame, reader: TileReader = builtin_reader, language: Language = LANGUAGES["en"]
) -> Iterator[Reading]:
    """All but our own, largest first. The reader stops at one board, so each is painted over in turn."""
    for _ in range(_MOST_BOARDS):
        if not (reading := read_frame(frame, reader, language)):
            return
        if _has_bars_on_its_tiles(frame, reading) or _has_a_bar_beneath(frame, reading):
            log.debug("leaving out our own board at %s", reading.screen_bounds)
        else:
            yield reading
        frame = replace(frame, pixels=frame.pixels.copy())
        frame.pixels[reading.geometry.bounds.slices] = BLANK_GREY


def _has_bars_on_its_tiles(frame: Frame, reading: Reading) -> bool:
    pitch = min(reading.geometry.lattice.pitch)
    first, second, third = _parts(rescale(frame.pixels[reading.geometry.bounds.slices], _PITCH / pitch))
    bars = first[:, : -2 * _PART] & second[:, _PART:-_PART] & third[:, 2 * _PART :]
    count = cv2.connectedComponents(bars.astype(np.uint8))[0] - 1
    return count >= _FEWEST_MARKED * len(reading.guesses)


def _has_a_bar_beneath(frame: Frame, reading: Reading) -> bool:
    board, pitch = reading.geometry.bounds, max(reading.geometry.lattice.pitch)
    strip = Rect.between(board.left - pitch, board.bottom - pitch / 2, board.right, board.bottom + 2 * pitch)
    if not (pixels := frame.pixels[strip.slices]).size:
        return False
    first, second, third = _parts(pixels)
    left, right = first[:, :-_JOINT] & second[:, _JOINT:], second[:, :-_JOINT] & third[:, _JOINT:]
    return bool((left.any(axis=1) & right.any(axis=1)).any())


def _parts(pixels: Pixels) -> list[Pixels]:
    """Where each of the bar's colours is."""
    hue, saturation, brightness = cv2.split(cv2.cvtColor(pixels, cv2.COLOR_BGR2HSV))
    is_vivid = (saturation > _LEAST_SATURATION) & (brightness > _LEAST_BRIGHTNESS)
    return [is_vivid & (np.abs(hue.astype(np.int16) - each) <= _HUE_SLACK) for each in _HUES]
