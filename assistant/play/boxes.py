"""Finds the text boxes on a page, reads them, and says by sight alone which one is the game's."""

import math
import re
from string import ascii_lowercase
from typing import NamedTuple

import cv2
import numpy as np

from assistant.frame import Frame, Pixels
from assistant.geometry import Point, Rect
from assistant.play.page import Page
from assistant.play.spelling import is_nearly, plain
from assistant.vision.images import Floats, median
from assistant.vision.page_text import find_boxes, find_rules, text_at
from assistant.vision.recognise.text import MARGIN

# A text box is at most this many pixels high, and at least this many times as wide.
_HIGHEST, _LEAST_WIDTH = 100, 2.5
# A box that is only underlined is taken to be this many pixels high.
_UNDERLINED = 30
# Ink differs from its ground by more than the first, and a hint's by less than the second.
_INK, _PALE = 32, 150
_CARET_WIDTH = 3
# So many letters of a hint tell it from any word.
_TELLING_LETTERS = 9
# The red, green and blue of a text box's ground differ by less than this.
_GREY = 60
# A box's label or button lies within this many of its heights, across and down.
_LABEL_REACH = (4, 1.5)
# A line with more words than this is prose, which may be about anything.
LABEL_WORDS = 5

_WORDS = "words?|guess|wort|mots?|palabras?|palavras?|parola|woord|slowo"
_VERBS = "type|typing|enter|write|spell|tape[rz]?|entre[rz]|saisir|escribe|eingeben|gib"
_FILLERS = "a|an|the|or|and|here|press?|hit|return|answer|input|text|start|lett?ers"
_FILLERS += "|your?|find|found|then|submit|min|at|least|more|make|take|next|valid|goes"
_FILLERS += "|un|une|una|votre|tu|ein|dein|ici|hier|aqui|\\d"
_NAMES_A_WORD, _ASKS_FOR_TEXT = (re.compile(rf"\b[la]?({each})a?\b") for each in (_WORDS, _VERBS))
# A caret reads as an l, and a narrow space is easily missed.
_SAYS_NOTHING = re.compile(rf"[li]?\W*(({_WORDS}|{_VERBS}|{_FILLERS})\W*)*")
_OTHER_PURPOSE = re.compile(
    r"\bl?(chat|message|search|look ?up|defin\w*|comment|reply|notes?|say|post|password|secret|name|log ?in"
    r"|email|nachricht|suche\w*|mensaje|buscar|clave|passe|recherche\w*)\b"
)
# A chat's button says this, but so may a game's.
_SENDS = re.compile(r"\b(send|senden|envoyer)\b")
# What a game's page says somewhere. A lone nought is a score that has not begun.
_OF_A_GAME = re.compile(
    rf"{_WORDS}|scor|point|\bpts\b|found|\btimer?\b|b.ggle|new game|shuffle|punkt|punt|\bzeit\b|\btemps\b"
    r"|tiempo|^[0o]$|^\d:\d\d$"
)


class Content(NamedTuple):
    """What stands in a box. A caret alone is no text."""

    text: str = ""
    has_ink: bool = False
    is_pale: bool = False
    is_at_left: bool = False

    def is_empty(self, hint: str) -> bool:
        """A message may lie over the end of the hint."""
        shared = min(len(plain(self.text)), len(plain(hint)), _TELLING_LETTERS)
        is_its_start = shared == _TELLING_LETTERS and plain(hint)[1:shared] in plain(self.text)
        return not self.text or is_its_start or (is_nearly(self.text, hint) and (self.is_pale or " " in hint))


