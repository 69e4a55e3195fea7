"""Reads a number beside the board, such as the score, and follows it as it grows and as the page moves."""

import re
import zlib

from assistant.desktop.interface import Screen
from assistant.frame import Frame
from assistant.geometry import Rect, enclosing
from assistant.play.page import Page, in_units
from assistant.vision.page_text import Number, find_lines, numbers_at, text_at

# A number is sought this many of its heights from where it was, across and down.
_REACH = (8, 6)
# One whose height differs by more than this share is swelling in an animation, and is easily misread.
_SAME_HEIGHT = 0.25
# With no label to know it by, it may move this many heights across and down.
_DRIFT = (2.5, 0.9)
# A label ends within this many of its number's heights.
LABEL_GAP = 2
# A table's row may begin with "Total" this many heights before its number.
_ROW_LENGTH = 30
# The colour behind a number varies by less than this. A dialog over it may have numbers of its own.
_SAME_GROUND = 60
# If it has changed by this much, a dialog may be fading in or out, which takes about so many seconds.
_STEADY_GROUND, FADE_SECONDS = 10, 0.15
SCORE_LABEL = re.compile(r"scor(?!ing)|point|\bpts\b|total(?! ?word)|punkt|punt|pont")
_DIGITS, _WORDS = re.compile(r"[\doli]+"), re.compile(r"\D*[a-z]{3}\D*")


def numbers_in(page: Page, frame: Frame, places: list[Rect] | None = None) -> list[Number]:
    return _numbers(frame, page.lines(frame, places))


def number_at(screen: Screen, place: Rect, bounds: Rect) -> int | None:
    """The number that stands at this place now. Nothing outside `bounds` is looked at."""
    if not (area := place.grown(*(reach * place.height for reach in _REACH)).clip(bounds)).area:
        return None
    frame = in_units(screen.grab(area), area)
    found = successor(
        Number(0, place), _numbers(frame, {line: text_at(frame, line) for line in find_lines(frame)})
    )
    return found.value if found else None


def _numbers(frame: Frame, texts: dict[Rect, str]) -> list[Number]:
    """One with a plus before it is a message about one word."""
    lines: list[Rect] = []
    digits: list[Rect] = []
    for line, text in sorted(texts.items()):
        text = text.lstrip(": ")  # A label's colon may have joined its number.
        # In type of fixed width, a narrow 1 stands as far from its neighbour as a word does.
        near = [
            each
            for each in digits
            if abs(each.top - line.top) <= 2 and each.grown(each.height, 0).overlaps(line)
        ]
        if _DIGITS.fullmatch(text) and near:
            lines.remove(near[0])
            digits.remove(near[0])
            line = enclosing([near[0], line])
        lines.append(line)
        digits += [line] * bool(_DIGITS.fullmatch(text))
    numbers = [
        _with_its_label(frame, number, is_alone=line in digits)
        for line in lines
        for number in numbers_at(frame, line)
    ]
    return [number for number in numbers if not number.before.rstrip().endswith("+")]


def _with_its_label(frame: Frame, number: Number, is_alone: bool) -> Number:
    """A label may be a line of its own to the left, unless that line has a number too."""
    if number.before:
        return number
    left, top, _, height = number.area
    row = frame.crop(Rect.between(left - _ROW_LENGTH * height, top - height, left, top + 2 * height))
    lines = [line for line in find_lines(row) if line.top <= number.area.centre[1] < line.bottom]
    if not lines or not _WORDS.fullmatch(text := text_at(frame, line := max(lines))):
        return number
    if left - line.right >= LABEL_GAP * height:
        return number._replace(row_label=text) if is_alone and SCORE_LABEL.search(text) else number
    # Words may follow the number in "Score: 7 (5 words)", but in "points  3 mistakes" they are its label.
    return number._replace(before=text) if is_alone or "scor" in text else number


