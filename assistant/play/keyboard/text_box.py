"""Finds what looks like an empty text box beside the board."""

import math

import numpy as np

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.play.page import Page
from assistant.vision.images import grey
from assistant.vision.page_text import find_boxes, find_lines, text_at

# A text box is this many pixels high, and at least this many times as wide.
_LOWEST, _HIGHEST, _LEAST_WIDTH = 16, 90, 2.2
# A hint in an empty box is pale, and has one of these words. A button's label is not, or has none.
_PALE = 150
_HINTS = ("word", "type", "here", "guess", "enter")
# Each try is a click on something that we are not sure of.
_MOST_TRIED = 2


def text_boxes(page: Page) -> list[Rect]:
    """The likeliest first. A box with a label in its middle is a button, and is never among them."""
    frame, board = page.look(page.surroundings), page.board
    assert page.tracker.window
    zoom, lines = page.tracker.window.zoom, find_lines(frame)
    boxes = [
        box
        for box in find_boxes(frame)
        if _LOWEST * zoom <= box.height <= _HIGHEST * zoom
        and box.width >= _LEAST_WIDTH * box.height
        and not box.overlaps(board)
        and _is_empty(frame, box, [line for line in lines if box.holds(line.centre)])
    ]
    boxes.sort(key=lambda box: math.dist(box.centre, board.centre))
    # A thick border has two outlines.
    apart = [box for at, box in enumerate(boxes) if not any(map(box.overlaps, boxes[:at]))]
    return apart[:_MOST_TRIED]


def _is_empty(frame: Frame, box: Rect, lines: list[Rect]) -> bool:
    if not lines:
        return bool(np.ptp(grey(frame.crop(box.grown(-box.height / 3)))) < _PALE / 5)
    if len(lines) > 1:
        return False
    [line] = lines
    text = text_at(frame, line)
    is_pale = np.ptp(grey(frame.crop(line))) < _PALE
    is_at_left = 2 * (line.left - box.left) < box.right - line.right
    invites = text.startswith(("type", "enter ", "your ")) or text.endswith(" here")
    is_hint = any(hint in text for hint in _HINTS) and not any(map(str.isdigit, text))
    return invites or (is_hint and bool(is_pale) and is_at_left)
