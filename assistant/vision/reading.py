"""What was read from a frame."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from assistant.geometry import Placement, Rect
from assistant.vision.board_geometry import BoardGeometry
from solver.board import HOLE, UNREAD, Board, Position, Tile, check_inside, letter_factor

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
        options = " or ".join(f"{text} ({share:.0%})" for text, share in self.options) or "blank or covered"
        return f"{options}, but {self.objection}" if self.objection else options


@dataclass(frozen=True)
class Look:
    """What a picture shows of its game. Colours are red, green and blue."""

    face: tuple[int, ...]
    ground: tuple[int, ...]  # between the tiles
    letter_share: float  # of a tile's height
    value_corner: str = ""  # such as "top left", if values are printed
    gems: tuple[Position, ...] = ()
    has_counts: bool = False  # Small red numbers say how many words start on a tile.
    greyed: tuple[Position, ...] = ()  # Their letters are much fainter than the others.
    titles: tuple[str, ...] = ()  # the largest lines of text above the board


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
    turns: dict[Position, int] = field(default_factory=dict)  # of letters that lie any way up, anticlockwise
    other_script: str | None = None  # Some tiles are in this script, which the language does not use.
    # These tiles have a badge that may be of another kind. Each has that badge's colour.
    unsure_bonuses: dict[Position, tuple[int, ...]] = field(default_factory=dict)
    printed_values: dict[Position, int] = field(default_factory=dict)  # A letter bonus may be in them.
    unread_values: tuple[Position, ...] = ()  # These tiles have a printed value that could not be made out.
    look: Look | None = None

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

    def corrected(self, corrections: Mapping[Position, Tile], whole: bool = False) -> "Reading":
        """With the user's own tiles. Unless they are `whole`, a bonus or value that they lack is kept."""
        check_inside(self.board, corrections, "the corrected tile")
        guesses, tiles = dict(self.guesses), {}
        for (row, column), tile in corrections.items():
            read = tile if whole else self.board[row, column]
            value = read.value if tile.value is None and tile.text != HOLE else tile.value
            tiles[row, column] = replace(
                tile, bonus=tile.bonus or read.bonus, value=value, gem=tile.gem or read.gem
            )
            if tile.text == HOLE:
                guesses.pop((row, column), None)
            else:
                guesses[row, column] = Guess() if tile.text == UNREAD else Guess(((tile.text, 1.0),))
        given = {
            at for at, tile in corrections.items() if whole or tile.value is not None or tile.text == HOLE
        }
        printed = {at: value for at, value in self.printed_values.items() if at not in given}
        board = with_values(self.board.with_tiles(tiles), printed)
        settled = {at for at, tile in corrections.items() if whole or tile.bonus or tile.text == HOLE}
        return replace(
            self,
            board=board,
            guesses=guesses,
            other_script=self.other_script if any(guess.objection for guess in guesses.values()) else None,
            unsure_bonuses={at: colour for at, colour in self.unsure_bonuses.items() if at not in settled},
            printed_values=printed,
            look=self.look
            and replace(self.look, greyed=tuple(at for at in self.look.greyed if at not in tiles)),
            unread_values=tuple(at for at in self.unread_values if at not in given),
        )


def with_values(board: Board, printed: Mapping[Position, int]) -> Board:
    """The board with the values that scoring starts from, given the points that are printed on its tiles.

    Word Blitz prints a value with its letter bonus in it, and Ruzzle without. The bonus must count once.
    If the board does not show which is meant, such a tile gets no value, so the game's own counts.
    """
    plain = {board[at].text: value for at, value in printed.items() if letter_factor(board[at]) == 1}
    factors = {at: factor for at in printed if (factor := letter_factor(board[at])) > 1}
    has_bonus = any(plain.get(board[at].text) == printed[at] / factor for at, factor in factors.items())
    bare = [at for at, by in factors.items() if printed[at] % by or plain.get(board[at].text) == printed[at]]
    # One such tile among many may be a misread badge.
    lacks_bonus = len(bare) * 2 >= len(factors)
    values: dict[Position, int | None] = dict(printed)
    if has_bonus == lacks_bonus:
        values |= dict.fromkeys(factors)
    elif has_bonus:
        values |= {at: None if at in bare else printed[at] // factor for at, factor in factors.items()}
    return board.with_tiles({at: replace(board[at], value=value) for at, value in values.items()})
