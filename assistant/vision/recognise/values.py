"""Reads the points that a game prints in one corner of its tiles."""

from itertools import product

import cv2
import numpy as np
from numpy.typing import NDArray

from assistant.frame import Pixels
from assistant.vision.images import Floats, rescale
from assistant.vision.lattice import Lattice
from assistant.vision.recognise import network
from assistant.vision.recognise.alphabet import VALUE_OUTPUTS
from assistant.vision.recognise.patches import BADGE_PITCH, CORNER_INSET, CORNER_SIDE, corner_features
from solver.board import UNREAD, Position, Tile, letter_factor

# Below this pitch, a printed value is under four pixels high.
_SMALLEST_PITCH = 36
# So many tiles are looked at to find the corner. Games that have values print one on every tile.
_SAMPLE = 3
# A number that fewer tiles have is something else, such as a count of words or a place in a path.
_FEWEST_PRINTED = 0.8
# A value is given only from this probability, since the game's own table is a good stand-in.
_SURE = 0.8
# An unclear value is looked at again at these zooms.
_CLEAR, _ZOOMS = 0.98, (0.85, 1.15, 1.3)
# Tiles with the same letter have the same value, but for this share, as in a game's themed rounds.
_EXCEPTIONS = 0.03
# Numbers are counts of words, as in Squaredle, if so many pairs of such tiles agree as seldom as this.
_FEWEST_PAIRS, _LEAST_AGREEMENT = 3, 0.3

Corner = tuple[int, int]
_CORNERS = {(-1, -1): "top left", (-1, 1): "bottom left", (1, -1): "top right", (1, 1): "bottom right"}


def read_values(
    pixels: Pixels, lattice: Lattice, read: dict[Position, Tile]
) -> tuple[dict[Position, int | None], str]:
    """With the name of their corner. Both are empty if none are printed. An unclear value is None."""
    tiles = [position for position, tile in read.items() if tile.text != UNREAD]
    if min(lattice.pitch) < _SMALLEST_PITCH or len(tiles) < _SAMPLE:
        return {}, ""
    corners = list(_CORNERS)
    sample = tiles[1 :: len(tiles) // _SAMPLE][:_SAMPLE]
    seen = _numbers(pixels, lattice, list(product(sample, corners))).sum(axis=1).reshape(len(sample), -1)
    shares = seen.mean(axis=0)
    if shares.max() < 0.5:
        return {}, ""
    corner = corners[shares.argmax()]
    numbers = _numbers(pixels, lattice, [(position, corner) for position in tiles])
    if (numbers.sum(axis=1) > 0.5).mean() < _FEWEST_PRINTED:
        return {}, ""
    if unclear := np.flatnonzero(numbers.max(axis=1) < _CLEAR).tolist():
        again = [_numbers(pixels, lattice, [(tiles[at], corner) for at in unclear], zoom) for zoom in _ZOOMS]
        numbers[unclear] = _combined(np.array([numbers[unclear], *again]))
    # A letter bonus may be counted into the printed value.
    kinds = [(read[at].text, letter_factor(read[at])) for at in tiles]
    likes = np.array([[one == other for other in kinds] for one in kinds]) & ~np.eye(len(kinds), dtype=bool)
    agreement = (numbers @ numbers.T)[likes]
    if len(agreement) >= 2 * _FEWEST_PAIRS and agreement.mean() < _LEAST_AGREEMENT:
        return {}, ""
    numbers = _with_its_likes(numbers, likes)
    values = {
        position: int(each.argmax()) if each.max() >= _SURE else None
        for position, each in zip(tiles, numbers, strict=True)
    }
    return values, _CORNERS[corner]


def _combined(looks: Floats) -> Floats:
    """The geometric mean, in which a look that is sure counts for more than one that is not."""
    mean = np.exp(np.log(looks + 1e-6).mean(axis=0))
    return np.asarray(mean * (looks.sum(axis=2).mean(axis=0) / mean.sum(axis=1))[:, None])


def _with_its_likes(numbers: Floats, likes: NDArray[np.bool_]) -> Floats:
    """Each tile's probabilities, given what the other tiles of its letter show."""
    others = likes @ numbers / np.maximum(1, likes.sum(axis=1, keepdims=True))
    weighted = numbers * (others + _EXCEPTIONS)
    return np.asarray(weighted * (numbers.sum(axis=1) / (weighted.sum(axis=1) + 1e-9))[:, None])


def _numbers(
    pixels: Pixels, lattice: Lattice, places: list[tuple[Position, Corner]], zoom: float = 1
) -> Floats:
    """For each corner, the probability of each number from 0 to 99. The rest is that of no number."""
    factor = BADGE_PITCH / min(lattice.pitch)
    reach, side = np.array(lattice.pitch) / 2 - CORNER_INSET / factor, round(CORNER_SIDE / factor / zoom)
    patches = []
    for position, corner in places:
        x, y = (lattice.centre(position) + reach * corner - 0.5).tolist()
        patches.append(
            rescale(np.asarray(cv2.getRectSubPix(pixels, (side, side), (x, y))), CORNER_SIDE / side)
        )
    outputs = network.run_each("values", corner_features(np.stack(patches)))
    tens, units = (network.softmax(part, 1) for part in np.split(outputs, VALUE_OUTPUTS[:1], axis=1))
    return (tens[:, :, None] * units[:, None, :-1]).reshape(len(places), -1)
