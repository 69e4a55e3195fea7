"""Declines a dialog that our own word raised, and leaves any other to the player."""

import logging
import math
import re
from collections.abc import Callable
from contextlib import AbstractContextManager

from assistant.desktop.interface import ESCAPE
from assistant.frame import Frame
from assistant.geometry import Rect, enclosing
from assistant.play.buttons import label_of
from assistant.play.calibration import FRAME_SECONDS
from assistant.play.interruptions import BoardLost
from assistant.play.outcome import EndReason
from assistant.play.page import Page
from assistant.vision.changes import changed_areas, differ
from assistant.vision.page_text import box_around, find_lines, text_at

log = logging.getLogger(__name__)

# A dialog that comes later than this after a word is not that word's, and is left to the player.
_OURS_FOR_SECONDS = 2.5
# What browsers write on an alert's button. Accents are read as plain letters, or as unknown ones.
_OK = re.compile(
    r"ok|close|aceptar|d.?acord|fermer|cerrar|schlie.{1,2}en|chiudi|fechar|sluit(en)?|zamknij|tamam"
)
# Such a label is between this many times as wide as it is high. Reading only those lines saves time.
_NARROWEST, _WIDEST = 1.2, 7
# A browser's dialog ignores keys for a moment after it opens, so Escape may be needed more than once.
_MOST_ESCAPES = 3
# A dialog's other buttons lie within this many units of its OK, across and down.
_BUTTON_REACH = (500, 160)
# A dialog is at least this many times as high as the letters of its OK, and a button is less.
_LOWEST_PANEL = 6
_DECLINING_LABELS = ("cancel", "no", "no thanks", "not now", "later")


