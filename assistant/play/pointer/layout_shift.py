"""Keeps the pointer off a board that is about to jump back."""

import logging
import math

from assistant.geometry import Point
from assistant.play.guards import Guards
from assistant.play.interruptions import BoardLost
from assistant.tracking.tracker import BoardTracker

log = logging.getLogger(__name__)

# A board that stays away for more seconds than this has moved for good. A real banner stayed for 2 s.
_LONGEST_BANNER = 3.0
# A word must be done this many seconds before the board is due to jump back.
_MARGIN = 0.3
# A shift under this share of a tile, such as a scroll bar causes, leaves the pointer on the same tile.
_HARMLESS = 0.3


class LayoutShiftGuard:
    """Holds words back while a banner pushes the board out of its place.

    The screen shows the board's jump back a frame late, and by then the pointer has taken a wrong tile. So
    the first banner is waited out and timed. Under later ones, only the words that fit in that time go.
    """

    def __init__(self, guards: Guards, tracker: BoardTracker) -> None:
        self._guards, self._tracker = guards, tracker
        self._home = self._place()
        self._away_since: float | None = None
        self._lasts: float | None = None

    def before_word(self, seconds: float) -> None:
        """Return when it is safe to start a word that takes this long."""
        now, cell = self._guards.clock.now(), self._tracker.reading.screen_cell((0, 0))
        if math.dist(self._place(), self._home) < _HARMLESS * cell.height:
            if self._away_since is not None:
                self._lasts = min(now - self._away_since, self._lasts or math.inf)
                log.debug("the board is back; a banner lasts %.1f s", self._lasts)
            self._away_since = None
            return
        self._away_since = self._away_since or now
        away = now - self._away_since
        if self._lasts and away + seconds + _MARGIN < self._lasts:
            return
        log.debug("the board has shifted, so waiting for it to jump back")
        self._guards.release_pointer()
        if self._guards.wait_until(lambda: not self._tracker.in_place(), _LONGEST_BANNER - away):
            raise BoardLost
        log.debug("the board has stayed in its new place")
        self._home, self._away_since = self._place(), None

    def _place(self) -> Point:
        """The board's place within its window. Moving the whole window is no layout shift."""
        board, window = self._tracker.reading.screen_bounds, self._tracker.window
        assert window
        return board.left - window.bounds.left, board.top - window.bounds.top
