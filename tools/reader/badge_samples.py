"""Renders labelled windows onto tile corners, for the badge network."""

from collections.abc import Iterator
from random import Random
from string import ascii_uppercase

import numpy as np

from assistant.frame import Pixels
from assistant.vision.images import rescale
from assistant.vision.recognise.alphabet import BADGES
from assistant.vision.recognise.patches import BADGE_STRIDE, BADGE_WINDOW
from tools.reader.canvas import Canvas, stretch, text_mask
from tools.reader.fonts import Face, pick_face

MARGIN = 3  # what the detail filter reaches beyond the window
SIDE = BADGE_WINDOW + 2 * MARGIN
# A letter is a Buchstabe in German.
SPELLINGS = {
    "DL": ("DL", "2L", "DL", "2L", "2B", "DB"),
    "TL": ("TL", "3L", "TL", "3L", "3B", "TB"),
    "DW": ("DW", "2W", "DW", "2W", "2X", "2x", "x2", "×2"),
    "TW": ("TW", "3W", "TW", "3W", "3X", "3x", "x3", "×3"),
}


def samples(rng: Random, families: list[list[Face]]) -> Iterator[tuple[Pixels, list[int]]]:
    """Endless windows, each labelled with the badge in its middle."""
    while True:
        face = pick_face(rng, families)
        if face.weight < 400:
            continue
        zoom = rng.choice((0.65, 0.8, 1, 1, 1.3, 1.7))
        height = max(5.0, zoom * rng.choice((rng.uniform(5, 9), rng.uniform(6, 15))))
        font = face.sized(height * 2)
        big = face.sized(zoom * rng.uniform(14, 46))
        for _ in range(16):
            canvas = Canvas(rng, round(SIDE * zoom), round(SIDE * zoom))
            _backdrop(canvas, text_mask(rng.choice(ascii_uppercase), big)[0])
            badge = rng.choice(BADGES[1:]) if canvas.chance(0.45) else ""
            if text := rng.choice(SPELLINGS[badge]) if badge else _decoy(rng):
                mask = stretch(text_mask(text, font)[0], 0.5 * rng.uniform(0.85, 1.1), 0.5)
                reach = zoom * (BADGE_STRIDE / 2 + 1 if badge or canvas.chance(0.6) else 14)
                _label_text(canvas, mask, reach, disc=canvas.chance(0.8 if badge else 0.35))
            canvas.degrade(blur=0.75 * zoom)
            yield np.ascontiguousarray(rescale(canvas.pixels, SIDE / canvas.width)), [BADGES.index(badge)]


def _decoy(rng: Random) -> str:
    """Point values, stray letters and words: small text that is no bonus."""
    letters = "".join(rng.choices(ascii_uppercase + "DTLW23", k=rng.choice((1, 2, 2, 3))))
    word = "".join(rng.choices("abcdefghijklmnopqrstuvwxyz ", k=7)).capitalize()
    number = str(rng.choice((rng.randint(1, 9), rng.randint(1, 4), rng.randint(10, 39))))
    text = rng.choice(("", "", "", number, number, number, letters, letters, word, "Qu"))
    return "" if any(name in text for names in SPELLINGS.values() for name in names) else text


def _backdrop(canvas: Canvas, letter: Pixels) -> None:
    rng, side = canvas.rng, canvas.width
    canvas.fill(canvas.colour())
    face, edge, rounding = canvas.colour(), canvas.colour(), rng.uniform(0, 0.5)
    x, y, gap = rng.uniform(-0.3, 1.3) * side, rng.uniform(-0.3, 1.3) * side, rng.uniform(0, 0.3) * side
    line = rng.choice((0, 0, 1, 2, 3))
    for side_x, side_y in rng.sample([(1, 1), (-1, 1), (1, -1), (-1, -1)], rng.randint(1, 4)):
        centre = (x + side_x * (0.75 * side + gap / 2), y + side_y * (0.75 * side + gap / 2))
        canvas.box(centre, (1.5 * side, 1.5 * side), rounding, face)
        if line:
            canvas.box(centre, (1.5 * side, 1.5 * side), rounding, edge, line)
    if canvas.chance(0.6):
        canvas.stamp(
            letter, rng.uniform(-0.2, 1.2) * side, rng.uniform(-0.2, 1.2) * side, canvas.against(face, 90)
        )
    if canvas.chance(0.2):
        canvas.star(
            (rng.random() * side, rng.random() * side), rng.uniform(0.05, 0.25) * side, canvas.colour()
        )
    if canvas.chance(0.3):
        canvas.texture(rng.choice((10, 30)))


def _label_text(canvas: Canvas, mask: Pixels, reach: float, disc: bool) -> None:
    rng = canvas.rng
    x, y = (canvas.width / 2 + rng.uniform(-reach, reach) for _ in range(2))
    b, g, r = map(int, canvas.pixels[int(y), int(x)])
    ground = canvas.colour() if disc else (b, g, r)
    width = mask.shape[1] * rng.uniform(1.05, 1.7)
    size = (width, width if disc and canvas.chance(0.65) else mask.shape[0] * rng.uniform(1.1, 1.6))
    rounding = rng.choice((1, 1, 0.3)) if disc else 0
    canvas.box((x, y), size, rounding, ground)
    ink = canvas.against(ground, rng.choice((45, 65, 90)))
    if disc and canvas.chance(0.4):  # White on pastel is common, and faint.
        ground, ink = canvas.near((185, 185, 185), 70), (255, 255, 255)
        canvas.box((x, y), size, rounding, ground)
    if disc and canvas.chance(0.4):
        canvas.box((x, y), size, rounding, rng.choice((ink, canvas.colour())), rng.choice((1, 1, 2)))
    canvas.stamp(mask, x, y, ink)
