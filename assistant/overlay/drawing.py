"""Draws words' paths and labels, for the overlay and for annotated pictures."""

import itertools
from collections.abc import Callable
from contextlib import suppress
from functools import cache

from PIL import ImageDraw, ImageFont

from solver import Word
from solver.board import Position, counted_from_1

START = "#00c853"
PATH_COLOURS = ("#ff3d00", "#2979ff", "#d500f9", "#ffc400", "#00b8d4")
_CASING = "#1c2333"
_FONTS = ("DejaVuSans-Bold.ttf", "arialbd.ttf", "Arial Bold.ttf", "LiberationSans-Bold.ttf")

Place = tuple[float, float]


@cache
def font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    for name in _FONTS:  # Pillow's own font is the last choice, since it has no accents.
        with suppress(OSError):
            return ImageFont.truetype(name, size)
    return ImageFont.load_default(size)


def draw_word(
    draw: ImageDraw.ImageDraw, word: Word, centre_of: Callable[[Position], Place], pitch: float, colour: str
) -> None:
    """A ring round the first tile, arrows between the tiles, and their numbers. No letter is hidden.

    A swapped tile's new letter is on a disc at its upper right.
    """
    centres = [centre_of(position) for position in word.path]
    line = max(2, round(pitch / 16))
    x, y = centres[0]
    reach = 0.47 * pitch
    draw.ellipse((x - reach, y - reach, x + reach, y + reach), outline=START, width=line)
    for start, end in itertools.pairwise(centres):
        _draw_arrow(draw, complex(*start), complex(*end), pitch, line, colour)
    for step, (x, y) in enumerate(centres, 1):
        # Between the arrows that go up and up to the left.
        draw_disc(draw, (x - 0.2 * pitch, y - 0.37 * pitch), 0.115 * pitch, str(step), _CASING)
    for position, letter in word.swaps:
        x, y = centre_of(position)
        draw_disc(draw, (x + 0.27 * pitch, y - 0.27 * pitch), 0.2 * pitch, letter, colour)


def _draw_arrow(
    draw: ImageDraw.ImageDraw, start: complex, end: complex, pitch: float, line: int, colour: str
) -> None:
    """Its dark edge shows which of two crossing arrows lies on top, and so comes later."""
    way = (end - start) / abs(end - start)
    gap = 0.33 * pitch * (1.35 if min(abs(way.real), abs(way.imag)) > 0.3 else 1)
    tail, tip = start + way * gap, end - way * gap
    neck, side = tip - way * 2.6 * line, way * 1j * line
    outline = [tail + side * 0.65, neck + side * 0.65, neck + side * 1.9, tip]
    outline += [neck - side * 1.9, neck - side * 0.65, tail - side * 0.65]
    draw.polygon([(point.real, point.imag) for point in outline], colour, _CASING)


def draw_disc(
    draw: ImageDraw.ImageDraw, centre: Place, reach: float, text: str, colour: str, ink: str = "white"
) -> None:
    (x, y), reach = centre, max(7, reach)
    draw.ellipse((x - reach, y - reach, x + reach, y + reach), colour, "white")
    draw.text((x, y), text, ink, font(round(reach * min(1.4, 2.3 / len(text)))), anchor="mm")


def word_label(word: Word) -> str:
    swaps = (f"  {counted_from_1(position)}={letter}" for position, letter in word.swaps)
    return f"{word.word}  {word.score}{''.join(swaps)}"


def draw_label(draw: ImageDraw.ImageDraw, corner: Place, text: str, size: int, ground: str) -> None:
    left, top, right, bottom = draw.textbbox(corner, text, font(size))
    draw.rectangle((left - 2, top - 2, right + 2, bottom + 2), ground)
    draw.text(corner, text, "white", font(size))
