"""Searches the board depth first, pruned by the trie. This is where the time goes.

The board becomes a graph of one-letter steps, so that the search treats every kind of tile alike.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from solver.board import Board, Position
from solver.errors import SolverError
from solver.game import Game
from solver.words.language import Language
from solver.words.trie import FLAG_MASK, Trie

# The richest known 5x5 board fits these budgets even when repeated over 2,500 tiles. Only a board
# and a word list that both repeat a few letters without end go past them.
_STEPS_FROM_ONE_TILE = 75_000
_STEPS_IN_ALL = 2_500_000

TilePath = tuple[Position, ...]
PathsByWord = dict[str, TilePath]  # letters -> a path that spells them
# One way to use a tile, of which an either/or tile has several:
# its place and letters, and whether it can only start, or only end, a word.
TileOption = tuple[Position, str, bool, bool]


def too_repetitive() -> SolverError:
    return SolverError("the board and the word list repeat the same letters too much to search")


def tile_options(board: Board, language: Language, game: Game) -> list[TileOption]:
    return [
        (position, letters, tile.text[-1] == "-", tile.text[0] == "-")
        for position, tile in board.items()
        for choice in ((tile.text,) if tile.text.isalpha() else tile.choices)
        for letters in (
            "QU" if choice == "Q" and game.q_is_qu else choice if choice.isascii() else language.fold(choice),
        )
    ]


class Step:
    """One letter of a tile. A tile of several letters is a chain of steps."""

    __slots__ = ("bit", "code", "flag_mask", "following", "letter", "onward", "place")

    def __init__(self, letter: str, codes: Mapping[str, int], place: TilePath) -> None:
        self.letter = letter
        self.code = code = codes.get(letter, 0)
        self.place = place  # what it adds to a path: nothing after a tile's first letter
        self.bit = code and 1 << code  # 0 while the tile is in use, or if no word has the letter
        self.flag_mask = FLAG_MASK  # 0 where a word cannot end
        self.onward: Iterable[Step] = ()
        self.following = 0  # the bits of all the onward steps


class _WithoutRivals:
    """The steps after one side of an either/or tile. While they are tried, its other sides are blocked."""

    def __init__(self, onward: Iterable[Step], rivals: list[Step]) -> None:
        self._onward, self._rivals = onward, [(rival, rival.bit) for rival in rivals]

    def __iter__(self) -> Iterator[Step]:
        for rival, _ in self._rivals:
            rival.bit = 0
        yield from self._onward
        for rival, bit in self._rivals:
            rival.bit = bit


def search_paths(board: Board, options: list[TileOption], trie: Trie, found: list[PathsByWord]) -> None:
    """Put every path that spells a word of the trie into `found`, under the word's flags."""
    starts, onward = _linked_steps(board, options, trie.codes)
    masks, bases = trie.masks, trie.bases
    left = _STEPS_IN_ALL
    for start in starts:
        granted = min(left, _STEPS_FROM_ONE_TILE)
        left += _visit((start,), masks[0], bases[0], "", (), masks, bases, found, granted) - granted
    # The steps refer to each other, and leaving them to the garbage collector would slow a solve.
    for steps in onward:
        steps.clear()


def _visit(
    steps: Iterable[Step],
    mask: int,
    base: int,
    word: str,
    path: TilePath,
    masks: Sequence[int],
    bases: Sequence[int],
    found: list[PathsByWord],
    left: int,
) -> int:
    """Take each step that the trie's node allows, and return how many visits are left in the budget.

    The state is passed as arguments because Python reads those faster than a closure's variables.
    """
    for step in steps:
        if mask & step.bit:
            child = base + step.code
            offered = masks[child]
            if offered & step.following:
                longer, further = word + step.letter, path + step.place
                if flags := offered & step.flag_mask:
                    found[flags][longer] = further
                bit, step.bit = step.bit, 0
                left = _visit(step.onward, offered, bases[child], longer, further, masks, bases, found, left)
                step.bit = bit
            elif flags := offered & step.flag_mask:
                found[flags][word + step.letter] = path + step.place
    if left == 1:
        raise too_repetitive()
    return left - 1


def _linked_steps(
    board: Board, options: list[TileOption], codes: Mapping[str, int]
) -> tuple[list[Step], list[list[Step]]]:
    """The steps that can start a word, and for each cell the steps that can follow its tile."""
    width, neighbours = board.width, _neighbours(board.height, board.width)
    onward: list[list[Step]] = [[] for _ in neighbours]
    following = [0] * len(neighbours)
    sides: list[list[Step]] = [[] for _ in neighbours]
    chains: list[tuple[int, Step, Step]] = []  # an option's cell, first step and last step
    for position, letters, starts_only, ends_only in options:
        cell = position[0] * width + position[1]
        first = last = Step(letters[0], codes, (position,))
        if len(letters) > 1:
            last = _extend(first, letters[1:], codes)
        if not starts_only:
            bit = first.bit
            for near in neighbours[cell]:
                onward[near].append(first)
                following[near] |= bit
        if not ends_only:
            sides[cell].append(first)
            chains.append((cell, first, last))
    for cell, first, last in chains:
        last.onward, last.following = onward[cell], following[cell]
        if len(sides[cell]) > 1:
            last.onward = _WithoutRivals(onward[cell], [side for side in sides[cell] if side is not first])
    return [first for _, first, _ in chains], onward


def _extend(last: Step, letters: str, codes: Mapping[str, int]) -> Step:
    for letter in letters:
        link = Step(letter, codes, ())
        last.flag_mask, last.onward, last.following = 0, (link,), link.bit
        last = link
    return last


@lru_cache(maxsize=8)
def _neighbours(height: int, width: int) -> list[list[int]]:
    return [
        [
            near_row * width + near_column
            for near_row in range(max(0, row - 1), min(height, row + 2))
            for near_column in range(max(0, column - 1), min(width, column + 2))
            if (near_row, near_column) != (row, column)
        ]
        for row in range(height)
        for column in range(width)
    ]
