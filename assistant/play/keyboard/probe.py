"""Finds out whether a game takes typed letters, by typing two and taking them back."""

import logging
from dataclasses import replace

from assistant.desktop.interface import BACKSPACE
from assistant.frame import Frame
from assistant.geometry import Rect, enclosing
from assistant.play.calibration import Typing
from assistant.play.keyboard.address_bar import AddressBar
from assistant.play.keyboard.echo import TypedLine, typed_line
from assistant.play.keyboard.text_box import text_boxes
from assistant.play.outcome import EndReason
from assistant.play.page import FRAME_SECONDS, STEADY_SECONDS, Page
from assistant.play.spelling import is_exactly, is_nearly, plain, without_caret
from assistant.vision.changes import changed_areas, differ
from solver import Word

log = logging.getLogger(__name__)

# Games use these keys for New, Restart, Pause, Quit, Shuffle, Hint, Full screen and Mute.
_SHORTCUTS = "nrpqshfm"
# These are too thin to tell from a caret.
_THIN = "ijl"
# An echo with no box around it is watched this many letter heights to each side.
_OPEN_WIDTH = 10
# A box around the letters is sought this far from them, across and down.
_AROUND = (700, 36)
# Only the largest changes are examined, since an animation makes many.
_MOST_AREAS = 12


def probe_letters(words: list[Word]) -> str:
    """Two letters that lie side by side on the board, since some games take no others."""
    pairs = (word.letters.lower()[at : at + 2] for word in words for at in range(len(word.letters) - 1))
    return min(
        pairs,
        key=lambda pair: sum(map(_drawback, pair)) + (pair[0] == pair[1]),
        default="",
    )


def _drawback(letter: str) -> int:
    return 3 * (letter in _SHORTCUTS) + 2 * (not letter.isascii()) + (letter in _THIN)


class TypingProbe:
    """`obstacle` says why typing will not do, where the player can mend that."""

    def __init__(self, page: Page, letters: str, anywhere: bool) -> None:
        """With `anywhere`, a box far from the board may be the game's."""
        self._page, self._anywhere = page, anywhere
        self._letters = self._next_letters = letters
        self.obstacle: EndReason | None = None

    def with_the_focus(self, extra_seconds: float = 0) -> Typing | None:
        """Try wherever the keys go now."""
        page, bar = self._page, AddressBar(self._page.tracker)
        before, line = page.look(), None
        # A slow page may still be showing the last try's letters.
        self._letters, self._next_letters = self._next_letters, self._next_letters[::-1]
        page.guards.tap(self._letters)
        sent = page.clock.now()

        def is_read() -> bool:
            nonlocal line
            page.guards.pause(max(FRAME_SECONDS, extra_seconds / 20))
            line = self._line_with_letters(before, page.look())
            return line is not None or bar.changed()

        page.guards.wait_until(is_read, page.reaction + extra_seconds)
        if not line and bar.changed():
            log.debug("the toolbar changed, so the letters are taken back")
            # One more Backspace removes the address that the browser suggests.
            page.guards.tap([BACKSPACE] * (len(self._letters) + 1))
            page.steady(page.bounds)
            self.obstacle = EndReason.ADDRESS_BAR
            return None
        typed, page.lag = page.look(), page.clock.now() - sent if line else page.lag
        self._take_back()
        typing = self._legible(typed, line) if line else self._illegible(before, typed)
        log.debug("the echo of typed letters: %s", typing or "none")
        if typing and not (self._anywhere or page.from_board(typing.echo).overlaps(page.surroundings)):
            log.debug("that is too far from the board to be the game's")
            return None
        return typing

    def in_a_box(self) -> Typing | None:
        """Click what looks like the game's text box, and try there."""
        page = self._page
        for box in text_boxes(page) if page.guards.has_pointer else ():
            log.debug("clicking what may be the text box, at %s", box)
            focus_box(page, box)
            page.steady(box)
            if typing := self.with_the_focus():
                return replace(typing, box=page.to_board(box))
        return None

    def _take_back(self) -> None:
        self._page.guards.tap([BACKSPACE] * len(self._letters))

    def _line_with_letters(self, before: Frame, now: Frame) -> TypedLine | None:
        """A line that has just gained our letters, and has no others or only those that it had."""
        for area in changed_areas(before, now)[:_MOST_AREAS]:
            row = area.grown(*_AROUND)
            if self._page.board.holds(area.centre) or not (line := typed_line(now.crop(row), area.centre)):
                continue
            if plain(self._letters) in plain(line.text):
                was = typed_line(before.crop(row), area.centre)
                old = without_caret(was.text) if was else ""
                is_added = len(old) > 0 and is_nearly(line.text, old + self._letters)
                if old != without_caret(line.text) and (is_added or is_exactly(line.text, self._letters)):
                    return line
        return None

    def _legible(self, typed: Frame, found: TypedLine) -> Typing | None:
        page, (text, line, box) = self._page, found
        shown = typed.crop(line)
        page.guards.wait_until(lambda: differ(shown, page.look(line)), 3 * page.reaction)
        is_alone = is_exactly(text, self._letters)
        if box and not is_alone:
            log.debug("the box holds other text, which is not ours to delete")
            self.obstacle = EndReason.BOX_NOT_EMPTY
            return None
        row = line.grown(_OPEN_WIDTH * line.height, 0.8 * line.height)
        # A box that is hardly wider than two letters grows with the word.
        if box and box.width > 4 * line.width:
            row = box.grown(0, 4)
        page.steady(row)
        return Typing(page.to_board(row), legible=is_alone)

    def _illegible(self, before: Frame, typed: Frame) -> Typing | None:
        """What changes with the letters and goes back without them, twice over. Tiles that light do so."""
        page = self._page
        areas = [area for area in changed_areas(before, typed)[:_MOST_AREAS] if _differ(before, typed, area)]
        for again in (False, True):
            if not areas:
                return None
            if again:
                page.guards.tap(self._letters)
                areas = self._come_to_look_like(typed, areas)
                self._take_back()
            areas = self._come_to_look_like(before, areas)
        on_board = [area for area in areas if area.overlaps(page.board)]
        if on_board:
            return Typing(page.to_board(page.board), legible=False)
        return Typing(page.to_board(areas[0].grown(2 * areas[0].width, 0)), legible=False) if areas else None

    def _come_to_look_like(self, frame: Frame, areas: list[Rect]) -> list[Rect]:
        """Those areas that do, and stay so. One that blinks by itself does not."""
        page = self._page

        def alike() -> list[Rect]:
            now = page.look(enclosing(areas))
            return [area for area in areas if not _differ(frame, now, area)]

        if not (areas and page.guards.wait_until(lambda: bool(alike()), page.reaction)):
            return []
        page.guards.pause(2 * STEADY_SECONDS)
        return alike()


def focus_box(page: Page, box: Rect) -> None:
    """Click at the right, so that the caret stands after any text. The player may then use the mouse."""
    page.guards.click((box.right - max(box.height, box.width // 4), box.centre[1]), FRAME_SECONDS / 4)
    page.guards.release_pointer()


def _differ(one: Frame, other: Frame, area: Rect) -> bool:
    return differ(one.crop(area), other.crop(area))
