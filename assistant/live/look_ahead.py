"""Has a known game's board read and solved before the play key is pressed."""

import logging
import zlib
from dataclasses import dataclass, replace

from assistant.desktop.capabilities import Capability
from assistant.desktop.interface import Window
from assistant.live.live_session import Stamp, stamp_of
from assistant.memory.profiles import PROFILES, Profile, usable_profiles
from assistant.memory.recognition import Recognition, likeness, look_at
from assistant.pipeline.scan import identify
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution, solve_board
from assistant.tracking.scanner import Scanner, ScanResult, focused_window
from assistant.tracking.tracker import BoardTracker

log = logging.getLogger(__name__)

# Each costs a small screenshot at every look, so only this many of the latest games are looked for.
_MOST_GAMES = 4


@dataclass(frozen=True)
class Prepared:
    """All that a play needs to begin."""

    scan: ScanResult
    solution: Solution
    recognition: Recognition | None
    tracker: BoardTracker


class LookAhead:
    """Reads the focused window only while it looks like a game that has a profile."""

    def __init__(self, session: Session, scanner: Scanner) -> None:
        self._session, self._scanner, self._desktop = session, scanner, scanner.desktop
        self._prepared: Prepared | None = None
        self._profiles: list[Profile] = []
        self._stamp: Stamp = None
        self._tried = -1  # a checksum of the last picture that gave no board, so that it is read only once

    def keep_up(self) -> None:
        if self.take() or not (self._profiles and (window := self._focused())):
            return
        for profile in self._profiles:
            board = profile.board.moved(window.bounds.left, window.bounds.top)
            if likeness(profile.look, look_at(self._desktop, window, board, profile.tiles)):
                if (key := zlib.crc32(self._desktop.screen.grab(board).pixels.tobytes())) != self._tried:
                    self._tried = -1 if self._prepare() else key
                return

    def take(self) -> Prepared | None:
        """What was prepared, if the same board still lies in the focused window."""
        if (stamp := stamp_of(PROFILES.path)) != self._stamp:
            self._stamp, self._prepared, self._profiles = stamp, None, []
            self._profiles = list(usable_profiles().values())[-_MOST_GAMES:]
        prepared = self._prepared
        if not (prepared and self._focused() == prepared.scan.window and prepared.tracker.in_place()):
            self._prepared = None
        return self._prepared

    def _focused(self) -> Window | None:
        return focused_window(self._desktop) if self._desktop.backend.can(Capability.FOCUS) else None

    def _prepare(self) -> bool:
        """A doubtful board may be in the middle of an animation, and is left to the play key."""
        scan = self._scanner.scan(focused_only=True)
        if not (scan and scan.in_focus and not scan.partly_hidden and not scan.reading.is_in_doubt):
            return False
        session, scan, recognition = identify(self._session, self._desktop, scan)
        solution = solve_board(replace(session, swaps=0), scan.reading.board, reading=scan.reading)
        self._prepared = Prepared(scan, solution, recognition, BoardTracker(self._desktop, scan))
        log.debug("the board is solved ahead of the play key")
        return True
