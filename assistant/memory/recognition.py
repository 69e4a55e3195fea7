"""Recognises the game on the screen, and remembers what a play has shown."""

import logging
import os
from dataclasses import dataclass, replace
from datetime import date

from assistant.desktop.apps import page_bounds
from assistant.desktop.interface import Desktop, Window
from assistant.geometry import Rect, enclosing
from assistant.memory.fingerprint import fingerprint, fingerprint_area, likeness
from assistant.memory.profiles import MOST_REFUSED, Profile, save_profile, usable_profiles
from assistant.play.calibration import Calibration
from assistant.play.outcome import Outcome
from assistant.settings.schema import Settings
from assistant.tracking.scanner import ScanResult
from solver import Word

log = logging.getLogger(__name__)

# A board whose size has changed by more than this share lies on a page that was laid out anew.
_SAME_SIZE = 0.03
# A common word is given up after this many refusals, since one may mean that the player had it already.
_COMMON_REFUSALS = 2


@dataclass(frozen=True)
class Recognition:
    """The game in view. `number` is None for one that was never played."""

    number: str | None
    profile: Profile

    @property
    def calibration(self) -> Calibration | None:
        return self.profile.calibration

    def refused_among(self, words: list[Word]) -> set[str]:
        counts = self.profile.refused
        return {
            word.letters
            for word in (words if counts else ())
            if counts.get(word.letters, 0) >= (_COMMON_REFUSALS if word.common else 1)
        }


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
    profiles = usable_profiles()
    alike = {number: likeness(profile.look, look) for number, profile in profiles.items()}
    if not any(alike.values()):
        log.debug("this game has no profile")
        return Recognition(None, Profile(look, place, tiles, date.today()))
    number = max(alike, key=alike.__getitem__)
    profile = replace(profiles[number], board=place, played=date.today())
    log.debug("this is the game of profile %s", number)
    if profile.calibration and abs(profile.calibration.board_size[0] / board.width - 1) > _SAME_SIZE:
        log.debug("its board has another size now, so it is calibrated afresh")
        profile = replace(profile, calibration=None)
    return Recognition(number, profile)


def remember(recognition: Recognition, given: Settings, outcome: Outcome, is_restart: bool) -> None:
    """A page that took no word is no game, and gets no profile."""
    profile = recognition.profile
    if not (outcome.calibration or recognition.number):
        return
    if given.is_overridden("game"):
        profile = replace(profile, game=given.game)
    if given.is_overridden("language"):
        dictionary = given.dictionary if given.language != "en" else None
        profile = replace(
            profile, language=given.language, dictionary=dictionary and os.path.abspath(dictionary)
        )
    refused = dict(profile.refused)
    for word in outcome.accepted:
        refused.pop(word.letters, None)
    for word in () if is_restart else outcome.refused:
        if word not in outcome.last_refused:
            refused[word.letters] = refused.pop(word.letters, 0) + 1
    refused = dict(list(refused.items())[-MOST_REFUSED:])
    calibration = outcome.calibration or profile.calibration
    save_profile(recognition.number, replace(profile, calibration=calibration, refused=refused))
