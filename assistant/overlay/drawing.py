"""Draws words' paths and labels, for the overlay and for annotated pictures."""

import itertools
import math
from contextlib import suppress
from functools import cache

from PIL import ImageDraw, ImageFont

START = "#00c853"
PATH_COLOURS = ("#ff3d00", "#2979ff", "#d500f9", "#ffc400", "#00b8d4")
_FONTS = ("DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf", "LiberationSans-Bold.ttf")

Place = tuple[float, float]


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in _FONTS:  # Pillow's own font is the last choice, since it has no accents.
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


def draw_path(draw: ImageDraw.ImageDraw, centres: list[Place], pitch: float, colour: str) -> None:
    """A ring round the first tile and arrows between the tiles, so that no letter is hidden."""
    line, clear = max(2, round(pitch / 16)), 0.33 * pitch
    x, y = centres[0]
    reach = 0.47 * pitch
    draw.ellipse((x - reach, y - reach, x + reach, y + reach), outline=START, width=line)
    for start, end in itertools.pairwise(centres):
        length = math.dist(start, end)
        cos, sin = (end[0] - start[0]) / length, (end[1] - start[1]) / length
        gap = clear * (1.35 if min(abs(cos), abs(sin)) > 0.3 else 1)
        tail = (start[0] + cos * gap, start[1] + sin * gap)
        tip = (end[0] - cos * gap, end[1] - sin * gap)
        head = 2.6 * line
        neck = (tip[0] - cos * head, tip[1] - sin * head)
        draw.line([tail, neck], colour, line)
        wings = [(neck[0] - side * sin * head, neck[1] + side * cos * head) for side in (0.7, -0.7)]
        draw.polygon([tip, *wings], colour)


def draw_label(draw: ImageDraw.ImageDraw, corner: Place, text: str, size: int, ground: str) -> None:
    left, top, right, bottom = draw.textbbox(corner, text, font(size))
    draw.rectangle((left - 2, top - 2, right + 2, bottom + 2), ground)
    draw.text(corner, text, "white", font(size))