def successor(old: Number, numbers: list[Number]) -> Number | None:
    """The number that stands where one stood. It may have gained digits, and moved aside for them."""
    height = old.area.height

    def distance(new: Number) -> float:
        one, other = old.area, new.area
        across = min(
            abs(one.left - other.left), abs(one.right - other.right), abs(one.centre[0] - other.centre[0])
        )
        down = abs(one.centre[1] - other.centre[1])
        has_its_label = _label(new) == _label(old)
        reach = _REACH if has_its_label and _label(old).strip("#") else _DRIFT
        is_alike = (
            abs(other.height - height) <= _SAME_HEIGHT * height + 2 and new.is_in_a_time == old.is_in_a_time
        )
        is_alike &= _ground_step(old, new) < _SAME_GROUND
        # A list that grows pushes its total down, and puts one word's points in its place.
        is_alike &= bool(_label(new) or not SCORE_LABEL.search(old.row_label + old.before))
        if not is_alike or across > reach[0] * height or down > reach[1] * height:
            return float("inf")
        return (across + 2 * down) / height + sum(_REACH) * (not has_its_label)

    best = min(numbers, key=distance, default=None)
    return best if best and distance(best) < float("inf") else None


def may_be_mixed(old: Number, new: Number) -> bool:
    """While a dialog fades, its text mixes with the number under it, and the two read as a third."""
    return new.value != old.value and _ground_step(old, new) > _STEADY_GROUND


def _ground_step(old: Number, new: Number) -> float:
    return max((abs(one - other) for one, other in zip(old.ground, new.ground, strict=False)), default=0)


def _label(number: Number) -> str:
    return re.sub(r"[^a-z#]", "", re.sub(r"\d+", "#", number.row_label + number.before + number.unit))


def steps(page: Page, before: Frame, after: Frame, places: list[Rect]) -> list[tuple[Number, Number]]:
    """Each number in these places, as it was and as it is."""
    if not (new := numbers_in(page, after, places)):
        return []
    old = numbers_in(page, before, [number.area.grown(2 * number.area.height) for number in new])
    pairs = [(then, successor(then, new)) for then in old]
    return [(then, now) for then, now in pairs if now and successor(now, old) == then]


class Counter:
    """`number` is its latest reading."""

    def __init__(self, page: Page, number: Number) -> None:
        self._page, self.number, self._board = page, number, page.board
        self._last: tuple[int, Number | None] = (-1, None)
        self._earlier = 0  # the value before the latest
        self._flashes = False  # Its ground changes when it rises, so that is no sign of a dialog.

    def read(self) -> int | None:
        """None if it is hidden."""
        number, found = self.number, self._find()
        if found and may_be_mixed(number, found) and not self._flashes:
            self._page.guards.pause(FADE_SECONDS + self._page.lag)
            first, found = found, self._find()
            self._flashes = bool(found and found.value == first.value)
        if not found or self._lacks_a_digit(found.value):
            return None
        if found.value == number.value:  # The old ground is kept, or a slow fade would go unnoticed.
            found = found._replace(ground=number.ground)
        else:
            self._earlier = number.value
        self.number, self._board = found, self._page.board
        return found.value

    def _find(self) -> Number | None:
        """A banner moves the board and leaves the score, but scrolling moves both."""
        now, then, number = self._page.board, self._board, self.number
        moved = number._replace(area=number.area.moved(now.left - then.left, now.top - then.top))
        return self._read_near(moved) or (self._read_near(number) if now != then else None)

    def _lacks_a_digit(self, value: int) -> bool:
        """No penalty takes most of a score. But a spark may have passed for one more digit the last time."""
        latest = self.number.value
        return latest >= 9 and 0 <= value <= latest // 4 and not 1 < self._earlier <= value

    def _read_near(self, number: Number) -> Number | None:
        page, height = self._page, number.area.height
        near = number.area.grown(*(reach * height for reach in _REACH)).clip(page.bounds)
        frame = page.look(near.grown(_ROW_LENGTH * height, 0).clip(page.bounds))
        if (key := zlib.crc32(frame.crop(near).pixels.tobytes())) != self._last[0]:
            self._last = key, successor(number, _numbers(frame, page.lines(frame.crop(near))))
        return self._last[1]
