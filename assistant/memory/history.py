"""Remembers what was entered on the last board, so that playing it again goes on from there."""

import json
import time
from contextlib import suppress

from assistant.desktop.interface import Window
from assistant.play.outcome import ANSWER_SECONDS
from assistant.settings.folders import cache_dir
from assistant.vision.reading import Reading
from solver import Game
from solver.files import write_atomically

VERSION = 1
# After this long, the same letters are a new round. A game with no clock may be played all day.
_TIMED_SECONDS = 600
_UNTIMED_SECONDS = 12 * 3600


class PlayHistory:
    """The words entered on one board in one window, and whether the player was asked about its text box.

    Losing them costs only repeated words, so they are kept in the cache and errors are ignored.
    """

    def __init__(self, reading: Reading, game: Game, window: Window) -> None:
        self._tiles = [tile.text for _, tile in reading.board.items()]
        self._where = [game.name, window.id, window.pid]
        self._lifetime = _TIMED_SECONDS if game.seconds else _UNTIMED_SECONDS

    def entered(self) -> frozenset[str]:
        return self._read("last-play.json", self._lifetime) or frozenset()

    def save(self, words: frozenset[str]) -> None:
        self._write("last-play.json", words)

    def was_asked(self) -> bool:
        return self._read("last-question.json", ANSWER_SECONDS) is not None

    def note_question(self) -> None:
        self._write("last-question.json", frozenset())

    def _read(self, name: str, lifetime: float) -> frozenset[str] | None:
        with suppress(OSError, ValueError, KeyError, TypeError):
            last = json.loads((cache_dir() / name).read_bytes())
            same = (last["version"], last["where"], last["tiles"]) == (VERSION, self._where, self._tiles)
            if same and 0 <= time.time() - last["time"] < lifetime:
                return frozenset(last["words"])
        return None

    def _write(self, name: str, words: frozenset[str]) -> None:
        record = {"version": VERSION, "where": self._where, "tiles": self._tiles, "time": time.time()}
        with suppress(OSError):
            write_atomically(cache_dir() / name, json.dumps(record | {"words": sorted(words)}).encode())
