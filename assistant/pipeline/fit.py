"""Fits the rules to a board where the player has named none, and notices letters that do not go with them."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, replace
from string import ascii_uppercase

from assistant.errors import BadInputError
from assistant.pipeline.naming import Naming
from assistant.pipeline.session import Session, reopened
from assistant.settings.rules import Rules, game_in_force
from assistant.settings.schema import AUTO, DEFAULT, PICTURE
from solver import Board, Game, Tile
from solver.board import Position
from solver.game import counts_values
from solver.words.dictionary import main_list
from solver.words.language import Language, languages_with

# A list in the board's own alphabet has far more than this share of words that it can spell.
_HARDLY_ANY = 0.1


@dataclass(frozen=True)
class Misfit:
    """How a board's letters fail to fit the language or the word list."""

    lacking: list[str]  # letters of the board that neither the language nor the list has
    languages: list[Language]  # those that have all of the board's letters
    is_list_foreign: bool  # Hardly any word of the user's list is in the board's alphabet.


def fitted(session: Session, board: Board, naming: Naming | None, doubtful: Collection[Position]) -> Session:
    """With the game and the language that the board shows, unless something else has chosen them."""
    if session.settings.game == AUTO and naming:
        with suppress(BadInputError):  # The player's own lengths of words may rule that game out.
            session = replace(reopened(session, {"game": naming.name}, PICTURE), evidence=naming.reasons)
    session = _with_its_language(session, board, doubtful)
    if session.settings.game != AUTO:
        return session
    game = game_in_force(session.settings)
    has_own_points = "points" in session.settings.games.get(game.name, {})
    if any(tile.bonus or tile.value is not None for _, tile in board.items()) and not has_own_points:
        # What is printed counts, and a letter with no value is worth one point.
        by_tiles = replace(game, letter_values={ascii_uppercase: 1}, points={}, points_step=0)
        game = replace(game if counts_values(game) else by_tiles, bonuses=True)
    if game == session.rules.game:
        return session
    return replace(session, rules=replace(session.rules, game=game))


def _with_its_language(session: Session, board: Board, doubtful: Collection[Position]) -> Session:
    if session.settings.sources["language"] != DEFAULT or session.settings.dictionary:
        return session
    found = misfit(board.with_tiles(dict.fromkeys(doubtful, Tile("?"))), session.rules)
    shipped = [language for language in found.languages if not language.list_source]
    return reopened(session, {"language": shipped[0].code}, PICTURE) if len(shipped) == 1 else session


def reads_q_both_ways(session: Session) -> bool:
    """Many games have a bare Q spell QU, so in an unknown one it may be either."""
    settings = session.settings
    return settings.game == AUTO and "q_is_qu" not in settings.games.get(session.rules.game.name, {})


def as_searched(session: Session, board: Board) -> tuple[Board, Game]:
    """The board and the rules as the solver gets them."""
    either = {at: replace(tile, text="Q/QU") for at, tile in board.items() if tile.text == "Q"}
    if not (either and reads_q_both_ways(session)):
        return board, session.rules.game
    return board.with_tiles(either), replace(session.rules.game, q_is_qu=False)


def misfit(board: Board, rules: Rules) -> Misfit:
    letters = {letter for _, tile in board.items() for letter in tile.text if letter.isalpha()}
    words, language = main_list(rules.dictionary), rules.language
    known = {*language.letters, *words.trie.alphabet}
    lacking = sorted(
        each for each in letters - known if not known.issuperset(language.fold(each)) or rules.is_shipped
    )
    if rules.is_shipped and not lacking:
        return Misfit([], [], False)
    fitting = languages_with(letters)
    alphabet = letters.union(*(each.letters for each in fitting))
    # We do not know the whole alphabet of another script, so any letter of the board's will do there.
    fits = alphabet.issuperset if fitting else alphabet.intersection
    is_foreign = sum(bool(fits(word)) for word in words.sample) < _HARDLY_ANY * len(words.sample)
    return Misfit(lacking, fitting, is_foreign and bool(letters) and not rules.is_shipped)
