"""Reads what a board's tiles carry beside their letters: bonus badges, printed values and other marks."""

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.vision.appearance import measure_look
from assistant.vision.lattice import Lattice
from assistant.vision.reading import Look
from assistant.vision.recognise.badges import Badge, find_badges
from assistant.vision.recognise.values import read_values
from solver.board import Position, Tile

# If this share of the letters lie the same way, the whole picture is on its side. Dice lie every way.
_SAME_TURN = 0.7


class Markings(NamedTuple):
    """A value that is there but cannot be made out is None."""

    badges: dict[Position, Badge]
    values: dict[Position, int | None]
    look: Look


def read_markings(
    pixels: Pixels, lattice: Lattice, texts: dict[Position, str], turns: dict[Position, int]
) -> Markings:
    """`turns` are the letters' quarter turns anticlockwise."""
    turn, count = Counter(turns.values()).most_common(1)[0] if turns else (0, 0)
    # For each place of the upright board, the place that it has in the picture.
    places = {position: position for position in texts}
    for _ in range(turn if count >= _SAME_TURN * len(turns) else 0):
        places = {(column, len(lattice.ys) - 1 - row): at for (row, column), at in places.items()}
        lattice = Lattice(tuple(len(pixels) - y for y in lattice.ys[::-1]), lattice.xs, lattice.letter_height)
        pixels = np.asarray(cv2.rotate(pixels, cv2.ROTATE_90_CLOCKWISE))
    badges = {places[at]: badge for at, badge in find_badges(pixels, lattice).items() if at in places}
    tiles = {at: Tile(texts[own], badges[own].kind if own in badges else None) for at, own in places.items()}
    values, corner = read_values(pixels, lattice, tiles)
    look = measure_look(pixels, lattice, places, corner)
    gems, greyed = (tuple(places[at] for at in each) for each in (look.gems, look.greyed))
    return Markings(
        badges, {places[at]: value for at, value in values.items()}, replace(look, gems=gems, greyed=greyed)
    )
