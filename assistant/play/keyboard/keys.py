"""The keys that enter a word, and the letters that show where keys go."""

from itertools import pairwise, product, starmap

from assistant.desktop.interface import BACKSPACE, ENTER
from solver import Board, Word
from solver.board import Position
from solver.search.graph import TilePath

# Games use these keys for New, Restart, Pause, Quit, Shuffle, Hint, Full screen and Mute.
_SHORTCUTS = "nrpqshfm"
# These are too thin to tell from a caret.
_THIN = "ijl"


def letter_keys(word: Word) -> list[str]:
    return list(word.letters.lower())


def keys_for(word: Word) -> list[str]:
    """What a word takes in a game that leaves it in the box. Otherwise the Backspaces are left out."""
    return [*letter_keys(word), ENTER, *[BACKSPACE] * len(word.letters)]


def probe_letters(words: list[Word]) -> str:
    """Two letters that lie side by side on the board, since some games take no others."""
    pairs = (word.letters.lower()[at : at + 2] for word in words for at in range(len(word.letters) - 1))
    return min(pairs, key=lambda pair: sum(map(_drawback, pair)) + (pair[0] == pair[1]), default="")


def spare_letters(board: Board) -> set[str]:
    letters = {tile.text.lower() for _, tile in board.items() if len(tile.text) == 1}
    return {letter for letter in letters if letter.isascii() and letter.isalpha() and letter not in _THIN}


def spare_letter(board: Board, path: TilePath) -> str:
    """A letter that could lengthen the path, since some games take no other. Empty if there is none."""
    near = {tile.text.lower() for at, tile in board.items() if at not in path and _touch(at, path[-1])}
    return min(sorted(near & spare_letters(board)), key=_drawback, default="")


def letter_after(board: Board, letters: str) -> str:
    """A letter that a game would take after these. It is none of them, whose tiles may be lit."""
    tiles = [[at for at, tile in board.items() if tile.text.lower() == letter] for letter in letters]
    ends = [path[-1] for path in product(*tiles) if all(starmap(_touch, pairwise(path)))]
    near = {tile.text.lower() for at, tile in board.items() if any(_touch(at, end) for end in ends[:1])}
    others = sorted(spare_letters(board).difference(letters))
    return min(others, key=lambda letter: (letter not in near, _drawback(letter)), default=letters[0])


def _touch(one: Position, other: Position) -> bool:
    return max(abs(one[0] - other[0]), abs(one[1] - other[1])) == 1


def _drawback(letter: str) -> int:
    return 3 * (letter in _SHORTCUTS) + 2 * (not letter.isascii()) + (letter in _THIN)
