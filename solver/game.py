"""A game's rules and scoring, as data."""

import math
import tomllib
from collections.abc import Mapping, Sequence, Sized
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import Any

from solver.board import Tile, letter_factor, word_factor
from solver.errors import SolverError, unknown_name
from solver.words.language import DATA
from solver.words.wordfile import LONGEST_WORD


@dataclass(frozen=True)
class Signs:
    """What gives a game away. Its letter values and bonuses are evidence too, and stand among its rules."""

    sides: Sequence[int] = ()  # Its boards are squares of these sizes. With none, they may have any shape.
    titles: Sequence[str] = ()  # One of these may stand in large letters above the board.
    # Each has a tile's `face` and the `ground` between tiles as RRGGBB, give or take `within` levels.
    colours: Sequence[Mapping[str, Any]] = ()
    letter_share: Sequence[float] = (0, 1)  # the least and the most of a tile's height that a letter has
    # These confirm a badge whose text is unclear.
    badge_colours: Mapping[str, str] = field(default_factory=dict)
    value_corner: str = ""  # where on a tile its value is printed
    marks: Sequence[str] = ()  # Some tiles have "gems" or "counts of words", or are "special tiles".


@dataclass(frozen=True)
class Game:
    """Rules. Start from `Game.preset(name)`, and vary it with `dataclasses.replace`.

    A word scores floor(tile values x word bonuses x `multipliers`) + `points` +
    round(length ** `length_power`). The two tables are keyed by length: an entry holds up to the
    next one, the first also holds below it, and `points_step` is added per letter past the last.
    """

    name: str
    min_length: int = 3
    max_length: int | None = None
    q_is_qu: bool = False
    points: Mapping[int, int] = field(default_factory=dict)
    points_step: int = 0
    letter_values: Mapping[str, int] = field(default_factory=dict)
    bonuses: bool = False
    multipliers: Mapping[int, float] = field(default_factory=dict)
    length_power: float | None = None
    words: str = "wide"
    seconds: float | None = None
    input: str = "type"
    note: str = ""
    tile_values: Mapping[str, int] = field(default_factory=dict)  # of tiles of several letters, such as QU
    length_in_tiles: bool = False  # Then a Qu tile adds one to a word's length, and not two.
    title: str = ""  # its name as people write it
    words_a_turn: int | None = None
    is_puzzle: bool = False  # Then only everyday words are required, and a tile is greyed once it is used up.
    signs: Signs = field(default_factory=Signs)

    @staticmethod
    def preset(name: str) -> "Game":
        """One of the games in data/games.toml, such as boggle or ruzzle."""
        if name not in presets():
            raise SolverError(unknown_name("game", name, list(presets())))
        return presets()[name]

    @cached_property
    def _points_by_length(self) -> list[int]:
        last = max(self.points, default=0)
        return [
            int(_entry(self.points, length, 0))
            + (max(0, length - last) * self.points_step if self.points else 0)
            + (round(length**self.length_power) if self.length_power else 0)
            for length in range(3 * LONGEST_WORD + 1)  # A letter such as ß takes several tiles.
        ]

    def _value(self, letters: str) -> int:
        if letters in self._tile_values:
            return self._tile_values[letters]
        return sum(self._values.get(letter, 1) for letter in letters)

    def _length(self, letters: str, path: Sized) -> int:
        return len(path if self.length_in_tiles else letters)

    def _allows(self, length: int) -> bool:
        return self.min_length <= length <= (self.max_length or length)

    def _score(self, from_tiles: int, length: int) -> int:
        return math.floor(from_tiles * _entry(self.multipliers, length, 1)) + self._points_by_length[length]

    @cached_property
    def _values(self) -> dict[str, int]:
        return {letter: value for group, value in self.letter_values.items() for letter in group.upper()}

    @cached_property
    def _tile_values(self) -> dict[str, int]:
        return {letters.upper(): value for letters, value in self.tile_values.items()}


def counts_values(game: Game) -> bool:
    """Whether tiles add to a word's score, and not only its length."""
    return bool(game.letter_values or game.tile_values)


def tile_worth(game: Game, tile: Tile, letters: str | None = None) -> tuple[int, int]:
    """What a tile adds to a word, and what it multiplies the word by. An either/or tile spells `letters`."""
    value = game._value(tile.text if letters is None else letters) if tile.value is None else tile.value
    return (value * letter_factor(tile), word_factor(tile)) if game.bonuses else (value, 1)


def length_worth(game: Game, length: int) -> tuple[float, int]:
    """What a word's length multiplies its tiles by, and what it then adds."""
    return _entry(game.multipliers, length, 1), game._points_by_length[length]


def _entry(table: Mapping[int, float], length: int, default: float) -> float:
    if not table:
        return default
    return table[max((start for start in table if start <= length), default=min(table))]


@cache
def presets() -> dict[str, Game]:
    games = {}
    for name, table in tomllib.loads((DATA / "games.toml").read_text("utf-8")).items():
        for key in table.keys() & {"points", "multipliers"}:  # TOML's keys are always text.
            table[key] = {int(length): entry for length, entry in table[key].items()}
        games[name] = Game(name, signs=Signs(**table.pop("signs", {})), **table)
    return games
