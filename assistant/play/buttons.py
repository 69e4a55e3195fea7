"""Finds a game's buttons, by what is written on them or by where the player showed them."""

import math
import re
from collections.abc import Callable

import cv2

from assistant.frame import Frame
from assistant.geometry import Point, Rect
from assistant.play.boxes import text_in
from assistant.play.calibration import Button, Way
from assistant.play.page import Page
from assistant.play.spelling import is_nearly
from assistant.vision.page_text import box_around, find_boxes, is_on_plain_ground
from assistant.vision.recognise.text import CROSS, RETURN, TICK, UNKNOWN

# The surest come first. "Reset" and "Send" are left out, since they may be New Game and a chat.
ENDING_LABELS = (
    *("submit word", "add word", "check word", "enter word", "play word", "submit", "enter", "check"),
    *("confirm", "guess", "add", "valider", "verifier", "ajouter", "enviar", "validar", "comprobar"),
    *("confirmar", "verificar", "absenden", "prufen", "bestatigen", "eingeben", "conferma", "verifica"),
    *("controleer", "bevestig", "zatwierdz", "ok", TICK, RETURN),
)
CLEARING_LABELS = (
    *("clear word", "clear selection", "cancel word", "reset word", "reset selection", "clear", "deselect"),
    *("erase", "effacer", "borrar", "limpiar", "limpar", "loschen", "cancella", "wissen"),
)
# These may end the round, so they are tried only for a whole word that nothing else clears.
CROSSES = (CROSS, "x", "cancel")
_LEAVES = re.compile(r"\b(new|restart|reset|shuffle|give ?up|quit|end|stop|pause|exit|hint)\b")
# A button that shows the word may say "Play CAT +1".
_AROUND_A_WORD = re.compile(r"^(play|submit|enter|add) | [+?].*")
# Some speck of a picture always reads as a tick or as OK. A real one is this high, on a ground this plain.
_SMALLEST_SYMBOL, _VERY_PLAIN = 9, 0.98
# A label of more letters than this may have one misread, as an accented one always is.
_SHORT_LABEL = 6
# A button is first sought within this many of its heights from where it was, across and down.
_DRIFT = (6, 2)
# The face of a button reaches no farther from its label than this many of its heights, across and down.
_FACE = (20, 3)
# A text box within this many of a label's heights to its left is the button's own.
_OWN_BOX = 4
# Hardly any button has more letters than this, and even a narrow text box holds more.
_LONGEST_LABEL = 15
# A button that was shown is known by the mean colour of a square with this side, give or take so much.
_PATCH, _SAME_COLOUR = 32, 60

# Gives a line's rank, where less is better, or None if it is not the button.
_Rank = Callable[[Frame, Rect, str], int | None]


