"""Orders words for a finger: related words together, and those with the most points for the effort first."""

from collections import defaultdict
from itertools import product

from solver import Board, Word
from solver.board import Position

# A related word adds an ending of at most 3 letters. An ending of several needs a stem of at least 4.
_LONGEST_ENDING, _SHORTEST_STEM = 3, 4
# Effort is counted in tiles. Finding a new stroke on the board costs far more than repeating one.
_NEW_STROKE, _SAME_STROKE = 6, 1


def finger_order(words: list[Word], board: Board | None = None) -> list[Word]:
    """Give the `board` only if a word scores the same by any path. Related words then share their tiles."""
    families = sorted(_families(words), key=_rate, reverse=True)
    return [word for family in families for word in (_on_one_stroke(family, board) if board else family)]


def _families(words: list[Word]) -> list[list[Word]]:
    """Each has a stem and then the words that grow from it, as in STEER, STEERS, STEERED."""
    known = {word.letters for word in words}
    longer, stems = defaultdict(list), []
    for word in words:
        letters = word.letters
        endings = range(1, min(_LONGEST_ENDING, max(1, len(letters) - _SHORTEST_STEM)) + 1)
        if stem := next((letters[:-ending] for ending in endings if letters[:-ending] in known), None):
            longer[stem].append(word)
        else:
            stems.append(word)

    def family(word: Word) -> list[Word]:
        grown = sorted(longer.pop(word.letters, ()), key=lambda each: (len(each.letters), each.letters))
        return [word, *(member for each in grown for member in family(each))]

    return [family(stem) for stem in stems]


def _rate(family: list[Word]) -> float:
    effort = _NEW_STROKE + sum(_SAME_STROKE + len(word.path) for word in family)
    return sum(word.score for word in family) / effort


def _on_one_stroke(family: list[Word], board: Board) -> list[Word]:
    """Each word keeps to as much as it can of the stroke before it, and the first to that of the longest."""
    if len(family) == 1:
        return family
    stroke, laid = max((word.path for word in family), key=len), []
    for word in family:
        starts = (stroke[:length] for length in range(min(len(stroke), len(word.path)), 0, -1))
        path = next(filter(None, (_completed(start, word, board) for start in starts)), word.path)
        laid.append(word._replace(path=path))
        stroke = stroke if stroke[: len(path)] == path else path
    return laid


def _completed(start: tuple[Position, ...], word: Word, board: Board) -> tuple[Position, ...] | None:
    """A path that begins so, over tiles like those of the word's own path."""
    if any(board[at].text != board[own].text for at, own in zip(start, word.path, strict=False)):
        return None
    if len(start) == len(word.path):
        return start
    (row, column), wanted = start[-1], board[word.path[len(start)]].text
    rows = range(max(0, row - 1), min(board.height, row + 2))
    for at in product(rows, range(max(0, column - 1), min(board.width, column + 2))):
        if board[at].text == wanted and at not in start and (path := _completed((*start, at), word, board)):
            return path
    return None
