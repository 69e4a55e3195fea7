"""Remembers what was entered on the last board, so that playing it again goes on from there."""

import json
import time
from contextlib import suppress

from assistant.desktop.base import Window
from assistant.settings.folders import cache_dir
from assistant.vision.reading import Reading
from solver import Game
from solver.files import write_atomically

VERSION = 1
_TIMED_SECONDS = 600
_UNTIMED_SECONDS = 12 * 3600


class Memory:
    """Losing it costs only repeated words, so it lives in the cache and never raises."""

    def __init__(self, reading: Reading, game: Game, window: Window | None) -> None:
        self._path = cache_dir() / "last-play.json"
        self._tiles = [tile.text for _, tile in reading.board.items()]
        self._where = [game.name, window.id if window else None, window.pid if window else None]
        self._lifetime = _TIMED_SECONDS if game.seconds else _UNTIMED_SECONDS

    def entered(self) -> frozenset[str]:
        with suppress(OSError, ValueError, KeyError, TypeError):
            last = json.loads(self._path.read_bytes())
            same = (last["version"], last["where"], last["tiles"]) == (VERSION, self._where, self._tiles)
            if same and 0 <= time.time() - last["time"] < self._lifetime:
                return frozenset(last["words"])
        return frozenset()

    def keep(self, words: frozenset[str]) -> None:
        record = {"version": VERSION, "where": self._where, "tiles": self._tiles, "time": time.time()}
        with suppress(OSError):
            write_atomically(self._path, json.dumps(record | {"words": sorted(words)}).encode())
