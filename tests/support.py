"""Paths and small drawings that many tests use."""

from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tools.score_reading import read_labels

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "fixtures"
SHARED = ROOT.parent / "shared"


LABELS = read_labels(FIXTURES)
PLAIN = next(label for label in LABELS if label["id"] == "page-002")
PLAIN_FILE = FIXTURES / PLAIN["file"]


def picture(rows, pitch=80, face="#f4ead0", ink="#202020", size=None, corner=(40, 40), onto=None, font=None):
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


def pixels(image):
    return np.ascontiguousarray(np.asarray(image.convert("RGB"))[..., ::-1])


def texts(board):
    return [[tile.text for tile in row] for row in board.rows]
