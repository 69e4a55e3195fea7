"""Judges by the page alone whether a text box is the game's, and not a chat, a search or a note."""

import logging
import re
from enum import Enum, auto

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.play.keyboard.text_box import text_boxes
from assistant.play.page import Page
from assistant.play.verdict.learner import TICK_SECONDS
from assistant.vision.page_text import find_lines, text_at

log = logging.getLogger(__name__)

_WORD = r"word|guess|wort|\bmots?\b|palabra|woord"
# What stands in or by a box for words, and by one for something else.
_FOR_WORDS = re.compile(rf"{_WORD}|submit|\benter\b|\badd\b|check|current|typed|input|select")
_FOR_OTHERS = re.compile(r"\b(chat|message|search|comment|reply|notes?|say)\b")
_SENDS = re.compile(r"\b(send|post)\b")
# A line of a chat, such as "Anna: nice word", labels nothing.
_SAID = re.compile(r"\w: ?\w")
# What a game's page says somewhere. A lone nought is a score that has not begun.
_OF_A_GAME = re.compile(
    rf"{_WORD}|scor|point|\bpts\b|found|\btimer?\b|"
    r"b.ggle|new game|shuffle|punkt|punt|\bzeit\b|\btemps\b|tiempo|^[0o]$"
)
_CLOCK = re.compile(r"\d")
# A line with more words than this is prose, which may be about anything.
_LABEL_WORDS = 5
# A box's label lies within this many pixels of it, across and down, and its button within the second pair.
_LABEL_REACH, _BUTTON_REACH = (8, 34), (160, 60)


class Owner(Enum):
    """Whose a box seems to be."""

    GAME = auto()
    UNCLEAR = auto()  # It lies beside the board, and nothing says what it is for.
    OTHER = auto()


def owner_of(page: Page, box: Rect, frame: Frame) -> Owner:
    """`frame` shows the box with its hint, before anything was typed."""
    board = page.board
    if board.holds(box.centre):
        return Owner.GAME
    if not box.overlaps(page.surroundings):
        log.debug("the box at %s is too far from the board to be the game's", box)
        return Owner.OTHER
    texts = _texts(frame, box.grown(*_BUTTON_REACH), board)
    near = {line: text for line, text in texts.items() if not _SAID.search(text)}
    labels = [text for line, text in near.items() if line.overlaps(box.grown(*_LABEL_REACH))]
    if any(_FOR_OTHERS.search(text) and not re.search(_WORD, text) for text in labels):
        log.debug("the box at %s is labelled as something else", box)
        return Owner.OTHER
    if any(re.search(_WORD, text) for line, text in near.items() if box.holds(line.centre)):
        return Owner.GAME
    if not any(map(_SENDS.search, near.values())):
        if _is_in_line(box, board):
            return Owner.GAME
        has_rival = any(_is_in_line(other, board) for other in text_boxes(page))
        if any(map(_FOR_WORDS.search, near.values())) and not has_rival:
            return Owner.GAME
    log.debug("nothing says what the box at %s is for", box)
    return Owner.UNCLEAR


def _is_in_line(box: Rect, board: Rect) -> bool:
    """Whether the box lies above or below the board."""
    return box.left < board.right and board.left < box.right


def is_label(text: str) -> bool:
    """Whether text before our letters, on their line, is the game's own."""
    return bool(_FOR_WORDS.search(text)) and len(text.split()) <= _LABEL_WORDS


def shows_a_game(page: Page) -> bool:
    """A picture of a board has no score, no list of words and no running clock."""
    texts = _texts(page.look(), page.bounds, page.board)
    labels = {line: text for line, text in texts.items() if len(text.split()) <= _LABEL_WORDS}
    if any(map(_OF_A_GAME.search, labels.values())):
        return True
    numbers = {line: text for line, text in labels.items() if _CLOCK.search(text)}
    if numbers:
        page.guards.pause(TICK_SECONDS)
    later = page.look()
    return any(text_at(later, line) != text for line, text in numbers.items())


def _texts(frame: Frame, area: Rect, board: Rect) -> dict[Rect, str]:
    lines = find_lines(frame.crop(area))
    return {line: text_at(frame, line) for line in lines if not board.holds(line.centre)}
