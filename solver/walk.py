"""Depth-first search of the board, pruned by the trie. This loop is where the time goes."""

from functools import lru_cache
from typing import Any

from solver.board import Position
from solver.errors import SolverError
from solver.trie import Trie

# The richest known 5x5 board fits these budgets even when repeated over 2,500 tiles. Only a board
# and a word list that both repeat a few letters without end go past them.
_STEPS_FROM_ONE_TILE = 60_000
_STEPS_IN_ALL = 2_000_000

Path = tuple[Position, ...]
Found = dict[str, Path]  # letters -> a path that spells them
_Step = tuple[int, int, Any]  # the bit of a face's first letter, its cell, and what taking it needs
# One way to use a tile: its place and letters, and whether it can only start, or only end, a word.
Face = tuple[Position, str, bool, bool]


def too_repetitive() -> SolverError:
    return SolverError("the board and the word list repeat the same letters too much to search")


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


def walk(faces: list[Face], height: int, width: int, trie: Trie, found: list[Found]) -> None:
    """Put every path that spells a word of the trie into `found`, under the word's mark."""
    bits, neighbours = trie.bits, _neighbours(height, width)
    next_letters = [0] * (height * width)
    for (row, column), letters, starts_only, _ in faces:
        bit = 0 if starts_only else bits.get(letters[0], 0)
        for near in neighbours[row * width + column]:
            next_letters[near] |= bit
    onward: list[list[_Step]] = [[] for _ in next_letters]
    starts = []
    for position, letters, starts_only, ends_only in faces:
        bit, cell = bits.get(letters[0], 0), position[0] * width + position[1]
        step = bit, cell, (bit - 1, letters[1:], letters, (position,), 0 if ends_only else next_letters[cell])
        if not ends_only:
            starts.append(step)
        for near in () if starts_only else neighbours[cell]:
            onward[near].append(step)

    masks, needs, first, marks = trie.masks, trie.needs, trie.first, trie.marks
    absent = sum(map(bits.__getitem__, bits.keys() - set("".join([face[1] for face in faces]))))
    used = [False] * (height * width)
    allowance = 0

    def visit(steps: list[_Step], mask: int, children: int, word: str, path: Path) -> None:
        nonlocal allowance
        allowance -= 1
        if allowance < 0:
            raise too_repetitive()
        for bit, cell, step in steps:
            if mask & bit and not used[cell]:
                below, rest, letters, place, following = step
                child = children + (mask & below).bit_count()
                if rest and not (child := trie.follow(child, rest) or 0):
                    continue
                if (offered := masks[child]) & following and not needs[child] & absent:
                    longer, further = word + letters, path + place
                    if mark := marks[child]:
                        found[mark][longer] = further
                    used[cell] = True
                    visit(onward[cell], offered, first[child], longer, further)  # noqa: F821
                    used[cell] = False
                elif mark := marks[child]:
                    found[mark][word + letters] = path + place

    left = _STEPS_IN_ALL
    for start in starts:
        allowance = granted = min(left, _STEPS_FROM_ONE_TILE)
        visit([start], masks[0], first[0], "", ())
        left -= granted - allowance
    # It refers to itself. Left to the garbage collector, it and `found` would slow the next solves.
    del visit
