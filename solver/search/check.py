"""Says whether a word counts, and why not."""

from dataclasses import dataclass, replace

from solver.board import Board, capitals
from solver.game import Game
from solver.search.solve import Word, solve
from solver.words.dictionary import Dictionary


@dataclass(frozen=True)
class WordCheck:
    """Whether a text is a word, its best path if it is on the board, and otherwise why it does not count."""

    word: str
    is_word: bool
    found: Word | None = None
    reason: str | None = None


def check_word(text: str, dictionary: Dictionary, game: Game, board: Board | None = None) -> WordCheck:
    word = capitals(text)
    rarity = dictionary._rarity(word)
    if rarity is None:
        blocked = dictionary._language.fold(word) in dictionary._blocked
        return WordCheck(word, False, reason="blocked in your personal list" if blocked else None)
    if board is None:
        return WordCheck(word, True)
    only = Dictionary.from_words([word], dictionary._language.code)
    if found := solve(board, only, game):
        return WordCheck(word, True, found[0]._replace(rarity=rarity))
    if found := solve(board, only, replace(game, min_length=1, max_length=None)):
        short = len(found[0].letters) < game.min_length
        bound = f"shorter than {game.min_length}" if short else f"longer than {game.max_length}"
        return WordCheck(word, True, reason=f"{bound} letters")
    on_board = {
        letter
        for _, tile in board.items()
        for choice in tile.choices
        for letter in dictionary._language.fold("QU" if choice == "Q" and game.q_is_qu else choice)
    }
    absent = min((sorted(set(form) - on_board) for form in dictionary._language.forms(word)), key=len)
    if absent:
        return WordCheck(word, True, reason=f"the board has no {', '.join(absent)}")
    return WordCheck(word, True, reason="no path of neighbouring tiles spells it without using one twice")
