"""A board apart from its picture, as plain data that can be changed, saved, or kept by a phone."""

from dataclasses import dataclass, replace
from functools import cached_property

from assistant.vision.reading import Look, Reading
from solver import Board, Tile
from solver.board import UNREAD, Position, check_inside

# Two deals differ in far more than this share of their tiles.
_CORRECTED_SHARE = 0.25
# No line of a board has this number.
_NEW_LINE = -1


@dataclass(frozen=True)
class KeptBoard:
    """`rows` are in the notation of `Tile.parse`, and each doubt has what its tile may say."""

    rows: tuple[tuple[str, ...], ...]
    doubts: tuple[tuple[Position, tuple[str, ...]], ...] = ()
    look: Look | None = None

    @classmethod
    def of(cls, seen: Board | Reading) -> "KeptBoard":
        if isinstance(seen, Board):
            return cls(_rows(seen))
        doubts = tuple((at, tuple(dict(seen.guesses[at].options))) for at in seen.doubtful)
        return cls(_rows(seen.board), doubts, seen.look)

    @cached_property
    def board(self) -> Board:
        return Board(tuple(tuple(map(Tile.parse, row)) for row in self.rows))

    @property
    def doubtful(self) -> list[Position]:
        return [position for position, _ in self.doubts]

    def corrected(self, position: Position, tile: Tile) -> "KeptBoard":
        """The other tiles stay as doubtful as they were."""
        board = self.board.with_tiles({position: with_its_value(self.board, position, tile)})
        return self._settled(board, {position})

    def retyped(self, board: Board) -> "KeptBoard":
        """If only a few tiles differ, those are corrections. Otherwise it is another board."""
        old = dict(self.board.items())
        changed = {at for at, tile in board.items() if tile != old.get(at)}
        has_same_size = (board.height, board.width) == (self.board.height, self.board.width)
        is_corrected = has_same_size and len(changed) <= _CORRECTED_SHARE * len(old)
        return self._settled(board, changed) if is_corrected else KeptBoard.of(board)

    def reshaped(self, index: int, is_row: bool, adds: bool) -> "KeptBoard":
        """With a new line before this one, or without this one. What is known of a tile moves with it."""
        # Each line of the new board is given by the number that it had in the old one.
        rows, columns = list(range(self.board.height)), list(range(self.board.width))
        lines = rows if is_row else columns
        if adds:
            lines.insert(index, _NEW_LINE)
        else:
            del lines[index : index + 1]
        old = dict(self.board.items())
        board = Board(
            tuple(tuple(old.get((row, column), Tile(UNREAD)) for column in columns) for row in rows)
        )
        moved = {(rows[row], columns[column]): (row, column) for (row, column), _ in board.items()}
        doubts = tuple((moved[at], options) for at, options in self.doubts if at in moved)
        look = self.look and replace(
            self.look, greyed=tuple(moved[at] for at in self.look.greyed if at in moved)
        )
        return KeptBoard(_rows(board), doubts, look)

    def _settled(self, board: Board, changed: set[Position]) -> "KeptBoard":
        doubts = tuple((at, options) for at, options in self.doubts if at not in changed)
        return KeptBoard(_rows(board), doubts, self.look)


def with_its_value(board: Board, position: Position, tile: Tile) -> Tile:
    """A new letter must not keep the old one's value. It takes that of a tile like it, or else has none."""
    check_inside(board, [position], "the corrected tile")
    old = board[position]
    if tile.text == old.text or tile.value != old.value:
        return tile
    likes = (each.value for _, each in board.items() if each.text == tile.text)
    return replace(tile, value=next(likes, None))


def _rows(board: Board) -> tuple[tuple[str, ...], ...]:
    return tuple(tuple(map(str, row)) for row in board.rows)
