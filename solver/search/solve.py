"""The words on a board, each by its best path, best first."""

from collections import defaultdict
from collections.abc import Iterable
from operator import itemgetter

from solver.board import WILD, Board, Position
from solver.game import Game, counts_values
from solver.search.graph import PathsByWord, search_paths, tile_options
from solver.search.paths import BestPaths, PathScorer
from solver.search.swaps import each_once, spelled, words_with_wild_tiles
from solver.search.word import Word
from solver.words.dictionary import Dictionary
from solver.words.lexicon import SLUR, TIERS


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
    options, required = tile_options(board, dictionary._language, game), set(through)
    if any(option[1] == WILD for option in options):
        return words_with_wild_tiles(board, dictionary, game, required)
    by_tiles = PathScorer(board, options, game) if counts_values(game) or game.length_in_tiles else None
    by_tier: dict[int, PathsByWord] = {
        tier: BestPaths(by_tiles, required) if by_tiles or required else {} for tier in TIERS.values()
    }
    for lexicon, wanted in dictionary._parts():
        found = [by_tier[flags % SLUR] if flags in wanted else {} for flags in range(2 * SLUR)]
        search_paths(board, options, lexicon.trie, found)
    words = _ranked(by_tier, dictionary, game, by_tiles)
    if any(lexicon.spellings for lexicon in dictionary._lexicons):
        return each_once([spelled(word, dictionary) for word in words])
    return words


def _ranked(
    by_tier: dict[int, PathsByWord], dictionary: Dictionary, game: Game, by_tiles: PathScorer | None
) -> list[Word]:
    least, most, points = game.min_length, game.max_length or 10**6, game._points_by_length
    if by_tiles:  # It has left out the words of other lengths already.
        least, most = 0, 10**6
    make = tuple.__new__  # This is nearly twice as quick as calling Word.
    by_length: dict[int, list[Word]] = defaultdict(list)
    left_out = dictionary._blocked
    for tier, paths in by_tier.items():
        for letters in sorted(paths.keys() - left_out if left_out else paths):
            if least <= (length := len(letters)) <= most:
                path = paths[letters]
                score = by_tiles.score(letters, path) if by_tiles else points[length]
                by_length[length].append(make(Word, (letters, score, path, letters, tier, ())))
        if len(dictionary._lexicons) > 1:  # An added word may be in the main list too.
            left_out = left_out.union(paths)
    words: list[Word] = []
    for length in sorted(by_length, reverse=True):
        words += by_length[length]
    words.sort(key=itemgetter(1), reverse=True)
    return words
