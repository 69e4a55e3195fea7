"""Learns how a game lights a chosen tile, and tells lit tiles from the rest."""

import logging
from collections.abc import Collection

import cv2
import numpy as np

from assistant.play.calibration import Lighting
from assistant.play.page import Page
from assistant.vision.images import Floats, halve, median
from solver.board import Position, counted_from_1

log = logging.getLogger(__name__)

# A tile is judged by a thumbnail with this side, in which a border of one pixel still shows.
_SIDE = 16
_FACE = np.pad(np.ones((_SIDE - 6, _SIDE - 6), bool), 3).ravel()
# A face has changed as a whole if this share of it has. Two letters overlap in less.
_FILLED = 0.62
# Even an I has this many pixels of a thumbnail.
_INK_PARTS = 9
# A smaller change in colour is noise.
_FAINTEST = 5.0
# A tile has changed if this many pixels of its thumbnail have.
_FEWEST_PARTS = 6
# A tile is lit once its colour has gone this share of the way, since games light in many colours.
_LIT_SHARE = 0.22
# Two shifts lead to the same hue if the cosine between them is above this.
_SAME_HUE = 0.8
# A tile may be given this many new resting looks, as in games that grey the tiles that are used up.
_MOST_LOOKS = 3
# A word leaves at least this share of the tiles plain. Fewer tiles in one colour are special ones.
_LEAST_PLAIN_SHARE = 0.25

# A thumbnail for each tile, with its pixels in one row: rows x columns x pixels x colours.
Thumbnails = Floats


class Highlights:
    """Judges a tile by its shift: how far the parts that light are from their colour at rest."""

    def __init__(self, page: Page, lighting: Lighting | None) -> None:
        self._page, self.lighting = page, lighting
        self._tiles = list(page.tracker.reading.guesses)
        self._rests = [self.look()]
        self.last_lit: set[Position] = set()  # what `lit` gave last
        self._maybe_chosen: dict[Position, Floats] = {}
        if lighting:
            parts, chosen = list(lighting.parts), np.array(lighting.chosen)
            self._maybe_chosen = _chosen_among(self._rests[0], self._tiles, parts, chosen)

    def look(self) -> Thumbnails:
        board, pixels = self._page.tracker.reading.board, self._page.look(self._page.board).pixels
        size = 2 * _SIDE * board.width, 2 * _SIDE * board.height
        while pixels.shape[1] >= 2 * size[0] and pixels.shape[0] >= 2 * size[1]:
            pixels = halve(pixels)
        tiles = halve(cv2.resize(pixels, size)).reshape(board.height, _SIDE, board.width, _SIDE, 3)
        return tiles.swapaxes(1, 2).reshape(board.height, board.width, -1, 3).astype(np.float32)

    def has_changed(self, position: Position, since: Thumbnails | None = None) -> bool:
        """Whether it looks different in any way, by default from how it is at rest."""
        before = self._rests[0] if since is None else since
        return bool(_changed(self.look()[position], before[position]).sum() >= _FEWEST_PARTS)

    def learn(self, chosen: Collection[Position], pointed_at: Position) -> bool:
        """False if the chosen tiles look no different from the others."""
        now, rest = self.look(), self._rests[0]
        changed = np.all([_changed(now[at], rest[at]) for at in chosen], axis=0)
        face = np.flatnonzero(changed & _FACE)
        # The face is best, and then the letter. A border may be shared with a neighbour, or glow onto it.
        choices = [face] * bool(len(face) > _FILLED * _FACE.sum()) + [face[:0]]
        for parts in choices + [np.flatnonzero(changed)] * int(changed.sum() >= _FEWEST_PARTS):
            shifts = _shifts(now, rest, parts.tolist())
            maybe_chosen = _chosen_among(rest, self._tiles, parts.tolist(), shifts[min(chosen)])
            # Some games dim the other tiles, or mark those within reach. A drag over plain text selects them.
            unlit = [np.zeros(3, np.float32)]
            for at in set(self._tiles).difference(chosen, [pointed_at], _let_go(maybe_chosen, shifts)):
                unlit += [shifts[at]] * (_distance(shifts[at], unlit) > _FAINTEST)
            strength = min(_distance(shifts[at], unlit) for at in chosen)
            log.debug("a chosen tile's colour shifts by %.0f in: %s", strength, len(parts) or "its letter")
            if strength >= 2 * _FAINTEST:
                looks = tuple(tuple(round(float(part)) for part in shift) for shift in unlit)
                shift = tuple(round(float(part)) for part in shifts[min(chosen)])
                self.lighting = Lighting(tuple(parts.tolist()), round(strength, 1), looks, shift)
                self._maybe_chosen = maybe_chosen
                return True
        return False

    def _correct_rest(self, now: Thumbnails, parts: list[int]) -> None:
        """A stop or the player may have left tiles chosen. Only going dark tells them from bonus tiles."""
        rest = self._rests[0]
        for position in _let_go(self._maybe_chosen, _shifts(now, rest, parts)):
            log.debug("tile %s was chosen before play began", counted_from_1(position))
            rest[position][parts] -= self._maybe_chosen.pop(position)

    def lit(self) -> set[Position]:
        assert self.lighting
        now = self.look()
        if self._maybe_chosen:
            self._correct_rest(now, list(self.lighting.parts))
        shifts = np.stack([_shifts(now, rest, list(self.lighting.parts)) for rest in self._rests])
        apart = np.linalg.norm(shifts[..., None, :] - np.array(self.lighting.unlit), axis=-1).min(
            axis=(0, -1)
        )
        threshold = max(_FAINTEST, _LIT_SHARE * self.lighting.strength)
        if not self.lighting.parts:  # One spark can cover a letter, so its colour must be right too.
            towards = np.array(self.lighting.chosen) / np.linalg.norm(self.lighting.chosen)
            apart *= shifts[0] @ towards > _SAME_HUE * np.linalg.norm(shifts[0], axis=-1)
        self.last_lit = {at for at in self._tiles if apart[at] > threshold}
        return self.last_lit

    def forget_new_looks(self) -> None:
        del self._rests[1:]

    def at_rest(self, positions: Collection[Position]) -> None:
        """These tiles may look as they do now when they are not chosen."""
        now, rest = self.look(), self._rests[-1].copy()
        for position in positions:
            rest[position] = now[position]
        self._rests = [self._rests[0], *self._rests[1:][1 - _MOST_LOOKS :], rest]


