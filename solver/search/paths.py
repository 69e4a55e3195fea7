"""Chooses among a word's paths, where they differ in score or must use certain tiles."""

import math

from solver.board import Board, Position
from solver.game import Game, counts_values, tile_worth
from solver.search.graph import PathsByWord, TileOption, TilePath, too_repetitive

_MOST_PATHS = 1_000_000


class PathScorer:
    """Scores a path in a game where the tiles count, and not only the word's letters."""

    def __init__(self, board: Board, options: list[TileOption], game: Game) -> None:
        self._game = game
        self._sides: dict[Position, list[tuple[str, int, int]]] = {}
        for position, letters, *_ in options:
            value, factor = tile_worth(game, board[position], letters)
            self._sides.setdefault(position, []).append((letters, value, factor))
        self.gems = {position for position in self._sides if board[position].gem}
        self._values = {position: sides[0][1] for position, sides in self._sides.items()}
        self._factors = {position: sides[0][2] for position, sides in self._sides.items()}
        self._either_or = {position for position, sides in self._sides.items() if len(sides) > 1}

    def score(self, letters: str, path: TilePath) -> int:
        """It is below 0 if the game does not take a word of this length."""
        game = self._game
        if not game._allows(length := game._length(letters, path)):
            return -1
        return game._score(self._from_tiles(letters, path) if counts_values(game) else 0, length)

    def _from_tiles(self, letters: str, path: TilePath) -> int:
        factor = math.prod(map(self._factors.__getitem__, path))
        if self._either_or.isdisjoint(path):
            return factor * sum(map(self._values.__getitem__, path))
        # Letters used so far -> the best total. Sides of different lengths leave several ways open.
        ways = {0: 0}
        for position in path:
            grown = [
                (done + len(side), total + value)
                for done, total in ways.items()
                for side, value, _ in self._sides[position]
                if letters.startswith(side, done)
            ]
            ways = dict(sorted(grown))
        return factor * ways[len(letters)]


class BestPaths(PathsByWord):
    """Collects the search's results and keeps each word's best path. A plain dict keeps the last one.

    Of two paths with one score, the one that collects more gems is the better.
    """

    def __init__(self, scorer: PathScorer | None, required: set[Position]) -> None:
        self._scorer, self._required = scorer, required
        self._gems = scorer.gems if scorer else set()
        self._best: dict[str, tuple[int, int]] = {}
        self._paths_left = _MOST_PATHS

    def __setitem__(self, letters: str, path: TilePath) -> None:
        self._paths_left -= 1
        if self._paths_left < 0:
            raise too_repetitive()
        if self._required.issubset(path):
            score = self._scorer.score(letters, path) if self._scorer else 0
            worth = score, len(self._gems.intersection(path))
            if score >= 0 and worth > self._best.get(letters, (-1, 0)):
                self._best[letters] = worth
                super().__setitem__(letters, path)
