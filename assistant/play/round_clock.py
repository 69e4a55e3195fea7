"""Reads the game's own clock, so that play ends before the round does and something else gets the keys."""

import logging
import math
import re

from assistant.frame import Frame
from assistant.play.counter import Counter, numbers_in, steps
from assistant.play.page import Page
from assistant.vision.changes import changed_areas
from assistant.vision.page_text import Number

log = logging.getLogger(__name__)

# A clock has ticked within this many seconds. It is sought so many times, since it may start with a word.
_TICK_SECONDS, _SEARCHES = 1.1, 2
# Play ends when the clock shows this many seconds. However it rounds, less than two are left then.
_LAST_SECOND = 1
# The clock is read again from this many seconds before its end.
_WATCHED_SECONDS = 4
# The points of one word after another fall too. So a number with no colon or label must be at least this.
_LEAST_BARE = 15
_MINUTES = re.compile(r"(?<![a-z])([\doli]+) ?(?::|m|min) ?$")
_HOURS = re.compile(r"[\dol] ?[:h] ?[\doli]+ ?(?::|m|min) ?$")
_LABEL = re.compile(r"\b(timer?|time left|zeit|temps|tiempo|tempo|tijd|czas)\W*$")


class RoundClock:
    """Knows the clock as the number that falls by one each second."""

    def __init__(self, page: Page) -> None:
        self._page, self._searches = page, _SEARCHES
        self._then: tuple[Frame, float] | None = None
        self._dial: Counter | None = None
        self.ends = math.inf

    def is_running_out(self) -> bool:
        """Call this between words."""
        page = self._page
        if not self._dial and self._searches:
            self._seek()
        now = page.clock.now()
        if not self._dial or self.ends - now > _WATCHED_SECONDS or self._dial.read() is None:
            return False
        shown = _seconds(self._dial.number)
        if abs(self.ends - now - shown) <= _TICK_SECONDS:
            return shown <= _LAST_SECOND + 2 * page.lag
        # Words may have won more time, or it is no clock at all. So it has to be seen to fall again.
        self._dial, self._then, self._searches, self.ends = None, None, _SEARCHES, math.inf
        return False

    def _seek(self) -> None:
        page, now = self._page, self._page.clock.now()
        if self._then and now - self._then[1] < _TICK_SECONDS:
            return
        frame = page.look()
        (before, since), self._then = self._then or (frame, now), (frame, now)
        self._searches -= before is not frame
        clocks = [
            new
            for old, new in steps(page, before, frame, changed_areas(before, frame))
            if (fall := _seconds(old) - _seconds(new)) > 0 and abs(fall - (now - since)) <= 1
            if self._is_the_whole_time(frame, new)
        ]
        if clock := max(clocks, key=_seconds, default=None):
            log.debug("the game's clock is at %s, with %d s left", clock.area, _seconds(clock))
            # A counter doubts a number that has lost a digit, unless it starts from nought.
            self._dial, self.ends = Counter(page, clock._replace(value=0)), now + _seconds(clock)

    def _is_the_whole_time(self, frame: Frame, number: Number) -> bool:
        """Seconds whose minutes stand apart would end play far too early."""
        if number.is_in_a_time or _MINUTES.search(number.before):
            return bool(_MINUTES.search(number.before)) and not _HOURS.search(number.before)
        near = number.area.grown(2 * number.area.height, 0)
        neighbours = [each for each in numbers_in(self._page, frame, [near]) if each.area.overlaps(near)]
        return len(neighbours) == 1 and (
            _seconds(number) >= _LEAST_BARE or bool(_LABEL.search(number.before))
        )


def _seconds(number: Number) -> int:
    minutes = _MINUTES.search(number.before)
    return number.value + 60 * int(minutes[1].translate(str.maketrans("oli", "011")) if minutes else 0)
