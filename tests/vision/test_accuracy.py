from collections import Counter

import cv2
import pytest
from PIL import ImageDraw

from assistant.cli.output.records import values
from assistant.frame import Frame
from assistant.vision.imagefile import load_image
from assistant.vision.pipeline import read_frame
from tests.support import FIXTURES, LABELS, ROOT, SHARED, picture, pixels, texts, with_badge
from tools.score_reading import bonuses, read_folder, read_labels, verdict


@pytest.mark.parametrize("label", LABELS, ids=lambda label: label["id"])
def test_every_fixture_is_read_exactly(label):
    reading = read_frame(load_image(str(FIXTURES / label["file"])))
    assert (reading and texts(reading.board)) == label["rows"]
    assert not reading or (reading.doubtful, bonuses(reading)) == ([], sorted(label["bonuses"]))


HARD_PAGES = ROOT / "tests" / "vision" / "hard_pages"


@pytest.mark.parametrize("label", read_labels(HARD_PAGES), ids=lambda label: label["id"])
def test_on_hard_pages_every_wrong_tile_is_flagged(label):
    reading = read_frame(load_image(str(HARD_PAGES / label["file"])))
    assert [len(row) for row in reading.board.rows] == [len(row) for row in label["rows"]]
    wrong = {
        (row, column)
        for (row, column), tile in reading.board.items()
        if tile.text != label["rows"][row][column]
    }
    assert wrong <= set(reading.doubtful) and len(reading.doubtful) <= 2


def test_the_manifest_lists_every_fixture():
    assert {label["file"] for label in LABELS} == {file.name for file in FIXTURES.glob("*.png")}
    assert sum(bool(label["rows"]) for label in LABELS) >= 12


@pytest.mark.slow
@pytest.mark.shared
def test_real_screenshots():
    """The bounds are the project's targets. docs/figures.md has the figures."""
    read = list(read_folder(SHARED / "screenshots"))
    counts = Counter((label["tier"], verdict(label, reading)) for label, reading in read)
    assert counts["core", "exact"] >= 56 and counts["hard", "exact"] >= 20
    assert counts["photo", "exact"] >= 4 and counts["negative", "exact"] == 13
    assert [label["id"] for label, reading in read if verdict(label, reading) == "silent"] == []
    for label, reading in (each for each in read if each[0]["tier"] == "core"):
        assert bonuses(reading) == sorted(label["bonuses"]), label["id"]
        assert "values" not in label or values(reading.board, reading) == label["values"], label["id"]


@pytest.mark.parametrize(
    "change",
    [
        lambda image: 255 - image,
        lambda image: cv2.cvtColor(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR),
        lambda image: cv2.imdecode(cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 40])[1], 1),
        lambda image: cv2.resize(image, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
        lambda image: cv2.resize(image, None, fx=3840 / max(image.shape), fy=3840 / max(image.shape)),
    ],
    ids=["inverted", "grey", "jpeg-40", "halved", "4k"],
)
@pytest.mark.slow
def test_worse_copies_are_never_misread_silently(change):
    boards, others = Counter(), Counter()
    for label in LABELS:
        reading = read_frame(Frame(change(load_image(str(FIXTURES / label["file"])).pixels)))
        (boards if label["rows"] else others)[verdict(label, reading)] += 1
    assert boards["silent"] == 0 and boards["exact"] >= boards.total() - 2
    assert set(others) == {"exact"}


@pytest.mark.parametrize(
    "rows",
    [
        ["ILOQ", "DMWI", "CGVU", "NZJT"],
        ["lier", "tlia", "eqop", "nbdg"],
        ["A Qu TH E", "A/B S T R", "N O DE- L", "-ING I K U"],
        ["ÄÖÜE", "ÉÈÇN", "ÑÃÕT", "ÅÆØS"],
        [".AB.", "CDEF", "GH.J", ".KL."],
        ["..A..", ".BCD.", "EFGHI", ".JKL.", "..M.."],
        ["CAT", "DOG", "HEN"],
        ["JIHGFEDCBA", "UTSRPONMLK", "VWXYZETAOI"],
        ["TYUH", "HJKL", "WERT", "VBCD"],
        ["T/W Y/R A/E", "E/O R/N S/G", "A/N P/N E/G"],
    ],
    ids=" ".join,
)
@pytest.mark.needs("/usr/share/fonts/truetype/liberation")
def test_kinds_of_tile_and_board(rows):
    font = "/usr/share/fonts/truetype/liberation/LiberationSans-Bold.ttf"
    reading = read_frame(Frame(pixels(picture(rows, font=font))))
    assert texts(reading.board) == [row.upper().split() if " " in row else list(row.upper()) for row in rows]
    assert not reading.doubtful


@pytest.mark.parametrize("pitch", [20, 33, 150, 400])
@pytest.mark.parametrize(
    ("face", "ink"), [("white", "black"), ("#101820", "#e0e0e0"), ("#e04040", "#207820")]
)
def test_sizes_and_colours(pitch, face, ink):
    rows = ["PERS", "LATG", "SINE", "BOKY"]
    assert texts(read_frame(Frame(pixels(picture(rows, pitch, face, ink)))).board) == [
        list(row) for row in rows
    ]


