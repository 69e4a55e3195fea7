"""Types words, never more than a few ahead of the page."""

import time

from assistant.desktop.base import BACKSPACE, ENTER
from assistant.geometry import Rect
from assistant.lookout import Lookout
from assistant.play.address_bar import FOCUSED_PIXELS, PAINT_SECONDS, TYPED_PIXELS, AddressBar
from assistant.play.guards import Guards
from assistant.play.outcome import Disturbed, End, Halt
from assistant.play.page import Page
from assistant.play.plan import FIRST_CLEARING, clearing_keys, letter_keys
from solver import Word
from solver.board import Position

_FIRST_REACTION_SECONDS = 0.4
_STALL_SECONDS = 3.0
_FRAME_SECONDS = 0.02
_RESTLESS_SECONDS = 0.15
_BOX_MARGIN = 24


class Typist:
    """The first words go one step at a time, to learn where and how fast the page shows them.

    After that, every few words it waits between the letters and Enter until that place has changed
    and come to rest. All that was sent before has then been taken.
    """

    def __init__(self, guards: Guards, lookout: Lookout, words_ahead: int) -> None:
        self._guards, self._lookout, self._words_ahead = guards, lookout, words_ahead
        self._recent: list[Position] = []
        self.unconfirmed: list[Word] = []
        self._ahead = 0  # words sent since the page last caught up
        self._echo: Rect | None = None  # where the page showed the letters
        self.resume()

    def resume(self) -> None:
        """Start afresh: the page may be laid out anew, and its box may hold half a word."""
        assert self._lookout.window
        self._page = Page(self._lookout, self._guards, self._lookout.window.bounds)
        self._bar = AddressBar(self._lookout)
        self._trials, self._learnt, self._latency = 0, False, _FRAME_SECONDS
        self._clearing, self._restless = FIRST_CLEARING, False

    def enter(self, word: Word) -> bool:
        self._recent = [*self._recent[-self._words_ahead * len(word.path) :], *word.path]
        if not self._learnt:
            self._try_out(word)
        else:
            self._look()
            self._guards.tap(letter_keys(word))
            if self._ahead >= self._words_ahead:
                self._catch_up()
            self._guards.tap([ENTER])
        self.unconfirmed.append(word)
        self._ahead += 1
        return True

    def between_words(self) -> None:
        """Clear the box, and judge a trial word. It counts as entered by now, however this ends."""
        self._guards.tap(clearing_keys(self.unconfirmed[-1]))
        if self._learnt:
            return
        self._trials += 1
        reaction = self._page.await_change(_FIRST_REACTION_SECONDS)
        self._latency = max(self._latency, reaction or 0)
        if reaction is not None and self._echo:
            self._learn(self._echo)
        elif self._page.proves_to_take_words():
            self._learn(self._page.touched_area())

    def finish(self) -> None:
        if self.unconfirmed:
            self._page.await_change(_FIRST_REACTION_SECONDS)
            self._page.await_quiet(self._latency, self._words_ahead * self._latency)
            self._look()
            self.unconfirmed.clear()

    def _try_out(self, word: Word) -> None:
        self._look()
        if self._trials:
            self._page.changed()
        self._guards.tap([*self._clearing, *letter_keys(word)])
        sent = time.monotonic()
        echo = self._page.await_change(_FIRST_REACTION_SECONDS)
        self._page.await_quiet(2 * _FRAME_SECONDS, 0.15)
        if self._clearing:
            left = max(PAINT_SECONDS - (time.monotonic() - sent), _RESTLESS_SECONDS)
            if self._guards.wait_until(lambda: self._bar.changed(TYPED_PIXELS), left):
                self._guards.tap([BACKSPACE] * (len(word.letters) + 1))  # one more, for its suggestion
                raise Halt(End.ADDRESS_BAR)
        self._clearing = []
        # On a page that never rests, a change proves nothing: it gets all the trials.
        self._restless |= self._page.changed() and self._page.await_change(_RESTLESS_SECONDS) is not None
        self._echo = None if echo is None or self._restless else self._page.touched_area()
        self._look()
        del self.unconfirmed[:-1]
        self._ahead = 0
        self._guards.tap([ENTER])

    def _learn(self, area: Rect | None) -> None:
        assert area and self._lookout.window
        area = area.grown(_BOX_MARGIN).clip(self._lookout.window.bounds)
        self._page, self._learnt = Page(self._lookout, self._guards, area), True
        self._burst_began = time.monotonic()

    def _catch_up(self) -> None:
        while self._page.await_change(_FIRST_REACTION_SECONDS) is None:
            self._look()
            if time.monotonic() - self._burst_began > _STALL_SECONDS:
                raise Halt(End.NO_EFFECT)
        # A page with an animation never rests, but has had its time when each word has had its own.
        self._page.await_quiet(self._latency, self._words_ahead * self._latency)
        self._look()
        if self._bar.changed(FOCUSED_PIXELS):
            raise Halt(End.ADDRESS_BAR)
        # On a busy machine a pop-up shows late, so the last burst stays in doubt for one more.
        del self.unconfirmed[: -self._ahead]
        self._ahead, self._burst_began = 0, time.monotonic()

    def _look(self) -> None:
        if not self._lookout.in_place(excusing=self._recent):
            raise Disturbed
