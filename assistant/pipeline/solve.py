"""Board -> Solution: a board's words, narrowed as the user asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from time import perf_counter

from assistant.errors import BadInputError
from assistant.pipeline.session import Session
from solver import Board, Tile, Word, solve
from solver.board import HOLE, Position, capitals, counted_from_1
from solver.words.language import Language


@dataclass(frozen=True)
class Tally:
    """The player's own words, compared with the board's."""

    found: list[Word]
    missed: list[Word]
    unknown: list[str]  # These are not among the board's words.

    @property
    def points(self) -> int:
        return sum(word.score for word in self.found)

    @property
    def share(self) -> float:
        """The player's share of all the points."""
        return self.points / (self.points + sum(word.score for word in self.missed) or 1)


@dataclass(frozen=True)
class Solution:
    """A board and its words, best first."""

    session: Session
    board: Board
    words: list[Word]
    tally: Tally | None  # None unless the player gave their own words
    ms: float

    @property
    def total(self) -> int:
        return sum(word.score for word in self.words)

    @property
    def remaining(self) -> list[Word]:
        """The words that the player does not have yet."""
        return self.tally.missed if self.tally else self.words

    @property
    def ignores_bonuses(self) -> bool:
        """Whether the board has bonuses that the game's scoring leaves out."""
        game = self.session.rules.game
        return any(tile.bonus for _, tile in self.board.items()) and not (game.bonuses and game.letter_values)

    @property
    def ignores_values(self) -> bool:
        """Whether tiles have values of their own that the game's scoring leaves out."""
        has_values = any(tile.value is not None for _, tile in self.board.items())
        return has_values and not self.session.rules.game.letter_values

    def remaining_without(self, tiles: list[Position]) -> list[Word]:
        """The remaining words that can keep off these tiles, if need be by another path than their best."""
        if not tiles:
            return self.remaining
        wanted = {word.word for word in self.remaining}
        return [word for word in _search(self.session, self.board, tiles) if word.word in wanted]


def solve_board(session: Session, board: Board) -> Solution:
    for row, column in (*session.word_filter.uses, *session.word_filter.avoids):
        if row >= board.height or column >= board.width:
            size = f"{board.height}x{board.width}"
            raise BadInputError(f"tile {counted_from_1((row, column))} is outside the {size} board")
    started = perf_counter()
    words = _search(session, board)
    ms = (perf_counter() - started) * 1000
    tally = None if session.found is None else _tally(words, session.found, session.rules.language)
    return Solution(session, board, words, tally, ms)


def sort_words(words: list[Word], order: str) -> list[Word]:
    """`words` come best first, and that order breaks ties."""
    if order == "alpha":
        return sorted(words, key=lambda word: word.letters)
    if order == "length":
        return sorted(words, key=lambda word: -len(word.letters))
    return words


def _search(session: Session, board: Board, also_avoiding: Sequence[Position] = ()) -> list[Word]:
    rules, wanted = session.rules, session.word_filter
    if avoids := (*wanted.avoids, *also_avoiding):
        board = board.with_tiles(dict.fromkeys(avoids, Tile(HOLE)))
    words = solve(board, rules.dictionary, rules.game, through=wanted.uses)
    if not (wanted.starts or wanted.ends or wanted.contains):
        return words
    starts, ends, contains = map(rules.language.fold, (wanted.starts, wanted.ends, wanted.contains))
    return [
        word
        for word in words
        if any(
            form.startswith(starts) and form.endswith(ends) and contains in form
            for form in _forms(word, rules.language)
        )
    ]


def _tally(words: list[Word], own: Sequence[str], language: Language) -> Tally:
    given = {language.fold(text): capitals(text) for text in own}
    found: list[Word] = []
    missed: list[Word] = []
    known = set()
    for word in words:
        forms = _forms(word, language)
        (found if forms & given.keys() else missed).append(word)
        known |= forms
    return Tally(found, missed, [text for form, text in given.items() if form not in known])


def _forms(word: Word, language: Language) -> set[str]:
    """A person may write a word as the tiles spell it, or as it is really spelled."""
    return {word.letters, language.fold(word.word)}
