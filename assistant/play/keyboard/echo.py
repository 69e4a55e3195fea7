"""Reads the place where a game shows typed letters."""

import zlib

from assistant.frame import Frame
from assistant.geometry import Rect, enclosing
from assistant.play.page import Page
from assistant.vision.page_text import find_lines, text_at

# Text that takes this share of a box's width may have been scrolled.
_FULL = 0.75
# Letters that are spaced out belong together up to this many of their heights apart.
_WIDEST_GAP = 1.6


class Echo:
    """One row of the page. It is read anew only when its pixels have changed."""

    def __init__(self, page: Page, place: Rect) -> None:
        self._page, self._place = page, place
        self._key, self._text, self._since = -1, "", 0.0
        self.is_full = False

    @property
    def area(self) -> Rect:
        return self._page.from_board(self._place)

    @property
    def is_on_board(self) -> bool:
        return self._page.board.holds(self.area.centre)

    def look(self) -> Frame:
        return self._page.look(self.area)

    def text(self) -> str:
        frame = self.look()
        if (key := zlib.crc32(frame.pixels.data)) != self._key:
            line = _main_line(frame)
            text = text_at(frame, line) if line else ""
            if text != self._text:
                self._since = self._page.clock.now()
            self._key, self._text = key, text
            self.is_full = bool(line and line.width > _FULL * frame.bounds.width)
        return self._text

    def has_stood(self, seconds: float) -> bool:
        """Whether the text has been the same for this long."""
        return self._page.clock.now() - self._since >= seconds


def _main_line(frame: Frame) -> Rect | None:
    """The widest run of text through the middle of the row. An icon at the box's edge is left out."""
    middle, runs = frame.screen_bounds.centre[1], list[Rect]()
    for line in sorted(line for line in find_lines(frame) if line.top <= middle < line.bottom):
        if runs and line.left - runs[-1].right < _WIDEST_GAP * line.height:
            runs[-1] = enclosing([runs[-1], line])
        else:
            runs.append(line)
    return max(runs, key=lambda run: run.width, default=None)
