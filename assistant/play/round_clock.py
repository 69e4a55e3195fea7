"""Reads the game's own clock, so that play ends before the round does and something else gets the keys."""

import re

from assistant.frame import Frame
from assistant.play.counter import Counter, numbers_in, steps
from assistant.play.page import Page
from assistant.vision.changes import changed_areas
from assistant.vision.page_text import Number

# A clock has ticked within this many seconds. It is sought so many times, since it may start with a word.
_TICK_SECONDS, _SEARCHES = 1.1, 2
# Play ends when the clock shows this many seconds. However it rounds, less than two are left then.
_LAST_SECOND = 1
# The clock is read again from this many seconds before its end, since words may have won more time.
_WATCHED_SECONDS = 4
_MINUTES = re.compile(r"(?<![a-z])([\doli]+)\W*(?:m|min)?\W+$")
_NO_CLOCK = re.compile(r"word|mot|wort|palabra")


class RoundClock:
    """Knows the clock as the number that falls by one each second."""

    def __init__(self, page: Page) -> None:
        self._page, self._searches = page, _SEARCHES
        self._then: tuple[Frame, float] | None = None
        self._dial: Counter | None = None
        self._ends = float("inf")

    def is_running_out(self) -> bool:
        """Call this between words."""
        page = self._page
        if not self._dial and self._searches:
            self._seek()
        now = page.clock.now()
        if self._dial and self._ends - now < _WATCHED_SECONDS and self._dial.read() is not None:
            self._ends = now + _seconds(self._dial.number)
        return self._ends - now <= _LAST_SECOND + 2 * page.lag

    def _seek(self) -> None:
        page, now = self._page, self._page.clock.now()
        if self._then and now - self._then[1] < _TICK_SECONDS:
            return
        frame = page.look()
        (before, since), self._then = self._then or (frame, now), (frame, now)
        self._searches -= before is not frame
        for old, new in steps(page, before, frame, changed_areas(before, frame)):
            fall = _seconds(old) - _seconds(new)
            if fall > 0 and abs(fall - (now - since)) <= 1 and self._is_the_whole_time(frame, new):
                # A counter doubts a number that has lost a digit, unless it starts from nought.
                self._dial, self._ends = Counter(page, new._replace(value=0)), now + _seconds(new)

    def _is_the_whole_time(self, frame: Frame, number: Number) -> bool:
        """Minutes alone, or seconds whose minutes stand apart, would end play far too early."""
        if _MINUTES.search(number.before):
            return True
        near = number.area.grown(2 * number.area.height, 0)
        neighbours = [each for each in numbers_in(self._page, frame, [near]) if each.area.overlaps(near)]
        return len(neighbours) == 1 and not (
            re.search(r"\d", number.before) or _NO_CLOCK.search(number.before)
        )


def _seconds(number: Number) -> int:
    minutes = _MINUTES.search(number.before)
    return number.value + 60 * int(minutes[1].translate(str.maketrans("oli", "011")) if minutes else 0)
