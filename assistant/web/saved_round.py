"""Keeps the page's board and the player's place in it from one start of the app to the next."""

import threading
from contextlib import suppress
from dataclasses import replace

import msgspec

from assistant.errors import AssistError
from assistant.live.current_round import CurrentRound
from assistant.live.kept_board import KeptBoard
from assistant.pipeline.hints import Clues
from assistant.settings.folders import cache_dir
from solver import SolverError
from solver.files import write_atomically


class _Round(msgspec.Struct):
    kept: KeptBoard
    marks: dict[str, str]
    clues: Clues


class _Saved(msgspec.Struct):
    """The board before the last is there too, so that a board that came by mistake can still be undone."""

    rounds: list[_Round]
    place: str


class SavedRound:
    """Like the rounds that play remembers, it lies in the cache, and a file that fails is passed over."""

    def __init__(self, current: CurrentRound) -> None:
        self._current, self._path, self._lock = current, cache_dir() / "app-round.json", threading.Lock()
        self.place = ""  # the word that is chosen on the page
        self._written: _Saved | None = None

    def load(self) -> None:
        with suppress(OSError, msgspec.DecodeError, AssistError, SolverError):
            saved = self._written = msgspec.json.decode(self._path.read_bytes(), type=_Saved)
            for each in saved.rounds:
                self._current.open(
                    replace(self._current.round_of(each.kept), marks=each.marks, clues=each.clues)
                )
            self.place = saved.place

    def save(self) -> None:
        """It writes only what has changed."""
        with self._lock, suppress(OSError):
            if not (now := self._current.round):
                return
            rounds = filter(None, (self._current.last_board, now))
            saved = _Saved(
                [_Round(each.as_kept, dict(each.marks), each.clues) for each in rounds], self.place
            )
            if saved != self._written:
                write_atomically(self._path, msgspec.json.encode(saved))
                self._written = saved
