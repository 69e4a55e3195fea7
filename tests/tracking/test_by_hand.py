import pytest

from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE, UNKNOWN_LETTER, PlayerInput
from assistant.frame import Frame
from assistant.tracking.by_hand import Attempt, Follower, word_of
from assistant.vision.pipeline import read_frame
from solver import Dictionary, parse_board, solve
from tests.support import picture, pixels

BESIDE_THE_BOARD = (9, 9)


@pytest.fixture(scope="module")
def reading():
    return read_frame(Frame(pixels(picture(["PERS", "LATG", "SINE", "BOKY"]))))


def drag(*places):
    return [("press", places[0]), *(("move", place) for place in places[1:]), ("release", places[-1])]


def clicks(*places):
    return [(kind, place) for place in places for kind in ("move", "press", "release")]


def keys(*names):
    return [("key", name) for name in names]


@pytest.mark.parametrize(
    ("doings", "entered"),
    [
        (drag((0, 0), (0, 1), (1, 1)), ["PEA"]),
        (drag((0, 0), (0.45, 0.55), (1, 1), (1, 2)), ["PAT"]),
        (drag((0, 0), (0, 1), (0, 2), (0, 1), (1, 2)), ["PET"]),
        (drag((0, 0), (0.6, -0.3), (1, 1), (1, 2), (2, 3)), ["PLATE"]),
        (drag((0, 0), (1, 0), (2, 0)), []),
        (clicks((0, 0), (0, 1), (1, 1)), []),
        (clicks((0, 0), (0, 1), (1, 1), (1, 1)), ["PEA"]),
        (clicks((0, 0), (0, 1), (1, 1), BESIDE_THE_BOARD), ["PEA"]),
        (clicks((0, 0), (0, 1), (1, 1)) + keys(ENTER), ["PEA"]),
        (clicks((3, 3)) + drag((2, 2), (2, 3), (1, 2)), ["NET"]),
        (keys(*"pex", BACKSPACE, "a", ENTER, *"Pet ", *"zebra", ENTER), ["PEA", "PET"]),
        (keys(*"pea", ESCAPE, ENTER), []),
    ],
)
def test_which_words_were_entered(reading, doings, entered):
    """Places are rows and columns, and may lie between tiles. The hint shows PLATE."""
    attempts, words, cell = [], solve(reading.board), reading.screen_cell((0, 0))
    follower, shown = Follower(reading, attempts.append), next(word for word in words if word.word == "PLATE")
    for kind, what in doings:
        if kind == "key":
            follower.hear(PlayerInput(kind, key=what))
        else:
            x, y = cell.centre
            follower.hear(
                PlayerInput(kind, (round(x + what[1] * cell.width), round(y + what[0] * cell.height)))
            )
    found = [word_of(attempt, reading.board, words, shown) for attempt in attempts]
    assert [word.word for word in found if word] == entered


@pytest.mark.parametrize(
    ("board", "word", "attempt"),
    [
        ("Q I / T E", "quit", Attempt(((0, 0), (0, 1), (1, 0)))),
        ("A/C *\nT E", "cot", Attempt(((0, 0), (0, 1), (1, 0)))),
        ("Ł Ą / K A", "łąka", Attempt(letters="laka")),
        ("Д О / М А", "дом", Attempt(letters=UNKNOWN_LETTER * 3)),
    ],
)
def test_special_tiles_and_letters(board, word, attempt):
    words = solve(board := parse_board(board), Dictionary.from_words([word]))
    assert word_of(attempt, board, words, None) == words[0]
