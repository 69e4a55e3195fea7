"""A solved board, and the ways to narrow and order its words."""

from dataclasses import dataclass, field
from time import perf_counter

from assistant.errors import BadInput
from assistant.settings.rules import Rules
from solver import Board, Tile, Word, solve
from solver.board import HOLE, Position


@dataclass(frozen=True)
class Filter:
    starts: str = ""
    ends: str = ""
    contains: str = ""
    uses: tuple[Position, ...] = ()
    avoids: tuple[Position, ...] = ()

    def __bool__(self) -> bool:
        return any(vars(self).values())


@dataclass(frozen=True)
class Solution:
    board: Board
    rules: Rules
    words: list[Word]  # best first
    ms: float
    filter: Filter = field(default_factory=Filter)

    @property
    def total(self) -> int:
        return sum(word.score for word in self.words)

    @property
    def notes(self) -> list[str]:
        """Where the scores may not be the game's."""
        game = self.rules.game
        notes = [f"{game.name}: {game.note}"] if game.note else []
        if any(tile.bonus for _, tile in self.board.items()) and not (game.bonuses and game.letter_values):
            notes.append(f"the board has bonuses, which {game.name} ignores; try --game wordblitz or ruzzle")
        if any(tile.value is not None for _, tile in self.board.items()) and not game.letter_values:
            notes.append(f"the board has tile values, which {game.name} ignores; try --game wordament")
        return notes

    def avoiding(self, tiles: list[Position]) -> list[Word]:
        """The words, by paths that keep off these tiles. A word may have such a path besides its best."""
        if not tiles:
            return self.words
        return _search(self.board, self.rules, self.filter, (*self.filter.avoids, *tiles))


def solve_board(board: Board, rules: Rules, wanted: Filter) -> Solution:
    for row, column in (*wanted.uses, *wanted.avoids):
        if row >= board.height or column >= board.width:
            raise BadInput(f"tile {row + 1},{column + 1} is outside the {board.height}x{board.width} board")
    started = perf_counter()
    words = _search(board, rules, wanted, wanted.avoids)
    return Solution(board, rules, words, (perf_counter() - started) * 1000, wanted)


def _search(board: Board, rules: Rules, wanted: Filter, avoids: tuple[Position, ...]) -> list[Word]:
    usable = board.with_tiles(dict.fromkeys(avoids, Tile(HOLE))) if avoids else board
    words = solve(usable, rules.dictionary, rules.game, through=wanted.uses)
    fold = rules.dictionary._language.fold
    if not (wanted.starts or wanted.ends or wanted.contains):
        return words
    starts, ends, contains = map(fold, (wanted.starts, wanted.ends, wanted.contains))
    return [
        word
        for word in words
        if any(
            form.startswith(starts) and form.endswith(ends) and contains in form
            for form in (word.letters, fold(word.word))
        )
    ]


def sort_words(words: list[Word], order: str) -> list[Word]:
    """`words` come best first, and that order breaks ties."""
    if order == "alpha":
        return sorted(words, key=lambda word: word.letters)
    if order == "length":
        return sorted(words, key=lambda word: -len(word.letters))
    return words
