import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver import Board, SolverError, parse_board
from solver.files import decode
from solver.notation.parse import read_board
from solver.words.language import LANGUAGES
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
        "4\n" + SPACED,
        "4 x 4\n" + SPACED,
        "Puzzle of the day\n4\n4\n" + SPACED,
        "4\n" + SPACED.replace(" ", "\n"),
        "# my board\n" + SPACED + "# the end\n",
        "  1 2 3 4\n" + "".join(f"{number} {row}\n" for number, row in enumerate(SPACED.splitlines(), 1)),
        ",A,B,C,D\n" + "".join(f"{number},{','.join(row)}\n" for number, row in enumerate(EXPECTED, 1)),
        "board:\n" + "".join(f"  - {row}\n" for row in SPACED.splitlines()),
        f"```\n{SPACED}```",
        "| Col 1 | Col 2 | Col 3 | Col 4 |\n|:-:|:-:|:-:|:-:|\n"
        + "".join(f"|{'|'.join(row)}|\n" for row in EXPECTED),
        "N | Qu | I | H\n--|--|--|--\nT | E | A | R\nS | O | L | D\nM | A | P | E",
        json.dumps(EXPECTED),
        json.dumps(EXPECTED, indent=1),
        json.dumps([tile for row in EXPECTED for tile in row], indent=1),
        json.dumps({"id": 7, "name": "Pets", "words": ["tear", "sold"], "data": {"grid": EXPECTED}}),
        json.dumps({"board": "nquihtearsoldmape", "size": 4}),
        f"BOARD: list[list[str]] = {EXPECTED}  # today",
        "const board = [\n  'nquih',\n  'tear',\n  'sold',\n  'mape',\n];",
        "String[][] b = new String[][] " + json.dumps(EXPECTED).replace("[", "{").replace("]", "}") + ";",
        'board = "nquih tear sold mape"',
        f'board = {json.dumps(EXPECTED)}, words = ["oath", "pea"]',
        f"grid = np.array({EXPECTED}, dtype='<U2')\nprint(solve(grid))",
        f"const game = {{ size: 4, board: {EXPECTED} }};",
        "let b = " + json.dumps(EXPECTED).replace("[", "vec![") + ";",
        "[\n" + "".join(f"  {row}, // a row\n" for row in EXPECTED) + "]",
        "\n".join(map(json.dumps, EXPECTED)),
        "\n".join(map(json.dumps, EXPECTED))[1:],
        json.dumps({"input": "NQuIHTEARSOLDMAPE", "expected": ["tear", "sold", "mole"]}),
        json.dumps({"boardName": "test", "grid": EXPECTED}),
        json.dumps({f"row{number}": row for number, row in enumerate(EXPECTED)}),
        "# has ['pear', 'late']\n" + SPACED,
        'Board ("easy")\n' + SPACED,
        SPACED.replace("\n", "  # a row\n").replace("# a ", "# "),
        f"```text\n{SPACED}```",
        "---\nname: easy\nboard: |\n  NQuIH\n  TEAR\n  SOLD\n  MAPE",
    ],
)
def test_one_board_however_it_is_typed(text):
    board, warnings = read_board(text)
    assert (texts(board), warnings) == (EXPECTED, [])


@pytest.mark.parametrize(
    "text",
    [
        "#AT#\nCRES\nRODN\n#ED#",
        "# A T #\nC R E S\nR O D N\n# E D #",
        "_AT_\nCRES\nRODN\n_ED_",
        "| |A|T| |\n|C|R|E|S|\n|R|O|D|N|\n| |E|D| |",
        '[" at ", "cres", "rodn", " ed "]',
        '[["", "A", "T", null], ["C", "R", "E", "S"], ["R", "O", "D", "N"], [" ", "E", "D", "#"]]',
    ],
)
def test_holes_however_they_are_written(text):
    assert read_board(text) == (parse_board(".AT. CRES RODN .ED."), [])


