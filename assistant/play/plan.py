"""Solution -> Plan: which words to enter, in what order, and how."""

from dataclasses import dataclass, replace
from typing import Any

from assistant.desktop.base import BACKSPACE, ENTER
from assistant.geometry import Point
from assistant.settings.schema import Settings
from assistant.solution import Solution, sort_words
from assistant.vision.reading import Reading
from solver import Word
from solver.board import Position

MOST_DOUBTFUL = 2
# Enough to empty the text box of whatever the player had begun.
FIRST_CLEARING = [BACKSPACE] * 16
# From the typing benchmark. They only estimate: play itself is paced by watching the game.
_SECONDS_A_KEY = 0.001
_SECONDS_A_TYPED_WORD = 0.015


@dataclass(frozen=True)
class Plan:
    words: list[Word]
    method: str  # type, drag or click
    submit: str | Point
    seconds: float | None
    tile_delay: float
    word_delay: float
    cut_by_limit: bool = False

    def duration(self, word: Word) -> float:
        if self.method == "type":
            return _SECONDS_A_TYPED_WORD + _SECONDS_A_KEY * len(keys_for(word)) + self.word_delay
        return (len(word.path) + 1) * self.tile_delay + self.word_delay

    def actions(self, word: Word, reading: Reading | None) -> dict[str, list[Any]]:
        """The keys and pointer positions that enter `word`. A board given as text has only tiles."""
        if self.method == "type":
            return {"keys": keys_for(word)}
        if not reading:
            return {"tiles": list(word.path)}
        points = [reading.screen_cell(position).centre for position in word.path]
        if self.method == "drag":
            return {"points": points}
        if self.submit == "enter":
            return {"points": points, "keys": [ENTER]}
        return {"points": [*points, points[-1] if self.submit == "last" else self.submit]}

    def expected(self) -> list[Word]:
        """The words that should fit in the time."""
        left = float("inf") if self.seconds is None else self.seconds
        return [word for word in self.words if (left := left - self.duration(word)) >= 0]


def letter_keys(word: Word) -> list[str]:
    return list(word.letters.lower())


def clearing_keys(word: Word) -> list[str]:
    """Some games leave a rejected word in the box. Ctrl+A would select the page where there is none."""
    return [BACKSPACE] * len(letter_keys(word))


def keys_for(word: Word) -> list[str]:
    return [*letter_keys(word), ENTER, *clearing_keys(word)]


def make_plan(
    solution: Solution, settings: Settings, doubtful: list[Position], done: frozenset[str] = frozenset()
) -> Plan:
    game = solution.rules.game
    usable = solution.avoiding(doubtful) if len(doubtful) <= MOST_DOUBTFUL else []
    words = [word for word in sort_words(usable, settings.order) if word.word not in done]
    plan = Plan(words, game.input, settings.submit, game.seconds, settings.tile_delay, settings.word_delay)
    if settings.order == "rate":
        words.sort(key=lambda word: -word.score / plan.duration(word))
    limited = words[: settings.limit]
    return replace(plan, words=limited, cut_by_limit=len(limited) < len(words))
