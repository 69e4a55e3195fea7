"""Finds a game's buttons by what is written on them. One that is not known is never tried."""

import logging
import math
import re
from collections.abc import Callable

import numpy as np

from assistant.frame import Frame
from assistant.geometry import Point, Rect
from assistant.play.page import Page
from assistant.play.spelling import is_nearly
from assistant.vision.images import median
from assistant.vision.page_text import box_around, find_lines, text_at
from assistant.vision.recognise.text import CROSS, RETURN, TICK, UNKNOWN

log = logging.getLogger(__name__)

# The surest come first. "Reset" and "Send" are left out, since they may be New Game and a chat.
ENDING_LABELS = (
    *("submit word", "add word", "check word", "submit", "enter", "check", "confirm", "guess", "add", "ok"),
    *("valider", "enviar", "absenden", TICK, RETURN),
)
CLEARING_LABELS = (
    "clear word",
    "clear selection",
    "cancel word",
    "clear",
    "deselect",
    "cancel",
    "effacer",
    "borrar",
)
# A bare cross may close the game, so it is kept apart from the labels.
CROSSES = (CROSS, "x")
# The ground around a label is this plain, give or take so much shading.
_PLAIN, _SHADING = 0.7, 30
# Some speck of a picture always reads as a tick or as OK. A real one is this high, on a plainer ground.
_SMALLEST_SYMBOL, _VERY_PLAIN = 9, 0.98
# A button is first sought within this many pixels of where it was, across and down.
_DRIFT = (120, 16)

# Gives a line's rank, where less is better, or None if it is not the button.
_Rank = Callable[[Frame, Rect], int | None]


class Buttons:
    """Reads a button again before each click, since the page may have moved another into its place."""

    def __init__(self, page: Page) -> None:
        self._page = page
        self._places: dict[tuple[str, ...], Rect] = {}

    def labelled(self, labels: tuple[str, ...]) -> Point | None:
        def rank(frame: Frame, line: Rect) -> int | None:
            label = label_of(text_at(frame, line))
            is_clear = line.height >= _SMALLEST_SYMBOL and _plainness(frame, line) > _VERY_PLAIN
            return labels.index(label) if label in labels and (len(label) > 2 or is_clear) else None

        return self._find(labels, rank)

    def showing(self, letters: str) -> Point | None:
        """Some games write the word on the button that ends it."""

        def rank(frame: Frame, line: Rect) -> int | None:
            if not is_nearly(text_at(frame, line), letters):
                return None
            return 0 if box_around(self._page.look(line.grown(300, 3 * line.height)), line) else None

        return self._find((), rank)

    def _find(self, key: tuple[str, ...], rank: _Rank) -> Point | None:
        page, was = self._page, self._places.get(key)
        found: Rect | None = None

        def look() -> bool:
            nonlocal found
            near = was and self._best(page.from_board(was).grown(*_DRIFT), rank)
            found = near or self._best(page.surroundings, rank)
            return found is not None

        page.guards.wait_until(look, page.reaction if was else 0)
        if not found:
            return None
        if not was:
            log.debug("the button for %s is at %s", key[0] if key else "the word itself", found)
        self._places[key] = page.to_board(found)
        return found.centre

    def _best(self, area: Rect, rank: _Rank) -> Rect | None:
        frame, board = self._page.look(area), self._page.board
        lines = [
            line
            for line in find_lines(frame)
            if not board.holds(line.centre)
            and line.width > line.height / 2
            and _plainness(frame, line) > _PLAIN
        ]
        ranked = [
            (each, math.dist(line.centre, board.centre), line)
            for line in lines
            if (each := rank(frame, line)) is not None
        ]
        return next(iter(self._page.surely_the_games([line for *_, line in sorted(ranked)])), None)


def _plainness(frame: Frame, line: Rect) -> float:
    """The share of the ground around a line that has one colour."""
    around = frame.crop(line.grown(max(4, 0.2 * line.height)))
    is_ground = np.ones(around.pixels.shape[:2], bool)
    is_ground[around.placement.rect_to_pixels(line.grown(2)).slices] = False
    ground = around.pixels[is_ground].astype(np.float32)
    return float((np.abs(ground - median(ground)).max(axis=1) < _SHADING).mean()) if len(ground) else 0


def label_of(text: str) -> str:
    """The words of a label without its icon, or the icon if that is all."""
    return " ".join(re.findall("[a-z]{2,}", text)) or text.strip(f" {UNKNOWN}")
