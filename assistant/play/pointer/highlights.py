"""Learns how a game lights a chosen tile, and tells lit tiles from the rest."""

import logging
import math

import cv2

from assistant.frame import Frame
from assistant.tracking.tracker import BoardTracker
from solver.board import Position

log = logging.getLogger(__name__)

Colour = tuple[float, ...]

# A smaller change in a tile's mean colour is noise.
FAINTEST = 5.0


class HighlightDetector:
    """Judges a tile by its shift: how far its mean colour is from the colour that it has at rest."""

    def __init__(self, tracker: BoardTracker) -> None:
        self._tracker = tracker
        self._resting: dict[Position, Colour] = {}
        self._hover: Colour = (0, 0, 0)
        self._threshold = 0.0

    @property
    def learnt(self) -> bool:
        return self._threshold > 0

    def colour(self, frame: Frame, position: Position) -> Colour:
        cell = frame.placement.rect_to_pixels(self._tracker.reading.screen_cell(position))
        return tuple(cv2.mean(frame.pixels[cell.grown(-0.2 * min(cell.width, cell.height)).slices])[:3])

    def at_rest(self, frame: Frame, positions: list[Position]) -> None:
        """Take these tiles' present colours as their resting ones."""
        self._resting |= {position: self.colour(frame, position) for position in positions}

    def shift(self, frame: Frame, position: Position) -> Colour:
        return tuple(
            now - rest
            for now, rest in zip(self.colour(frame, position), self._resting[position], strict=True)
        )

    def learn(self, hover: Colour, chosen: list[Colour]) -> None:
        """A tile counts as lit if it looks neither resting nor hovered, since games light in many colours."""
        self._hover = hover
        step = min(map(self._distance, chosen))
        self._threshold = max(FAINTEST, 0.4 * step) if step >= 2 * FAINTEST else 0
        log.debug(
            "a hover shifts a tile's colour by %.0f and choosing it by %.0f more; tiles light: %s",
            math.hypot(*hover),
            step,
            self.learnt,
        )

    def is_lit(self, frame: Frame, position: Position) -> bool:
        return self._distance(self.shift(frame, position)) > self._threshold

    def _distance(self, shift: Colour) -> float:
        """How far a shift is from the nearest unlit look: resting, hovered, or fading between the two."""
        size = sum(part * part for part in self._hover)
        along = sum(one * other for one, other in zip(shift, self._hover, strict=True)) / size if size else 0
        return math.dist(shift, [part * min(1, max(0, along)) for part in self._hover])
