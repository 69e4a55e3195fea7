"""Tells quickly whether a board is still where it was read, whatever colours it has taken."""

import zlib
from collections.abc import Collection
from dataclasses import replace
from enum import Enum, auto

import numpy as np

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.vision import network
from assistant.vision.cells import cut_patches
from assistant.vision.lattice import Lattice
from assistant.vision.reading import Reading
from solver.board import Position

_MOST_REMEMBERED = 4096


class Look(Enum):
    SAME = auto()
    OTHER_LETTER = auto()
    UNREADABLE = auto()


class Recheck:
    """Knows each tile by its shape in the first frame, so a tile corrected by hand is no special case."""

    def __init__(self, frame: Frame, reading: Reading) -> None:
        positions = list(reading.guesses)
        scores = network.score(cut_patches(frame.pixels, reading.lattice, positions))
        self._shapes = {
            position: int(each.letter_shapes.argmax())
            for position, each in zip(positions, scores, strict=True)
            if each.letter_shapes.max() > 0.7
        }
        self._known = {_key(frame, reading.lattice, position): Look.SAME for position in self._shapes}

    def tiles(
        self, frame: Frame, reading: Reading, skipping: Collection[Position] = ()
    ) -> dict[Position, Look]:
        """How each tile looks now. Only those whose pixels are new go through the network."""
        lattice = _within(frame, reading)
        keys = {at: _key(frame, lattice, at) for at in self._shapes if at not in skipping}
        if len(self._known) > _MOST_REMEMBERED:
            self._known.clear()
        if new := [position for position, key in keys.items() if key not in self._known]:
            for position, scores in zip(
                new, network.score(cut_patches(frame.pixels, lattice, new)), strict=True
            ):
                shapes = scores.letter_shapes
                other = Look.OTHER_LETTER if shapes.max() > 0.95 else Look.UNREADABLE
                self._known[keys[position]] = Look.SAME if shapes[self._shapes[position]] > 0.3 else other
        return {position: self._known[key] for position, key in keys.items()}


def _within(frame: Frame, reading: Reading) -> Lattice:
    """The reading's lattice, in the pixels of another frame of the same screen."""
    (old_x, old_y), (new_x, new_y) = reading.placement.origin, frame.placement.origin
    old, new, lattice = reading.placement.scale, frame.placement.scale, reading.lattice
    return replace(
        lattice,
        xs=tuple((x / old + old_x - new_x) * new for x in lattice.xs),
        ys=tuple((y / old + old_y - new_y) * new for y in lattice.ys),
        letter_height=lattice.letter_height / old * new,
    )


def _key(frame: Frame, lattice: Lattice, position: Position) -> tuple[Position, int]:
    side = 1.2 * lattice.letter_height
    letter = frame.pixels[Rect.around(*lattice.centre(position), side, side).slices]
    return position, zlib.crc32(np.ascontiguousarray(letter[::2]).data)