@pytest.mark.parametrize("covered", [(0, 0), (1, 2), (3, 1)])
@pytest.mark.parametrize("colour", [(0xD0, 0xEA, 0xF4), (40, 40, 200), (255, 255, 255)])
def test_a_covered_tile_gets_no_letter(covered, colour):
    image = pixels(picture(["PERS", "LATG", "SINE", "BOKY"]))
    top, left = (50 + 80 * index for index in covered)
    image[top : top + 60, left : left + 60] = colour
    reading = read_frame(Frame(image))
    assert (reading.doubtful, reading.board[covered].text) == ([covered], "?")


@pytest.mark.parametrize(
    "rows",
    [
        ["QWERTYUIOP", "ASDFGHJKL.", ".ZXCVBNM.."],
        ["123", "456", "789"],
        ["XOX", "OXO", "OXX"],
        ["XOX", "YXO", "XOO"],
    ],
    ids=" ".join,
)
def test_grids_that_are_no_boards(rows):
    assert read_frame(Frame(pixels(picture(rows, 50)))) is None


@pytest.mark.parametrize("size", [(1, 1), (15, 900), (900, 17), (64, 64)])
def test_tiny_frames(size):
    assert read_frame(Frame(cv2.resize(pixels(picture(["A"])), size))) is None


def test_the_networks_are_small():
    assert (
        0
        < sum(file.stat().st_size for file in ROOT.glob("assistant/vision/recognise/models/*.onnx"))
        <= 8_000_000
    )


def test_among_bare_letters_a_lone_gap_is_doubtful_and_no_hole():
    image = pixels(picture(["PERS", "L_TG", "SINE", "BOKY"], face="#56708f", ink="white"))
    assert read_frame(Frame(image)).doubtful == [(1, 1)]


@pytest.mark.parametrize("shows", ["black", "#c02080"])
def test_opposite_corners_without_tiles_are_holes_whatever_shows_there(shows):
    rows = [".ERS", "LATG", "SINE", "BOK."]
    image = picture(rows)
    for near in (44, 284):
        ImageDraw.Draw(image).rectangle((near, near, near + 72, near + 72), shows)
    reading = read_frame(Frame(pixels(image)))
    assert (texts(reading.board), reading.doubtful) == ([list(row) for row in rows], [])


def test_blank_tiles_in_opposite_corners_are_doubtful():
    reading = read_frame(Frame(pixels(picture(["_ERS", "LATG", "SINE", "BOK_"]))))
    assert reading.doubtful == [(0, 0), (3, 3)]


@pytest.mark.parametrize(
    "rows",
    [["FLAG..", ".U.U..", "ANGLES", ".G.F.U", ".....N"], ["STONE", "A...A", "LEMON", "T...."]],
    ids=" ".join,
)
def test_a_crossword_is_no_board(rows):
    assert read_frame(Frame(pixels(picture(rows, 60)))) is None


def coloured_as_verdicts(rows, green=(0, 6, 7, 13), yellow=(3, 9, 11)):
    image = picture(rows, 60, "#787c7e", "white")
    for face, chosen in (("#6aaa64", green), ("#c9b458", yellow)):
        other = picture(rows, 60, face, "white")
        for row, column in (divmod(index, 5) for index in chosen):
            box = (40 + column * 60, 40 + row * 60, 100 + column * 60, 100 + row * 60)
            image.paste(other.crop(box), box)
    return Frame(pixels(image))


@pytest.mark.parametrize("guesses", [3, 5, 6])
def test_a_game_of_guessing_words_is_no_board(guesses):
    rows = ["CRANE", "MOIST", "BUMPY", "STOLE", "SHORE", "SWORE"][:guesses]
    assert read_frame(coloured_as_verdicts(rows)) is None


def test_a_board_whose_rows_are_words_stays_one_when_a_tile_is_chosen():
    rows = ["CRANE", "MOIST", "BUMPY", "STOLE", "SHORE"]
    assert texts(read_frame(coloured_as_verdicts(rows, [6], [])).board) == [list(row) for row in rows]


def test_a_coloured_board_with_a_word_or_two_in_its_rows_is_a_board():
    rows = ["CRANE", "MTISO", "BUMPY", "STLEO", "HSREA"]
    assert texts(read_frame(coloured_as_verdicts(rows)).board) == [list(row) for row in rows]


@pytest.mark.parametrize("corner", [(12, 10), (68, 10), (12, 70)])
@pytest.mark.parametrize(("label", "kind"), [("DL", "DL"), ("TW", "TW"), ("3L", "TL"), ("2W", "DW")])
def test_one_small_badge_on_a_plain_board_is_read(corner, label, kind):
    image = with_badge(picture(["PERS", "LATG", "SINE", "BOKY"]), label, (200 + corner[0], 120 + corner[1]))
    assert bonuses(read_frame(Frame(pixels(image)))) == [[1, 2, kind]]
