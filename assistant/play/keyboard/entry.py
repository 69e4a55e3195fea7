"""Types words, and ends each only once its letters have shown."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace

from assistant.desktop.interface import BACKSPACE, ENTER
from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.play.buttons import ENDING_LABELS, Buttons
from assistant.play.calibration import Calibration, Typing
from assistant.play.dialogs import Dialogs
from assistant.play.entry import Answer
from assistant.play.interruptions import BoardLost
from assistant.play.keyboard.echo import Echo
from assistant.play.keyboard.keys import clearing_keys, letter_keys
from assistant.play.keyboard.probe import TypingProbe, focus_box
from assistant.play.keyboard.text_box import text_boxes
from assistant.play.page import FRAME_SECONDS, STEADY_SECONDS, Page
from assistant.play.spelling import is_exactly, is_nearly, is_part, plain, without_caret
from assistant.vision.changes import differ
from solver import Word
from solver.board import Position

log = logging.getLogger(__name__)

# A page that shows nothing for this many seconds is not getting our keys.
_STALL_SECONDS = 2.0
# After this many words in a row that showed but could not be read, reading is given up.
_MOST_MISREAD = 3
# A misreading adds no more letters than this.
_MOST_EXTRA = 2


class KeyboardEntry:
    """Where the echo can be read, a word follows the last one's Enter at once, and is ended when it is read.

    Otherwise each word waits for an empty box, and is ended when the box has changed and come to rest.
    """

    method, seen = "type", True

    def __init__(self, page: Page, dialogs: Dialogs, probe: TypingProbe, typing: Typing, known: bool) -> None:
        """A `known` way of typing comes from a profile, and may be stale."""
        self._page, self._dialogs, self._probe, self._buttons = page, dialogs, probe, Buttons(page)
        self.proven, self._trusted = known, not known
        self._adopt(typing)
        self._last: Word | None = None  # It was ended, and may still be in the box.
        self._unended = ""  # the letters that are typed, until they are ended or taken back
        self._recent: tuple[Position, ...] = ()
        self._misread, self._doubted = 0, False
        if known and typing.box and self._is_still_a_box(page.from_board(typing.box)):
            focus_box(page, page.from_board(typing.box))
        self._erase_leftovers()

    def _adopt(self, typing: Typing) -> None:
        self._typing, self._echo = typing, Echo(self._page, typing.echo)
        self._empty: Frame | None = None

    def noted_in(self, calibration: Calibration) -> Calibration:
        last, unended = self._last.letters if self._last else "", self._unended
        leftovers = [last + unended, unended, last] if self._typing.legible else [unended]
        return replace(calibration, typing=replace(self._typing, leftovers=tuple(filter(None, leftovers))))

    def _is_still_a_box(self, place: Rect) -> bool:
        """A page that has changed, or another that looks like it, may have a button there."""
        if any(box.holds(place.centre) for box in text_boxes(self._page, place.grown(8))):
            return True
        return any(is_nearly(self._echo.text(), letters) for letters in self._typing.leftovers)

    def _erase_leftovers(self) -> None:
        """Nothing is sent after a stop, so the next play takes back what that one had typed."""
        for letters in self._typing.leftovers:
            if not self._typing.legible or is_nearly(self._echo.text(), letters):
                self._page.guards.tap([BACKSPACE] * len(letters))
                self._page.steady(self._echo.area)
                return

    def spell(self, word: Word, careful: bool) -> bool:
        if self._doubted and not self._probe_again():
            return False
        ignoring = self._recent + word.path if self._echo.is_on_board else ()
        if careful or not self._typing.legible or self._typing.by_button:
            arrived = self._type_carefully(word, ignoring)
        else:
            arrived = self._type_quickly(word)
        self._recent, self._doubted = word.path, not arrived
        self._trusted |= arrived
        if arrived:
            try:
                self._page.require_board(ignoring=ignoring)
            except BoardLost:
                self._take_back(word)
                raise
        return arrived

    def end(self, word: Word, on_sent: Callable[[], None], answer: Answer | None) -> bool:
        page = self._page
        if not self._typing.by_button:
            page.guards.tap([ENTER])
        elif button := self._buttons.labelled(ENDING_LABELS):
            page.guards.click(button, FRAME_SECONDS)
        else:
            self._take_back(word)
            return False
        self._last, self._unended = word, ""
        on_sent()
        if self._typing.by_button:
            focus_box(page, self._echo.area)
        if answer:
            sent = page.clock.now()
            # A word that is still there after a moment, and gone after the answer, was with a server.
            stayed = self._typing.legible and not page.guards.wait_until(
                lambda: not is_nearly(self._echo.text(), word.letters), page.lag + STEADY_SECONDS
            )
            self.proven |= answer()
            if stayed and self._dialogs.closed_at < sent and not is_nearly(self._echo.text(), word.letters):
                self._typing = replace(self._typing, wipes=True)
            self.tidy()
        return True

    def drop_ending(self) -> bool:
        """A box that is in no form takes no Enter."""
        may_click = self._typing.sticky and self._page.guards.has_pointer and not self._typing.by_button
        if not (may_click and self._buttons.labelled(ENDING_LABELS)):
            return False
        self._typing = replace(self._typing, by_button=True)
        return True

    def was_hasty(self) -> None:
        """No typed word goes unseen."""

    def resume(self) -> None:
        """The page may have a new layout, and a pop-up may have taken the focus."""
        self._doubted = True

    def tidy(self) -> None:
        page, last, self._last = self._page, self._last, None
        if not last:
            return

        def is_gone() -> bool:
            if self._typing.legible:
                return not is_nearly(self._echo.text(), last.letters)
            return bool(self._empty and not differ(self._empty, self._echo.look()))

        if not page.guards.wait_until(
            is_gone, 0 if self._typing.sticky and not self._typing.wipes else 2 * page.reaction
        ):
            self._dialogs.close()
            if not is_gone():
                log.debug("the word stayed in the box")
                self._typing = replace(self._typing, sticky=True)
                page.guards.tap(clearing_keys(last))
                page.guards.wait_until(is_gone, page.reaction)

    def _type_quickly(self, word: Word) -> bool:
        if self._typing.wipes:
            self.tidy()
        page, last, self._last = self._page, self._last, None
        erased = clearing_keys(last) if last and self._typing.sticky else []
        before = self._echo.text()
        self._type(word, erased)
        dialog_before = self._dialogs.closed_at

        def is_decided() -> bool:
            text = self._echo.text()
            if is_exactly(text, word.letters) and not (last and is_exactly(text, last.letters)):
                return True
            waiting = (
                text == before or not plain(text) or not self._echo.has_stood(self._patience(text, word))
            )
            return not waiting or self._dialogs.closed_at > dialog_before

        shown = self._await(is_decided, word)
        if self._dialogs.closed_at > dialog_before:
            page.steady(self._echo.area)
        text = self._echo.text()
        if shown and self._is_whole(text, word, last):
            self._misread = 0
            return True
        log.debug("the word is not whole in the box")
        self._take_back(word)
        if not (shown and self._trusted):
            return False
        page.steady(self._echo.area)
        # A narrow box scrolls, and a full one takes no more, so the last word need not be legible there.
        left = plain(self._echo.text())
        if last and not erased and len(left) > 1 and is_part(left, last.letters):
            log.debug("the last word had stayed in the box")
            self._typing = replace(self._typing, sticky=True)
            self._take_back(last)
        return self._type_carefully(word, ())

    def _type(self, word: Word, first: Sequence[str] = ()) -> None:
        self._page.guards.tap([*first, *letter_keys(word)])
        self._unended = word.letters

    def _take_back(self, word: Word) -> None:
        self._page.guards.tap(clearing_keys(word))
        self._unended = ""

    def _patience(self, text: str, word: Word) -> float:
        """How long other text must stand before it counts. The word's start may be all that is drawn yet."""
        if is_nearly(text, word.letters) and not plain(word.letters).startswith(without_caret(text)):
            return 2 * FRAME_SECONDS
        return self._page.reaction

    def _is_whole(self, text: str, word: Word, last: Word | None) -> bool:
        """A game may wipe the word's start, and a dialog may swallow its end. A full box hides the start."""
        shown, wanted = plain(text), plain(word.letters)
        if is_exactly(text, word.letters):
            return True
        if self._echo.is_full and len(wanted) > len(shown):
            return is_nearly(text, word.letters[-len(shown) :])
        is_other = (last and is_exactly(text, last.letters)) or without_caret(text) in wanted
        return not is_other and is_nearly(text, word.letters)

    def _type_carefully(self, word: Word, ignoring: tuple[Position, ...]) -> bool:
        page, echo = self._page, self._echo
        self.tidy()
        page.require_board(ignoring=ignoring)
        before = page.steady(echo.area) if self._trusted else echo.look()
        self._empty = before
        self._type(word)
        if not self._await(lambda: differ(before, echo.look()), word):
            self._take_back(word)
            return False
        page.steady(echo.area, 3 * STEADY_SECONDS)
        if self._typing.legible and not page.guards.wait_until(
            lambda: self._is_whole(echo.text(), word, None), page.reaction
        ):
            if len(plain(echo.text())) > len(word.letters) + _MOST_EXTRA:
                log.debug("the box holds more than our word")
                self._take_back(word)
                return False
            self._misread += 1
            self._typing = replace(self._typing, legible=self._misread < _MOST_MISREAD)
        return True

    def _await(self, condition: Callable[[], bool], word: Word) -> bool:
        """Wait for the echo. If it is late, a dialog or a pop-up may be the cause."""
        page = self._page
        deadline = page.clock.now() + (_STALL_SECONDS + 3 * page.lag if self._trusted else 2 * page.reaction)
        while not page.guards.wait_until(condition, 2 * STEADY_SECONDS):
            if self._dialogs.close():
                return condition() or page.guards.wait_until(condition, page.reaction)
            try:
                page.require_board(ignoring=self._recent + word.path)
            except BoardLost:
                self._take_back(word)
                raise
            if page.clock.now() > deadline:
                log.debug("the letters did not show")
                return False
        return True

    def _probe_again(self) -> bool:
        page, old = self._page, self._typing
        if self._last:
            page.guards.tap(clearing_keys(self._last) if old.sticky else [])
            self._last = None
        if not (typing := self._probe.with_the_focus() or self._probe.in_a_box()):
            return False
        self._adopt(replace(typing, box=typing.box or old.box, sticky=old.sticky, by_button=old.by_button))
        self._doubted = False
        return True