class Buttons:
    """Reads a label again before each click, since the page may have moved another into its place."""

    def __init__(self, page: Page) -> None:
        self._page, self._first_board = page, page.board
        self._places: dict[tuple[str, ...], Rect] = {}
        self._labels: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._recognised: set[Point] = set()

    def ending(self, way: Way, letters: str) -> Point | None:
        """The button that ends a word of these letters."""
        if way.button:
            return self.place_of(way.button)
        return self._showing(letters) if way.ending == "echo" else self.labelled(ENDING_LABELS, letters)

    def labelled(self, labels: tuple[str, ...], letters: str = "") -> Point | None:
        """Once a label has been found, no other will do, since it may be on a form that came up later."""
        wanted = self._labels.get(labels, labels)

        def rank(frame: Frame, line: Rect, text: str) -> int | None:
            label = label_of(text)
            fits = [each for each in wanted if each == label or _is_misread(label, each)]
            is_clear = line.height >= _SMALLEST_SYMBOL and is_on_plain_ground(frame, line, _VERY_PLAIN)
            return wanted.index(fits[0]) if fits and (len(label) > 2 or is_clear) else None

        was = self._places.get(labels)
        if not (found := self._find(labels, rank)):
            return None
        line, index = found
        has_moved = not (was and self._page.from_board(was).overlaps(line))
        if has_moved and labels is ENDING_LABELS and self._sends_other_text(line, letters):
            del self._places[labels]
            return None
        self._labels[labels] = (wanted[index],)
        return line.centre

    def _showing(self, letters: str) -> Point | None:
        """Some games write the word on the button that ends it."""

        def rank(_frame: Frame, line: Rect, text: str) -> int | None:
            if not is_nearly(_AROUND_A_WORD.sub("", text), letters):
                return None
            face = line.grown(*(reach * line.height for reach in _FACE))
            return 0 if box_around(self._page.look(face), line) else None

        found = self._find((), rank)
        return found[0].centre if found else None

    def given(self, point: Point, frame: Frame) -> Button:
        """`frame` shows the button that the player has named or pressed."""
        self._recognised.add(point)
        board = self._page.board
        return Button((point[0] - board.left, point[1] - board.top), _colour(frame, point))

    def says_otherwise(self, point: Point, frame: Frame) -> bool:
        """Whether the label at this point is of a button that clears a word or leaves the round."""
        texts = self._page.lines(frame, [Rect.around(*point, 2 * _PATCH, _PATCH)]).values()
        return any(label_of(text) in (*CLEARING_LABELS, *CROSSES) or _LEAVES.search(text) for text in texts)

    def place_of(self, button: Button) -> Point | None:
        """When the board has moved, the button may or may not have moved with it."""
        page, (x, y) = self._page, button.place
        points = {(board.left + x, board.top + y) for board in (page.board, self._first_board)}
        if len(points) == 1 and points <= self._recognised:
            return points.pop()

        def difference(point: Point) -> float:
            return math.dist(_colour(page.look(Rect.around(*point, _PATCH, _PATCH)), point), button.colour)

        best = min(points, key=difference)
        if not page.bounds.holds(best) or not (points & self._recognised or difference(best) <= _SAME_COLOUR):
            return None
        self._recognised.add(best)
        return best

    def _find(self, key: tuple[str, ...], rank: _Rank) -> tuple[Rect, int] | None:
        page, found = self._page, None
        if was := self._places.get(key):
            near = page.from_board(was).grown(*(each * was.height for each in _DRIFT))
            found = page.guards.wait_until(lambda: self._best(near, rank), page.reaction / 2)
        if found := found or self._best(page.bounds, rank):
            self._places[key] = page.to_board(found[0])
        return found

    def _best(self, area: Rect, rank: _Rank) -> tuple[Rect, int] | None:
        frame = self._page.look(area)
        lines = self._page.lines(frame).items()
        ranks = {line: each for line, text in lines if (each := rank(frame, line, text)) is not None}
        best = min(self._page.surely_the_games(list(ranks)), key=ranks.__getitem__, default=None)
        return (best, ranks[best]) if best else None

    def _sends_other_text(self, label: Rect, letters: str) -> bool:
        """Whether the button belongs to a box that holds other text than ours, as a chat's may."""
        frame = self._page.look(label.grown(60 * label.height, 3 * label.height))
        beside = label.moved(-_OWN_BOX * label.height, 0)
        boxes = [box for box in find_boxes(frame) if box.overlaps(beside) and not box.overlaps(label)]
        # Buttons have a short label in the middle. What is typed stands at the left, or fills its box.
        return any(
            (each.is_at_left or len(each.text) > _LONGEST_LABEL) and not is_nearly(each.text, letters)
            for box in boxes
            if not (each := text_in(frame, box)).is_pale
        )


def _is_misread(label: str, wanted: str) -> bool:
    return len(label) == len(wanted) > _SHORT_LABEL and sum(map(str.__ne__, label, wanted)) == 1


def _colour(frame: Frame, point: Point) -> tuple[int, ...]:
    pixels = frame.crop(Rect.around(*point, _PATCH, _PATCH)).pixels
    return tuple(round(part) for part in cv2.mean(pixels)[:3]) if pixels.size else (0, 0, 0)


def label_of(text: str) -> str:
    """The words of a label without its icon, or the icon if that is all."""
    return " ".join(re.findall(r"[a-z][a-z?]*[a-z]", text)) or text.strip(f" {UNKNOWN}")
