"""The words on a board, each by its best path, best first."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain
from typing import NamedTuple

from solver.board import Board, Position
from solver.dictionary import Dictionary
from solver.game import Game
from solver.lexicon import SLUR, TIERS
from solver.paths import BestPaths, PathScorer
from solver.walk import Face, Found, walk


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
    faces, required = _faces(board, dictionary, game), set(through)
    lengths = range(game.min_length, (game.max_length or 10**6) + 1)
    points, new = game._points_by_length, tuple.__new__  # Word(...) itself costs three times as much
    by_tiles = PathScorer(board, faces, game) if game.letter_values else None
    # Sorting these few groups is quicker than sorting the words by all their keys.
    groups: dict[tuple[int, int, int], list[Word]] = defaultdict(list)
    taken = set(dictionary._blocked)
    for lexicon, marks in dictionary._parts():
        found: Found = BestPaths(by_tiles, required) if by_tiles or required else {}
        walk(faces, board.height, board.width, lexicon.trie, found)
        for letters in sorted(found.keys() - taken if taken else found):
            mark, path = found[letters]
            if (length := len(letters)) in lengths and mark in marks:
                score, rarity = by_tiles.score(letters, path) if by_tiles else points[length], mark % SLUR
                groups[score, length, -rarity].append(new(Word, (letters, score, path, letters, rarity)))
        if len(dictionary._lexicons) > 1:
            taken.update(word.letters for group in groups.values() for word in group)
            for group in groups.values():
                group.sort()
    words = list(chain.from_iterable(groups[key] for key in sorted(groups, reverse=True)))
    return (
        _spelled(words, dictionary) if any(lexicon.spellings for lexicon in dictionary._lexicons) else words
    )


def _spelled(words: list[Word], dictionary: Dictionary) -> list[Word]:
    """In their real spellings. A word that can be laid in two ways stays once."""
    spelled: dict[str, Word] = {}
    for word in words:
        holder = next(lexicon for lexicon in dictionary._lexicons if lexicon.trie.mark(word.letters))
        spelling = holder.spelling(word.letters)
        spelled.setdefault(spelling, word._replace(word=spelling))
    return list(spelled.values())


def _faces(board: Board, dictionary: Dictionary, game: Game) -> list[Face]:
    fold = dictionary._language.fold
    return [
        Face(
            position,
            "QU" if choice == "Q" and game.q_is_qu else fold(choice),
            tile.text[-1] == "-",
            tile.text[0] == "-",
        )
        for position, tile in board.items()
        for choice in tile.choices
    ]
