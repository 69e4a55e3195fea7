"""One board as a player works through it: their corrections, and the words that they are done with."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from assistant.desktop.interface import Window
from assistant.live.kept_board import KeptBoard
from assistant.memory.history import PlayHistory
from assistant.memory.recognition import Recognition
from assistant.pipeline.hints import Clues
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution
from assistant.vision.reading import Reading
from solver import Tile, Word
from solver.board import Position, letters_of

# A word's mark is one of these, or a verdict of play. A blocked word is one that the game lacks.
DONE, BLOCKED = "done", "blocked"
# A board is still the same one if the pointer or an animation makes this share of its tiles doubtful.
_MOST_UNCLEAR = 0.25


@dataclass(frozen=True)
class Source:
    """Where a board was read, and what was read there before any correction."""

    reading: Reading
    is_screen: bool = False
    window: Window | None = None
    recognition: Recognition | None = None


@dataclass(frozen=True, eq=False)
class Round:
    """A board that was typed, reshaped or saved has no source, and is `kept` instead."""

    number: int  # It stays the same through corrections and changes of the rules.
    opened_with: Session  # before any profile had a say
    solution: Solution
    source: Source | None = None
    corrections: Mapping[Position, Tile] = field(default_factory=dict)
    marks: Mapping[str, str] = field(default_factory=dict)  # by word, in the order in which they were given
    kept: KeptBoard | None = None
    clues: Clues = Clues()

    @cached_property
    def reading(self) -> Reading | None:
        return self.source.reading.corrected(self.corrections, whole=True) if self.source else None

    @cached_property
    def as_kept(self) -> KeptBoard:
        return self.kept or KeptBoard.of(self.reading or self.solution.board)

    @property
    def blocked(self) -> set[str]:
        return {word for word, mark in self.marks.items() if mark == BLOCKED}

    @property
    def is_on_screen(self) -> bool:
        return bool(self.source and self.source.is_screen)

    @property
    def history(self) -> PlayHistory | None:
        """Play and the player share it, so that neither enters a word that the other has."""
        session = self.solution.session
        if not (self.reading and self.source and self.source.window) or session.restart:
            return None
        return PlayHistory(self.reading.board)

    @cached_property
    def to_enter(self) -> list[Word]:
        """In the order that the settings ask for, but those that this game is likely to refuse come last."""
        words = [word for word in self.solution.listed if word.word not in self.marks]
        recognition = self.source and self.source.recognition
        return recognition.likely_first(words) if recognition else words

    def has_letters_of(self, other: "Round") -> bool:
        return letters_of(self.solution.board) == letters_of(other.solution.board)

    def is_board_of(self, reading: Reading) -> bool:
        """Whether a new reading of the screen shows the same board."""
        if not (self.source and self.source.is_screen):
            return False
        old, new, corrected = self.source.reading, reading.board, self.solution.board
        if (old.board.height, old.board.width) != (new.height, new.width):
            return False
        others = {at for at, tile in new.items() if tile.text not in (old.board[at].text, corrected[at].text)}
        are_unclear = others <= {*old.doubtful, *reading.doubtful}
        return are_unclear and len(others - self.corrections.keys()) <= _MOST_UNCLEAR * len(old.guesses)
