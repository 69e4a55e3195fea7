"""Renders labelled tiles, with the clutter of real games, for the tile network."""

import math
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from string import ascii_lowercase, ascii_uppercase

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.vision.images import rescale
from assistant.vision.recognise.alphabet import ACCENTS, BLANK, OTHER, SEVERAL, SHAPES, SPELLING
from assistant.vision.recognise.patches import LETTER_HEIGHT, cut_patch
from tools.reader.canvas import Canvas, Colour, stretch, text_mask
from tools.reader.fonts import Face

UNKNOWN = -100  # the label that PyTorch's losses skip
LONGEST_SPELLING = 5
BADGE_TEXTS = ("DL", "TL", "DW", "TW", "2L", "3L", "2W", "3W", "2X", "3X")
CAP_HEIGHTS = (7, 8, 9, 9, 10, 11, 12, 13, 14, 16, 16, 18, 20, 22, 24, 27)
TILES_A_FONT = 12

# Letters that are easily confused come up more often.
_LETTERS = ascii_uppercase + "IIILLOOQQDGJCEAU"
_GROUPS = (
    "TH HE IN ER AN ST CH SH EN ES RE ED LL RR IJ NG ON AT IT IS TI LI ING ING ION EST PRE ISM ILY".split()
)
_OTHERS = {"sign": 5, "words": 5, "icon": 3, "edge": 2, "astray": 1, "turned": 1, "covered": 2, "backdrop": 5}


@dataclass(frozen=True)
class Content:
    """The text to draw on a tile, and the classes that the network should give it."""

    text: str
    shape: str
    accent: str = ""


def pick_face(rng: Random, families: list[list[Face]]) -> Face:
    faces = rng.choice(families)
    weights = [(0.06 if face.italic else 1) * (0.3 if face.weight < 300 else 1) for face in faces]
    return rng.choices(faces, weights)[0]


def samples(rng: Random, families: list[list[Face]]) -> Iterator[tuple[Pixels, list[int]]]:
    """Endless patches, each labelled [shape, accent, case, *spelling]."""
    while True:
        face = pick_face(rng, families)
        height = rng.choice(CAP_HEIGHTS[6:] if face.weight < 300 else CAP_HEIGHTS)
        painter = TilePainter(rng, face, height)
        for _ in range(TILES_A_FONT):
            content = _content(rng, small=face.has_small_letters and rng.random() < 0.27)
            yield painter.paint(content), _label(content)


def _content(rng: Random, small: bool) -> Content:
    kind = rng.choices(
        ("letter", "accent", "rare", "qu", "several", "blank", "other"), (55, 6, 1.2, 3, 17, 4, 15)
    )[0]
    cased = str.lower if small else str
    if kind == "letter":
        letter = cased(rng.choice(_LETTERS))
        return Content(letter, "l" if letter == "l" else letter.upper())
    if kind == "accent":
        mark, letter = rng.choice([(mark, base) for mark, bases in ACCENTS.items() for base in bases])
        if letter == "Y" and mark == "\u0308":  # few fonts have the capital
            letter = "U"
        return Content(cased(unicodedata.normalize("NFC", letter + mark)), letter, mark)
    if kind == "rare":
        letter = rng.choice("ÆÆØØŒßÐÞ")
        return Content(cased(letter), letter)
    if kind == "qu":
        return Content(cased(rng.choice(("Qu", "Qu", "QU"))), "QU")
    if kind == "several":
        return _several(rng, small)
    return Content("", BLANK if kind == "blank" else OTHER)


def _several(rng: Random, small: bool) -> Content:
    letters = "".join(rng.choices(ascii_uppercase + "EIAOSTRN", k=rng.choice((2, 2, 2, 3))))
    if rng.random() < 0.4:
        letters = rng.choice(_GROUPS)
    either = f"{letters[0]}/{letters[1]}"
    text = rng.choice((letters, letters, letters, either, either, f"{letters}-", f"-{letters}"))
    if small and len(text) == 2:
        text = rng.choice((text.title(), text.title(), text.lower()))
    elif small and rng.random() < 0.3:
        text = text.lower()
    return Content(text, "QU" if text.upper() == "QU" else SEVERAL)


