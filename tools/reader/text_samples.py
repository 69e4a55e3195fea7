"""Draws short lines of text as pages show them: labels, scores, clocks, typed words and symbols."""

import math
import string
from collections.abc import Iterator
from functools import cache, lru_cache
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from assistant.frame import Pixels
from assistant.vision.recognise.text import CHARACTERS, CROSS, MARGIN, RETURN, TICK, UNKNOWN, line_features
from solver import solve
from solver.dice import roll
from tools.reader.canvas import Canvas
from tools.reader.fonts import Face

# Lines are trained narrower than they are read, which is quicker. The network slides along any width.
WIDTH = 128
LONGEST = 14

_PAGE_WORDS = (
    "submit enter add check ok clear cancel word words score total points found time new game reset start "
    "pause close send confirm type here a of pts give up hint shuffle undo delete"
).split()
# Most pages are set in one of these, or in a font that looks like it.
_USUAL = (
    "arimo",
    "tinos",
    "dejavu-sans",
    "roboto",
    "open-sans",
    "inter",
    "noto-sans",
    "cousine",
    "dejavu-mono",
)
_SYMBOLS = (TICK, CROSS, RETURN, UNKNOWN)


@cache
def _words() -> list[str]:
    return sorted({word.letters.lower() for seed in range(300) for word in solve(roll(seed, "big"))})


@lru_cache(maxsize=4000)
def _font(face: Face, cap_height: int) -> ImageFont.FreeTypeFont:
    return face.sized(cap_height)


def _number(rng: Random) -> str:
    value = rng.randrange(10 ** rng.choice((1, 1, 2, 2, 3, 3, 4, 5)))
    clock = f"{rng.randrange(12):0{rng.choice((1, 2))}}{rng.choice((':', ':', ' : '))}{rng.randrange(60):02}"
    out_of = f"{value}{rng.choice(('/', ' / ', ' of '))}{rng.randrange(400)}"
    signed = f"{rng.choice('+-')}{value}"
    return rng.choice([str(value)] * 6 + [f"{value:,}", signed, clock, out_of, f"({value})", f"{value}%"])


def _text(rng: Random) -> str:
    def word() -> str:
        letters = "".join(rng.choices(string.ascii_lowercase, k=rng.randint(1, 7)))
        return rng.choice((rng.choice(_words()), rng.choice(_words()), rng.choice(_PAGE_WORDS), letters))

    text = rng.choice(
        (
            word(),
            word(),
            word(),
            f"{word()} {word()}{rng.choice(('', '', '', '...', '!', '?', '.'))}",
            _number(rng),
            _number(rng),
            f"{word()}{rng.choice((': ', ': ', ':', ' '))}{_number(rng)}",
            f"{_number(rng)} {word()}",
        )
    )
    return rng.choice((str.lower, str.upper, str.title))(text)


def _symbol(rng: Random, symbol: str, height: int) -> Pixels:
    """Its coverage, drawn large and scaled down."""
    canvas, white, line = Canvas(rng, 64, 64), (255, 255, 255), rng.uniform(3, 15)
    if symbol == TICK:
        knee = rng.uniform(20, 28), 54
        canvas.polygon([(8, rng.uniform(28, 42)), knee, (56, rng.uniform(8, 20))], white, line, closed=False)
    elif symbol == CROSS:
        lean = rng.uniform(-3, 3)
        canvas.polygon([(10 + lean, 10), (54, 54)], white, line, closed=False)
        canvas.polygon([(54, 10), (10, 54 + lean)], white, line, closed=False)
    elif symbol == RETURN:
        canvas.polygon([(54, rng.uniform(8, 22)), (54, 40), (10, 40)], white, line / 2, closed=False)
        canvas.polygon([(24, 27), (9, 40), (24, 53)], white, rng.choice((0, line / 2)), closed=False)
    else:
        _icon(canvas, line)
    mask = canvas.pixels[..., 0]
    left, top, across, down = cv2.boundingRect(mask)
    size = max(1, round(height * across / down)), height
    return np.asarray(
        cv2.resize(mask[top : top + down, left : left + across], size, interpolation=cv2.INTER_AREA)
    )


