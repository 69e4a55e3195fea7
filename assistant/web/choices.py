"""What the player has chosen on the page, and the sessions that follow from it."""

import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from assistant.errors import BadInputError
from assistant.live.live_session import LiveSession
from assistant.live.round import Round
from assistant.pipeline.naming import are_alike
from assistant.pipeline.session import Session
from assistant.settings.load import OverrideError
from assistant.web import memory
from assistant.web.records import Record
from solver.search.swaps import MOST_SWAPS

# Opens a session with these choices in place of the options of the same names.
OpenSession = Callable[[dict[str, Any]], Session]
# In a round the page's tab is hidden, so here hints show over the game unless the player says no.
_OWN_DEFAULTS = {"overlay": True}
# The tiles and the ground of one game differ by at most this many levels from picture to picture.
_SAME_COLOUR = 40


class Choices:
    """A flag overrides what the page chose in an earlier run, but not what it chooses in this one."""

    def __init__(self, open_session: OpenSession, flags: Mapping[str, Any], files: Sequence[str]) -> None:
        self._open_session, self._flags, self._files = open_session, flags, [*files, str(memory.APP.path)]
        self._chosen: dict[str, Any] = {}
        self._chosen_for: Round | None = None  # the last picture that the chosen game applied to
        self.error: BadInputError | None = None  # why nothing is remembered
        try:
            self._chosen = {
                name: value
                for name, value in memory.choices().items()
                if flags.get(name) is None and _is_usable((name, value))
            }
        except BadInputError as error:
            self.error = error
        self._lock = threading.Lock()
        self.sessions = LiveSession(self._open_chosen, self._files)

    def record(self, session: Session | None) -> Record:
        given = {name: self._flags.get(name) for name in memory.CHOICES} | self._chosen
        return given | {"overlay": bool(session and session.settings.overlay)}

    def follow(self, last: Round | None, new: Round) -> None:
        """Drop the chosen game if the new board is another game's, and the swaps and gems with it."""
        # A game is chosen for the picture in view, or else for the next one.
        if last and last.as_kept.look:
            self._chosen_for = last
        is_confirmed = self._chosen.get("game") == new.solution.shown_game
        stale = ["game"] if _shows_another_game(self._chosen_for, new) and not is_confirmed else []
        if last and (stale or not new.solution.session.rules.game.words_a_turn):
            stale += ["swaps", "gems"]
        if changes := {name: None for name in stale if self._chosen.get(name) is not None}:
            with suppress(BadInputError):  # Then they are dropped only for this run.
                self.choose(changes)

    def choose(self, changes: dict[str, Any]) -> None:
        """A value of None goes back to the settings. An unusable choice is refused, and not remembered."""
        if changes.keys() - memory.CHOICES or not all(map(_is_usable, changes.items())):
            raise BadInputError("that is not one of the page's choices")
        with self._lock:
            self._open_session(self._chosen | changes)
            self._chosen = self._chosen | changes
            if "game" in changes:
                self._chosen_for = None
            try:
                memory.remember(changes)
                self.error = None
            finally:
                self.sessions.reopen()

    def sessions_for_phone(self, game: str | None, language: str | None) -> LiveSession:
        own = {name: value for name, value in {"game": game, "language": language}.items() if value}
        return LiveSession(
            lambda: self._open_session(self._chosen | own | {"swaps": 0, "gems": None}), self._files
        )

    def _open_chosen(self) -> Session:
        """A game that was chosen last time may since have been taken out of the settings."""
        try:
            return self._open_session(self._chosen | {"defaults": _OWN_DEFAULTS})
        except OverrideError as error:
            if error.key not in self._chosen:
                raise
            self._chosen = {name: value for name, value in self._chosen.items() if name != error.key}
            return self._open_chosen()


def _shows_another_game(last: Round | None, new: Round) -> bool:
    """On the screen only a recognised game counts, since the player may choose one and then open it."""
    was, seen = last.solution.shown_game if last else None, new.solution.shown_game
    if not new.source or (new.is_on_screen and not seen):
        return False
    old, look = last.as_kept.look if last else None, new.as_kept.look
    if was or seen or not (old and look):
        return seen != was
    return not are_alike(old.face + old.ground, look.face + look.ground, _SAME_COLOUR)


def _is_usable(choice: tuple[str, Any]) -> bool:
    """Most choices are settings, which check their own values. These three are not."""
    match choice:
        case "hint", value:
            return value in (None, "lengths")
        case "swaps", value:
            return value is None or value in range(MOST_SWAPS + 1)
        case "gems", value:
            return value is None or (isinstance(value, int) and value >= 0)
    return True
