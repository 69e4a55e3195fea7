"""Finds the lines of text and the boxes around a board. Frames here have one pixel to a desktop unit."""

import re
from typing import NamedTuple

import cv2
import numpy as np

from assistant.frame import Frame, Pixels
from assistant.geometry import Rect, enclosing
from assistant.vision.images import edge_strength, median
from assistant.vision.recognise.text import MARGIN, read_line

# Neighbouring pixels differ by more than this at the edge of a letter, and of the faintest box.
_TEXT_EDGE, _BOX_EDGE = 36, 6
# A box fills this share of its rectangle, and of its top and bottom rows, even with round ends and a hint.
_STRAIGHT, _WIDEST_CARET = 0.6, 2
# The ground around text is this plain, give or take so much shading.
_PLAIN, _SHADING = 0.6, 30
# Letters are this many pixels high. Smaller marks are dots and dashes.
_SHORTEST, _TALLEST = 6, 110
# Letters of one line differ in height by at most this factor, as an "a" does from a caret.
_LIKE_HEIGHT = 2.3
# A space is narrower than this share of the letters' height.
_WIDEST_SPACE = 0.8
# A dash that is no minus has a word before it, within this many times its distance from the number.
_DASH_REACH = 1.6
# A bar between two parts of a line is this many times as high as wide, and reaches this share lower.
_BAR_SHAPE, _BAR_DESCENT = 5, 0.1
# A photograph has more marks than this, and no page of text near a board has.
_MOST_MARKS = 2500
# A digit is easily read as the letter that it looks like: alone, after a label, or before its unit.
_UNIT = "(?:point|pts|word|found)"
# A comma or a point between thousands is read as an unknown sign or a space.
_DIGITS = rf"[1-9]\d{{0,2}}(?:[ ?]+\d{{3}})+|[oli]*\d[\doli]*|[oli]+(?= ?{_UNIT})|(?<=: )[ol]+|[oli]"
_NUMBER = re.compile(rf"-?(?:(?<![a-z])(?:{_DIGITS})(?:(?![a-z\d])|(?={_UNIT}))|\d+)")
_TIME = re.compile(r"(?<![a-z])[\doli]{1,2}:[\doli]{2}")
_AS_DIGITS = str.maketrans("oli", "011", " ?")


class Number(NamedTuple):
    """A whole number in a line of text."""

    value: int
    area: Rect
    is_in_a_time: bool = False
    before: str = ""  # the text that stands before it on its line
    ground: tuple[float, ...] = ()  # the colour behind it
    unit: str = ""  # such as "pts", if that follows it
    row_label: str = ""  # such as "total", if that stands far to its left


def find_lines(frame: Frame) -> list[Rect]:
    """Where lines of text may be. Icons and ornaments are among them."""
    inside = frame.bounds.grown(-1)
    # A mark that the frame's edge cuts is the side of a box, or belongs to another line.
    marks = [mark for mark in _marks(frame.pixels) if mark.top >= inside.top and mark.bottom <= inside.bottom]
    letters = [mark for mark in marks if _SHORTEST <= mark.height <= _TALLEST][:_MOST_MARKS]
    dots = np.array([mark for mark in marks if mark.height < _SHORTEST]).reshape(-1, 4)
    lines = _joined(_without_bars(letters))
    return [_with_dots(line, dots, lines).moved(*frame.placement.origin) for line in lines]


def plain_pixels(frame: Frame) -> Pixels:
    """A mask of where no edge runs. A gradient has none."""
    return np.asarray(cv2.threshold(edge_strength(frame.pixels), _BOX_EDGE, 1, cv2.THRESH_BINARY_INV)[1])


