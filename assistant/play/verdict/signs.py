"""The places on a page that change for an accepted word: its counters or, failing those, mere spots."""

import zlib
from enum import Enum, auto
from typing import Protocol

import numpy as np

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.play.page import STEADY_SECONDS, Page
from assistant.vision.changes import differ
from assistant.vision.images import Floats, median
from assistant.vision.page_text import Number, find_lines, numbers_at

# A number is sought this many of its heights to each side.
_DRIFT = 6
# A number whose height differs by more than this share is swelling in an animation, and is easily misread.
_SAME_HEIGHT = 0.15
# Such an animation is over within this many seconds.
_ANIMATION_SECONDS = 1.0
# The colour behind a counter varies by less than this.
_SAME_GROUND = 60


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

    def last_look(self) -> Change:
        """What they say when the time for a rise is up. This may take longer."""


class Counter:
    """A number on the page, such as the score. It is followed as it grows, and as the page moves."""

    def __init__(self, page: Page, area: Rect) -> None:
        self._page, self.area = page, area
        self._board, self._window = page.board, page.window
        self._last: tuple[int, int | None] = (-1, None)
        self._ground: Floats | None = None
        self.picture = Frame(np.zeros((1, 1, 3), np.uint8))

    @property
    def last(self) -> int | None:
        """The latest reading, which was made from `picture`."""
        return self._last[1]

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
        frame = self.picture = self._page.look(area.grown(_DRIFT * area.height, 0.8 * area.height))
        if (key := zlib.crc32(frame.pixels.data)) != self._last[0]:
            lines = [line for line in find_lines(frame) if line.top < area.centre[1] < line.bottom]
            near = [line for line in lines if line.overlaps(area.grown(area.height, 0))]
            found = number_near(area, [number for line in near for number in numbers_at(frame, line)])
            if not found:  # A neighbour that grows may have pushed it aside.
                others = [number for line in lines for number in numbers_at(frame, line)]
                found = number_near(area.grown(_DRIFT * area.height, 0), others) if len(others) == 1 else None
            if found and abs(found.area.height - area.height) > _SAME_HEIGHT * area.height + 1:
                found = None
            found = found if found and self._is_on_its_ground(frame.crop(found.area.grown(3))) else None
            self._last = key, found.value if found else None
            self.area = Rect(*found.area[:3], area.height) if found else self.area
        return self._last[1]

    def _is_on_its_ground(self, digits: Frame) -> bool:
        """A dialog over the counter may have numbers of its own."""
        ground = median(digits.pixels[[0, -1]].reshape(-1, 3).astype(np.float32))
        self._ground = ground if self._ground is None else self._ground
        return bool(np.abs(ground - self._ground).max() < _SAME_GROUND)


def number_near(area: Rect, numbers: list[Number]) -> Number | None:
    """The number that stands where one stood. It may have gained digits, and moved aside for them."""
    alike = [
        number
        for number in numbers
        if number.area.overlaps(area.grown(area.height, -area.height / 3))
        and abs(number.area.centre[1] - area.centre[1]) <= 1 + area.height / 6
        and 0.7 < number.area.height / area.height < 1.45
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

    def __init__(self, page: Page, counters: list[Counter]) -> None:
        self._page, self.counters = page, counters
        self._marked: list[tuple[int | None, Frame]] = []
        self._hidden = False

    def mark(self) -> None:
        """Waits for counters that are hidden, or lower than when they were judged. But not twice running."""
        lowest = [counter.last or 0 for counter in self.counters]

        def is_readable() -> bool:
            values = [counter.read() for counter in self.counters]
            return any(now is not None and now >= low for now, low in zip(values, lowest, strict=True))

        self._hidden = not self._page.guards.wait_until(
            is_readable, 0 if self._hidden else _ANIMATION_SECONDS
        )
        self._marked = [(counter.last, counter.picture) for counter in self.counters]

    def change(self) -> Change:
        pairs = zip(self._marked, (counter.read() for counter in self.counters), strict=True)
        return change_of([now - then for (then, _), now in pairs if then is not None and now is not None])

    def last_look(self) -> Change:
        if self.change() is Change.FELL:
            self._page.steady(self.counters[0].area, _ANIMATION_SECONDS)
        if all(
            self._has_unread_digit(each, *marked)
            for each, marked in zip(self.counters, self._marked, strict=True)
        ):
            return Change.ROSE
        return self.change()

    def _has_unread_digit(self, counter: Counter, then: int | None, before: Frame) -> bool:
        """A last digit that is cut off goes unread. The first ones stand still, and its picture changes."""
        if not str(then).startswith(str(counter.read())) or then is None:
            return False
        digits, now = counter.area, counter.picture
        after = Rect(digits.right, digits.top, digits.height * 2 // 3, digits.height)
        if differ(before.crop(digits.grown(-2, 0)), now.crop(digits.grown(-2, 0))):
            return False
        if not differ(before.crop(after), now.crop(after)):
            return False
        self._page.guards.pause(STEADY_SECONDS)
        return not differ(now.crop(after), self._page.look(after))


class Spots:
    """A word counted if every spot changed. Otherwise a list may just have grown elsewhere."""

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

    def last_look(self) -> Change:
        return Change.ROSE if self.change() is Change.ROSE else Change.UNKNOWN
