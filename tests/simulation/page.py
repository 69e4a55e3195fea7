"""Draws the simulated game's window. Colours are blue, green and red."""

from functools import cache, lru_cache

import cv2
import numpy as np

from assistant.geometry import Rect
from tests.support import picture, pixels

WIDTH, HEIGHT, PITCH = 360, 500, 52
BOARD_CORNER = (40, 130)
SUBMIT_BUTTON = Rect(270, 420, 70, 32)
RESTING, HOVERED, CHOSEN = (228, 244, 251), (200, 225, 240), (70, 190, 255)
_BACKGROUND, _WHITE, _INK = (0x8F, 0x70, 0x56), (255, 255, 255), (32, 32, 32)
_ADDRESS_BAR, _TEXT_BOX = Rect(10, 48, 340, 30), Rect(20, 420, 240, 32)


@lru_cache(maxsize=16)
def draw(view):
    image = np.empty((HEIGHT, WIDTH, 3), np.uint8)
    image[:] = _background()
    _write(image, _ADDRESS_BAR, view.address or "", _WHITE)
    _write(image, Rect(20, 92, 200, 28), f"{view.score} points")
    _write(image, _TEXT_BOX, view.echo, _WHITE)
    _write(image, Rect(20, 460, 320, 28), view.message)
    left, top = view.corner
    for index, (letter, face) in enumerate(zip("".join(view.rows), view.faces, strict=True)):
        row, column = divmod(index, len(view.rows[0]))
        tile = _tile(letter, (170, 170, 170) if "grey" in view.showing else face)
        image[Rect(left + column * PITCH, top + row * PITCH, PITCH, PITCH).slices] = tile
    if "popup" in view.showing:
        board = Rect(left, top, len(view.rows[0]) * PITCH, len(view.rows) * PITCH)
        _write(image, board.grown(-8), "Enjoying it?", _WHITE)
    return image


@cache
def _background():
    image = np.full((HEIGHT, WIDTH, 3), _BACKGROUND, np.uint8)
    image[:86] = 220
    _write(image, SUBMIT_BUTTON, "Submit", (120, 220, 120))
    return image


@cache
def _tile(letter, face):
    return pixels(picture([letter], PITCH, face=face[::-1], corner=(0, 0)))


def _write(image, area, text, ground=None):
    if ground:
        image[area.slices] = ground
    place = area.left + 4, area.centre[1] + 6
    cv2.putText(image, text.lower(), place, cv2.FONT_HERSHEY_SIMPLEX, 0.55, _INK if ground else _WHITE)
