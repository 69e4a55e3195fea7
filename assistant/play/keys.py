"""Types a word into the game's box, and ends it only just after its last letter has shown there.

Nothing says where keys go inside a window. So the box is clicked before any key, Enter follows an echo at
once, and Backspace follows a click on the box.
"""

import logging
import math
from collections.abc import Callable, Sequence

from assistant.desktop.interface import BACKSPACE, ENTER
from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.play.boxes import box_near, has_other_purpose, text_boxes, text_in
from assistant.play.buttons import Buttons
from assistant.play.calibration import ANSWER_SECONDS, FRAME_SECONDS, Way
from assistant.play.dialogs import Dialogs
from assistant.play.interruptions import BoardLost
from assistant.play.outcome import EndReason
from assistant.play.page import QUICK_CLICK, STEADY_SECONDS, Page
from assistant.play.spelling import is_exactly, is_nearly
from assistant.play.steps import NotSent, Send, Sent, Sight
from assistant.vision.changes import change_mask, changed_areas, differ
from solver import Word

log = logging.getLogger(__name__)

# A box that has shown our letters before may stall for this many seconds.
_STALL_SECONDS = 2.0
# An echo proves where keys go for this many seconds, or for half the time that it took to show. After that,
# one more letter must show before Enter.
_PROOF_SECONDS = 2 * FRAME_SECONDS
# A caret blinks, so it shows within this many seconds.
_BLINK_SECONDS = 0.7
# After this many words in a row that showed but could not be read, reading is given up.
_MOST_MISREAD = 2
# A box's frame is at most this many pixels wide.
_FRAME = 5
# An echo with no box around it is watched this many letter heights to each side.
_OPEN_WIDTH = 10