@pytest.mark.parametrize(
    ("text", "rows", "warning"),
    [
        ("A,B,C\nC,A,T\nR,E,S\nO,D,N", "ABC CAT RES ODN", "line 1 was read as a row"),
        ("\nFUN\nCAT\nRES\nODN", "FUN CAT RES ODN", "line 2 was read as a row"),
        (
            "|A|B|C|\n|-|-|-|\n|C|A|T|\n|R|E|S|",
            "CAT RES",
            "line 1 was taken for the table's heading",
        ),
        ("4\nCAT\nRES\nODN", "CAT RES ODN", "line 1 was taken for a size"),
        ("2 3\nCATRES", "CAT RES", "folded into 2 rows of 3"),
        ("#go\nCAT\nRES\nODN", "CAT RES ODN", "line 1 was taken for a comment"),
        ("CAT\nRES\nODN\n\ncats\nrest", "CAT RES ODN", "before line 5"),
        ("CAT\nRES\nODN\n---\nROD\nXSE\nXXT", "CAT RES ODN", "before line 5"),
        ("CTA\nRES\nODN\nEND", "CTA RES ODN END", "line 4 was read as a row"),
        ("A B   C D\nE F   G H", "ABCD EFGH", "may be several"),
        ("CAT\nRES\nODN\ncat", "CAT RES ODN CAT", "line 4 was read as a row"),
        ("PERS\n____\nSINE", "PERS .... SINE", "line 2 was read as a row"),
        ("C A T\n| R | E | S |\n| O | D | N |", "RES ODN", "line 1 was not read as a row"),
        ("  1 2 3\nA C A T\nB R E S\nC O D N", "ACAT BRES CODN", "columns' numbers"),
        ("CATS\nREST\n\nODNE\nMILK\nWOOD", "CATS REST ODNE MILK WOOD", "line 4 follows a break"),
        (" AT\nCRES\nRODN\n ED", ".AT. CRES RODN .ED.", "spaces in line 1 were read as holes"),
        ("C A T\nR   S\nO D N", "CAT R.S ODN", "spaces in line 2 were read as holes"),
        ("***\nRES\nODN\nCAT", "RES ODN CAT", "line 1 was taken for a comment or a rule"),
        ("* C A\n* R E\n* O D", "*CA *RE *OD", "wild tile"),
        ('[["cat", "res", "odn"], ["rod", "xse", "xxt"]]', "CAT RES ODN", "2 boards"),
    ],
)
def test_text_that_could_mean_another_board_gets_a_warning(text, rows, warning):
    with pytest.warns(UserWarning, match=warning):
        assert texts(parse_board(text)) == [list(row) for row in rows.split()]


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('{"width": 3, "height": 2, "letters": "CATRES"}', "CAT RES"),
        ('["PER ", " ATG", "SIN "]', "PER. .ATG SIN."),
        ('[["A", "B"], [null, null]]', "AB .."),
        ('[["C"], ["A"], ["T"], ["S"]]', "C A T S"),
        ('board = ("PERSABCD"\n"LATGABCD")', "PERSABCD LATGABCD"),
        ('{"board": "easy", "grid": ["CAT", "RES"]}', "CAT RES"),
        ("1 4\nC A T S", "CATS"),
        ("9 1\n" + "\n".join("CATRESODN"), "C A T R E S O D N"),
        ("ABC\nDEF\nGHI\nJKL", "ABC DEF GHI JKL"),
        ("PERS\nLATG\nSINE\nTERS\nOKMU", "PERS LATG SINE TERS OKMU"),
        ("ATL, BCD, EFG", "ATL BCD EFG"),
    ],
)
def test_a_board_keeps_the_shape_that_it_was_given(text, rows):
    assert texts(parse_board(text)) == [list(row) for row in rows.split()]


