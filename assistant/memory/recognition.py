"""Knows a game again by how its page looks around the board. No title or address is read."""

import logging
from dataclasses import dataclass, replace
from datetime import date

import cv2
import numpy as np

from assistant.desktop.apps import page_bounds
from assistant.desktop.interface import Desktop, Window
from assistant.geometry import Rect, enclosing
from assistant.memory.profiles import Profile, usable_profiles
from assistant.tracking.scanner import ScanResult
from assistant.vision.images import median, rescale
from solver import Word

log = logging.getLogger(__name__)

# A board whose size has changed by more than this share lies on a page that was laid out anew.
_SAME_SIZE = 0.03
# A fingerprint reaches this share of the board's size beyond it, and has this many cells a side.
_REACH, _CELLS = 0.5, 24
# The board begins this many cells from each edge of it.
_MARGIN = round(_CELLS * _REACH / (1 + 2 * _REACH))
# A cell's colour may differ by this much, since letters and scores change.
_SAME_COLOUR = 22
# This share of all cells must agree, and this share of those that are not plain background.
_MOST_CELLS, _MOST_FEATURES = 0.7, 0.7
# Plain pages may differ in little but the tint of their tiles, so that has to agree this closely.
_SAME_TINT = 5
# One pixel in this many, across and down, is enough to find that tint.
_STEP = 5


@dataclass(frozen=True)
class Recognition:
    """The game in view. `number` is None for one that has no profile yet."""

    number: str | None
    profile: Profile

    def refused_last(self, words: list[Word]) -> list[Word]:
        refusals = self.profile.refusals
        return sorted(words, key=lambda word: word.letters in refusals) if refusals else words

    def likely_first(self, words: list[Word]) -> list[Word]:
        """For hints. Play finds out for itself which tiers count, which also corrects the profile."""
        return self.refused_last(sorted(words, key=lambda word: word.rarity in self.profile.doubted_tiers))


def recognise(desktop: Desktop, scan: ScanResult) -> Recognition | None:
    """None for a board that is in no window."""
    if not (window := scan.window):
        return None
    board, tiles = scan.reading.screen_bounds, (scan.reading.board.height, scan.reading.board.width)
    look, place = look_at(desktop, window, board, tiles), board.moved(-window.bounds.left, -window.bounds.top)
    return among_profiles(Profile(look, place, tiles, date.today(), _tile_colour(scan)))


def among_profiles(seen: Profile) -> Recognition:
    """The stored profile of a game that looks as this one does, or else this one."""
    profiles = usable_profiles()
    alike = {
        number: likeness(profile.look, seen.look)
        for number, profile in profiles.items()
        # A profile that has no colour stored fits any.
        if all(abs(its - now) <= _SAME_TINT for its, now in zip(profile.colour, seen.colour, strict=False))
    }
    if not any(alike.values()):
        log.debug("this game has no profile")
        return Recognition(None, seen)
    number = max(alike, key=alike.__getitem__)
    profile = profiles[number]
    profile = replace(profile, board=seen.board, played=seen.played, colour=profile.colour or seen.colour)
    log.debug("this is the game of profile %s", number)
    if profile.calibration and abs(profile.calibration.board_size[0] / seen.board.width - 1) > _SAME_SIZE:
        log.debug("its board has another size now, so it is calibrated afresh")
        profile = replace(profile, calibration=None)
    return Recognition(number, profile)


def _tile_colour(scan: ScanResult) -> tuple[int, ...]:
    """The usual colour of a tile's face."""
    pixels, cells = scan.frame.pixels, map(scan.reading.geometry.cell, scan.reading.guesses)
    faces = [pixels[cell.grown(-cell.width / 6).slices][::_STEP, ::_STEP].reshape(-1, 3) for cell in cells]
    return tuple(round(part) for part in median(np.concatenate(faces).astype(np.float32)).tolist())


def look_at(desktop: Desktop, window: Window, board: Rect, tiles: tuple[int, int]) -> bytes:
    """The game's fingerprint: its rows and columns, and a picture that is too coarse to read."""
    area = board.grown(_REACH * board.width, _REACH * board.height)
    on_page = area.clip(page_bounds(window, board, enclosing(desktop.screen.monitors())))
    if not on_page.area:
        return b""
    frame, cells = desktop.screen.grab(on_page), np.zeros((_CELLS, _CELLS, 3), np.uint8)
    seen = frame.screen_bounds.moved(-area.left, -area.top)
    across, down = _CELLS / area.width, _CELLS / area.height
    part = Rect.between(seen.left * across, seen.top * down, seen.right * across, seen.bottom * down)
    part = part.clip(Rect(0, 0, _CELLS, _CELLS))
    if part.area:
        small = rescale(frame.pixels, 8 * part.width / frame.bounds.width)
        cells[part.slices] = cv2.resize(small, part[2:], interpolation=cv2.INTER_AREA)
    # The letters differ in each round, so the board counts only by the usual colour of its tiles.
    inside = cells[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN]
    inside[:] = median(inside.reshape(-1, 3).astype(np.float32))
    return bytes(tiles) + cells.tobytes()


def likeness(stored: bytes, now: bytes) -> float:
    """From 0 to 1, or 0 if they show different games. A list that has grown since does little harm."""
    if stored[:2] != now[:2] or len(stored) != len(now):
        return 0
    old, new = (
        np.frombuffer(each[2:], np.uint8).reshape(_CELLS, _CELLS, 3).astype(np.float32)
        for each in (stored, now)
    )
    agree = np.abs(old - new).max(axis=2) <= _SAME_COLOUR
    around = np.ones_like(agree)
    around[_MARGIN:-_MARGIN, _MARGIN:-_MARGIN] = False
    if not agree[~around].all() or agree[around].mean() < _MOST_CELLS:
        return 0
    features = around & (np.abs(old - median(old[around])).max(axis=2) > _SAME_COLOUR)
    if features.any() and agree[features].mean() < _MOST_FEATURES:
        return 0
    return float(agree.mean())
