"""Paths and small drawings that many tests use."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tools.score_reading import read_labels

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "fixtures"
SHARED = ROOT.parent / "shared"
# It has every alphabet that we read.
LIBERATION = "/usr/share/fonts/truetype/liberation/LiberationSans-Bold.ttf"
# The usual colour of a drawn tile.
FACE = "#f4ead0"

LABELS = read_labels(FIXTURES)
PLAIN = next(label for label in LABELS if label["id"] == "page-002")
PLAIN_FILE = FIXTURES / PLAIN["file"]


def picture(rows, pitch=80, face=FACE, ink="#202020", size=None, corner=(40, 40), onto=None, font=None):
    """A board, by default in Pillow's own font, which the reader has never seen. `_` is a blank tile."""
    rows = [row.split() if " " in row else list(row) for row in rows]
    size = size or (len(rows[0]) * pitch + 2 * corner[0], len(rows) * pitch + 2 * corner[1])
    image = onto or Image.new("RGB", size, "#56708f")
    draw, whole = ImageDraw.Draw(image), ImageFont.truetype(font) if font else ImageFont.load_default(10)
    for row, tiles in enumerate(rows):
        for column, tile in enumerate(tiles):
            x, y, half = corner[0] + (column + 0.5) * pitch, corner[1] + (row + 0.5) * pitch, pitch * 0.45
            if tile != ".":
                draw.rounded_rectangle((x - half, y - half, x + half, y + half), pitch / 8, face)
                sized = whole.font_variant(size=pitch * min(0.55, 1.3 / len(tile)))
                draw.text((x, y), tile.strip("_"), ink, sized, anchor="mm")
    return image


def turned(image, quarters, pitch=80, corner=(40, 40)):
    """The board with each tile turned anticlockwise. `quarters` has a string of digits for each row."""
    for row, digits in enumerate(quarters):
        for column, digit in enumerate(digits):
            left, top = corner[0] + column * pitch, corner[1] + row * pitch
            image.paste(
                image.crop((left, top, left + pitch, top + pitch)).rotate(90 * int(digit)), (left, top)
            )
    return image


def with_values(image, values, towards=(1, 1), pitch=80, corner=(40, 40)):
    """The board with a number in one corner of each tile."""
    draw, font = ImageDraw.Draw(image), ImageFont.load_default(pitch * 0.19)
    for row, numbers in enumerate(values):
        for column, number in enumerate(numbers):
            place = (np.array([column, row]) + 0.5 + 0.3 * np.array(towards)) * pitch + corner
            draw.text(tuple(place), str(number or ""), "#202020", font, anchor="mm")
    return image


def with_badge(image, label, centre):
    (x, y), draw = centre, ImageDraw.Draw(image)
    draw.ellipse((x - 12, y - 12, x + 12, y + 12), "#2050c0")
    draw.text(centre, label, "white", ImageFont.load_default(14), "mm")
    return image


def pixels(image):
    return np.ascontiguousarray(np.asarray(image.convert("RGB"))[..., ::-1])


def texts(board):
    return [[tile.text for tile in row] for row in board.rows]
