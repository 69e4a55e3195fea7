"""The places on a page that change for an accepted word: its counters or, failing those, mere spots."""

import zlib
from enum import Enum, auto
from typing import Protocol

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.play.page import Page
from assistant.vision.changes import differ
from assistant.vision.page_text import Number, find_lines, numbers_at


class Change(Enum):
    """What the signs say of a word."""

    ROSE = auto()
    SAME = auto()
    FELL = auto()
    UNKNOWN = auto()


class Signs(Protocol):
    """Compares the page with how it was before a word was ended."""

    def mark(self) -> None:
        """Take the present state as the one to compare with."""

    def change(self) -> Change: ...


class Counter:
    """A number on the page, such as the score. It is followed as it grows, and as the page moves."""

    def __init__(self, page: Page, area: Rect) -> None:
        self._page, self.area = page, area
        self._board, self._window = page.board, page.window
        self._last: tuple[int, int | None] = (-1, None)

    def read(self) -> int | None:
        """None if it is hidden."""
        board, window = self._page.board, self._page.window
        if (board, window) == (self._board, self._window):
            return self._read_at(self.area)
        # A banner moves the board and leaves the score, whereas scrolling moves both.
        for now, then in ((board, self._board), (window, self._window)):
            self._last = (-1, None)
            if (
                value := self._read_at(self.area.moved(now.left - then.left, now.top - then.top))
            ) is not None:
                self._board, self._window = board, window
                return value
        return None

    def _read_at(self, area: Rect) -> int | None:
        frame = self._page.look(area.grown(4 * area.height, 0.8 * area.height))
        if (key := zlib.crc32(frame.pixels.data)) != self._last[0]:
            lines = [line for line in find_lines(frame) if line.overlaps(area.grown(area.height, 0))]
            found = number_near(area, [number for line in lines for number in numbers_at(frame, line)])
            self._last = key, found.value if found else None
            if found and (area != self.area or found.area.width > area.width + area.height / 2):
                self.area = found.area
        return self._last[1]


def number_near(area: Rect, numbers: list[Number]) -> Number | None:
    """The number that stands where one stood. It may have gained digits, and moved aside for them."""
    alike = [
        number
        for number in numbers
        if number.area.overlaps(area.grown(area.height, -area.height / 3))
        and 0.6 < number.area.height / area.height < 1.7
    ]
    # The inside of a large 0 reads as a 0 too, but shares less of the area.
    return max(
        alike,
        key=lambda number: (number.area.clip(area).area, -abs(number.area.centre[0] - area.centre[0])),
        default=None,
    )


def change_of(steps: list[int]) -> Change:
    """What these differences of the counters say together. One of several may be misread."""
    if not steps:
        return Change.UNKNOWN
    if 2 * sum(step > 0 for step in steps) >= len(steps):
        return Change.ROSE
    return Change.FELL if min(steps) < 0 else Change.SAME


class Counters:
    """A word counted if the score or the count of words rose."""

    def __init__(self, counters: list[Counter]) -> None:
        self.counters = counters
        self._marked: list[int | None] = [None] * len(counters)

    def mark(self) -> None:
        self._marked = [counter.read() for counter in self.counters]

    def change(self) -> Change:
        pairs = zip(self._marked, (counter.read() for counter in self.counters), strict=True)
        return change_of([now - then for then, now in pairs if then is not None and now is not None])


class Spots:
    """A word counted if every spot changed. A message changes for any word, but a list does not."""

    def __init__(self, page: Page, areas: list[Rect]) -> None:
        self._page, self._areas, self._board = page, areas, page.board
        self._marked: list[Frame] = []

    def mark(self) -> None:
        self._marked = [self._page.look(area) for area in self._areas]

    def change(self) -> Change:
        if self._page.board != self._board:
            return Change.UNKNOWN
        changed = (differ(then, self._page.look(then.screen_bounds)) for then in self._marked)
        return Change.ROSE if all(changed) else Change.SAME
