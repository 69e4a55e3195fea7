import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from assistant.frame import Frame
from assistant.geometry import Placement, Rect

origins = st.tuples(st.integers(-8000, 8000), st.integers(-8000, 8000))
scales = st.sampled_from([1, 1.25, 1.5, 2, 3]) | st.floats(1, 3)


@given(origins, scales, st.integers(0, 4000), st.integers(0, 4000))
def test_the_middle_of_a_pointer_position_maps_back_to_it(origin, scale, x, y):
    assert Placement(origin, scale).to_screen((x + 0.5) * scale, (y + 0.5) * scale) == (
        origin[0] + x,
        origin[1] + y,
    )


@given(origins, scales, st.tuples(*[st.integers(0, 900)] * 4))
def test_rectangles_come_back_within_a_unit(origin, scale, parts):
    placement, rect = Placement(origin, scale), Rect(origin[0] + parts[0], origin[1] + parts[1], *parts[2:])
    assert np.abs(np.subtract(placement.rect_to_screen(placement.rect_to_pixels(rect)), rect)).max() <= 1


@given(origins, scales, st.integers(0, 60), st.integers(0, 60))
def test_a_pixel_keeps_its_place_on_the_desktop_in_a_crop(origin, scale, left, top):
    pixels = np.zeros((400, 400, 3), np.uint8)
    pixels[200, 210] = 255
    frame = Frame(pixels, Placement(origin, scale))
    crop = frame.crop(Rect(origin[0] + left, origin[1] + top, 300, 300))
    y, x, _ = np.argwhere(crop.pixels)[0]
    assert np.abs(np.subtract(crop.placement.to_screen(x, y), frame.placement.to_screen(210, 200))).max() <= 1
