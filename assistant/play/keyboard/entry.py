"""Types words, never more than a few ahead of the page."""

import logging

from assistant.desktop.interface import BACKSPACE, ENTER
from assistant.geometry import Rect
from assistant.play.guards import Guards
from assistant.play.interruptions import BoardLost, PlayAborted
from assistant.play.keyboard.address_bar import FOCUSED_PIXELS, PAINT_SECONDS, TYPED_PIXELS, AddressBar
from assistant.play.keyboard.keys import FIRST_CLEARING, clearing_keys, letter_keys
from assistant.play.outcome import EndReason
from assistant.play.region_watcher import RegionWatcher
from assistant.tracking.tracker import BoardTracker
from solver import Word
from solver.board import Position

log = logging.getLogger(__name__)

# A page that takes our keys shows them within this many seconds, even on a mirrored phone.
_FIRST_REACTION_SECONDS = 0.4
# A page that shows nothing for this long has stopped taking keys.
_STALL_SECONDS = 3.0
# One frame, with a little to spare.
_FRAME_SECONDS = 0.02
# A page that changes again within this time, with no key sent, has an animation.
_ANIMATION_SECONDS = 0.15
# The area that is watched reaches this far beyond where the first word showed, since others are wider.
_BOX_MARGIN = 24


class KeyboardEntry:
    """Types words, and keeps pace with the page.

    The first words go one step at a time, to learn where and how fast the page echoes them. After that,
    every few words it waits between the letters and Enter until that place has changed and come to rest.
    The page has then taken all that was sent before.
    """

    def __init__(self, guards: Guards, tracker: BoardTracker, words_ahead: int) -> None:
        self._guards, self._tracker, self._words_ahead = guards, tracker, words_ahead
        self._recent: list[Position] = []
        self.unconfirmed: list[Word] = []
        self._ahead = 0  # words sent since the page last caught up
        self._echo: Rect | None = None  # where the page showed the letters
        self.resume()

    def resume(self) -> None:
        """Learn the page again, since it may have a new layout and its box may hold half a word."""
        assert self._tracker.window
        self._watcher = RegionWatcher(self._tracker, self._guards, self._tracker.window.bounds)
        self._bar = AddressBar(self._tracker)
        self._trials, self._learnt, self._latency = 0, False, _FRAME_SECONDS
        self._clearing, self._animated = FIRST_CLEARING, False

    def enter(self, word: Word) -> bool:
        self._recent = [*self._recent[-self._words_ahead * len(word.path) :], *word.path]
        if not self._learnt:
            self._try_out(word)
        else:
            self._require_board()
            self._guards.tap(letter_keys(word))
            if self._ahead >= self._words_ahead:
                self._catch_up()
            self._guards.tap([ENTER])
        self.unconfirmed.append(word)
        self._ahead += 1
        return True

    def between_words(self) -> None:
        """Clear the box. After a trial word, see whether the page reacted to it."""
        self._guards.tap(clearing_keys(self.unconfirmed[-1]))
        if self._learnt:
            return
        self._trials += 1
        reaction = self._watcher.await_change(_FIRST_REACTION_SECONDS)
        log.debug("trial word %d: the reaction to Enter %s", self._trials, _took(reaction))
        self._latency = max(self._latency, reaction or 0)
        if reaction is not None and self._echo:
            self._learn(self._echo)
        elif self._watcher.proves_to_take_words():
            self._learn(self._watcher.touched_area())

    def finish(self) -> None:
        if self.unconfirmed:
            self._watcher.await_change(_FIRST_REACTION_SECONDS)
            self._watcher.await_quiet(self._latency, self._words_ahead * self._latency)
            self._require_board()
            self.unconfirmed.clear()

    def _try_out(self, word: Word) -> None:
        """Type a word slowly, and see where it shows before Enter is pressed."""
        self._require_board()
        if self._trials:
            self._watcher.changed()
        self._guards.tap([*self._clearing, *letter_keys(word)])
        sent = self._guards.clock.now()
        echo = self._watcher.await_change(_FIRST_REACTION_SECONDS)
        self._watcher.await_quiet(2 * _FRAME_SECONDS, 0.15)
        if self._clearing:
            left = max(PAINT_SECONDS - (self._guards.clock.now() - sent), _ANIMATION_SECONDS)
            if self._guards.wait_until(lambda: self._bar.changed(TYPED_PIXELS), left):
                log.debug("the toolbar changed, so the letters are taken back")
                # One more Backspace removes the address that the browser suggests.
                self._guards.tap([BACKSPACE] * (len(word.letters) + 1))
                raise PlayAborted(EndReason.ADDRESS_BAR)
        self._clearing = []
        # On a page that never rests, one change proves nothing, so all the trial words are needed.
        self._animated |= (
            self._watcher.changed() and self._watcher.await_change(_ANIMATION_SECONDS) is not None
        )
        self._echo = None if echo is None or self._animated else self._watcher.touched_area()
        log.debug("the echo %s, at %s; the page is animated: %s", _took(echo), self._echo, self._animated)
        self._require_board()
        del self.unconfirmed[:-1]
        self._ahead = 0
        self._guards.tap([ENTER])

    def _learn(self, area: Rect | None) -> None:
        assert area and self._tracker.window
        area = area.grown(_BOX_MARGIN).clip(self._tracker.window.bounds)
        log.debug("the page takes words; watching %s, with a latency of %.0f ms", area, 1000 * self._latency)
        self._watcher, self._learnt = RegionWatcher(self._tracker, self._guards, area), True
        self._burst_began = self._guards.clock.now()

    def _catch_up(self) -> None:
        """Wait until the page has shown all that was sent."""
        while self._watcher.await_change(_FIRST_REACTION_SECONDS) is None:
            self._require_board()
            if self._guards.clock.now() - self._burst_began > _STALL_SECONDS:
                log.debug("the page has shown nothing for %.0f s", _STALL_SECONDS)
                raise PlayAborted(EndReason.NO_EFFECT)
        # A page with an animation never rests, so this wait is limited to the latency of each word.
        self._watcher.await_quiet(self._latency, self._words_ahead * self._latency)
        self._require_board()
        if self._bar.changed(FOCUSED_PIXELS):
            log.debug("the toolbar changed, so it probably has the focus")
            raise PlayAborted(EndReason.ADDRESS_BAR)
        log.debug(
            "the page caught up with %d words in %.0f ms",
            self._ahead,
            1000 * (self._guards.clock.now() - self._burst_began),
        )
        # A busy machine shows a pop-up late, so these words stay unconfirmed until the next catch-up.
        del self.unconfirmed[: -self._ahead]
        self._ahead, self._burst_began = 0, self._guards.clock.now()

    def _require_board(self) -> None:
        if not self._tracker.in_place(may_be_hidden=self._recent):
            raise BoardLost


def _took(seconds: float | None) -> str:
    return "did not show" if seconds is None else f"took {1000 * seconds:.0f} ms"
