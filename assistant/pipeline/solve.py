"""Board -> Solution: a board's words, narrowed as the user asked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from time import perf_counter
from typing import TYPE_CHECKING, Protocol

from assistant.pipeline.events import OnEvent, ignore
from assistant.pipeline.finger_order import finger_order
from assistant.pipeline.fit import as_searched, fitted
from assistant.pipeline.naming import has_its_colour, name_the_game
from assistant.pipeline.session import Session, TryingSwaps
from solver import Board, Tile, Word, solve
from solver.board import HOLE, Position, check_inside
from solver.game import counts_values
from solver.search.swaps import BEST_WITH_SWAPS, GEMS_A_SWAP, with_swaps
from solver.search.word import rank
from solver.words.language import Language

if TYPE_CHECKING:  # Importing it would slow the start of a solve.
    from assistant.vision.reading import Look, Reading


class Seen(Protocol):
    """What a picture has shown of a board beside its tiles."""

    @property
    def look(self) -> "Look | None": ...

    @property
    def doubtful(self) -> list[Position]: ...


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
    ms: float
    warnings: Sequence[str] = ()  # about the text that the board was read from
    used_up: Sequence[Position] = ()  # A puzzle has greyed these tiles, so no word through them is left.
    best_by_swaps: Sequence[Word] = ()  # the best word with no swap, and each that more swaps make better
    shown_game: str | None = None  # The board looks like this preset's, whichever game is in force.

    @cached_property
    def tally(self) -> Tally | None:
        """None unless the player gave their own words."""
        return None if self.session.found is None else self.compared_with(self.session.found)

    def compared_with(self, own: Sequence[str]) -> Tally:
        """A word counts as found even if the game has greyed its tiles since, but then cannot be missed."""
        language = self.session.rules.language
        given = {language.fold(text): language.capitals(text) for text in own}
        every_word = _search(self.session, self.board) if self.used_up else self.words
        found = [word for word in every_word if _forms(word, language) & given.keys()]
        known = {form for word in found for form in _forms(word, language)}
        missed = [word for word in self.words if known.isdisjoint(_forms(word, language))]
        return Tally(found, missed, [text for form, text in given.items() if form not in known])

    @property
    def total(self) -> int:
        return sum(word.score for word in self.words)

    @property
    def remaining(self) -> list[Word]:
        """The words that the player does not have yet. A puzzle's everyday words come first."""
        words = self.tally.missed if self.tally else self.words
        return sorted(words, key=lambda word: not word.common) if self.session.rules.game.is_puzzle else words

    @cached_property
    def listed(self) -> list[Word]:
        """The remaining words, in the order that the settings ask for."""
        return self.in_order(self.remaining, self.session.settings.sort)

    def in_order(self, words: list[Word], order: str) -> list[Word]:
        """`words` come best first, and that order breaks ties."""
        if order == "finger":
            session = self.session
            is_any_path_good = not (counts_values(session.rules.game) or session.swaps or session.word_filter)
            return finger_order(words, self.board if is_any_path_good else None)
        if order == "alpha":
            return sorted(words, key=lambda word: word.letters)
        return sorted(words, key=lambda word: -len(word.letters)) if order == "length" else words

    def gems_of(self, word: Word) -> tuple[int, int]:
        """How many it collects, and how many its swaps cost."""
        return sum(self.board[at].gem for at in word.path), GEMS_A_SWAP * len(word.swaps)

    @cached_property
    def has_gems(self) -> bool:
        return self.session.gems is not None or any(tile.gem for _, tile in self.board.items())

    @property
    def ignores_bonuses(self) -> bool:
        """Whether the board has bonuses that the game's scoring leaves out."""
        game = self.session.rules.game
        has_bonuses = any(tile.bonus for _, tile in self.board.items())
        return has_bonuses and not (game.bonuses and counts_values(game))

    @property
    def ignores_values(self) -> bool:
        """Whether tiles have values of their own that the game's scoring leaves out."""
        has_values = any(tile.value is not None for _, tile in self.board.items())
        return has_values and not counts_values(self.session.rules.game)

    def unsure_bonuses(self, reading: "Reading") -> list[Position]:
        game, badges = self.session.rules.game, reading.unsure_bonuses.items()
        return [at for at, colour in badges if not has_its_colour(game, reading.board[at].bonus, colour)]

    def is_in_doubt(self, reading: "Reading | None") -> bool:
        """An unclear bonus matters only where the game counts it."""
        return bool(
            reading and (reading.is_in_doubt or (self.unsure_bonuses(reading) and not self.ignores_bonuses))
        )

    def remaining_without(self, tiles: list[Position], may_swap: bool = True) -> list[Word]:
        """The remaining words that can keep off these tiles, if need be by another path than their best."""
        if not tiles and (may_swap or not self.session.swaps):
            return self.remaining
        session = self.session if may_swap else replace(self.session, swaps=0)
        wanted = {word.word for word in self.remaining}
        return [word for word in _search(session, self.board, [*tiles, *self.used_up]) if word.word in wanted]


