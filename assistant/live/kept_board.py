"""A board apart from its picture, as plain data that can be changed, saved, or kept by a phone."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from assistant.vision.reading import Look, Reading
from solver import Board, Tile
from solver.board import Position, check_inside, with_line, without_line

# Two deals differ in far more than this share of their tiles.
_CORRECTED_SHARE = 0.25


@dataclass(frozen=True)
class KeptBoard:
    """`rows` are in the notation of `Tile.parse`, and each doubt has what its tile may say."""

    rows: tuple[tuple[str, ...], ...]
    doubts: tuple[tuple[Position, tuple[str, ...]], ...] = ()
    look: Look | None = None

    @classmethod
    def of(cls, board: Board, reading: Reading | None = None) -> "KeptBoard":
        if not reading:
            return cls(_rows(board))
        doubts = tuple((at, tuple(dict(reading.guesses[at].options))) for at in reading.doubtful)
        return cls(_rows(board), doubts, reading.look)

    @cached_property
    def board(self) -> Board:
        return Board(tuple(tuple(map(Tile.parse, row)) for row in self.rows))

    @property
    def doubtful(self) -> list[Position]:
        return [position for position, _ in self.doubts]

    def corrected(self, position: Position, tile: Tile) -> "KeptBoard":
        """The other tiles stay as doubtful as they were."""
        check_inside(self.board, [position], "the corrected tile")
        board = self.board.with_tiles({position: with_its_value(self.board, position, tile)})
        return KeptBoard(_rows(board), tuple(each for each in self.doubts if each[0] != position), self.look)

    def retyped(self, board: Board) -> "KeptBoard":
        """If only a few tiles differ, those are corrections. Otherwise it is another board."""
        old = dict(self.board.items())
        changed = {at for at, tile in board.items() if tile != old.get(at)}
        if (board.height, board.width) != (self.board.height, self.board.width) or len(
            changed
        ) > _CORRECTED_SHARE * len(old):
            return KeptBoard.of(board)
        return KeptBoard(
            _rows(board), tuple(each for each in self.doubts if each[0] not in changed), self.look
        )

    def reshaped(self, index: int, is_row: bool, adds: bool) -> "KeptBoard":
        """With a new line before this one, or without this one. What is known of a tile moves with it."""

        def moved(position: Position) -> list[Position]:
            (row, column), line = position, position[not is_row]
            step = (line >= index) * (1 if adds else -1)
            return [(row + step * is_row, column + step * (not is_row))] * (adds or line != index)

        change: Callable[[Board, int, bool], Board] = with_line if adds else without_line
        doubts = tuple((place, options) for at, options in self.doubts for place in moved(at))
        look = self.look and replace(
            self.look, greyed=tuple(each for at in self.look.greyed for each in moved(at))
        )
        return KeptBoard(_rows(change(self.board, index, is_row)), doubts, look)


def with_its_value(board: Board, position: Position, tile: Tile) -> Tile:
    """A new letter that still has the old one's value gets that of its likes, or else the game's own."""
    check_inside(board, [position], "the corrected tile")
    old = board[position]
    if tile.text == old.text or tile.value != old.value:
        return tile
    likes = (each.value for _, each in board.items() if each.text == tile.text)
    return replace(tile, value=next(likes, None))


def _rows(board: Board) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(str, row)) for row in board.rows)