def _label(content: Content) -> list[int]:
    single = len(content.text) == 1
    spelled = content.text.upper() if content.shape in (SEVERAL, "QU", *ascii_uppercase) else ""
    spelling = [] if content.accent else [SPELLING.index(symbol) for symbol in spelled]
    return [
        SHAPES.index(content.shape),
        list(ACCENTS).index(content.accent) if single else UNKNOWN,
        int(content.text.islower()) if single and content.text != "ß" else UNKNOWN,
        *spelling,
        *[0] * (LONGEST_SPELLING - len(spelling)),
    ]


class TilePainter:
    """Paints tiles in one font at one size. Lengths are in units of the capitals' height."""

    def __init__(self, rng: Random, face: Face, height: int) -> None:
        self.rng, self.unit = rng, height
        self.font = face.sized(height)
        self.canvas = Canvas(rng, round(height * 4.2), round(height * 2.9))
        self.x, self.y = self.canvas.width / 2, self.canvas.height / 2
        self.digits = [
            text_mask(str(rng.choice((1, 1, 2, 3, 4, rng.randint(1, 30)))), self.font)[0] for _ in range(3)
        ]
        self.badge = text_mask(rng.choice(BADGE_TEXTS), self.font)[0]

    def paint(self, content: Content) -> Pixels:
        rng, canvas, unit = self.rng, self.canvas, self.unit
        self.tile_height = unit * rng.choice((rng.uniform(1.3, 2.2), rng.uniform(1.6, 3), rng.uniform(2, 5)))
        self.tile_width = self.tile_height * (rng.uniform(0.85, 1.8) if canvas.chance(0.25) else 1)
        gap = rng.choice((0, rng.uniform(0, 0.15), rng.uniform(0, 0.3))) * self.tile_height
        face = self._tile()
        ink = canvas.against(face, rng.choice((40, 90, 130, 130)) if unit > 9 else 80)
        if canvas.chance(0.45):
            self._corners(face, ink)
        traced = content.shape != BLANK and canvas.chance(0.12)
        path_above = canvas.chance(0.7)
        if traced and not path_above:
            self._path(ink)
        if content.text:
            self._letters(content.text, face, ink)
        elif content.shape == OTHER:
            self._other(face, ink)
        if traced and path_above:
            self._path(ink)
        if unit > 12 and content.text and canvas.chance(0.03):
            tip = (self.x + unit * rng.uniform(-0.4, 0.6), self.y + unit * rng.uniform(-0.4, 0.6))
            canvas.pointer(tip, unit * rng.uniform(0.4, 0.9))
        canvas.degrade(blur=max(0.45, unit / 18))
        # The locator measures small letters by their bodies, so it enlarges them more.
        zoom = rng.uniform(0.86, 1.3 if content.text.islower() else 1.12) * LETTER_HEIGHT / unit
        scaled = rescale(canvas.pixels, zoom)
        x, y = (size / 2 + rng.gauss(0, 1) for size in scaled.shape[1::-1])
        return cut_patch(scaled, x, y, (self.tile_width + gap) * zoom, (self.tile_height + gap) * zoom)

    def _tile(self) -> Colour:
        rng, canvas, unit = self.rng, self.canvas, self.unit
        page = face = canvas.colour()
        canvas.fill(page)
        if canvas.chance(0.8):
            face = canvas.colour() if canvas.chance(0.8) else canvas.near(page, 20)
            slack = max(0, self.tile_height / 2 - 0.7 * unit)
            x, y = self.x + rng.gauss(0, 0.04) * unit, self.y + rng.uniform(-0.4, 0.4) * slack
            size = (self.tile_width, self.tile_height)
            rounding = rng.choice((0, rng.uniform(0, 0.5), rng.uniform(0, 0.5), float(slack > 0.1 * unit)))
            if canvas.chance(0.3):
                canvas.box(
                    (x + rng.random() * 0.1 * unit, y + 0.12 * unit), size, rounding, canvas.near(page, 90)
                )
            canvas.box((x, y), size, rounding, face)
            if canvas.chance(0.45):
                canvas.box((x, y), size, rounding, canvas.colour(), rng.uniform(0.03, 0.12) * unit)
            if slack > 0.15 * unit and canvas.chance(0.12):
                face = canvas.near(face, 30)
                canvas.box((x, y), (size[0] * 0.88, size[1] * 0.88), rng.choice((1, rounding)), face)
        if canvas.chance(0.4):
            canvas.texture(rng.choice((8, 16, 32)))
        elif canvas.chance(0.04):
            canvas.grain(unit, rng.uniform(4, 14))
        return face

    def _corners(self, face: Colour, ink: Colour) -> None:
        rng, canvas, unit = self.rng, self.canvas, self.unit
        places = [(-1, -1), (1, -1), (-1, 1), (1, 1)]
        if self.tile_height > 2.1 * unit and canvas.chance(0.2):
            places = [(0, 1), (1, 0), (-1, -1)]
        for side_x, side_y in rng.sample(places, rng.choice((1, 1, 2, 2, 3))):
            size = rng.uniform(0.22, 0.5)
            inset = unit * size * rng.uniform(0.5, 1.2)
            x = self.x + side_x * max(0.58 * unit, self.tile_width / 2 - inset)
            y = self.y + side_y * max(0.45 * unit, self.tile_height / 2 - inset)
            colour = ink if canvas.chance(0.6) else canvas.against(face, 50)
            if canvas.chance(0.65):
                canvas.stamp(stretch(rng.choice(self.digits), size, size), x, y, colour)
            elif canvas.chance(0.45):
                canvas.star((x, y), unit * size * rng.uniform(0.3, 0.7), canvas.colour())
            else:
                x, y, disc = x + side_x * inset * 0.7, y + side_y * inset * 0.7, canvas.colour()
                canvas.box((x, y), (unit * size * 2.2,) * 2, rng.choice((1, 1, 0.3)), disc)
                canvas.stamp(stretch(self.badge, size * 0.8, size * 0.8), x, y, canvas.against(disc, 70))

    def _letters(self, text: str, face: Colour, ink: Colour) -> None:
        rng, canvas, unit = self.rng, self.canvas, self.unit
        mask, baseline = text_mask(text, self.font, smooth=unit > 13 or canvas.chance(0.85))
        down = 1.0
        across = rng.uniform(0.8, 1.2) if unit > 10 and canvas.chance(0.25) else 1.0
        room = min(self.tile_width * 0.96, 2.75 * unit) / (mask.shape[1] - 3) / across
        if len(text) > 1:
            down = min(room, rng.choice((1, rng.uniform(0.6, 1))))
            down = max(down, min(room, 7 / unit, 1))
            across *= down
        elif room < 1:
            across *= room
        y = self.y + (unit * rng.uniform(0.36, 0.5) if text.islower() else unit / 2) * down
        y += (mask.shape[0] / 2 - baseline) * down
        mask = stretch(mask, across, down)
        if unit > 11 and canvas.chance(0.1):
            mask = np.pad(mask, 3)
            turn = cv2.getRotationMatrix2D((mask.shape[1] / 2, mask.shape[0] / 2), rng.gauss(0, 5), 1)
            mask = np.asarray(cv2.warpAffine(mask, turn, mask.shape[::-1]))
        if unit > 11 and canvas.chance(0.08):
            shadow = unit * rng.uniform(0.04, 0.1)
            canvas.stamp(
                mask,
                self.x + rng.choice((0, shadow)),
                y + shadow,
                canvas.against(ink, 90),
                rng.uniform(0.3, 1),
            )
        elif unit > 13 and canvas.chance(0.08):
            outline = np.asarray(cv2.dilate(np.pad(mask, 2), np.ones((3, 3), np.uint8)))
            canvas.stamp(outline, self.x, y, canvas.against(ink, 100))
            if canvas.chance(0.3):
                ink = canvas.near(ink, 60)
        canvas.stamp(mask, self.x, y, ink)
        if len(text) == 1 and canvas.chance(0.15 if text in "MWNZ" else 0.03):
            size = (unit * rng.uniform(0.5, 1.1), unit * rng.uniform(0.04, 0.11))
            canvas.box((self.x, self.y + unit * rng.uniform(0.64, 0.8)), size, 0, ink)

    def _path(self, ink: Colour) -> None:
        """The line that a game draws through the tiles of a word."""
        rng, canvas, unit = self.rng, self.canvas, self.unit
        before = canvas.pixels.copy()
        colour, opacity = canvas.against(ink, 90), rng.choice((1, rng.uniform(0.3, 0.8)))
        width = unit * rng.uniform(0.06, 0.25 if opacity == 1 else 0.5)
        start = rng.choice((0, 0, 0, rng.uniform(0.4, 1))) * unit
        for eighth in rng.sample(range(8), rng.choice((1, 2, 2))):
            cos, sin = math.cos(eighth * math.pi / 4), math.sin(eighth * math.pi / 4)
            ends = [(self.x + cos * reach, self.y + sin * reach) for reach in (start, 3 * unit)]
            canvas.polygon(ends, colour, width, closed=False)
        canvas.pixels = np.asarray(cv2.addWeighted(canvas.pixels, opacity, before, 1 - opacity, 0))

    def _other(self, face: Colour, ink: Colour) -> None:
        rng, canvas, unit = self.rng, self.canvas, self.unit
        x, y = self.x + rng.gauss(0, 0.2) * unit, self.y + rng.gauss(0, 0.2) * unit
        kind = rng.choices(list(_OTHERS), list(_OTHERS.values()))[0]
        if kind == "sign":
            number = str(rng.randint(12, 999))
            sign = rng.choice(
                (*"123456789123456789?#%&*+<>=@", number, number, number, f"{number[0]}:{number[-2:]}")
            )
            self._letters(sign, face, ink)
        elif kind == "words":
            words = [
                "".join(rng.choices(ascii_lowercase, k=rng.randint(4, 8))) for _ in range(rng.randint(1, 2))
            ]
            line = rng.choice((str.title, str.lower, str.upper))(" ".join(words))
            size = rng.uniform(0.3, 1.1)
            mask = stretch(text_mask(line + "NE" * line.isupper(), self.font)[0], size, size)
            for row in rng.choice(((0,), (0,), (-0.5, 0.5), (-1, 0, 1))):
                canvas.stamp(mask, x + rng.gauss(0, 0.3) * unit, y + row * unit * size * 1.8, ink)
        elif kind == "icon":
            canvas.star((x, y), unit * rng.uniform(0.4, 0.9), ink)
            for _ in range(rng.randint(0, 3)):
                centre = (x + rng.gauss(0, 0.3) * unit, y + rng.gauss(0, 0.3) * unit)
                canvas.star(centre, unit * rng.uniform(0.2, 0.7), canvas.colour(), rng.choice((0, 1, 2)))
        elif kind == "edge":
            box = (unit * rng.uniform(3, 6), unit * rng.uniform(3, 6))
            side_x, side_y = rng.choice(((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1)))
            centre = (x + side_x * box[0] / 2, y + side_y * box[1] / 2)
            canvas.box(centre, box, rng.uniform(0, 0.3), ink, rng.choice((0, 1, 0.15 * unit)))
        elif kind == "backdrop":
            canvas.backdrop(face, unit)
        elif kind == "astray":
            mask = text_mask(rng.choice(ascii_uppercase), self.font)[0]
            canvas.stamp(mask, x, self.y + rng.choice((-1, 1)) * unit * rng.uniform(0.62, 0.95), ink)
        elif kind == "turned":
            mask = text_mask(rng.choice("AEFGKRTYBJ"), self.font)[0]
            canvas.stamp(np.rot90(mask, rng.randint(1, 3)), self.x, self.y, ink)
        else:
            self._letters(rng.choice(ascii_uppercase), face, ink)
            side_x, side_y = rng.choice(((1, 0), (-1, 0), (0, 1), (0, -1)))
            reach = unit * rng.uniform(1.75, 2.1)
            centre = (self.x + side_x * reach, self.y + side_y * reach)
            canvas.box(centre, (4 * unit, 4 * unit), 0.05, canvas.against(face, 25))