def find_boxes(frame: Frame) -> list[Rect]:
    """The insides of text boxes and buttons: plain areas that are wide, and straight above and below."""
    _, areas, stats, _ = cv2.connectedComponentsWithStats(plain_pixels(frame), connectivity=4)
    boxes: list[Rect] = []
    for label in np.flatnonzero((stats[:, 3] >= 2 * _SHORTEST) & (stats[:, 2] >= 2 * stats[:, 3])).tolist():
        box = Rect(*stats[label, :4].tolist())
        is_own = areas[box.slices] == label
        if label and min(is_own[1].mean(), is_own[-2].mean(), is_own.mean()) > _STRAIGHT:
            box = _with_its_left_part(frame.pixels, box)
            boxes = [*(each for each in boxes if each.top != box.top or not each.overlaps(box)), box]
    return [box.moved(*frame.placement.origin) for box in boxes]


def find_rules(frame: Frame) -> list[Rect]:
    """Thin lines that run across, and touch nothing."""
    stats = cv2.connectedComponentsWithStats(1 - plain_pixels(frame))[2][1:, :4]
    is_rule = (stats[:, 3] < _SHORTEST) & (stats[:, 2] > _TALLEST)
    return [Rect(*each).moved(*frame.placement.origin) for each in stats[is_rule].tolist()]


