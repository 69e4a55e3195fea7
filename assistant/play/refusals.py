"""Sees a game's message that a word is wrong or already found. Then it has arrived, and will not score."""

import re

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.play.page import Page

# After the first misses, a message is sought only within so many units of the last, across and down.
_SEARCHES, _REACH = 4, (200, 30)
_REFUSAL = re.compile(
    r"(\bnot ?(a? ?(word|valid)|in|the dict|found)|invalid|unknown|no such|inconnu|already|duplicate)[a-z]*"
)


class Refusals:
    """`first` is the page as play found it. Our `words`, such as UNKNOWN, may stand in a list."""

    def __init__(self, page: Page, first: Frame, words: set[str]) -> None:
        self._page, self._first, self._words = page, first, words
        self._place: Rect | None = None
        self._searches = 0

    def shows_one(self) -> bool:
        page = self._page
        if self._place:
            near = self._place.grown(*page.scaled(_REACH)).clip(page.bounds)
            return self.has_one(page.lines(page.look(near)))
        self._searches += 1
        return self._searches <= _SEARCHES and self.has_one(page.new_lines(self._first, page.look()))

    def has_one(self, lines: dict[Rect, str]) -> bool:
        for line in lines:
            # Wide spaces part a message into several lines.
            parts = [lines[each] for each in sorted(lines) if each.overlaps(line.grown(3 * line.height, 0))]
            if (match := _REFUSAL.search(" ".join(parts))) and set(match[0].split()) - self._words:
                self._place = line
                return True
        return False
