"""A session that is opened again whenever a file that it came from changes."""

import os
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from assistant.errors import AssistError
from assistant.memory.personal_words import PERSONAL_WORDS
from assistant.pipeline.session import Session
from assistant.settings.load import user_file
from assistant.settings.regions import REGIONS
from solver import SolverError

Stamp = tuple[int, int, int] | None


class LiveSession:
    """Any thread may use it. While a file is broken, the last good session stays in force."""

    def __init__(self, open_session: Callable[[], Session], files: Sequence[str | Path] = ()) -> None:
        """`files` are those that `open_session` reads besides the user's usual ones."""
        self._open, self._lock = open_session, threading.RLock()
        self._files = [user_file(), PERSONAL_WORDS.path, REGIONS.path, *files]
        self._stamps: dict[str | Path, Stamp] = {}
        self._session: Session | None = None
        self.error: AssistError | SolverError | None = None  # why the files as they are now cannot be used

    def get(self) -> Session:
        """The same object until something has changed. It raises only if there never was a good one."""
        with self._lock:
            if not self._stamps or any(stamp_of(file) != stamp for file, stamp in self._stamps.items()):
                self.reopen()
            if self._session:
                return self._session
            assert self.error
            raise self.error.with_traceback(None)

    def reopen(self) -> None:
        """Others call this after a change that no file shows."""
        with self._lock:
            stamps = {file: stamp_of(file) for file in self._files}
            try:
                self._session, self.error = self._open(), None
            except (AssistError, SolverError) as error:
                self.error = error
            if self._session and (dictionary := self._session.settings.dictionary):
                stamps[dictionary] = stamp_of(dictionary)
            self._stamps = stamps


def stamp_of(file: str | Path) -> Stamp:
    """It differs once the file has been written."""
    try:
        status = os.stat(file)
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
