import gzip
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Board, SolverError, parse_board
from solver.files import decode
from tests.solver.test_search import boards
from tests.support import texts

EXPECTED = [["N", "QU", "I", "H"], ["T", "E", "A", "R"], ["S", "O", "L", "D"], ["M", "A", "P", "E"]]
SPACED = "N Qu I H\nT E A R\nS O L D\nM A P E\n"


@pytest.mark.parametrize(
    "text",
    [
        SPACED,
        SPACED.lower(),
        SPACED.upper(),
        SPACED.replace(" ", "\t"),
        SPACED.replace(" ", ","),
        SPACED.replace(" ", "; "),
        SPACED.replace("\n", "\r\n"),
        SPACED.replace("\n", "\n\n    "),
        SPACED.replace("\n", " "),
        "Today's board\n\n" + SPACED,
        "Board 12:\n" + SPACED,
        "\n".join(",".join(f'"{tile}"' for tile in row) for row in EXPECTED),
        "NQuIH\nTEAR\nSOLD\nMAPE",
        "nquih\ntear\nsold\nmape",
        "nquihtearsoldmape",
        "nquih/tear/sold/mape",
        "nquih,tear,sold,mape",
        "NQUIH TEAR SOLD MAPE",
        "N Qu I H / T E A R / S O L D / M A P E",
        ".---------.\n| N QuI H |\n| T E A R |\n| S O L D |\n| M A P E |\n'---------'",
        "+---+---+---+---+\n| N | Qu| I | H |\n| T | E | A | R |\n| S | O | L | D |\n| M | A | P | E |\n",
        ["NQuIH", "tear", "S,O,L,D", "M A P E"],
    ],
)
def test_one_board_however_it_is_typed(text):
    assert texts(parse_board(text)) == EXPECTED


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "latin-1"]
)
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings(encoding, pack):
    assert texts(parse_board(decode(pack("ÄÖ\r\nÑE\r\n".encode(encoding)), "x"))) == [["Ä", "Ö"], ["Ñ", "E"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["BMAT\nEÑRS\n", "MZAT\nEIRS\n", "OTTO\nÄBEL\n", "dex\nété\n", "Y,Y,M\r\nT,O,E\r\n", "Ñ\tÄ\r\nÖ\tE\r\n"],
)
def test_a_board_that_looks_like_another_kind_of_file_is_still_text(text, encoding):
    assert decode(text.encode(encoding), "x") == text


@pytest.mark.parametrize("text", ["\x1b[A\n", "cat\x07\nété\n", "\x01"])
def test_a_control_character_does_not_make_text_binary(text):
    assert decode(text.encode(), "x") == text


def test_the_end_of_file_mark_of_dos_is_dropped():
    assert decode("ÄB\r\nCD\r\n\x1a".encode("cp1252"), "x") == "ÄB\r\nCD\r\n"


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_decides_its_encoding(encoding):
    text = "plain\n" * 100_000 + "été\n"
    assert decode(text.encode(encoding), "x") == text


def test_q_and_u_stay_two_tiles_where_the_rows_are_equal_so():
    assert texts(parse_board(["quit", "abcd"]))[0] == ["Q", "U", "I", "T"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ABCD\nEFG\nIJKL\nMNOP", "row 2 has 3 tiles, but row 1 has 4"),
        ("ABC\nEFGH\nIJKL\nMNOP", "row 1 has 3 tiles"),
        ("A,B,C\nD,,F\nG,H,I", "row 2 has an empty cell"),
        ("AB\nC3", "row 2: '3' is not a tile"),
        ("A:XX B\nC D", "row 1: 'XX' is not a bonus"),
        ("ABCDEFGHIJKLMNO", "15 tiles do not make a square"),
        ("ququa\nabcd\nefgh", "row 1 has qu more than once"),
        (" \n", "empty"),
        ("A" * 2601, "more than 2,500 tiles"),
        ("\n".join(["A" * 51] * 50), "more than 2,500 tiles"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_the_row_and_the_cause(text, message):
    with pytest.raises(SolverError, match=message):
        parse_board(text)


@given(boards)
def test_what_is_printed_is_read_back(board):
    assert parse_board(str(board)) == board


@settings(max_examples=1500)
@given(st.text() | st.text("AaQquU ,;/|\n\t.-=:2LW\"'[]#+ß\u0301?", max_size=40))
def test_any_text_gives_a_board_or_our_own_error(text):
    with suppress(SolverError):
        assert isinstance(parse_board(text), Board)
