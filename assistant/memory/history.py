"""Remembers what was entered on the latest boards, so that a round goes on from where it stopped."""

import json
import time
from contextlib import suppress
from typing import Any

from assistant.settings.folders import cache_dir
from solver import Board
from solver.board import orientations
from solver.files import write_atomically

VERSION, _FILE = 1, "rounds.json"
# So many rounds are kept, each for this many seconds. Some puzzles last a week.
_MOST_ROUNDS, _LIFETIME = 50, 8 * 24 * 3600


def board_key(board: Board) -> str:
    """It is the same for a board that is turned or mirrored."""
    return min(
        "/".join(" ".join(board[at].text for at in row) for row in rows) for rows in orientations(board)
    )


class PlayHistory:
    """The words entered on one board, and the game's score when play last saw it.

    Losing them costs only repeated words, so they are kept in the cache and errors are ignored.
    """

    def __init__(self, board: Board) -> None:
        self._key = board_key(board)

    def entered(self) -> frozenset[str]:
        return frozenset(_read().get(self._key, {}).get("words", ()))

    def score(self) -> int:
        return int(_read().get(self._key, {}).get("score", 0))

    def save(self, words: frozenset[str], score: int | None = None) -> None:
        """With no `score`, the last one stands."""
        rounds = _read()
        last = rounds.pop(self._key, {}).get("score", 0)
        rounds[self._key] = {
            "words": sorted(words),
            "score": last if score is None else score,
            "time": time.time(),
        }
        document = {"version": VERSION, "rounds": dict(list(rounds.items())[-_MOST_ROUNDS:])}
        with suppress(OSError):
            write_atomically(cache_dir() / _FILE, json.dumps(document).encode())


def _read() -> dict[str, dict[str, Any]]:
    with suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        if (document := json.loads((cache_dir() / _FILE).read_bytes()))["version"] == VERSION:
            return {
                key: {"words": list(each["words"]), "score": int(each["score"]), "time": each["time"]}
                for key, each in document["rounds"].items()
                if time.time() - each["time"] < _LIFETIME
            }
    return {}
