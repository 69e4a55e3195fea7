"""What was read from a frame."""

from dataclasses import dataclass, field, replace

from assistant.errors import BadInputError
from assistant.geometry import Placement, Rect
from assistant.vision.board_geometry import BoardGeometry
from solver.board import HOLE, UNREAD, Board, Position, Tile, counted_from_1

# A tile under this confidence is doubtful. docs/figures.md shows how often each confidence is right.
SURE = 0.9


@dataclass(frozen=True)
class Guess:
    """What a tile may say, likeliest first, each with its probability."""

    options: tuple[tuple[str, float], ...] = ()
    objection: str = ""  # a reason for doubt that the probabilities do not show
    is_confirmed: bool = False  # A second reader agrees.

    @property
    def text(self) -> str:
        return self.options[0][0] if self.options else UNREAD

    @property
    def confidence(self) -> float:
        return self.options[0][1] if self.options else 0.0

    @property
    def is_sure(self) -> bool:
        return not self.objection and (self.is_confirmed or self.confidence >= SURE)

    @property
    def doubt(self) -> str:
        """Why the tile is not sure."""
        options = ", ".join(f"{text} {share:.0%}" for text, share in self.options) or "blank or covered"
        return f"{options}, and {self.objection}" if self.objection else options


@dataclass(frozen=True)
class BoardCandidate:
    """A board that the locator found, with the built-in network's guess at each tile."""

    geometry: BoardGeometry
    guesses: dict[Position, Guess]  # Holes have none.
    lowercase: bool

    @property
    def bounds(self) -> Rect:
        return self.geometry.bounds

    @property
    def score(self) -> float:
        """Ranks candidates for the same place. An unread cell lowers it, so that mere size does not win."""
        return sum(guess.confidence / (2 if guess.objection else 1) - 0.2 for guess in self.guesses.values())

    @property
    def is_sure(self) -> bool:
        return all(guess.is_sure for guess in self.guesses.values())


@dataclass(frozen=True)
class Reading:
    """A board as it was read: its tiles, how sure each is, and where they lie on the desktop."""

    board: Board
    guesses: dict[Position, Guess]  # Holes have none.
    geometry: BoardGeometry
    placement: Placement
    other_boards: int = 0
    ms: dict[str, float] = field(default_factory=dict)
    may_be_cut_off: bool = False  # More rows or columns may lie out of sight.

    @property
    def doubtful(self) -> list[Position]:
        return [position for position, guess in self.guesses.items() if not guess.is_sure]

    @property
    def is_in_doubt(self) -> bool:
        return self.may_be_cut_off or bool(self.doubtful)

    @property
    def screen_bounds(self) -> Rect:
        return self.placement.rect_to_screen(self.geometry.bounds)

    def screen_cell(self, position: Position) -> Rect:
        return self.placement.rect_to_screen(self.geometry.cell(position))

    def corrected(self, corrections: dict[Position, Tile]) -> "Reading":
        """With the user's own tiles. A tile keeps its bonus unless the correction has one."""
        guesses, tiles = dict(self.guesses), {}
        for (row, column), tile in corrections.items():
            if row >= self.board.height or column >= self.board.width:
                raise BadInputError(
                    f"the corrected tile {counted_from_1((row, column))} is outside the board, "
                    f"which has {self.board.height} rows and {self.board.width} columns"
                )
            tiles[row, column] = replace(tile, bonus=tile.bonus or self.board[row, column].bonus)
            if tile.text == HOLE:
                guesses.pop((row, column), None)
            else:
                guesses[row, column] = Guess() if tile.text == UNREAD else Guess(((tile.text, 1.0),))
        return replace(self, board=self.board.with_tiles(tiles), guesses=guesses)
