"""Types words, and ends each only just after its letters have shown."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from assistant.frame import Frame
from assistant.geometry import Rect
from assistant.play.buttons import ENDING_LABELS, Buttons
from assistant.play.calibration import Calibration, Typing
from assistant.play.dialogs import Dialogs
from assistant.play.entry import Answer
from assistant.play.interruptions import BoardLost, PlayAborted
from assistant.play.keyboard.field import PROOF_SECONDS, Field
from assistant.play.keyboard.keys import spare_letter
from assistant.play.keyboard.probe import TypingProbe
from assistant.play.keyboard.text_box import focus_box, is_still_a_box
from assistant.play.outcome import EndReason
from assistant.play.page import FRAME_SECONDS, STEADY_SECONDS, Page
from assistant.play.spelling import MOST_EXTRA, follows, is_exactly, is_nearly, is_whole, plain, without_caret
from assistant.vision.changes import differ
from solver import Word

log = logging.getLogger(__name__)

# After this many words in a row that showed but could not be read, reading is given up.
_MOST_MISREAD = 3
# The focus is taken back from the page this many times. Each loss may leave a word's letters elsewhere.
_MOST_RETURNS = 1


class KeyboardEntry:
    """Where the echo can be read, a word follows the last one's Enter at once, and is ended when it is read.

    Otherwise each word waits for an empty box. If a word is likely to wait for its Enter, its last letter
    is held back until then, since the focus may move meanwhile.
    """

    method, seen = "type", True

    def __init__(self, page: Page, dialogs: Dialogs, probe: TypingProbe, typing: Typing, known: bool) -> None:
        """A `known` way of typing comes from a profile, and may be stale."""
        self._page, self._dialogs, self._probe, self._buttons = page, dialogs, probe, Buttons(page)
        self.proven = known
        self._focus_is_known = not known  # A remembered way has had no probe.
        self.unended: set[Word] = set()
        self._went_elsewhere = False  # Letters did not show, though the board was in view.
        self._typed_under_cover = False  # The board was lost before some letters could be seen.
        self._adopt(typing, "")
        self._field.claim(typing.leftovers)
        self._last: Word | None = None  # It was ended, and may still be in the box.
        self._spare, self._held_back, self._will_wait, self._spelled_at = probe.letters[:1], "", True, 0.0
        self._misread, self._returns, self._must_probe = 0, 0, False
        if known and typing.box and is_still_a_box(page, page.from_board(typing.box), self._field.earlier):
            focus_box(page, page.from_board(typing.box))

    @property
    def strayed(self) -> bool:
        return self._went_elsewhere or self._typed_under_cover

    def _adopt(self, typing: Typing, earlier: str) -> None:
        self._typing, self._field = typing, Field(self._page, self._dialogs, typing, earlier)
        self._echo = self._field.echo
        self._empty: Frame | None = None

    def noted_in(self, calibration: Calibration) -> Calibration:
        """Nothing is sent after a stop, so the next play takes back what this one has left."""
        field = self._field
        is_ours_alone = field.legible or self._echo.is_on_board
        texts = {field.earlier, field.typed, field.earlier + field.typed} - {""}
        leftovers = tuple(sorted(texts)) if is_ours_alone else ()
        return replace(calibration, typing=replace(self._typing, legible=field.legible, leftovers=leftovers))

    def spell(self, word: Word, careful: bool) -> bool:
        if not ((self._focus_is_known or self._confirm()) and (not self._must_probe or self._probe_again())):
            return False
        field, spare = self._field, spare_letter(self._page.tracker.reading.board, word.path)
        field.lit = field.lit[-len(self._last.path) :] + word.path if self._last else word.path
        careful |= not field.legible or self._typing.by_button
        self._held_back = word.letters[-1] if careful or self._will_wait or not spare else ""
        letters = word.letters.removesuffix(self._held_back)
        with self._noting_a_lost_board():
            arrived = self._type_carefully(letters) if careful else self._type_quickly(letters)
            # Another tab may have a box in the same place.
            self._page.require_board(ignoring=field.lit if self._echo.is_on_board else ())
        self._spare, self._spelled_at = spare or self._probe.letters[:1], self._page.clock.now()
        return arrived

    @contextmanager
    def _noting_a_lost_board(self) -> Iterator[None]:
        try:
            yield
        except BoardLost:
            self._typed_under_cover |= bool(self._field.typed)
            raise

    def end(self, word: Word, on_sent: Callable[[], None], answer: Answer | None) -> bool:
        page, field = self._page, self._field
        self._will_wait = page.clock.now() - self._spelled_at > PROOF_SECONDS / 2
        proof = self._held_back or ("" if field.is_proved else self._spare)
        dialog_before = self._dialogs.closed_at
        with self._noting_a_lost_board():
            if proof and not self._add(proof):
                # The last word's dialog may have come late, which is no fault of this word.
                if self._dialogs.closed_at == dialog_before or not self.spell(word, careful=True):
                    return False
                self._dialogs.before_ending()
                return self.end(word, on_sent, answer)
        if not self._typing.by_button:
            field.enter(surplus=len(proof) - len(self._held_back))
        elif button := self._buttons.labelled(ENDING_LABELS):
            page.guards.click(button, FRAME_SECONDS)
        else:
            self._erase()
            return False
        self._last = word
        self.unended.discard(word)
        field.set_aside(word.letters)
        on_sent()
        if self._typing.by_button:
            focus_box(page, self._echo.area)
        if answer:
            self._observe(word, answer)
        return True

    def _observe(self, word: Word, answer: Answer) -> None:
        page, sent = self._page, self._page.clock.now()
        # A word that is still there after a moment, and gone after the answer, was with a server.
        stayed = self._field.legible and not page.guards.wait_until(
            lambda: not is_nearly(self._echo.text(), word.letters),
            page.lag + max(STEADY_SECONDS, page.lag / 2),
        )
        self.proven |= answer()
        if stayed and self._dialogs.closed_at < sent and not is_nearly(self._echo.text(), word.letters):
            self._typing = replace(self._typing, wipes=True)
        self.tidy()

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
        self._must_probe = True

    def tidy(self) -> None:
        page, field, last = self._page, self._field, self._last

        def is_gone() -> bool:
            if field.legible:
                return not is_nearly(self._echo.text(), field.earlier)
            return bool(self._empty and not differ(self._empty, self._echo.look()))

        if not last or self._must_probe:
            return
        is_prompt = self._typing.sticky and not self._typing.wipes
        if not page.guards.wait_until(is_gone, page.lag + STEADY_SECONDS if is_prompt else 2 * page.reaction):
            self._dialogs.close()
            if not is_gone():
                log.debug("the word stayed in the box")
                self._typing = replace(self._typing, sticky=True)
                self._erase()
                field.set_aside(last.letters)
                page.guards.wait_until(is_gone, page.reaction)
        self._last = None
        field.set_aside("")

    def _type_quickly(self, letters: str) -> bool:
        page, field, echo = self._page, self._field, self._echo
        if self._typing.wipes or (field.earlier and is_nearly(letters, field.earlier)):
            self.tidy()
        before, dialog_before = echo.text(), self._dialogs.closed_at
        expected = (letters, field.earlier + letters)
        field.type(letters)

        def is_decided() -> bool:
            text = echo.text()
            if text != before and any(is_exactly(text, each) for each in expected):
                field.saw_them_arrive()
                return True
            patience = min(self._patience(text, each) for each in expected)
            waiting = text == before or not plain(text) or not echo.has_stood(patience)
            return not waiting or self._dialogs.closed_at > dialog_before

        shown = field.await_echo(is_decided)
        if self._dialogs.closed_at > dialog_before:
            page.steady(echo.area)
            self._doubt_last(self._dialogs.was_a_question)
            # A dialog swallows keys, so a letter that seems to be missing may well be.
            text = echo.text()
            has_arrived = is_exactly(text, letters)
        elif shown:
            # A full box hides the word's start, and with it any word that has stayed.
            text, may_hide = echo.last_text, echo.is_full and not (self._typing.sticky and field.earlier)
            has_arrived = is_whole(text, letters, may_hide)
        else:
            self._return_to_box()
            return False
        if has_arrived and not (field.earlier and is_exactly(text, field.earlier)):
            self._misread = 0
            self._last, field.earlier = None, ""  # The box holds this word alone.
            return True
        log.debug("the word is not whole in the box")
        if field.earlier and (follows(text, field.earlier) or echo.is_full):
            self._typing = replace(self._typing, sticky=True)
        only_followed_the_last = follows(text, field.earlier) and not echo.is_full
        if not self._erase():
            return False
        # The box is empty now, so this cannot happen twice.
        return self._type_quickly(letters) if only_followed_the_last else self._type_carefully(letters)

    def _patience(self, text: str, letters: str) -> float:
        """How long other text must stand before it counts. The word's start may be all that is drawn yet."""
        if is_nearly(text, letters) and not plain(letters).startswith(without_caret(text)):
            return 2 * FRAME_SECONDS
        return self._page.reaction

    def _type_carefully(self, letters: str) -> bool:
        page, field, echo = self._page, self._field, self._echo
        self.tidy()
        page.require_board(ignoring=field.lit if echo.is_on_board else ())
        before = self._empty = page.steady(echo.area)
        dialog_before = self._dialogs.closed_at
        field.type(letters)
        shown = field.await_echo(lambda: differ(before, echo.look()))
        if self._dialogs.closed_at > dialog_before:
            self._erase()
            return False
        if not shown:
            self._return_to_box()
            return False
        page.steady(echo.area, 3 * STEADY_SECONDS)
        if not field.legible or page.guards.wait_until(
            lambda: is_whole(echo.text(), letters, echo.is_full), page.reaction
        ):
            self._misread = 0
            return True
        if len(plain(echo.last_text)) > len(letters) + MOST_EXTRA:
            log.debug("the box holds more than our word")
            self._erase()
            return False
        self._misread += 1
        field.legible = self._misread < _MOST_MISREAD
        return True

    def _add(self, letter: str) -> bool:
        """False if the letter did not show. Then nothing is left of the word."""
        dialog_before = self._dialogs.closed_at
        if self._field.add(letter, by_pixels=self._misread > 0):
            return True
        if self._dialogs.closed_at > dialog_before:
            self._erase()
        else:
            self._return_to_box()
        return False

    def _erase(self) -> bool:
        """False if the focus had to be taken back for it."""
        dialog_before = self._dialogs.closed_at
        erased = self._field.erase(self._spare)
        if not erased and self._dialogs.closed_at > dialog_before:
            erased = self._field.erase(self._spare)
        if not erased:
            self._return_to_box()
        self._last = None
        return erased

    def _return_to_box(self) -> None:
        """Our letters have gone elsewhere. A focus that the player has moved is not taken back."""
        page, field = self._page, self._field
        # Some games drop the focus with each alert.
        follows_dialog = page.clock.now() - self._dialogs.closed_at < field.stall_seconds + 3 * page.reaction
        self._returns += not follows_dialog
        self._went_elsewhere = True
        self._doubt_last(True)
        most = _MOST_RETURNS if page.guards.sees_pointer else 0
        if self._returns > most or page.guards.has_player_moved_pointer():
            raise PlayAborted(EndReason.KEYS_ELSEWHERE)
        if page.guards.has_pointer and is_still_a_box(page, self._box, field.earlier + field.typed):
            log.debug("clicking the text box again")
            focus_box(page, self._box)
        if not field.erase(self._spare):
            raise PlayAborted(EndReason.KEYS_ELSEWHERE)
        self._last = None

    @property
    def _box(self) -> Rect:
        return self._page.from_board(self._typing.box or self._typing.echo)

    def _doubt_last(self, has_cause: bool) -> None:
        """If the last word is still there, its Enter may not have reached the game either."""
        last, text = self._last, self._echo.text()
        if has_cause and last and (is_nearly(text, last.letters) or follows(text, last.letters)):
            self.unended.add(last)

    def _confirm(self) -> bool:
        """One letter shows whether keys go where they went last time. Like a probe, it is taken back."""
        before, sent = self._page.look(), self._page.clock.now()
        try:
            self._focus_is_known = self._field.erase(self._spare, patient=False)
        except PlayAborted as aborted:
            if aborted.reason is not EndReason.BOX_NOT_EMPTY:
                raise
            return False
        if not self._focus_is_known:
            self._probe.take_back_unread(self._spare, before, self._page.look(), sent)
        return self._focus_is_known

    def _probe_again(self) -> bool:
        old, field = self._typing, self._field
        if self._echo.is_on_board:
            self._must_probe = False
            return not (field.earlier or field.typed) or self._erase()
        ours = field.earlier + field.typed
        if not (typing := self._probe.again(old, ours)):
            raise PlayAborted(self._probe.obstacle or EndReason.KEYS_ELSEWHERE)
        # Letters that went unseen while the board was lost may turn out to be in the box after all.
        self._typed_under_cover &= not self._probe.found_ours
        typing = replace(old, echo=typing.echo, legible=typing.legible, box=typing.box or old.box)
        self._adopt(typing, "" if typing.legible else ours)
        self._last, self._must_probe = None, False
        return typing.legible or not ours or self._erase()
