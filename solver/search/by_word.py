"""Searches a board word by word. Wild tiles and swaps give far too many paths to walk them all."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache

from solver.board import WILD, Board, Position, letter_factor, word_factor
from solver.errors import SolverError
from solver.game import Game, counts_values
from solver.search.graph import tile_options, too_repetitive
from solver.search.reach import Reach
from solver.search.word import Word
from solver.words.dictionary import Dictionary
from solver.words.lexicon import SLUR
from solver.words.trie import Progress

# With more wild tiles and swaps than this, or on a larger board, nearly every word of a list can be laid.
_MOST_FREE_TILES, _MOST_TILES = 4, 100
# No real word needs nearly so many steps. A list that repeats one letter does.
_STEPS_FOR_ONE_WORD = 200_000

# A tile's letters, whether it can only start or only end a word, and what it adds to the score.
_Side = tuple[str, bool, bool, int]


@dataclass(frozen=True, slots=True)
class _Cell:
    """A tile, as the search needs it."""

    position: Position
    near: int  # the bits of its neighbours
    letter_factor: int
    word_factor: int
    sides: dict[str, list[_Side]]  # by their first letters


class WordSearch:
    """Lists the words that may be on one board, and lays each on it."""

    def __init__(
        self, board: Board, dictionary: Dictionary, game: Game, swaps: int, through: Collection[Position]
    ) -> None:
        options = tile_options(board, dictionary._language, game)
        if board.height * board.width > _MOST_TILES:
            raise SolverError(f"wild tiles and swaps need a board of at most {_MOST_TILES} tiles")
        if swaps + sum(option[1] == WILD for option in options) > _MOST_FREE_TILES:
            raise SolverError(f"a board can have at most {_MOST_FREE_TILES} wild tiles and swaps together")
        self._dictionary, self._game, self._swaps = dictionary, game, swaps
        self._reach = reach = Reach(board, options, swaps)
        self._required = sum(map(reach.bit, set(through)))
        is_valued = counts_values(game)
        letters = {letter for lexicon in dictionary._lexicons for letter in lexicon.trie.alphabet}
        self._values = {letter: game._value(letter) * is_valued for letter in letters}
        # The most that each letter can be worth, with no bonus. A long tile's value goes to its first letter.
        self._most = dict(self._values)
        self._cells: dict[int, _Cell] = {}
        for position, text, starts, ends in options:
            bit, tile = reach.bit(position), board[position]
            factors = (letter_factor(tile), word_factor(tile)) if is_valued and game.bonuses else (1, 1)
            cell = self._cells.setdefault(bit, _Cell(position, reach.around(bit) & ~bit, *factors, {}))
            for side in letters if text == WILD else (text,):
                value = (game._value(side) if tile.value is None else tile.value) * is_valued
                cell.sides.setdefault(side[0], []).append((side, starts, ends, value))
                self._most[side[0]] = max(value, self._most.get(side[0], 0))
        self._bonus_tiles = [
            (bit, cell.letter_factor - 1, cell.word_factor)
            for bit, cell in self._cells.items()
            if cell.letter_factor * cell.word_factor > 1
        ]
        self._longest_tile = max((len(option[1]) for option in options), default=1)
        self._ceiling = cache(self._highest_score)

    def candidates(self, progress: Progress | None) -> Iterator[Word]:
        """The words that may be on the board, best first. Each has no path, and the most it can score."""
        dictionary, by_value = self._dictionary, defaultdict[tuple[int, int, int], list[str]](list)
        firsts = [
            (part, wanted, letter) for part, wanted in dictionary._parts() for letter in part.trie.alphabet
        ]
        for done, (lexicon, wanted, letter) in enumerate(firsts):

            def on_word(letters: str, flags: int, value: int, wanted: Collection[int] = wanted) -> None:
                if flags in wanted:
                    by_value[value, len(letters), flags % SLUR].append(letters)

            self._reach.each_word(lexicon.trie, letter, self._most, on_word)
            if progress:
                progress(done, 2 * len(firsts))
        extra = sum(more for _, more, _ in self._bonus_tiles)
        factor = math.prod(by for _, _, by in self._bonus_tiles)
        ranked = defaultdict[tuple[int, int, int], list[str]](list)
        for (value, length, tier), words in by_value.items():
            for letters in words:
                dearest = max(map(self._most.__getitem__, letters)) if extra else 0
                ceiling = self._ceiling((value + extra * dearest) * factor, length)
                ranked[-ceiling, -length, tier].append(letters)
        for done, ((score, _, tier), words) in enumerate(sorted(ranked.items())):
            for letters in sorted(words):
                if score <= 0 and letters not in dictionary._blocked:
                    yield Word(letters, -score, (), letters, tier)
            if progress:
                progress(len(ranked) + done, 2 * len(ranked))

    def laid(self, candidate: Word, to_beat: int) -> Word | None:
        """By its best path, if that scores more than `to_beat`. Of equal paths, it takes the fewest swaps."""
        letters, reach, game = candidate.letters, self._reach, self._game
        endings, count = reach.endings(letters), len(letters)
        values = [self._most[letter] for letter in letters]
        places = reach.may_hold(letters, endings) if self._bonus_tiles else []

        def ceiling_from(index: int, used: int, total: int, factor: int) -> int:
            total += sum(values[index:])
            for bit, more, by in self._bonus_tiles:
                on_it = [values[at] for at in range(index, count) if places[at] & bit & ~used]
                if on_it:
                    total, factor = total + more * max(on_it), factor * by
            return self._ceiling(total * factor, count)

        if ceiling_from(0, 0, 0, 1) <= to_beat:
            return None
        best: Word | None = None
        steps = 0
        path: list[tuple[Position, str]] = []  # each tile, and the letter that it is swapped for

        def finish(total: int, factor: int, used: int) -> None:
            nonlocal best, to_beat
            length = game._length(letters, path)
            score = game._score(total * factor, length)
            if score > to_beat and game._allows(length) and not self._required & ~used:
                swapped = tuple((at, letter) for at, letter in path if letter)
                best = candidate._replace(score=score, path=tuple(at for at, _ in path), swaps=swapped)
                to_beat = score

        def extend(index: int, open_tiles: int, used: int, left: int, total: int, factor: int) -> None:
            nonlocal steps
            if index == count:
                return finish(total, factor, used)
            if (steps := steps + 1) > _STEPS_FOR_ONE_WORD:
                raise too_repetitive()
            if not (open_tiles := open_tiles & ~used & endings[index] >> left * reach.layer):
                return None
            ceiling = ceiling_from(index, used, total, factor)
            while open_tiles and ceiling > to_beat:
                bit = open_tiles & -open_tiles
                open_tiles ^= bit
                cell = self._cells[bit]
                for end, swap, value in self._moves(cell, letters, index, may_swap=left > 0):
                    path.append((cell.position, swap))
                    more, by = value * cell.letter_factor, cell.word_factor
                    extend(end, cell.near, used | bit, left - bool(swap), total + more, factor * by)
                    path.pop()
            return None

        for swaps in range(self._swaps + 1):
            extend(0, (1 << reach.layer) - 1, 0, swaps, 0, 1)
        return best

    def _moves(self, cell: _Cell, letters: str, index: int, may_swap: bool) -> Iterator[tuple[int, str, int]]:
        """Each way to go on by this tile: how far the word is then, the tile's new letter, and its value."""
        letter = letters[index]
        for side, starts_only, ends_only, value in cell.sides.get(letter, ()):
            end = index + len(side)
            is_misplaced = (starts_only and index > 0) or (ends_only and not 0 < index < end == len(letters))
            if letters.startswith(side, index) and not is_misplaced:
                yield end, "", value
            may_swap &= side != letter or starts_only or ends_only
        if may_swap:
            yield index + 1, letter, self._values[letter]

    def _highest_score(self, from_tiles: int, letters: int) -> int:
        """The most that a word of so many letters can score, or -1 if it is too short or too long."""
        fewest = math.ceil(letters / self._longest_tile) if self._game.length_in_tiles else letters
        lengths = filter(self._game._allows, range(fewest, letters + 1))
        return max((self._game._score(from_tiles, length) for length in lengths), default=-1)
