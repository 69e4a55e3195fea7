"""The points that games print on their tiles."""

from itertools import product

import pytest

from assistant.cli.output.records import values
from assistant.frame import Frame
from assistant.vision.pipeline import read_frame
from assistant.vision.reading import with_values as with_printed_values
from solver import Tile, parse_board
from tests.support import picture, pixels, texts, with_values

ROWS = ["PERS", "LATG", "QINE", "BOKY"]
VALUES = [[4, 1, 2, 3], [5, 2, 6, 7], [10, 9, 8, 1], [12, 2, 20, 5]]


def read(numbers, towards=(1, 1)):
    return read_frame(Frame(pixels(with_values(picture(ROWS), numbers, towards))))


@pytest.mark.parametrize("towards", list(product((-1, 1), (-1, 1))), ids=str)
def test_values_are_read_in_any_corner(towards):
    reading = read(VALUES, towards)
    assert (texts(reading.board), reading.is_in_doubt) == ([list(row) for row in ROWS], False)
    assert values(reading.board, reading) == VALUES


def test_a_few_numbers_are_no_values():
    assert read([[1, 2, 3, None], [None, None, 4, None]]).printed_values == {}


def test_a_hidden_value_is_named_until_it_is_given():
    reading = read([[None, 1, 2, 3], *VALUES[1:]])
    assert (reading.board[0, 0].value, reading.unread_values) == (None, ((0, 0),))
    assert reading.corrected({(0, 0): Tile("P", value=4)}).unread_values == ()


def test_a_corrected_tile_keeps_its_value():
    assert read(VALUES).corrected({(0, 0): Tile("F")}).board[0, 0] == Tile("F", value=4)


def test_one_odd_tile_does_not_decide_how_bonuses_are_printed():
    board = parse_board("E E:TL E:DL\nA A:DL B:DL\nD F G")
    printed = {(0, 0): 1, (0, 1): 3, (0, 2): 2, (1, 0): 2, (1, 1): 4, (1, 2): 5}
    rows = with_printed_values(board, printed).rows[:2]
    assert [[tile.value for tile in row] for row in rows] == [[1, 1, 1], [2, 2, None]]


def test_numbers_that_differ_on_tiles_of_one_letter_are_no_values():
    counts = [[4, 1, 2, 3], [5, 7, 6, 8], [2, 9, 8, 1], [3, 2, 6, 5]]
    image = with_values(picture(["PESS", "LETE", "TINE", "BOTS"]), counts)
    assert read_frame(Frame(pixels(image))).printed_values == {}


@pytest.mark.parametrize(
    ("printed", "scored"),
    [
        ([1, 3, 8], [1, 1, 4]),  # The two Es show that the bonus is counted in.
        ([1, 1, 4], [1, 1, 4]),  # They show that it is not.
        ([None, 1, 4], [None, 1, 4]),  # So does a 1 that is tripled.
        ([None, 3, 8], [None, None, None]),  # Nothing shows it, so the game's own values count.
    ],
)
def test_a_letter_bonus_counts_once_however_it_is_printed(printed, scored):
    board = parse_board("E E:TL Y:DL\nA B C\nD F G")
    known = {(0, column): value for column, value in enumerate(printed) if value}
    assert [tile.value for tile in with_printed_values(board, known).rows[0]] == scored