def _shifts(now: Thumbnails, rest: Thumbnails, parts: list[int]) -> Floats:
    """Each tile's median shift, which a spark or a line does not move. No `parts` stands for its letter."""
    if parts:
        steps = now[:, :, parts] - rest[:, :, parts]
    else:
        face = rest[:, :, _FACE]
        ink = np.abs(face - median(np.moveaxis(face, 2, 0))[:, :, None]).sum(axis=3, keepdims=True)
        steps = np.take_along_axis(
            now[:, :, _FACE] - face, np.argsort(-ink, axis=2)[:, :, :_INK_PARTS], axis=2
        )
    return median(np.moveaxis(steps, 2, 0))


def _chosen_among(
    look: Thumbnails, tiles: list[Position], parts: list[int], chosen: Floats
) -> dict[Position, Floats]:
    """The tiles whose colour is the `chosen` shift away from that of most unlike tiles, each with its shift.

    Where only the letter lights there are none, since a thin letter is paler than a thick one anyway.
    """
    if not parts:
        return {}
    colours = np.stack([look[at][parts] for at in tiles], axis=1)
    tolerance, found = _LIT_SHARE * np.linalg.norm(chosen), {}
    for index, position in enumerate(tiles):
        shifts = median(colours[:, [index]] - colours)
        plain = np.linalg.norm(shifts - chosen, axis=1) < tolerance
        unlike = np.linalg.norm(shifts, axis=1) >= tolerance
        if 2 * plain.sum() > unlike.sum() and plain.sum() >= _LEAST_PLAIN_SHARE * len(tiles):
            found[position] = median(shifts[plain])
    return found


def _let_go(maybe_chosen: dict[Position, Floats], shifts: Floats) -> list[Position]:
    """Those that have shifted back to the colour of the plain tiles."""
    return [
        position
        for position, offset in maybe_chosen.items()
        if np.linalg.norm(shifts[position] + offset) < _LIT_SHARE * np.linalg.norm(offset)
    ]


def _changed(one: Floats, other: Floats) -> Floats:
    return np.asarray(np.abs(one - other).max(axis=-1) > _FAINTEST)


def _distance(shift: Floats, looks: list[Floats]) -> float:
    return min(float(np.linalg.norm(shift - look)) for look in looks)
