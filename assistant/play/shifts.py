"""Keeps the pointer off a board that is about to jump back."""

import math
import time

from assistant.geometry import Point
from assistant.lookout import Lookout
from assistant.play.guards import Guards
from assistant.play.outcome import Disturbed

_LONGEST_BANNER = 3.0  # the one that was measured stays for 2 s
_MARGIN = 0.3
_HARMLESS = 0.3  # of a tile; a scroll bar moves a board less


class Shifts:
    """A banner pushes the board away for a while. The screen shows its jump back a frame late, and by
    then the pointer has taken a wrong tile. So the first banner is waited out and timed, and under
    later ones only the words that fit are played.
    """

    def __init__(self, guards: Guards, lookout: Lookout) -> None:
        self._guards, self._lookout = guards, lookout
        self._home = self._place()
        self._away_since: float | None = None
        self._lasts: float | None = None

    def before_word(self, seconds: float) -> None:
        now, cell = time.monotonic(), self._lookout.reading.screen_cell((0, 0))
        if math.dist(self._place(), self._home) < _HARMLESS * cell.height:
            if self._away_since is not None:
                self._lasts = min(now - self._away_since, self._lasts or math.inf)
            self._away_since = None
            return
        self._away_since = self._away_since or now
        away = now - self._away_since
        if self._lasts and away + seconds + _MARGIN < self._lasts:
            return
        self._guards.let_go()
        if self._guards.wait_until(lambda: not self._lookout.in_place(), _LONGEST_BANNER - away):
            raise Disturbed
        self._home, self._away_since = self._place(), None

    def _place(self) -> Point:
        """Within its window, since a window that was moved stays moved."""
        board, window = self._lookout.reading.screen_bounds, self._lookout.window
        assert window
        return board.left - window.bounds.left, board.top - window.bounds.top
