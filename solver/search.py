"""Depth-first search of the board, pruned by the trie."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from solver.board import Board, Position
from solver.dictionary import Dictionary
from solver.errors import SolverError
from solver.game import Game
from solver.lexicon import SLUR, TIERS
from solver.trie import Trie

# The richest known 5x5 board fits these budgets even when repeated over 2,500 tiles. Only a board
# and a word list that both repeat a few letters without end go past them.
_STEPS_FROM_ONE_TILE = 300_000
_STEPS_IN_ALL = 8_000_000
_STEPS_A_SCORING = 5


class Word(NamedTuple):
    """A word on the board, by its best path."""

    word: str  # its real spelling, in capitals
    score: int
    path: tuple[Position, ...]  # (row, column), counted from 0
    letters: str  # as the tiles spell it; its length is the word's length
    rarity: int  # 1 common, 2 standard, 3 only in the wide list or not known

    @property
    def common(self) -> bool:
        return self.rarity == TIERS["common"]


class _Face(NamedTuple):
    """One way to use a tile."""

    position: Position
    letters: str
    starts_only: bool
    ends_only: bool


# The first letter's bit, the further letters, the face's index, its tile's index, all its letters.
_Step = tuple[int, str, int, int, str]
_Paths = dict[str, tuple[int, tuple[int, ...]]]  # letters -> mark, faces


def solve(
    board: Board,
    dictionary: Dictionary | None = None,
    game: Game | None = None,
    *,
    through: Iterable[Position] = (),
) -> list[Word]:
    """Every word on the board: highest score first, then the longer, the commoner, the alphabet.

    The defaults are the game `boggle` and the game's tier of the shipped list. With `through`,
    only paths that use all of those tiles count.
    """
    game = game or Game.preset("boggle")
    dictionary = dictionary or Dictionary.english(game.words)
    faces = _faces(board, dictionary, game)
    positions = [face.position for face in faces]
    tiles = [(board[face.position], face.letters) for face in faces]
    length_points = lru_cache(None)(game._length_points)

    def score_path(path: tuple[int, ...], length: int) -> int:
        return game._score([tiles[face] for face in path], length)

    scorer = score_path if game.letter_values else None
    lengths = range(game.min_length, (game.max_length or 10**6) + 1)
    required = [row * board.width + column for row, column in through]
    best: dict[str, Word] = {}
    for lexicon, marks in dictionary._parts():
        paths = _walk(board, faces, lexicon.trie, marks, lengths, required, scorer)
        for letters, (mark, path) in paths.items():
            if letters not in dictionary._blocked:
                score = scorer(path, len(letters)) if scorer else length_points(len(letters))
                spelling = lexicon.spelling(letters)
                if spelling not in best or score > best[spelling].score:
                    route = tuple([positions[face] for face in path])
                    best[spelling] = Word(spelling, score, route, letters, mark % SLUR)
    return sorted(best.values(), key=by_score)


def by_score(word: Word) -> tuple[int, int, int, str]:
    return -word.score, -len(word.letters), word.rarity, word.letters


def _faces(board: Board, dictionary: Dictionary, game: Game) -> list[_Face]:
    fold = dictionary._language.fold
    return [
        _Face(
            position,
            "QU" if choice == "Q" and game.q_is_qu else fold(choice),
            tile.text[-1] == "-",
            tile.text[0] == "-",
        )
        for position, tile in board.items()
        for choice in tile.choices
    ]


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


def _moves(board: Board, faces: list[_Face], trie: Trie) -> tuple[list[_Step], list[list[_Step]]]:
    """The steps that can start a word, and those that can follow each face."""
    cells = [row * board.width + column for (row, column), *_ in faces]
    starts: list[_Step] = []
    into: list[list[_Step]] = [[] for _ in range(board.height * board.width)]
    for index, (face, cell) in enumerate(zip(faces, cells, strict=True)):
        step = (trie.bits.get(face.letters[0], 0), face.letters[1:], index, cell, face.letters)
        if not face.ends_only:
            starts.append(step)
        if not face.starts_only:
            into[cell].append(step)
    neighbours = _neighbours(board.height, board.width)
    return starts, [
        [] if face.ends_only else [step for near in neighbours[cell] for step in into[near]]
        for face, cell in zip(faces, cells, strict=True)
    ]


def _walk(
    board: Board,
    faces: list[_Face],
    trie: Trie,
    wanted: frozenset[int],
    lengths: range,
    required: list[int],
    scorer: Callable[[tuple[int, ...], int], int] | None,
) -> _Paths:
    starts, onward = _moves(board, faces, trie)
    next_letters = [sum({step[0] for step in steps}) for steps in onward]
    masks, first, marks = trie.masks, trie.first, trie.marks
    used = [False] * (board.height * board.width)
    found: _Paths = {}
    allowance = 0

    def visit(steps: list[_Step], node: int, word: str, path: tuple[int, ...]) -> None:
        nonlocal allowance
        allowance -= 1
        if allowance < 0:
            raise SolverError("the board and the word list repeat the same letters too much to search")
        mask = masks[node]
        for bit, rest, face, cell, letters in steps:
            if mask & bit and not used[cell]:
                child = first[node] + (mask & (bit - 1)).bit_count()
                if rest and not (child := trie.follow(child, rest) or 0):
                    continue
                if marks[child] in wanted and len(whole := word + letters) in lengths:
                    if required and not all(used[tile] or tile == cell for tile in required):
                        pass
                    elif whole not in found:
                        found[whole] = marks[child], (*path, face)
                    elif scorer:
                        allowance -= _STEPS_A_SCORING
                        if scorer((*path, face), len(whole)) > scorer(found[whole][1], len(whole)):
                            found[whole] = marks[child], (*path, face)
                if masks[child] & next_letters[face]:
                    used[cell] = True
                    visit(onward[face], child, word + letters, (*path, face))
                    used[cell] = False

    left = _STEPS_IN_ALL
    for start in starts:
        allowance = granted = min(left, _STEPS_FROM_ONE_TILE)
        visit([start], 0, "", ())
        left -= granted - allowance
    return found