def _icon(canvas: Canvas, line: float) -> None:
    """Something that must not be taken for a tick or a cross: a star, a bar, a chevron or a round arrow."""
    rng, white = canvas.rng, (255, 255, 255)
    kind = rng.choice(("star", "star", "bars", "chevron", "arrow", "scribble"))
    if kind == "star":
        canvas.star((32, 32), 26, white, rng.choice((0, line / 2)))
    elif kind == "bars":
        for place in (12, 32, 52)[:: rng.choice((1, 2))]:
            canvas.polygon([(8, place), (56, place)], white, line, closed=False)
    elif kind == "chevron":
        canvas.polygon([(8, 20), (32, 44), (56, 20)], white, line, closed=False)
    elif kind == "arrow":
        arc = [(32 + 22 * math.cos(step / 3), 32 + 22 * math.sin(step / 3)) for step in range(16)]
        canvas.polygon(arc, white, line / 2, closed=False)
        canvas.star(arc[-1], 11, white)
    else:
        canvas.box((32, 32), (rng.uniform(30, 56), 52), rng.random(), white, rng.choice((0, 3)))
        canvas.star((32, 32), 14, rng.choice((white, (0, 0, 0))))
    canvas.pixels = np.ascontiguousarray(np.rot90(canvas.pixels, rng.randrange(4)))


def _coverage(rng: Random, face: Face) -> tuple[Pixels, str]:
    """One line, with perhaps a symbol before it or a caret after it, and what it says."""
    cap = rng.choice((8, 9, 9, 10, 10, 11, 12, 13, 14, 16, 19, 24, 30))
    font, alone = _font(face, cap), rng.random() < 0.07
    text = "" if alone else _text(rng)
    image, x, base = Image.new("L", (cap * (2 * len(text) + 8), 4 * cap)), float(cap), 5 * cap // 2
    draw, said = ImageDraw.Draw(image), text.lower()
    if alone or rng.random() < 0.06:
        symbol = rng.choice(_SYMBOLS)
        mask = _symbol(rng, symbol, round(cap * rng.uniform(0.8, 1.3)))
        image.paste(Image.fromarray(mask), (cap, base - (cap + len(mask)) // 2))
        x, said = x + mask.shape[1] + cap * rng.uniform(0.35, 0.7), f"{symbol} {said}".strip()
    spacing = cap * rng.uniform(0.05, 0.3) if rng.random() < 0.15 else 0
    for part in text if spacing else [text]:
        draw.text((x, base), part, 255, font, anchor="ls")
        x += font.getlength(part) + spacing
    if text.isalpha() and rng.random() < 0.3:
        top, bottom = base - cap * rng.uniform(1.15, 1.45), base + cap * rng.uniform(0.22, 0.45)
        draw.rectangle((round(x), top, round(x) + (cap > 20 and rng.random() < 0.5), bottom), 255)
    said = said.replace(",", "").replace(".", "")
    return np.asarray(image), "".join(each if each in CHARACTERS else UNKNOWN for each in said)


def samples(rng: Random, families: list[list[Face]]) -> Iterator[tuple[Pixels, list[int]]]:
    """Each line as the network's input in bytes, with its characters' numbers, padded with zeros."""
    usual = [faces for faces in families if faces[0].family in _USUAL] or families
    while True:
        faces = rng.choice(usual if rng.random() < 0.4 else families)
        upright = [face for face in faces if not face.italic and face.weight >= 300] or faces
        mask, said = _coverage(rng, rng.choice(upright if rng.random() < 0.93 else faces))
        left, top, across, down = cv2.boundingRect((mask > 90).astype(np.uint8))
        if not down or len(said) > LONGEST or across > 11 * down:
            continue
        above, below, before, after = (MARGIN + rng.choice((-1, 0, 0, 0, 0, 1)) for _ in range(4))
        mask = mask[top - above : top + down + below, left - before : left + across + after]
        canvas = Canvas(rng, *mask.shape[::-1])
        canvas.fill(ground := canvas.colour())
        if canvas.chance(0.2):
            canvas.texture(rng.uniform(3, 18))
        weight = (255 * (mask / 255) ** rng.uniform(0.7, 1.4)).astype(np.uint8)
        canvas.stamp(weight, canvas.width / 2, canvas.height / 2, canvas.against(ground, 70))
        if canvas.chance(0.3):
            canvas.degrade(0.7)
        numbers = [CHARACTERS.index(each) for each in said]
        features = (255 * line_features(canvas.pixels, WIDTH)).astype(np.uint8)
        yield features, numbers + [0] * (LONGEST - len(numbers))
