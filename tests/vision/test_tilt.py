import math

import cv2
import numpy as np
import pytest

from assistant.frame import Frame
from assistant.geometry import Placement
from assistant.tracking.tile_verifier import TileState, TileVerifier
from assistant.vision.board_geometry import transformed
from assistant.vision.pipeline import read_frame
from tests.support import picture, pixels, texts

ROWS = ["PERS", "LATG", "SINE", "BOKY"]
PITCH, MARGIN, SIDE = 80, 140, 600
SQUARE = np.float32([(0, 0), (SIDE, 0), (SIDE, SIDE), (0, SIDE)])


def turn(degrees):
    return np.vstack([cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), degrees, 1), (0, 0, 1)])


def keystone(*corners):
    return cv2.getPerspectiveTransform(SQUARE, np.float32(corners))


SLANTS = {
    **{f"{degrees} degrees": turn(degrees) for degrees in (4, -7, 12, -25, 38)},
    "from below": keystone((90, 60), (510, 60), (600, 560), (0, 560)),
    "from a corner": keystone((80, 0), (590, 110), (520, 520), (0, 600)),
}


def slanted(rows, homography, zoom=1):
    image = pixels(picture(rows, PITCH, size=(SIDE, SIDE), corner=(MARGIN, MARGIN)))
    homography = np.diag([zoom, zoom, 1]) @ homography
    return Frame(cv2.warpPerspective(image, homography, (SIDE * zoom,) * 2, borderValue=(143, 112, 86)))


@pytest.mark.parametrize("zoom", [1, 5])
@pytest.mark.parametrize("slant", SLANTS)
def test_a_slanted_board_is_read_and_its_corners_are_where_they_were_drawn(slant, zoom):
    reading = read_frame(slanted(ROWS, SLANTS[slant], zoom))
    assert (texts(reading.board), reading.is_in_doubt) == ([list(row) for row in ROWS], False)
    for row, column in reading.guesses:
        drawn = transformed(SQUARE / SIDE * PITCH + np.array([column, row]) * PITCH + MARGIN, SLANTS[slant])
        assert np.abs(reading.geometry.corners((row, column)) / zoom - drawn).max() < 0.2 * PITCH
        assert math.dist(np.divide(reading.screen_cell((row, column)).centre, zoom), drawn.mean(axis=0)) < 12


def test_an_upright_board_with_a_doubtful_tile_gets_no_view():
    assert read_frame(slanted(["PERS", "L_TG", "SINE", "BOKY"], turn(0))).geometry.view is None


@pytest.mark.parametrize("lost", [140, 170, 200])
def test_a_tilted_board_that_leaves_the_picture_is_in_doubt(lost):
    reading = read_frame(Frame(slanted(ROWS, turn(12)).pixels[: -lost - 20]))
    assert not reading or reading.is_in_doubt


@pytest.mark.parametrize("degrees", [6, -15])
def test_a_tilted_board_that_is_cut_on_two_sides_is_no_smaller_square(degrees):
    reading = read_frame(Frame(slanted(ROWS, turn(degrees)).pixels[:400, :400]))
    assert not reading or reading.is_in_doubt


def test_a_whole_tilted_board_need_not_be_square():
    reading = read_frame(Frame(slanted(ROWS[:3], turn(8)).pixels[70:460]))
    assert (texts(reading.board), reading.is_in_doubt) == ([list(row) for row in ROWS[:3]], False)


def test_a_tilted_board_is_followed_in_a_part_of_the_screen():
    frame = slanted(ROWS, turn(12))
    reading = read_frame(frame := Frame(frame.pixels, Placement((300, 100), 2)))
    verifier = TileVerifier(frame, reading)
    later = Frame(slanted(["PERS", "LATG", "SINW", "BOKY"], turn(12)).pixels, frame.placement)
    states = verifier.tiles(later.crop(reading.screen_bounds), reading)
    assert len(states) == 16 and [at for at in states if states[at] is not TileState.SAME] == [(2, 3)]
