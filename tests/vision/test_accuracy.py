from collections import Counter

import cv2
import pytest
from PIL import ImageDraw

from assistant.frame import Frame
from assistant.vision.imagefile import load_image
from assistant.vision.pipeline import read_frame
from tests.support import FIXTURES, LABELS, ROOT, SHARED, picture, pixels, texts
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
    """The bounds are the figures of docs/figures.md."""
    read = list(read_folder(SHARED / "screenshots"))
    counts = Counter((label["tier"], verdict(label, reading)) for label, reading in read)
    assert counts["core", "exact"] >= 55 and counts["hard", "exact"] >= 17
    assert counts["negative", "exact"] >= 11 and counts["negative", "silent"] == 0
    assert (
        sum(
            bonuses(reading) != sorted(label["bonuses"]) for label, reading in read if label["tier"] == "core"
        )
        <= 1
    )
    silent = {label["id"] for label, reading in read if verdict(label, reading) == "silent"}
    # The docs own up to this one: a Polish board whose Ł and Ż lose their marks.
    assert silent <= {"n-slowotok-01"}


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
        ["ABCDEFGHIJ", "KLMNOPRSTU", "VWXYZETAOI"],
        ["TYUH", "HJKL", "WERT", "VBCD"],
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
