"""Where a board ends: at an edge that hides more of it, beside its twin, or beside a spare tile."""

import pytest
from PIL import Image, ImageDraw, ImageFont

from assistant.frame import Frame
from assistant.vision.pipeline import read_frame
from tests.support import LIBERATION, picture, pixels, texts

ROWS = ["PERS", "LATG", "SINE", "BOKY"]
WIDE = ["PERSA", "LATGO", "SINED"]
PITCH, MARGIN = 80, 90
STYLES = {"tiles": {}, "bare": {"face": "#56708f", "ink": "white"}}


def page(rows, **style):
    return picture(rows, PITCH, corner=(MARGIN, MARGIN), **style)


def read(image):
    return read_frame(Frame(pixels(image)))


def hidden(image, side, tiles, by):
    """So many tiles are lost on one side, beyond the picture's edge or under a toolbar."""
    lost, (width, height) = round(MARGIN + tiles * PITCH), image.size
    kept = {
        "left": (lost, 0, width, height),
        "top": (0, lost, width, height),
        "right": (0, 0, width - lost, height),
        "bottom": (0, 0, width, height - lost),
    }[side]
    if by == "edge":
        return image.crop(kept)
    covered = Image.new("RGB", image.size, "#dee1e6")
    covered.paste(image.crop(kept), kept[:2])
    return covered


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("by", ["edge", "toolbar"])
@pytest.mark.parametrize("side", ["left", "top", "right", "bottom"])
@pytest.mark.slow
def test_a_board_that_is_cut_anywhere_in_its_outer_line_is_in_doubt(style, by, side):
    for tiles in (0.45, 0.6, 0.8, 1):
        assert read(hidden(page(ROWS, **STYLES[style]), side, tiles, by)).is_in_doubt, tiles


@pytest.mark.parametrize("by", ["edge", "toolbar"])
def test_a_square_is_in_doubt_if_part_of_a_further_line_shows(by):
    reading = read(hidden(page([*ROWS, "WHAT"]), "bottom", 0.75, by))
    assert (reading.board.height, reading.board.width, reading.may_be_cut_off) == (4, 4, True)


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("rows", [ROWS, WIDE], ids=["square", "wide"])
@pytest.mark.parametrize("margin", [0, 6, 20, MARGIN])
def test_a_whole_board_is_sure_however_it_is_cropped(style, rows, margin):
    reading = read(picture(rows, PITCH, corner=(margin, margin), **STYLES[style]))
    assert (texts(reading.board), reading.is_in_doubt) == ([list(row) for row in rows], False)


@pytest.mark.parametrize("rows", ["acqq ugee bclq affo", "lauf qqdj gngi jngc", "gpqy jgpq aeno lhdf"])
def test_small_letters_that_stand_high_in_ruled_cells_are_not_cut_off(rows):
    image, font = (
        Image.new("RGB", (520, 640)),
        ImageFont.truetype(LIBERATION.replace("Sans-Bold", "Mono-Regular"), 88),
    )
    for index, letter in enumerate(rows.replace(" ", "")):
        left, top = 55 + 102 * (index % 4), 55 + 102 * (index // 4)
        ImageDraw.Draw(image).rectangle((left, top, left + 100, top + 100), outline="#22ff22")
        ImageDraw.Draw(image).text((left + 50, top + 66), letter, "#22ff22", font, anchor="ms")
    reading = read_frame(Frame(pixels(image)))
    assert (len(reading.guesses), reading.may_be_cut_off) == (16, False)


def test_a_square_board_may_touch_a_toolbar():
    assert not read(hidden(page(ROWS), "top", 0, "toolbar")).is_in_doubt


def test_a_wide_board_is_sure_once_the_next_row_of_tiles_would_show():
    assert not read(hidden(page(WIDE), "top", -0.35, "toolbar")).is_in_doubt


def test_buttons_in_line_with_the_columns_are_no_further_line():
    image = page(ROWS)
    for column in range(4):
        left, top = MARGIN + column * PITCH + 4, MARGIN + 4 * PITCH + 4
        ImageDraw.Draw(image).rounded_rectangle((left, top, left + 72, top + 20), 6, "#f4ead0")
    assert not read(hidden(image, "bottom", -0.8, "edge")).is_in_doubt


@pytest.mark.parametrize("gap", [0.25, 0.5, 0.7])
@pytest.mark.parametrize("beside", [True, False])
def test_two_boards_close_together_are_two(gap, beside):
    step = round((4 + gap) * PITCH)
    corner = (40 + step, 40) if beside else (40, 40 + step)
    image = picture(ROWS, corner=corner, onto=picture(ROWS, size=(800, 800)))
    reading = read(image)
    assert (texts(reading.board), reading.other_boards) == ([list(row) for row in ROWS], 1)


def test_a_large_board_of_small_tiles_wins_over_a_small_board_of_large_ones():
    many = ["PERSLATG", "SINEBOKY", "WHATDUMC", "ERATINOS"] * 2
    image = picture(many, 36, corner=(900, 300), onto=picture(["CAT", "DOG", "HEN"], 66, size=(1920, 1080)))
    assert texts(read(image).board) == [list(row) for row in many]


def test_a_spare_tile_beside_a_full_square_is_no_part_of_it():
    reading = read(page(["NPERS", ".LATG", ".SINE", ".BOKY"]))
    assert (texts(reading.board), reading.is_in_doubt) == ([list(row) for row in ROWS], False)


def with_blocks(*positions, colour="#303030"):
    image = page(ROWS)
    for row, column in positions:
        left, top = MARGIN + column * PITCH + 4, MARGIN + row * PITCH + 4
        ImageDraw.Draw(image).rounded_rectangle((left, top, left + 72, top + 72), 10, colour)
    return read(image)


def test_blank_faces_of_another_colour_are_holes():
    reading = with_blocks((1, 1), (3, 2))
    assert (texts(reading.board)[1], texts(reading.board)[3]) == (list("L.TG"), list("BO.Y"))
    assert not reading.is_in_doubt


@pytest.mark.parametrize("positions", [[(1, 1)], [(1, 0), (1, 1), (1, 2)], [(0, 0), (1, 1), (2, 2)]], ids=str)
def test_blank_faces_in_one_piece_may_be_a_cover_or_a_chosen_word(positions):
    assert with_blocks(*positions).doubtful == positions


@pytest.mark.parametrize("colour", ["white", "#e03020"])
def test_white_or_vivid_blank_faces_are_no_blocks(colour):
    assert with_blocks((1, 1), (3, 2), colour=colour).doubtful == [(1, 1), (3, 2)]


def test_a_strip_of_a_further_row_is_seen_under_a_toolbar_of_the_pages_own_colour():
    image = picture(["PERS", "LATG", "SINE", "TERS"], corner=(60, 60))
    image.paste("#56708f", (0, 0, image.width, 120))
    assert read_frame(Frame(pixels(image))).may_be_cut_off


def test_bare_letters_that_end_at_the_pictures_edge_are_no_tight_crop():
    image = picture(
        ["PERSA", "LATGO", "SINEU", "TERSM"], face="#56708f", ink="white", corner=(20, 20), size=(700, 360)
    )
    assert read_frame(Frame(pixels(image))).may_be_cut_off
