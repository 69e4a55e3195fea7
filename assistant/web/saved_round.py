"""Keeps the page's board and the player's place in it from one start of the app to the next."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from typing import Annotated

import msgspec

from assistant.errors import AssistError
from assistant.live.current_round import CurrentRound
from assistant.live.kept_board import KeptBoard
from assistant.live.round import Round
from assistant.pipeline.hints import Clues
from assistant.settings.folders import cache_dir
from solver import SolverError
from solver.files import write_atomically

# An app that is killed loses at most the changes of this many seconds.
_SAVE_SECONDS = 0.25


class _Round(msgspec.Struct):
    kept: KeptBoard
    marks: dict[str, str]
    clues: Clues


class _Saved(msgspec.Struct):
    """The board before the last is there too, so that a board that came by mistake can still be undone."""

    rounds: Annotated[list[_Round], msgspec.Meta(min_length=1)]
    place: str


class SavedRound:
    """Like the rounds that play remembers, it lies in the cache, and a file that fails is passed over."""

    def __init__(self, current: CurrentRound) -> None:
        self._current, self._path, self._lock = current, cache_dir() / "app-round.json", threading.Lock()
        self.place = ""  # the word that is chosen on the page
        self._written: tuple[Round | None, str] = None, ""
        self._is_loaded = False

    @contextmanager
    def keeping(self) -> Iterator[None]:
        """Load the round. What hotkeys and play then change is saved on a thread, so they never wait."""
        self.sync()
        over = threading.Event()

        def keep() -> None:
            while not over.wait(_SAVE_SECONDS):
                self.sync()

        (thread := threading.Thread(target=keep, daemon=True)).start()
        try:
            yield
        finally:
            over.set()
            thread.join()
            self.sync()

    def _load(self) -> None:
        with suppress(OSError, msgspec.DecodeError, AssistError, SolverError):
            saved = msgspec.json.decode(self._path.read_bytes(), type=_Saved)
            rounds = [
                replace(self._current.round_of(each.kept), marks=each.marks, clues=each.clues)
                for each in saved.rounds
            ]
            self.place, self._written = saved.place, (rounds[-1], saved.place)
            self._current.restore(rounds)

    def sync(self) -> None:
        """Load the saved round once the settings can solve it, and from then on write each change."""
        with self._lock, suppress(OSError):
            if not self._is_loaded and self._current.refresh_or_explain()[0]:
                self._is_loaded = True
                self._load()
            now, place = self._current.round, self.place
            if now and (now, place) != self._written:
                rounds = filter(None, (self._current.last_board, now))
                saved = _Saved([_Round(each.as_kept, dict(each.marks), each.clues) for each in rounds], place)
                write_atomically(self._path, msgspec.json.encode(saved))
                self._written = now, place