def solve_board(
    session: Session,
    board: Board,
    on_event: OnEvent = ignore,
    warnings: Sequence[str] = (),
    reading: Seen | None = None,
    known: Solution | None = None,
) -> Solution:
    """`reading` is the board's own, if it comes from a picture. A `known` solution is used if it fits."""
    check_inside(board, (*session.word_filter.uses, *session.word_filter.avoids))
    started = perf_counter()
    look, doubtful = (reading.look, reading.doubtful) if reading else (None, [])
    naming = name_the_game(board, look)
    session = fitted(session, board, naming, doubtful)
    asked = board, session.settings, session.swaps
    if known and (known.board, known.session.settings, known.session.swaps) == asked:
        return known
    used_up = look.greyed if look and session.rules.game.is_puzzle else ()
    words = _search(session, board, used_up, on_event)
    best = _best_by_swaps(session, board, words) if session.swaps else []
    ms = (perf_counter() - started) * 1000
    return Solution(session, board, words, ms, warnings, used_up, best, naming.name if naming else None)


def _best_by_swaps(session: Session, board: Board, words: list[Word]) -> list[Word]:
    """The best words usually need every swap, and so crowd the cheaper ones out of the list."""
    best = words[:1]
    while best and best[0].swaps:
        if not (cheaper := _search(replace(session, swaps=len(best[0].swaps) - 1), board, most=1)):
            break
        best = [cheaper[0], *(word for word in best if word.score > cheaper[0].score)]
    return best


def _search(
    session: Session,
    board: Board,
    also_avoiding: Sequence[Position] = (),
    on_event: OnEvent = ignore,
    most: int = BEST_WITH_SWAPS,
) -> list[Word]:
    """Of the words that need a swap, it gives only the `most` best."""
    rules, wanted = session.rules, session.word_filter
    if avoids := (*wanted.avoids, *also_avoiding):
        board = board.with_tiles(dict.fromkeys(avoids, Tile(HOLE)))
    starts, ends, contains = map(rules.language.fold, (wanted.starts, wanted.ends, wanted.contains))

    def has_the_letters(word: Word) -> bool:
        forms = _forms(word, rules.language)
        return any(form.startswith(starts) and form.endswith(ends) and contains in form for form in forms)

    is_wanted = has_the_letters if starts or ends or contains else None
    printed, (board, game) = board, as_searched(session, board)
    words = list(filter(is_wanted, solve(board, rules.dictionary, game, through=wanted.uses)))
    if board is not printed:  # A bare Q is likelier to be just that, so QUIT goes through a U tile if it can.
        by_q = {word.word: word for word in solve(printed, rules.dictionary, game, through=wanted.uses)}
        words = sorted((by_q.get(word.word, word) for word in words), key=rank)
    if not session.swaps:
        return words
    return with_swaps(
        words,
        board,
        rules.dictionary,
        game,
        session.swaps,
        through=wanted.uses,
        is_wanted=is_wanted,
        progress=lambda done, total: on_event(TryingSwaps(done, total)),
        most=most,
    )


def _forms(word: Word, language: Language) -> set[str]:
    """A person may write a word as the tiles spell it, or as it is really spelled."""
    return {word.letters, language.fold(word.word)}
