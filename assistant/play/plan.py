"""The plan: which words to enter, in what order, and how. A dry run shows it, and play carries it out."""

from dataclasses import dataclass, field
from typing import Any

from assistant.desktop.interface import BACKSPACE, ENTER
from assistant.geometry import Point
from assistant.play.outcome import EndReason
from assistant.vision.reading import Reading
from solver import Word

# With more doubtful tiles than this, the whole reading is suspect and no word is entered.
MOST_DOUBTFUL = 2
# These come from the typing benchmark. They are only for estimates, since play is paced by the game.
_SECONDS_A_KEY = 0.001
_SECONDS_A_TYPED_WORD = 0.06


def keys_for(word: Word) -> list[str]:
    """What a word takes in a game that leaves it in the box. Otherwise the Backspaces are left out."""
    return [*word.letters.lower(), ENTER, *[BACKSPACE] * len(word.letters)]


@dataclass(frozen=True)
class Plan:
    """The words in the order that they will be entered, and the settings that say how."""

    words: list[Word]
    methods: tuple[str, ...]  # of type, drag and click: those that may be tried, in that order
    submit: str | Point
    seconds: float | None
    tile_delay: float
    word_delay: float
    limit: int | None = None
    reserve: list[Word] = field(
        default_factory=list
    )  # Past the limit. They stand in for words that do not go.
    exact_order: bool = False  # The user chose the words or their order, so play does not adapt it.
    repeats: bool = False  # The game may have had these words, so a run of refusals says nothing.
    points: int | None = None  # Play ends once the score has risen so far.
    teach: bool = False  # The player shows the way in before anything is tried.
    may_ask: bool = True  # The player is asked to show it if none is found.
    refusal: EndReason | None = None  # why there are no words, if the board is not fit to play
    entered_before: frozenset[str] = frozenset()  # They are left out, since an earlier play entered them.

    @property
    def input_method(self) -> str:
        """The way that is tried first, and that a dry run shows."""
        return self.methods[0]

    def duration(self, word: Word) -> float:
        """An estimate, in seconds."""
        if self.input_method == "type":
            return _SECONDS_A_TYPED_WORD + _SECONDS_A_KEY * len(keys_for(word)) + self.word_delay
        return (len(word.path) + 1) * self.tile_delay + self.word_delay

    def actions(self, word: Word, reading: Reading | None) -> dict[str, list[Any]]:
        """The keys and pointer positions that enter `word`. A board given as text has only tiles."""
        if self.input_method == "type":
            return {"keys": keys_for(word)}
        if not reading:
            return {"tiles": list(word.path)}
        points = [reading.screen_cell(position).centre for position in word.path]
        if self.input_method == "drag":
            return {"points": points}
        if self.submit in ("enter", "auto"):
            return {"points": points, "keys": [ENTER]}
        return {"points": [*points, points[-1] if self.submit == "last" else self.submit]}

    def expected(self) -> list[Word]:
        """The words that should fit in the time."""
        left = float("inf") if self.seconds is None else self.seconds
        return [word for word in self.words if (left := left - self.duration(word)) >= 0]
