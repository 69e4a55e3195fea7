"""Remembers what was entered on the last board, so that playing it again goes on from there."""

import json
import time
from contextlib import suppress

from assistant.desktop.interface import Window
from assistant.settings.folders import cache_dir
from assistant.vision.reading import Reading
from solver import Game
from solver.files import write_atomically

VERSION, _FILE = 1, "last-play.json"
# After this long, the same letters are a new round. A game with no clock may be played all day.
_TIMED_SECONDS = 600
_UNTIMED_SECONDS = 12 * 3600


class PlayHistory:
    """The words entered on one board in one window.

    Losing them costs only repeated words, so they are kept in the cache and errors are ignored.
    """

    def __init__(self, reading: Reading, game: Game, window: Window) -> None:
        self._tiles = [tile.text for _, tile in reading.board.items()]
        self._where = [game.name, window.id, window.pid]
        self._lifetime = _TIMED_SECONDS if game.seconds else _UNTIMED_SECONDS

    def entered(self) -> frozenset[str]:
        with suppress(OSError, ValueError, KeyError, TypeError):
            last = json.loads((cache_dir() / _FILE).read_bytes())
            same = (last["version"], last["where"], last["tiles"]) == (VERSION, self._where, self._tiles)
            if same and 0 <= time.time() - last["time"] < self._lifetime:
                return frozenset(last["words"])
        return frozenset()

    def save(self, words: frozenset[str]) -> None:
        record = {"version": VERSION, "where": self._where, "tiles": self._tiles, "time": time.time()}
        with suppress(OSError):
            write_atomically(cache_dir() / _FILE, json.dumps(record | {"words": sorted(words)}).encode())