class Dialogs:
    """Knows a dialog by an OK button that was not there at first, and declines it with Escape."""

    def __init__(
        self,
        page: Page,
        calm: Frame,
        stop_key_lifted: Callable[[], AbstractContextManager[None]],
        patience: float,
    ) -> None:
        """`calm` shows the page with no dialog. The player has `patience` seconds to answer a dialog."""
        self._page, self._stop_key_lifted, self._patience = page, stop_key_lifted, patience
        self._calm = calm
        self.words: set[str] = set()  # Ours may show anywhere, and CLOSE is one.
        self._last: Frame | None = None  # the OK button of the last one
        self._word_ended = self._closed_at = -math.inf
        self._was_a_question = False  # The last one had a second button.

    def note_word(self) -> None:
        self._word_ended = self._page.clock.now()

    @property
    def has_just_closed(self) -> bool:
        return self._page.clock.now() - self._closed_at < self._page.reaction

    @property
    def swallowed_a_word(self) -> bool:
        """A notice is the game's answer to a word, but a question may have come before it."""
        return self.has_just_closed and self._was_a_question

    def is_open_again(self) -> bool:
        """A quick look, which ends the wait for a score that will not rise."""
        return bool(self._last and not differ(self._last, self._page.look(self._last.screen_bounds)))

    def close(self) -> bool:
        """True if there was a dialog of ours, and it is now gone."""
        page = self._page
        is_recent = page.clock.now() - self._word_ended < _OURS_FOR_SECONDS
        is_ours = is_recent and self._closed_at < self._word_ended
        if not is_ours or not (button := self._ok_button()):
            return False
        log.debug("a dialog has opened, with its button at %s", button)
        shown = page.steady(button)
        self._last = shown
        self._was_a_question = not self._is_alone(button)

        def is_gone() -> bool:
            return page.guards.wait_until(
                lambda: differ(shown, page.look(button)) and not self._ok_button(button), page.reaction
            )

        if not (page.guards.knows_focus or self._stays_before_the_game(is_gone)):
            return False
        for _ in range(_MOST_ESCAPES):
            self._escape()
            if is_gone():
                break
        else:
            # Where the focus is not known, a dialog that is deaf to the game's keys is another program's.
            if not (page.guards.knows_focus and (way_out := self._way_out(button))):
                return False
            page.guards.click(way_out.centre, FRAME_SECONDS)
            page.guards.release_pointer()
            if not is_gone():
                return False
        self._closed_at = page.clock.now()
        page.guards.release_pointer()
        return True

    def close_suggestions(self, box: Rect) -> bool:
        """A browser's list of earlier entries may hang from a box over the board. True if that is gone."""
        page, below = self._page, box.moved(0, round(1.2 * box.height))
        # On a busy page the list may open again, for letters that were typed before our Escape.
        for _ in range(_MOST_ESCAPES):
            if box.bottom > page.board.centre[1] or not differ(self._calm.crop(below), page.look(below)):
                return False
            self._escape()
            if page.guards.wait_until(page.shows_board, page.reaction):
                return True
        return False

    def _escape(self) -> None:
        with self._stop_key_lifted():
            self._page.guards.tap([ESCAPE])
            self._page.guards.pause(2 * FRAME_SECONDS)

    def _stays_before_the_game(self, is_gone: Callable[[], bool]) -> bool:
        """Give the game's window the focus, so that no other gets our Escape. It may cover the dialog."""
        try:
            self._page.click_bare_page()
        except BoardLost:
            return False
        return not is_gone()

    def await_player(self) -> bool:
        """Pause while a dialog is open. True if there was one. If it stays, play ends."""
        page = self._page
        if not (button := self._ok_button()):
            return False
        log.debug("a dialog that is not ours is open, so play pauses")
        with page.guards.players_turn(page.clock.now() + self._patience, EndReason.DIALOG):
            page.guards.wait_until(lambda: not self._ok_button(button))
            page.steady(button)
        self._closed_at, self._was_a_question = page.clock.now(), True
        return True

    def _ok_button(self, near: Rect | None = None) -> Rect | None:
        frame = self._page.look(near and near.grown(near.height))
        changes = [near] if near else changed_areas(self._calm, frame)
        for line in find_lines(frame.crop(enclosing(changes).grown(8))) if changes else ():
            is_new = (
                any(line.overlaps(area) for area in changes)
                and _NARROWEST < line.width / line.height < _WIDEST
            )
            if is_new and _OK.fullmatch(text := text_at(frame, line)) and not self._was_there(line):
                is_a_word = text in self.words or not _panel_around(self._page.look(), line)
                if text == "ok" or not is_a_word:
                    return line
        return None

    def _was_there(self, button: Rect) -> bool:
        """The game's own OK button changes too, when it is pointed at or greyed."""
        then = self._calm.crop(button.grown(button.height))
        return any(_OK.fullmatch(text_at(then, line)) for line in find_lines(then))

    def _way_out(self, ok: Rect) -> Rect | None:
        """The button that declines, or OK if nothing else that has appeared could be a button."""
        frame, calm = self._page.look(), self._calm
        panel = _panel_around(frame, ok) or frame.screen_bounds
        others = {
            line: label_of(text)
            for line in find_lines(frame.crop(ok.grown(*self._page.scaled(_BUTTON_REACH)).clip(panel)))
            if not line.overlaps(ok) and len(label_of(text := text_at(frame, line))) > 1
            if text != text_at(calm, line)
        }
        if declining := [line for line, label in others.items() if label in _DECLINING_LABELS]:
            return min(declining, key=lambda line: math.dist(line.centre, ok.centre))
        # A notice has its message above its button, and with no outline of its own.
        is_notice = all(
            line.bottom < ok.top
            and not box_around(frame.crop(line.grown(8 * ok.height, 2 * ok.height)), line)
            for line in others
        )
        return ok if others and is_notice and not self._was_a_question else None

    def _is_alone(self, button: Rect) -> bool:
        """Beside another button, OK would be a yes."""
        row = self._page.look(button.grown(6 * button.width, button.height))
        return not any(
            sum(map(str.isalpha, text_at(row, line))) > 1
            for line in find_lines(row)
            if not line.overlaps(button)
        )


def _panel_around(frame: Frame, ok: Rect) -> Rect | None:
    """The ground that a dialog is written on. The button's own face and focus ring lie within it."""
    box: Rect | None = ok
    while box and box.height < _LOWEST_PANEL * ok.height:
        box = box_around(frame, box)
    return box
