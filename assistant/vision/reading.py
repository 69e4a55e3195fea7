"""What was read from a frame."""

from dataclasses import dataclass, field, replace

from assistant.errors import BadInput
from assistant.geometry import Placement, Rect
from assistant.vision.lattice import Lattice
from assistant.vision.network import Guess
from solver.board import Board, Position, Tile

# Chosen on rendered pages in held-out fonts; docs/figures.md has the calibration.
SURE = 0.9


@dataclass(frozen=True)
class Reading:
    board: Board
    guesses: dict[Position, Guess]  # holes have none
    lattice: Lattice
    placement: Placement
    other_boards: int = 0
    ms: dict[str, float] = field(default_factory=dict)

    @property
    def doubtful(self) -> list[Position]:
        return [position for position, guess in self.guesses.items() if guess.confidence < SURE]

    @property
    def screen_bounds(self) -> Rect:
        return self.placement.rect_to_screen(self.lattice.bounds)

    def screen_cell(self, position: Position) -> Rect:
        return self.placement.rect_to_screen(self.lattice.cell(position))

    def fixed(self, fixes: dict[Position, Tile]) -> "Reading":
        """With the user's corrections, which are certain. A tile keeps its bonus unless one is given."""
        for row, column in fixes:
            if row >= self.board.height or column >= self.board.width:
                raise BadInput(
                    f"--fix {row + 1},{column + 1} is outside the board, "
                    f"which has {self.board.height} rows and {self.board.width} columns"
                )
        tiles = {at: replace(tile, bonus=tile.bonus or self.board[at].bonus) for at, tile in fixes.items()}
        certain = {at: Guess(((tile.text, 1.0),)) for at, tile in fixes.items()}
        return replace(self, board=self.board.with_tiles(tiles), guesses=self.guesses | certain)