def _with_its_left_part(pixels: Pixels, box: Rect) -> Rect:
    """A caret cuts a low box in two. The box goes on to the left as far as its frame and its ground do."""
    if not 2 <= box.top < box.bottom < len(pixels):
        return box
    part = pixels[box.top - 2 : box.bottom + 1, : box.right - box.height // 2].astype(np.int16)
    is_alike = np.abs(part - part[:, -1:]).max(axis=2) <= _TEXT_EDGE // 2
    is_framed, has_ground = is_alike[0] & is_alike[-1], is_alike[2:-1].any(axis=0)
    left = box.left
    for column in range(box.left - 1, -1, -1):
        if not is_framed[column] or left - column > _WIDEST_CARET + 1:
            break
        left = column if has_ground[column] else left
    return Rect.between(left, box.top, box.right, box.bottom)


def is_on_plain_ground(frame: Frame, line: Rect, share: float = _PLAIN) -> bool:
    """Whether this share of the ground around a line has one colour. In a picture it has not."""
    around = frame.crop(line.grown(MARGIN + 1)).pixels
    if not around.size:
        return False
    ground = np.concatenate([around[0], around[-1], around[:, 0], around[:, -1]]).astype(np.float32)
    return bool((np.abs(ground - median(ground)).max(axis=1) < _SHADING).mean() > share)


def box_around(frame: Frame, line: Rect) -> Rect | None:
    """The button or text box that a line is written on: its ground, if that ends within the frame."""
    inside, edge = frame.placement.rect_to_pixels(line), (_BOX_EDGE // 2,) * 3
    for seed in ((inside.centre[0], inside.top - MARGIN), (inside.left - MARGIN, inside.centre[1])):
        if frame.bounds.holds(seed):
            filled = Rect(*cv2.floodFill(frame.pixels.copy(), None, seed, (0, 0, 0), edge, edge)[3])
            if filled.width > inside.width and filled.is_inside(frame.bounds.grown(-1)):
                return filled.moved(*frame.placement.origin)
    return None


def text_at(frame: Frame, line: Rect) -> str:
    return _read(frame, line)[0].strip()


def numbers_at(frame: Frame, line: Rect) -> list[Number]:
    text, columns = _read(frame, line)
    numbers, times = [], [match.span() for match in _TIME.finditer(text)]
    edges = frame.crop(line.grown(MARGIN)).pixels[[0, -1]].reshape(-1, 3)
    ground = tuple(median(edges.astype(np.float32)).tolist())
    for match in _NUMBER.finditer(text):
        left, right = columns[match.start()] - line.height / 3, columns[match.end() - 1] + line.height / 3
        area = Rect.between(left, line.top, right, line.bottom)
        is_in_a_time = any(start < match.end() <= end for start, end in times)
        unit = after[0] if (after := re.match(f" ?{_UNIT}", text[match.end() :])) else ""
        value = int(match[0].translate(_AS_DIGITS))
        numbers.append(Number(value, area, is_in_a_time, text[: match.start()], ground, unit))
    return numbers


def _read(frame: Frame, line: Rect) -> tuple[str, list[float]]:
    crop = frame.crop(line.grown(MARGIN))
    text, columns = read_line(crop.pixels)
    return text, [crop.placement.origin[0] + column for column in columns]


def _marks(pixels: Pixels) -> list[Rect]:
    """Each connected run of edges that is no hollow outline. Edges serve dark and light ink alike."""
    if not pixels.size:
        return []
    edges = cv2.threshold(edge_strength(pixels), _TEXT_EDGE, 1, cv2.THRESH_BINARY)[1]
    _, labels, stats, _ = cv2.connectedComponentsWithStats(edges)
    marks = []
    for label, (left, top, width, height, _) in enumerate(stats[1:].tolist(), 1):
        # The edges reach one pixel past the ink, to the right and below.
        mark = Rect(left, top, max(1, width - 1), max(1, height - 1))
        is_wide = height > 2 * _SHORTEST and width > 1.25 * height
        if not is_wide or label in labels[mark.grown(-height / 3, -height / 4).slices]:
            marks.append(mark)
    return marks


def _without_bars(letters: list[Rect]) -> list[Rect]:
    """The bar in "Score: 0 | Words: 0" would read as a digit. Unlike a 1, it reaches below the baseline."""
    left, top, width, height = np.reshape(letters, (-1, 4)).T

    def is_bar(mark: Rect) -> bool:
        is_beside = (left + width > mark.left - 2 * mark.height) & (left < mark.right + 2 * mark.height)
        is_beside &= (top >= mark.top - 1) & (2 * height >= mark.height)
        return bool((is_beside & (top + height <= mark.bottom - _BAR_DESCENT * mark.height)).any())

    return [each for each in letters if each.height < _BAR_SHAPE * each.width or not is_bar(each)]


def _joined(letters: list[Rect]) -> list[Rect]:
    """Each letter, from left to right, joins the line that ends just before it."""
    lines: list[Rect] = []
    open_lines: list[int] = []
    for letter in sorted(letters):
        open_lines = [at for at in open_lines if letter.left - lines[at].right <= 2 * lines[at].height]
        at = next((at for at in open_lines if _continues(lines[at], letter)), None)
        if at is None:
            open_lines.append(len(lines))
            lines.append(letter)
        else:
            lines[at] = enclosing([lines[at], letter])
    return lines


def _continues(line: Rect, letter: Rect) -> bool:
    shared = min(line.bottom, letter.bottom) - max(line.top, letter.top)
    if shared <= 0:
        return False
    low, high = sorted((line.height, letter.height))
    # A mark well inside another is a symbol on a square button.
    is_inside = letter.is_inside(line.grown(-0.2 * line.height)) and line.width < 1.3 * line.height
    is_near = letter.left - line.right <= _WIDEST_SPACE * min(high, 1.4 * low)
    return is_near and shared >= 0.6 * low and high <= _LIKE_HEIGHT * low and not is_inside


def _with_dots(line: Rect, dots: Pixels, lines: list[Rect]) -> Rect:
    """With the dot of an i, and a minus sign. A round dot or an equals sign before it is left out."""
    left, top, width, height = dots.T
    near = (left + width >= line.left - line.height / 2) & (left <= line.right) & (width <= line.height)
    near &= (top >= line.top - 0.45 * line.height) & (top + height <= line.bottom)
    marks = [Rect(*dot) for dot in dots[near].tolist()]
    signs = [mark for mark in marks if mark.right < line.left and mark.width > mark.height]
    # The dash in "Score - 5" stands about as near to its label as to its number.
    reaches = (sign.grown(_DASH_REACH * (line.left - sign.right), 0) for sign in signs)
    is_minus = len(signs) == 1 and sum(map(next(reaches).overlaps, lines)) <= 1
    return enclosing([line, *signs * is_minus, *(mark for mark in marks if mark.right >= line.left)])
