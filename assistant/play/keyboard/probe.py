"""Finds out whether a game takes typed letters, by typing two and taking them back."""

import logging
from dataclasses import replace

from assistant.desktop.interface import BACKSPACE
from assistant.frame import Frame
from assistant.geometry import Rect, enclosing
from assistant.play.calibration import Typing
from assistant.play.keyboard.address_bar import AddressBar
from assistant.play.keyboard.box_owner import Owner, is_label, owner_of
from assistant.play.keyboard.echo import LINE_MARGIN, TypedLine, line_text, typed_line, without_numbers
from assistant.play.keyboard.keys import letter_after
from assistant.play.keyboard.text_box import focus_box, is_still_a_box, text_boxes
from assistant.play.outcome import EndReason
from assistant.play.page import FRAME_SECONDS, STEADY_SECONDS, Page
from assistant.play.spelling import count_ours, is_exactly, is_nearly, plain, without_caret
from assistant.vision.changes import changed_areas, differ

log = logging.getLogger(__name__)

# An echo with no box around it is watched this many letter heights to each side.
_OPEN_WIDTH = 10
# A box around the letters is sought this far from them, across and down.
_AROUND = (700, 36)
# Only the largest changes are examined, since an animation makes many.
_MOST_AREAS = 12


class TypingProbe:
    """`obstacle` says why typing will not do, where the player can mend that."""

    def __init__(self, page: Page, letters: str, vouched_for: bool) -> None:
        """With `vouched_for`, the player has said that the box in focus is the game's."""
        self._page, self._vouched_for = page, vouched_for
        self.letters = self._next_letters = letters
        self.obstacle: EndReason | None = None
        self.found_ours = False  # Letters that we had typed before were in the box.
        self.strayed = False  # A letter did not show where the ones before it had.
        self._ours = ""  # Letters of ours that may turn up in a box.
        self._settled: Rect | None = None  # where words have been going, counted from the board
        self._unclear: Rect | None = None  # a box that is left until the pointer has been tried
        self._takes_unclear = False

    def with_the_focus(self, extra_seconds: float = 0, clicked: bool = False) -> Typing | None:
        """Try wherever the keys go now. A box that we `clicked` was seen to hold nobody else's text."""
        page, bar = self._page, AddressBar(self._page.tracker)
        before = typed = page.look()
        line = None
        # A slow page may still be showing the last try's letters.
        self.letters, self._next_letters = self._next_letters, self._next_letters[::-1]
        page.guards.tap(self.letters)
        sent = page.clock.now()

        def is_read() -> bool:
            nonlocal line, typed
            page.guards.pause(max(FRAME_SECONDS, extra_seconds / 20))
            typed = page.look()
            line = self._line_with_letters(before, typed)
            return line is not None or bar.changed()

        page.guards.wait_until(is_read, page.reaction + extra_seconds)
        if not line and bar.changed():
            log.debug("the toolbar changed, so the letters are taken back")
            # One more Backspace removes the address that the browser suggests.
            page.guards.tap([BACKSPACE] * (len(self.letters) + 1))
            page.steady(page.bounds)
            self.obstacle = EndReason.ADDRESS_BAR
            return None
        page.lag = page.clock.now() - sent if line else page.lag
        count, has_others = count_ours(line.text, self._ours, self.letters) if line else (0, False)
        if line:
            self._take_back(max(count, len(self.letters)))
        elif clicked:
            self._take_back(len(self._ours + self.letters))
        else:
            self.take_back_unread(self.letters, before, typed, sent)
        self.found_ours = count > len(self.letters)
        typing = self._legible(typed, line, has_others) if line else self._illegible(before, typed)
        log.debug("the echo of typed letters: %s", typing or "none")
        if not typing:
            return None
        if not (self._vouched_for or self._is_the_games(page.from_board(typing.echo), before)):
            self.obstacle = EndReason.UNSURE_BOX
            return None
        if line and has_others and (line.box or not is_label(line.text)):
            log.debug("the box holds other text, which is not ours to delete")
            self.obstacle = EndReason.BOX_NOT_EMPTY
            return None
        return typing

    def in_a_box(self) -> Typing | None:
        """Click what looks like the game's text box, and try there."""
        page = self._page
        for box in text_boxes(page, ours=self._ours) if page.guards.has_pointer else ():
            if self._is_the_games(box, page.look()) and (typing := self._after_a_click(box)):
                return typing
        return None

    def in_an_unclear_box(self) -> Typing | None:
        """For a game that has shown no other way in."""
        if not self._unclear:
            return None
        self._takes_unclear = True
        if self._page.guards.has_pointer and is_still_a_box(self._page, self._unclear, ""):
            return self._after_a_click(self._unclear)
        return self.with_the_focus()

    def take_back_unread(self, letters: str, before: Frame, shown: Frame, sent: float) -> None:
        """A box may refuse letters, so Backspace goes only while something new may be one of them."""
        page = self._page
        if not (areas := _new_letters(before, shown, page.board)):
            self._ours += letters  # A slow page may yet show them.
            return
        is_on_board = any(page.board.holds(area.centre) for area in areas)
        place = page.board if is_on_board else enclosing(areas).grown(LINE_MARGIN)
        # They may have shown a while ago, so one more must show where keys go now.
        page.guards.tap(spare := letter_after(page.tracker.reading.board, letters))
        spare_sent = page.clock.now()

        def has_arrived() -> bool:
            return any(map(place.overlaps, _new_letters(shown, page.look(), page.board)))

        # Or they may have shown only just now, and then the spare one will take as long.
        if page.guards.wait_until(has_arrived, spare_sent - sent + page.reaction):
            letters += spare
            page.lag = max(page.lag, page.clock.now() - spare_sent)
        elif _has_a_new_letter(shown, page.look(), page.board):
            self._ours += letters
            self.strayed = True
            return
        # If it shows nowhere, it was refused. A box for numbers takes an e, and no other letter.
        for left in reversed(range(len(letters))):
            now = page.look()
            if not (areas := list(filter(place.overlaps, _new_letters(before, now, page.board)))):
                return
            self._take_back(1)
            if left and not self._await_change(now, areas):
                return

    def again(self, old: Typing, ours: str) -> Typing | None:
        """Find the box anew in mid-play, and take back the letters `ours` if they are in it."""
        self._ours, self._settled, self.obstacle = ours, old.box or old.echo, None
        self._vouched_for = self._takes_unclear = False
        return self.with_the_focus(self._page.reaction) or self.in_a_box()

    def _after_a_click(self, box: Rect) -> Typing | None:
        log.debug("clicking what may be the text box, at %s", box)
        focus_box(self._page, box)
        self._page.steady(box)
        # The first try may have failed only because the page is slow.
        typing = self.with_the_focus(self._page.reaction, clicked=True)
        return typing and replace(typing, box=self._page.to_board(box))

    def _await_change(self, frame: Frame, areas: list[Rect]) -> bool:
        page, whole = self._page, enclosing(areas)
        changed = page.guards.wait_until(lambda: differ(frame.crop(whole), page.look(whole)), page.reaction)
        page.guards.pause(FRAME_SECONDS)
        return changed

    def _is_the_games(self, box: Rect, frame: Frame) -> bool:
        if self._settled:
            old = self._page.from_board(self._settled)
            if box.overlaps(old) or is_still_a_box(self._page, old, self._ours):
                return box.overlaps(old)
        owner = owner_of(self._page, box, frame)
        if owner is Owner.GAME or (owner is Owner.UNCLEAR and self._takes_unclear):
            return True
        if owner is Owner.UNCLEAR:
            self._unclear = self._unclear or box
        return False

    def _take_back(self, count: int) -> None:
        self._page.guards.tap([BACKSPACE] * count)

    def _line_with_letters(self, before: Frame, now: Frame) -> TypedLine | None:
        """A line that has just gained our letters, and has no others or only those that it had."""
        for area in changed_areas(before, now)[:_MOST_AREAS]:
            row = area.grown(*_AROUND)
            if self._page.board.holds(area.centre) or not (line := typed_line(now.crop(row), area.centre)):
                continue
            if plain(self.letters) in plain(line.text):
                was = typed_line(before.crop(row), area.centre)
                old = without_caret(was.text) if was else ""
                is_added = len(old) > 0 and is_nearly(line.text, old + self.letters)
                is_ours = any(is_exactly(line.text, earlier + self.letters) for earlier in ("", self._ours))
                if old != without_caret(line.text) and (is_added or is_ours):
                    return line
        return None

    def _legible(self, typed: Frame, found: TypedLine, has_others: bool) -> Typing:
        page, (_, line, box) = self._page, found
        shown = typed.crop(line)
        page.guards.wait_until(lambda: differ(shown, page.look(line)), 3 * page.reaction)
        row = line.grown(_OPEN_WIDTH * line.height, 0.8 * line.height)
        # A box that is hardly wider than two letters grows with the word.
        if box and box.width > 4 * line.width:
            row = box.grown(0, 4)
        page.steady(row)
        return Typing(page.to_board(row), legible=not has_others)

    def _illegible(self, before: Frame, typed: Frame) -> Typing | None:
        """What changes with the letters and goes back without them, twice over. Tiles that light do so."""
        page = self._page
        areas = _changes(before, typed)
        for again in (False, True):
            if not areas:
                return None
            if again:
                page.guards.tap(self.letters)
                sent, areas = page.clock.now(), self._come_to_look_like(typed, areas)
                self.take_back_unread(self.letters, before, page.look(), sent)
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


def _new_letters(before: Frame, now: Frame, board: Rect) -> list[Rect]:
    """Tiles may light for letters. A clock or a bar that has moved on shows none."""
    return [
        area
        for area in _changes(before, now)
        if board.holds(area.centre) or _letters_at(before, area) != _letters_at(now, area)
    ]


def _has_a_new_letter(before: Frame, now: Frame, board: Rect) -> bool:
    """One that can be read, or a lit tile. A clock or a bar may leave a mark that is no letter."""
    return any(
        board.holds(area.centre) or any(map(str.isalpha, _letters_at(now, area)))
        for area in _new_letters(before, now, board)
    )


def _letters_at(frame: Frame, area: Rect) -> str:
    return without_numbers(line_text(frame, area))


def _changes(one: Frame, other: Frame) -> list[Rect]:
    return [area for area in changed_areas(one, other)[:_MOST_AREAS] if _differ(one, other, area)]


def _differ(one: Frame, other: Frame, area: Rect) -> bool:
    return differ(one.crop(area), other.crop(area))