class Keys:
    """`ours` are the letters that we have put in the box since it was last seen empty."""

    def __init__(self, page: Page, dialogs: Dialogs, buttons: Buttons, leftover: str) -> None:
        self._page, self._guards, self._dialogs, self._buttons = page, page.guards, dialogs, buttons
        self.ours, self._has_strayed = "", False
        self._is_unsure = False  # The board went away as we typed, and the letters have not turned up yet.
        self._leftover = leftover
        self._way: Way | None = None
        self._echo: Rect | None = None  # where letters show, on the desktop
        self._box: Rect | None = None  # the box, if the latest look has found it afresh
        self._empty: Frame | None = None
        self._has_focus = self._has_echoed = self._is_sticky = self._rose_late = self._had_moved = False
        self._misread = self._losses = 0
        self._lag: float | None = None

    @property
    def strayed(self) -> bool:
        return self._has_strayed or self._is_unsure or self._guards.has_typed_past_the_player

    def start_afresh(self) -> None:
        """The focus may have moved, and the page too."""
        self._has_focus = False

    def send(self, step: Send, before_ending: Callable[[], bool]) -> Sent | NotSent:
        page, way = self._page, step.way
        if not self._way or way.box != self._way.box:
            self._echo, self._has_focus, self._has_echoed = way.box and page.from_board(way.box), False, False
        self._way, self._had_moved = way, self._guards.has_player_moved_pointer()
        self._require_board()
        if not way.box:
            self._empty_page()
        elif failure := self._empty_box(way):
            return failure
        surplus = self._spell(step.word, before_ending)
        if surplus is None:
            return self._went_astray()
        # Another tab may have a box in the same place.
        if not (page.shows_board(ignoring=step.word.path) or self._closes_suggestions()):
            self._has_focus, self._is_unsure = False, True
            raise BoardLost
        self._guards.tap([*[BACKSPACE] * surplus, *[ENTER] * (way.ending == "enter")])
        self.ours = step.word.letters
        if way.ending != "enter":
            if not (button := self._buttons.ending(way, self.ours)):
                return NotSent(Sight.WHOLE)
            self._guards.click(button, QUICK_CLICK)
            self._has_focus = False
        return Sent(Sight.WHOLE, self._lag, self._rose_late, page.clock.now())

    def _require_board(self) -> None:
        if not (self._page.shows_board() or self._closes_suggestions()):
            self._page.require_board()

    def _closes_suggestions(self) -> bool:
        has_box = self._has_focus and self._way and self._way.box
        return bool(has_box and self._echo and self._dialogs.close_suggestions(self._echo))

    def was_taken(self) -> bool:
        """Whether the word has left the box."""
        return not (self._way and self._way.box) or self._is_empty(self._way)

    def has_lost_the_enter(self) -> bool:
        """A word that stays in the box after the player has just used the mouse was never ended."""
        is_lost = self._guards.has_player_moved_pointer() and not (self._had_moved or self._is_sticky)
        is_lost = is_lost and not self._guards.wait_until(self.was_taken, self._page.reaction)
        self._has_strayed |= is_lost
        return is_lost

    def is_taken_late(self) -> bool:
        """Wait for a page that has stalled with the word in its box."""
        if self._is_sticky or self._dialogs.has_just_closed or self.was_taken():
            return False
        self._is_sticky = not self._guards.wait_until(self.was_taken, _STALL_SECONDS)
        return not self._is_sticky

    def tidy(self) -> None:
        """Take back a word that has stayed in the box."""
        if self.ours and self._way and self._way.box:
            self._empty_box(self._way)

    def _empty_box(self, way: Way) -> NotSent | None:
        """Get the box ready for a word: found, empty and in focus."""
        page, guards = self._page, self._guards
        # It is no use to wait for the game to empty a box that keeps its words, or holds a stopped one.
        stays_filled = self._is_sticky or self._leftover
        if not guards.wait_until(lambda: self._is_empty(way), 0 if stays_filled else page.reaction):
            if not self._is_sticky and self._dialogs.close():  # An alert holds its word in the box.
                self._has_focus = False
                return self._empty_box(way)
            assert self._echo
            text = text_in(page.look(self._echo), self._echo).text
            self.ours = self.ours or self._leftover * is_nearly(text, self._leftover)
            if not self.ours:
                return NotSent(obstacle=EndReason.BOX_NOT_EMPTY if box_near(page, self._echo) else None)
            self._is_sticky, self._is_unsure = self._has_echoed and not self._is_unsure, False
            self._click_box()
            guards.tap([BACKSPACE] * len(self.ours))
            if not guards.wait_until(lambda: self._is_empty(way), _STALL_SECONDS):
                return NotSent(obstacle=None if self._dialogs.close() else EndReason.BOX_NOT_EMPTY)
        self.ours = self._leftover = ""
        if self._has_focus:
            return None
        assert self._echo
        if not (box := self._box or box_near(page, self._echo)):
            return NotSent()
        self._echo, unfocused = box, page.look(box.grown(_FRAME))
        if not (self._has_echoed or self._is_as_it_was(way, box, unfocused)):
            return NotSent()
        self._click_box()

        def takes_keys() -> bool:
            now = page.look(box.grown(_FRAME))
            return bool(change_mask(unfocused, now).any()) or text_in(now, box).has_ink

        is_known = way.is_shown or way.hint or self._has_echoed
        return None if is_known or guards.wait_until(takes_keys, _BLINK_SECONDS + page.lag) else NotSent()

    def _is_as_it_was(self, way: Way, box: Rect, frame: Frame) -> bool:
        """A box that was remembered needs its hint again. One that had none must lie in the same place."""
        assert way.box
        page = self._page
        if way.hint:
            return bool(text_in(frame, box).text)
        is_in_place = math.dist(box.centre, page.from_board(way.box).centre) < box.height / 2
        return is_in_place and not has_other_purpose(page, page.look(), box)

    def _is_empty(self, way: Way) -> bool:
        """The box is sought again whenever it does not look as it did when it was last empty."""
        page = self._page
        assert self._echo and way.box
        self._box = None
        if self._empty and not differ(self._empty, page.look(self._echo.grown(_FRAME))):
            return True
        self._box = box_near(page, self._echo) or box_near(page, page.from_board(way.box))
        self._echo = self._box or self._echo
        frame = page.look(self._echo.grown(_FRAME))
        is_empty = text_in(frame, self._echo).is_empty(way.hint)
        self._empty = frame if is_empty else None
        return is_empty

    def _click_box(self) -> None:
        """At the right, so that the caret stands after any text. The player may then use the mouse."""
        assert self._echo
        box = self._echo
        self._guards.click((box.right - min(box.height, box.width // 8), box.centre[1]), QUICK_CLICK)
        self._guards.release_pointer()
        self._has_focus = True

    def _empty_page(self) -> None:
        """With no box, only a click on bare page makes sure that no other box gets the keys."""
        self._page.click_bare_page()
        self._guards.tap([BACKSPACE] * len(self.ours))
        self.ours = ""
        self._page.steady(self._echo or self._page.board)

    def _spell(self, word: Word, before_ending: Callable[[], bool]) -> int | None:
        """How many letters too many it took to see that keys still reach the game. None if they do not."""
        page, letters = self._page, word.letters
        assert self._way
        reads = bool(self._way.box) and self._misread < _MOST_MISREAD
        before, typed = page.look(self._echo), page.clock.now()
        self._type(letters if reads else letters[:-1])
        if not self._await_echo(lambda: self._shows_letters(before, letters[:-1])):
            return None
        self._has_echoed = True
        assert self._echo
        echo = self._echo
        self._lag = page.clock.now() - typed
        page.lag = page.lag or self._lag
        is_read = reads and self._guards.wait_until(
            lambda: is_exactly(text_in(page.look(echo), echo).text, letters), STEADY_SECONDS + 2 * page.lag
        )
        self._misread, seen = 0 if is_read else self._misread + 1, page.clock.now()
        self._rose_late = before_ending()
        if is_read and page.clock.now() - seen < max(_PROOF_SECONDS, page.lag / 2):
            return 0
        before = page.steady(echo)
        self._type(letters[-1])
        return int(reads) if self._await_echo(lambda: differ(before, page.look(echo))) else None

    def _type(self, letters: str) -> None:
        def note(keys: Sequence[str]) -> None:
            self.ours += "".join(keys).upper()

        self._guards.tap(letters.lower(), note)

    def _shows_letters(self, before: Frame, letters: str) -> bool:
        page = self._page
        assert self._way
        if self._way.box and self._echo:
            return not text_in(page.look(self._echo), self._echo).is_empty(self._way.hint)
        if self._echo:
            return differ(before, page.look(self._echo))
        now = page.look()
        for line, text in page.new_lines(before, now).items():
            if is_nearly(text, letters):
                # A page may hand every key to its chat.
                if any(box.holds(line.centre) for box in text_boxes(page, now)):
                    self._has_strayed = True
                    return False
                self._echo = line.grown(_OPEN_WIDTH * line.height, line.height / 2)
                return True
        if any(page.board.holds(area.centre) for area in changed_areas(before, now)):
            self._echo = page.board
        return bool(self._echo)

    def _await_echo(self, is_shown: Callable[[], bool]) -> bool:
        """If it is late, a dialog or a pop-up may be the cause."""
        page = self._page
        assert self._way
        stall = _STALL_SECONDS if self._has_echoed else ANSWER_SECONDS if self._way.box else 0
        deadline = page.clock.now() + page.reaction + stall
        while not self._guards.wait_until(is_shown, 5 * FRAME_SECONDS + page.lag):
            if self._dialogs.close() or page.clock.now() > deadline:
                self._has_focus = False
                return False
            if not (self._echo == page.board or page.shows_board() or self._closes_suggestions()):
                self._has_focus, self._is_unsure = False, True
                raise BoardLost
        self._has_focus = True
        return True

    def _went_astray(self) -> NotSent:
        """The focus is taken back from the page once. One that the player has moved is left alone."""
        assert self._way
        if self._dialogs.has_just_closed or self._dialogs.await_player():
            return NotSent()
        log.debug("the letters did not show")
        self._has_strayed |= bool(self._way.box) or self._has_echoed
        self._losses += self._has_echoed
        is_lost = self._losses > int(self._guards.sees_pointer) or self._guards.has_player_moved_pointer()
        return NotSent(obstacle=EndReason.KEYS_ELSEWHERE if is_lost and self._has_echoed else None)
