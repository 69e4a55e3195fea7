"""The words of a board that has wild tiles, and the best words that swapping tiles allows."""

from bisect import insort
from collections.abc import Callable, Collection

from solver.board import Board, Position
from solver.game import Game
from solver.search.by_word import WordSearch
from solver.search.word import Word, rank
from solver.words.dictionary import Dictionary
from solver.words.trie import Progress

MOST_SWAPS = 3
GEMS_A_SWAP = 3
# So many words that need a swap are given. That is more than a turn leaves time to read.
BEST_WITH_SWAPS = 50


def words_with_wild_tiles(
    board: Board, dictionary: Dictionary, game: Game, through: Collection[Position]
) -> list[Word]:
    search = WordSearch(board, dictionary, game, 0, through)
    words = [word for candidate in search.candidates(None) if (word := search.laid(candidate, -1))]
    return each_once(sorted((spelled(word, dictionary) for word in words), key=rank))


def with_swaps(
    plain: list[Word],
    board: Board,
    dictionary: Dictionary,
    game: Game,
    swaps: int,
    *,
    through: Collection[Position] = (),
    is_wanted: Callable[[Word], bool] | None = None,
    progress: Progress | None = None,
    most: int = BEST_WITH_SWAPS,
) -> list[Word]:
    """The board's `plain` words, and the best of those that so many swaps make possible or worth more."""
    search, best = WordSearch(board, dictionary, game, swaps, through), list[Word]()
    scores = {word.word: word.score for word in plain}
    for candidate in search.candidates(progress):
        last = best[-1] if len(best) == most else None
        if last and rank(candidate) > rank(last):
            break  # Its score is the most that it could have, and later ones have no more.
        if is_wanted and not is_wanted(spelled(candidate, dictionary)):
            continue
        word = search.laid(candidate, last.score - 1 if last else -1)
        if word and (word := spelled(word, dictionary)).score > scores.get(word.word, -1):
            insort(best, word, key=rank)
            best = each_once(best)[:most]
    if progress:
        progress(1, 1)
    return each_once(sorted([*plain, *best], key=rank))


def spelled(word: Word, dictionary: Dictionary) -> Word:
    return word._replace(word=dictionary._spelling(word.letters))


def each_once(words: list[Word]) -> list[Word]:
    """A word that can be laid in two ways keeps the first."""
    first: dict[str, Word] = {}
    for word in words:
        first.setdefault(word.word, word)
    return list(first.values())
