"""The place where a game takes typed letters, and the record of which letters there are ours.

Nothing says where keys go inside a window. The only proof is a letter that has just been seen to arrive, so
Enter and Backspace follow such a letter at once, or are not sent.
"""

import logging
import math
from collections.abc import Callable, Sequence

from assistant.desktop.interface import BACKSPACE, ENTER
from assistant.play.calibration import Typing
from assistant.play.dialogs import Dialogs
from assistant.play.interruptions import PlayAborted
from assistant.play.keyboard.echo import Echo
from assistant.play.outcome import EndReason
from assistant.play.page import FRAME_SECONDS, STEADY_SECONDS, Page
from assistant.play.spelling import MOST_EXTRA, count_ours, has_gained, is_whole, plain, without_caret
from assistant.vision.changes import differ
from solver.board import Position

log = logging.getLogger(__name__)

# A letter proves where keys go for this many seconds after the screenshot that first showed it.
PROOF_SECONDS = 2 * FRAME_SECONDS
# A page that shows nothing for this many seconds is not getting our keys.
_STALL_SECONDS = 2.0


class Field:
    """`typed` is the word under way. `earlier` are letters of ours that the game may or may not have kept."""

    def __init__(self, page: Page, dialogs: Dialogs, typing: Typing, earlier: str = "") -> None:
        self._page, self._dialogs = page, dialogs
        self.echo, self.legible = Echo(page, typing.echo), typing.legible
        self.earlier, self.typed = earlier, ""
        self.lit: tuple[Position, ...] = ()  # the tiles that our letters may have changed
        self._proved_at = -math.inf

    @property
    def is_proved(self) -> bool:
        return self._page.clock.now() - self._proved_at <= PROOF_SECONDS

    @property
    def stall_seconds(self) -> float:
        return _STALL_SECONDS + 3 * self._page.lag

    def claim(self, leftovers: tuple[str, ...]) -> None:
        """The player may have typed since an earlier play, so its letters must show whole to be ours."""
        if self.legible and leftovers:
            text = self.echo.text()
            leftovers = tuple(each for each in leftovers if is_whole(text, each, self.echo.is_full))
        self.earlier = max(leftovers, key=len, default="")

    def type(self, letters: str) -> None:
        def note(keys: Sequence[str]) -> None:
            self.typed += "".join(keys)

        self._page.guards.tap(letters.lower(), note)
        self._proved_at = -math.inf

    def saw_them_arrive(self) -> None:
        self._proved_at = self.echo.changed_at

    def add(self, letter: str, by_pixels: bool = False, patient: bool = True) -> bool:
        """Type one letter. True as soon as it shows."""
        page, echo = self._page, self.echo
        if by_pixels or not self.legible:
            # A focus ring that fades would pass for the letter.
            was = page.steady(echo.area) if patient else echo.look()
            self.type(letter)
            shown = self.await_echo(lambda: differ(was, echo.look()), patient)
        else:
            text = echo.text()
            self.type(letter)
            shown = self.await_echo(lambda: has_gained(text, echo.text(), letter), patient)
        if shown:
            self._proved_at = page.clock.now()
            self.require_board()  # Another tab changes the echo too.
        return shown

    def enter(self, surplus: int) -> None:
        """End the word, without its last `surplus` letters."""
        self._page.guards.tap([*[BACKSPACE] * surplus, ENTER])

    def set_aside(self, letters: str) -> None:
        self.earlier, self.typed, self._proved_at = letters, "", -math.inf

    def erase(self, spare: str, patient: bool = True) -> bool:
        """Take back our letters, after a `spare` one has shown that keys still go there. False if not."""
        if not (self.is_proved or self.add(spare, patient=patient)):
            return False
        count, has_others = len(self.earlier + self.typed), False
        # A full box hides the start of our letters, but then it cannot show more than we typed.
        if self.legible and (not self.echo.is_full or len(plain(self.echo.last_text)) > count + MOST_EXTRA):
            count, has_others = count_ours(self.echo.last_text, self.earlier, self.typed)
        is_counted_by_sight = count not in (len(self.typed), len(self.earlier + self.typed))
        self._page.guards.tap([BACKSPACE] * count)
        self.set_aside("")
        if has_others:
            log.debug("the box holds other text, which is not ours to delete")
            raise PlayAborted(EndReason.BOX_NOT_EMPTY)
        if is_counted_by_sight and (left := self._left_of(self.echo.last_text)):
            log.debug("a letter was miscounted, and is still in the box")
            self.earlier = left
            return self.erase(spare)
        return True

    def _left_of(self, erased: str) -> str:
        """The start of the erased text, if that stays in the box. The reader may have missed a letter."""

        def left() -> str:
            text = self.echo.text()
            starts = (each for each in (plain(text), without_caret(text)) if plain(erased).startswith(each))
            return next(starts, "")

        return "" if self._page.guards.wait_until(lambda: not left(), self._page.reaction) else left()

    def require_board(self) -> None:
        self._page.require_board(ignoring=self.lit)

    def await_echo(self, condition: Callable[[], bool], patient: bool = True) -> bool:
        """If the echo is late, a dialog or a pop-up may be the cause."""
        page = self._page
        deadline = page.clock.now() + (self.stall_seconds if patient else 2 * page.reaction)
        while not page.guards.wait_until(condition, 2 * STEADY_SECONDS):
            is_late = page.clock.now() > deadline
            if self._dialogs.close() or (is_late and self._dialogs.await_player()):
                return page.guards.wait_until(condition, page.reaction)
            self.require_board()
            if is_late:
                log.debug("the letters did not show")
                return False
        return True
