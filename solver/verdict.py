"""Says whether a word counts, and why not."""

from dataclasses import dataclass, replace

from solver.board import Board, capitals
from solver.dictionary import Dictionary
from solver.game import Game
from solver.search import Word, solve


@dataclass(frozen=True)
class Verdict:
    word: str
    is_word: bool
    found: Word | None = None
    reason: str | None = None


def judge(text: str, dictionary: Dictionary, game: Game, board: Board | None = None) -> Verdict:
    word = capitals(text)
    if word not in dictionary:
        blocked = dictionary._language.fold(word) in dictionary._blocked
        return Verdict(word, False, reason="blocked in your personal list" if blocked else None)
    if board is None:
        return Verdict(word, True)
    only = Dictionary.from_words([word], dictionary._language.code)
    if found := solve(board, only, game):
        return Verdict(word, True, found[0])
    if found := solve(board, only, replace(game, min_length=1, max_length=None)):
        short = len(found[0].letters) < game.min_length
        bound = f"shorter than {game.min_length}" if short else f"longer than {game.max_length}"
        return Verdict(word, True, reason=f"{bound} letters")
    on_board = {
        letter
        for _, tile in board.items()
        for choice in tile.choices
        for letter in dictionary._language.fold("QU" if choice == "Q" and game.q_is_qu else choice)
    }
    absent = min((sorted(set(form) - on_board) for form in dictionary._language.forms(word)), key=len)
    if absent:
        return Verdict(word, True, reason=f"the board has no {', '.join(absent)}")
    return Verdict(word, True, reason="no path of neighbouring tiles spells it without using one twice")