def test_small_letters_become_the_capitals_of_their_language():
    assert texts(read_board("ki\nır", LANGUAGES["tr"]).board) == [["K", "İ"], ["I", "R"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "latin-1"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_encodings(encoding, pack):
    assert texts(parse_board(decode(pack("ÄÖ\r\nÑE\r\n".encode(encoding)), "x"))) == [["Ä", "Ö"], ["Ñ", "E"]]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_utf_16_and_32_are_read_with_a_byte_order_mark_and_refused_without(encoding):
    assert decode("\ufeffÄÖ\r\nÑE\r\n".encode(encoding), "x") == "ÄÖ\r\nÑE\r\n"
    with pytest.raises(SolverError, match=r"x is not a text file.*save it as UTF-8"):
        decode("ÄÖ\r\nÑE\r\n".encode(encoding), "x")


def test_the_decoder_prints_no_complaint_of_its_own(assist_process):
    assert "could not be decoded" not in assist_process("solve", "-", stdin=b"", code=2).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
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
        ('{"board": ["PERS", "LAT", "SINE"], "words": ["pear", "late"]}', "row 2 has 3 tiles"),
        ('[[0, "B"], ["E", "F"]]', "'0' is not a tile"),
        ('{"size": 4}', "the data has no board"),
        ("[" * 100_000, "empty"),
        ("A" * 2601, "more than 2,500 tiles"),
        pytest.param("#a\n" * 100_000, "more than 2,500 tiles", id="many comments"),
        pytest.param("x = [" + "'ab'," * 70_000 + "]", "more than 2,500 tiles", id="a long list"),
        ("\n".join(["A" * 51] * 50), "more than 2,500 tiles"),
    ],
    ids=lambda value: value[:30],
)
def test_errors_name_the_row_and_the_cause(text, message):
    with pytest.raises(SolverError, match=message):
        parse_board(text)


@given(boards)
def test_what_is_printed_is_read_back(board):
    assert read_board(str(board)).board == board


@settings(max_examples=1500)
@given(st.text() | st.text("AaQquU ,;/|\n\t.-=:2LW\"'[]{}_*3#+ß\u0301?", max_size=40))
def test_any_text_gives_a_board_or_our_own_error(text):
    with suppress(SolverError):
        assert isinstance(read_board(text).board, Board)


@pytest.mark.parametrize(
    "text",
    [
        "C/DL A; T S/3W",
        "C(2L) A; T S(tw)",
        '{"game": {"board": ["CA", "TS"]}, "doubleLetter": [0, 0], "tw": [[1, 1]], "gems": []}',
        '{"rows": ["CA", "TS"], "bonuses": "DL . . TW", "gems": ["no", ".", false, 0]}',
        '[{"letter": "C", "type": "double letter"}, {"letter": "A"},'
        '{"letter": "T"}, {"letter": "S", "tw": true}]',
        '{"rows": ["CA", "TS"], "bonuses": [[0, 0, "2B"], [1, 1, "TW"]]}',
        '{"grid": [["C", "A"], ["T", "S"]], "multipliers": [["DL", null], ["", "TW"]]}',
        '[[{"char": "C", "bonus": "DL"}, {"char": "A"}], [{"char": "T"}, {"char": "S", "bonus": "TW"}]]',
        '[{"x": 1, "y": 1, "letter": "S", "modifier": "TW"},'
        '{"x": 0, "y": 0, "letter": "C", "modifier": "DL"},'
        '{"x": 1, "y": 0, "letter": "A", "modifier": "none"}, {"x": 0, "y": 1, "letter": "T"}]',
    ],
)
def test_bonuses_are_kept_however_they_are_written(text):
    assert parse_board(text) == parse_board("C:DL A; T S:TW")


def test_values_and_gems_beside_the_rows_are_kept():
    text = '{"rows": ["CA", "TS"], "values": [[3, 1], [1, null]], "gems": [[1, 1]]}'
    valued = '{"board": [["C=3", "A"], ["T", "S"]], "bonuses": [[0, 0, "TW"]]}'
    assert parse_board(valued) == parse_board("C=3:TW A; T S")
    assert parse_board(text) == parse_board("C=3 A=1; T=1 S:gem") == parse_board(str(parse_board(text)))


def test_a_tile_may_give_its_value_or_its_bonus_twice():
    tiles = [{"letter": "C", "value": 3, "points": 3, "bonus": "DL", "doubleLetter": True}]
    tiles += [{"letter": letter} for letter in "ATS"]
    assert parse_board(json.dumps(tiles)) == parse_board("C=3:DL A; T S")


@pytest.mark.parametrize("bonuses", ['{"a1": "DL"}', '[[0, 0, "quadruple"]]', '[[7, 7, "DL"]]'])
def test_bonuses_that_are_not_understood_are_not_dropped_silently(bonuses):
    with pytest.warns(UserWarning, match="'bonuses' was not understood"):
        parse_board(f'{{"rows": ["CA", "TS"], "bonuses": {bonuses}}}')
