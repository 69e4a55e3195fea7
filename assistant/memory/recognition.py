"""Recognises the game on the screen."""

import logging
from dataclasses import dataclass, replace
from datetime import date

from assistant.desktop.apps import page_bounds
from assistant.desktop.interface import Desktop, Window
from assistant.geometry import Rect, enclosing
from assistant.memory.fingerprint import fingerprint, fingerprint_area, have_one_colour, likeness, tile_colour
from assistant.memory.profiles import Profile, usable_profiles
from assistant.play.calibration import Calibration
from assistant.tracking.scanner import ScanResult
from solver import Word

log = logging.getLogger(__name__)

# A board whose size has changed by more than this share lies on a page that was laid out anew.
_SAME_SIZE = 0.03


@dataclass(frozen=True)
class Recognition:
    """The game in view. `number` is None for one that has no profile yet."""

    number: str | None
    profile: Profile

    @property
    def calibration(self) -> Calibration | None:
        return self.profile.calibration

    def refused_last(self, words: list[Word]) -> list[Word]:
        refusals = self.profile.refusals
        return sorted(words, key=lambda word: word.letters in refusals) if refusals else words

    def likely_first(self, words: list[Word]) -> list[Word]:
        """For hints. Play finds out for itself which tiers count, which also corrects the profile."""
        return self.refused_last(sorted(words, key=lambda word: word.rarity in self.profile.doubted_tiers))


def look_at(desktop: Desktop, window: Window, board: Rect, tiles: tuple[int, int]) -> bytes:
    page = page_bounds(window, board, enclosing(desktop.screen.monitors()))
    area = fingerprint_area(board).clip(page)
    return fingerprint(desktop.screen.grab(area), board, *tiles) if area.area else b""


def recognise(desktop: Desktop, scan: ScanResult) -> Recognition | None:
    """None for a board that is in no window."""
    if not (window := scan.window):
        return None
    board, tiles = scan.reading.screen_bounds, (scan.reading.board.height, scan.reading.board.width)
    look, place = look_at(desktop, window, board, tiles), board.moved(-window.bounds.left, -window.bounds.top)
    return among_profiles(Profile(look, place, tiles, date.today(), tile_colour(scan.frame, scan.reading)))


def among_profiles(seen: Profile) -> Recognition:
    """The stored profile of a game that looks as this one does, or else this one."""
    profiles = usable_profiles()
    alike = {
        number: likeness(profile.look, seen.look)
        for number, profile in profiles.items()
        if have_one_colour(profile.colour, seen.colour)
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