def text_in(frame: Frame, box: Rect) -> Content:
    inside = frame.crop(box.grown(-1))
    if not inside.pixels.size:
        return Content()
    ground = _ground(inside.pixels)
    contrast = np.abs(inside.pixels - ground).max(axis=2)
    # At each end, a round corner shows what lies outside the box.
    is_corner = (contrast[[0, -1]] > _INK / 2).any(axis=0)
    is_corner[box.height // 2 : -box.height // 2] = False
    contrast[:, np.minimum.accumulate(is_corner) | np.minimum.accumulate(is_corner[::-1])[::-1]] = 0
    columns = np.flatnonzero((contrast > _INK).any(axis=0))
    # What stands far beyond the text is an icon or a message, and so is whatever stands alone at the right.
    for gap in np.flatnonzero(np.diff(columns) > 2 * box.height)[:1]:
        columns = columns[: gap + 1]
        contrast[:, columns[-1] + 1 :] = 0
    rows = np.flatnonzero((contrast > _INK).any(axis=1))
    if len(columns) <= _CARET_WIDTH or columns[0] > max(box.width / 2, box.width - 2 * box.height):
        return Content(has_ink=0 < len(columns) <= _CARET_WIDTH)
    line = Rect.between(columns[0], rows[0], columns[-1] + 1, rows[-1] + 1).moved(*inside.placement.origin)
    is_pale = np.sort(contrast.max(axis=0))[-_CARET_WIDTH - 1] < _PALE
    is_at_left = 2 * (line.left - box.left) < box.right - line.right
    # The reader needs a margin of ground, where a low box has its frame.
    padded = cv2.copyMakeBorder(
        inside.pixels, MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_CONSTANT, value=ground[columns[0]].tolist()
    )
    text = text_at(Frame(padded, inside.placement.moved(-MARGIN, -MARGIN)), line)
    return Content(text or "?", True, bool(is_pale), is_at_left)


def _ground(pixels: Pixels) -> Floats:
    """The colour behind each column, which may shade from one end of a box to the other."""
    height, width = pixels.shape[:2]
    edges = pixels[[0, -1]].astype(np.float32)
    parts = np.array_split(edges, max(1, width // (2 * height)), axis=1)
    colours = np.array([[median(part.reshape(-1, 3)) for part in parts]], np.float32)
    return np.asarray(cv2.resize(colours, (width, 1))[0], np.float32)


def text_boxes(page: Page, frame: Frame, underlined: bool = True) -> list[Rect]:
    """Those nearest the board come first. Buttons are among them, and the space above any short rule."""
    board, inside, height = page.board, frame.screen_bounds.grown(-1), round(_UNDERLINED * page.zoom)
    rules = [rule for rule in find_rules(frame) if rule.width < 2 * board.width] if underlined else []
    boxes = [
        box
        for box in (
            *find_boxes(frame),
            *(Rect(left, top - height, width, height) for left, top, width, _ in rules),
        )
        if _LEAST_WIDTH * box.height <= box.width and box.height <= _HIGHEST * page.zoom
        if box.is_inside(inside) and not box.overlaps(board.grown(-board.width / 20))
    ]
    return sorted(boxes, key=lambda box: math.dist(box.centre, board.centre))


def box_near(page: Page, place: Rect) -> Rect | None:
    """A box of this size that lies here, or a few lines higher or lower."""
    frame = page.look(place.grown(2 * place.height, 4 * place.height).clip(page.bounds))
    alike = [
        box
        for box in text_boxes(page, frame)
        if abs(box.height - place.height) <= 6 and abs(box.width - place.width) <= place.height
    ]
    return min(alike, key=lambda box: math.dist(box.centre, place.centre), default=None)


def box_at(page: Page, point: Point) -> Rect | None:
    """The box that lies at a point, or that has just moved from there."""
    boxes = [box for box in text_boxes(page, page.look()) if box.grown(0, box.height).holds(point)]
    return min(boxes, key=lambda box: abs(box.centre[1] - point[1]), default=None)


class Offer(NamedTuple):
    """The boxes that may be typed in, each with its hint."""

    asking: dict[Rect, str]  # Their hints ask for a word.
    only: dict[Rect, str]  # The one box by the board that may be the game's, if the pointer does not work.
    blank: list[Rect]  # One of these is the game's if the letters of chosen tiles come to show in it.
    is_filled: bool = False  # A box by the board holds text that somebody has typed.


def games_boxes(page: Page, frame: Frame, leftover: str, underlined: bool = False) -> Offer:
    """A hint that we do not know means no, since a list of forbidden ones could never be complete."""
    asking, unclear, silent, rivals, is_filled = {}, {}, dict[Rect, str](), 0, False
    for box in page.surely_the_games(text_boxes(page, frame, underlined)):
        text, _, is_pale, is_at_left = text_in(frame, box)
        text = _without_caret(text)
        is_near, is_plain = box.overlaps(page.surroundings), not _is_coloured(frame, box)
        is_blank = not text or is_nearly(text, leftover)
        # A button's label stands in its middle, and usually on a colour.
        may_be_a_hint = is_at_left or (is_plain and is_pale and not re.match("enter ?word$", text))
        if may_be_a_hint and _asks_for_a_word(text, is_pale):
            beside = _text_near(page, frame, box, (_LABEL_REACH[0], 0))
            if _OTHER_PURPOSE.search(beside):
                rivals += 1
            elif _SAYS_NOTHING.fullmatch(text) and not _SENDS.search(beside):
                asking[box] = text
            else:
                unclear[box] = text
        elif is_blank and not (silent or rivals or is_filled) and _is_labelled(page, frame, box):
            unclear[box] = ""
        elif is_near and is_blank:
            silent[box] = ""
        elif is_near and is_at_left and is_pale and _is_a_bare_hint(text):
            silent[box] = text
        elif is_near and is_at_left and is_plain:
            rivals += is_pale and len(text) > 1
            is_filled |= not is_pale
    if len(unclear) == 1 and not asking:
        return Offer({}, unclear, [box for box, hint in (unclear | silent).items() if not hint], is_filled)
    if not (asking or silent or underlined):  # Most rules only divide a page, so they count last.
        return games_boxes(page, frame, leftover, underlined=True)._replace(is_filled=is_filled)
    is_only = len(silent) == 1 and not (
        rivals or asking or unclear or has_other_purpose(page, frame, *silent)
    )
    only = silent if is_only and shows_a_game(page, frame) else {}
    return Offer(
        asking, only, [box for box, hint in (only if underlined else silent).items() if not hint], is_filled
    )


def _is_labelled(page: Page, frame: Frame, box: Rect) -> bool:
    """Whether a label just before it asks for a word. That counts only for the box nearest the board."""
    before = Rect(box.left - box.height, box.top, box.height, box.height)
    asks = any(_asks_for_a_word(text, is_pale=False) for text in page.lines(frame, [before]).values())
    return asks and not has_other_purpose(page, frame, box) and shows_a_game(page, frame)


def _is_a_bare_hint(text: str) -> bool:
    """Such as "Type here". A hint in another alphabet reads as unknown signs, and may say anything."""
    return bool(_SAYS_NOTHING.fullmatch(text) and re.search("[a-z]{2}", text))


def _without_caret(text: str) -> str:
    """A caret that touches a hint's first letter makes it read as another."""
    guesses = (letter + text[1:] for letter in ascii_lowercase if len(text) >= _TELLING_LETTERS)
    return next(filter(_SAYS_NOTHING.fullmatch, (text, *guesses)), text)


def _asks_for_a_word(text: str, is_pale: bool) -> bool:
    """Without a verb it could be the player's own text if it is dark, and a heading if it is plural."""
    if _OTHER_PURPOSE.search(text) or _SENDS.search(text):
        return False
    if _SAYS_NOTHING.fullmatch(text):
        return bool(
            re.search(_WORDS, text) and (re.search(_VERBS, text) or (is_pale and "words" not in text))
        )
    return bool(is_pale and _NAMES_A_WORD.search(text) and _ASKS_FOR_TEXT.search(text))


def _is_coloured(frame: Frame, box: Rect) -> bool:
    return bool(np.ptp(frame.crop(box).pixels[1].mean(axis=0)) > _GREY)


def has_other_purpose(page: Page, frame: Frame, box: Rect) -> bool:
    text = _text_near(page, frame, box, _LABEL_REACH)
    return bool(_OTHER_PURPOSE.search(text) or _SENDS.search(text))


def _text_near(page: Page, frame: Frame, box: Rect, reach: tuple[float, float]) -> str:
    return "\n".join(page.lines(frame, [box.grown(*(each * box.height for each in reach))]).values())


def shows_a_game(page: Page, frame: Frame) -> bool:
    """A mere picture of a board has no score, no list of words and no clock."""
    return any(
        len(text.split()) <= LABEL_WORDS and _OF_A_GAME.search(text) for text in page.lines(frame).values()
    )
