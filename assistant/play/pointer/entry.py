"""Enters words by drags or clicks, and learns how the game wants them ended."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from assistant.play.calibration import Action, Calibration, Pointing
from assistant.play.dialogs import Dialogs
from assistant.play.entry import Answer
from assistant.play.interruptions import BoardLost, PlayAborted
from assistant.play.outcome import EndReason
from assistant.play.page import FRAME_SECONDS, REACTION_SECONDS, STEADY_SECONDS, Page
from assistant.play.pointer.clearing import LET_GO_SECONDS, Clearer
from assistant.play.pointer.controls import Controls
from assistant.play.pointer.highlights import Highlights
from assistant.play.pointer.layout_shift import LayoutShiftGuard
from assistant.play.pointer.pacing import PacingPolicy
from assistant.play.pointer.tracing import QUICK_CLICK, DialogClosed, Tracer, Unlit
from assistant.tracking.tracker import BoardState
from solver import Word

log = logging.getLogger(__name__)

# A word's second try stays this many times as long on each tile that cannot be watched.
_RETRY_SLOWER = 3
# There is no third try, so however short the delay was set, the second gets this many seconds a tile.
_LEAST_RETRY_SECONDS = 0.15
# The player is asked once this many words have stayed chosen through every ending. Some may be refused ones.
_MOST_STUCK = 3
# A burst of clicks is waited for twice, to light and to go dark. Each wait stands for so many tiles.
_TILES_A_WAIT = 2.5


class PointerEntry:
    """Where tiles light, a word is ended only once all of its tiles are lit, and none of the last word's."""

    def __init__(
        self,
        page: Page,
        dialogs: Dialogs,
        lights: Highlights,
        controls: Controls,
        pointing: Pointing,
        endings: list[Action],
        delay: float,
        chosen: int = 0,
    ) -> None:
        """`chosen` is how many tiles of the first word a probe has chosen."""
        self._page, self._guards, self._lights, self._controls = page, page.guards, lights, controls
        self._pointing, self._endings, self._chosen = pointing, endings, chosen
        self.method: str = pointing.gesture
        self.seen, self.proven = False, endings[:1] == [pointing.ending]
        self.strayed, self.unended = False, set[Word]()
        self._pacing = PacingPolicy(delay, page.lag, pointing.timed)
        if pointing.gesture == "drag" and not page.guards.pointer_keeps_time:
            self._pacing.never_timed()
        self._tracer = Tracer(page, dialogs, lights, self._pacing, drags=pointing.gesture == "drag")
        self._clearer = Clearer(page, dialogs, lights, controls, pointing.clearing, self._ends_on_last)
        self._layout_shifts = LayoutShiftGuard(page.guards, page.tracker)
        self._last: Word | None = None  # It was ended, and its tiles may still be lit.
        self._unfinished: Word | None = None  # The board was lost while it was being chosen.
        self._chosen_look, self._spelled_at, self._ended, self._stuck = lights.look(), 0.0, 0.0, 0
        self._window, self._latest = page.window, set[Word]()  # as they were when a word was last ended

    def noted_in(self, calibration: Calibration) -> Calibration:
        ending, clearing, timed = self._endings[0], self._clearer.action, self._pacing.timed
        return replace(
            calibration, pointing=replace(self._pointing, ending=ending, clearing=clearing, timed=timed)
        )

    def spell(self, word: Word, careful: bool) -> bool:
        tracer, chosen, self._chosen = self._tracer, self._chosen, 0
        self.seen = bool(self._lights.lighting) and (careful or not self._may_be_timed(word))
        if not chosen:
            self._get_ready(word, careful)
            self._controls.before_word()
        tracer.begin(word.path, chosen)
        try:
            if self.seen:
                self._trace(careful)
            elif careful:
                tracer.timed(max(_RETRY_SLOWER * self._pacing.delay, _LEAST_RETRY_SECONDS))
            else:
                tracer.timed(self._pacing.delay)
        except DialogClosed:
            if tracer.drags:
                tracer.retrace([])
            self._drop_chosen(word)
            return self.spell(word, careful)
        except Unlit:
            self._give_up(word)
            return False
        except BoardLost:
            self._back_out(word)
            raise
        self._spelled_at = self._page.clock.now()
        return True

    def end(self, word: Word, on_sent: Callable[[], None], answer: Answer | None) -> bool:
        # A verdict that took long may be a refusal, and some games then keep that word chosen.
        has_waited = self._page.clock.now() - self._spelled_at > 2 * STEADY_SECONDS
        if has_waited and not self.seen and self._lights.lighting and not self._is_whole(word):
            self._give_up(word)
            return False
        if self.seen:
            self._chosen_look = self._lights.look()
        if self._tracer.drags:
            self._guards.release()
        self._last, self._tracer.last_path = word, word.path
        self._window, self._latest = self._page.window, {word}
        self.unended.discard(word)
        for action in self._endings[: 1 if self.proven and not answer else None]:
            if action.kind == "enter" and not self._is_ready_for_enter(word):
                self._last = None
                self._drop_chosen(word)
                return False
            if not self._controls.do(action, word.path, word.letters, self._hold):
                continue
            self._ended = self._page.clock.now()
            on_sent()
            self.proven |= bool(answer and answer())
            if self.proven or not (self.seen and self._clearer.is_held(word.path)):
                self._endings.sort(key=lambda each: each != action)
                return True
            # A button that is labelled did end the word. If that stays chosen, the game has refused it.
            if action.kind == "label" or len(self._endings) == 1:
                return True
            log.debug("the word is still chosen after: %s", action.kind)
            if action.kind == "last":
                self._choose_last_again(word)
        return self._end_with_help(word, on_sent, answer)

    def _is_whole(self, word: Word) -> bool:
        try:
            return self._tracer.await_whole_word()
        except DialogClosed:
            return False
        except BoardLost:
            self._back_out(word)
            raise

    def _is_ready_for_enter(self, word: Word) -> bool:
        """A dialog or another tab may have come while the last word's verdict was awaited."""
        self._page.require_board(ignoring=word.path)
        return not self.seen or self._clearer.is_held(word.path)

    def drop_ending(self) -> bool:
        log.debug("words have no effect when ended by: %s", self._endings[0].kind)
        self.proven = False
        if len(self._endings) == 1:
            return False
        del self._endings[0]
        return True

    def was_hasty(self) -> None:
        self._pacing.never_timed()
        if not self._lights.lighting:
            self._pacing.delay = min(1.5 * self._pacing.delay, max(self._pacing.delay, REACTION_SECONDS / 2))

    def tidy(self) -> None:
        last, self._last = self._last, None
        if last and self._lights.lighting:
            self._clearer.free(last.path, last.letters, self._chosen_look, self._ended)

    def resume(self) -> None:
        """A window that moved just as a word was ended may have put another tile under the pointer."""
        if self._page.window != self._window:
            self.unended |= self._latest

    def _ends_on_last(self) -> bool:
        return self._endings[0].kind == "last"

    @property
    def _hold(self) -> float:
        return (
            QUICK_CLICK if self._lights.lighting and self._pointing.quick_clicks else self._pacing.delay / 2
        )

    def _may_be_timed(self, word: Word) -> bool:
        """A page that stalls misses a timed tile, so that is risked only where it saves time.

        A game that holds on to words must always be watched.
        """
        holds_on = self._clearer.action or self._pointing.ready_at_once is False
        watched_by = self._page.clock.now() + self._pacing.seconds_to_watch(len(word.path))
        return self.proven and self._pacing.timed and not holds_on and watched_by > self._page.verdict_due

    def _get_ready(self, word: Word, careful: bool) -> None:
        page, last = self._page, self._last
        if self._unfinished:
            page.steady(page.board, LET_GO_SECONDS)
            self._drop_chosen(self._unfinished)
            self._unfinished = None
        if not self.seen:
            gap = self._pacing.delay / 2 if self._tracer.drags else self._hold / 2
            self._guards.pause(self._ended + gap - page.clock.now() if last else 0)
        elif last and (careful or not self._may_overlap(word, last)):
            self.tidy()
        # Tiles that may still glow are not checked below, so word after word could hide a change in them.
        if self._last and page.shows_other_letters():
            self.tidy()
        # The pointer must not come down on a toast.
        pressed = word.path[:1] if self._tracer.drags else word.path
        lingering = self._last.path if self._last else ()
        page.require_board([at for at in pressed if at not in lingering], lingering)
        self._layout_shifts.before_word(len(word.path) * self._pacing.tile_seconds)

    def _may_overlap(self, word: Word, last: Word) -> bool:
        """Whether to begin while the last word still glows. One of its tiles must show when that is over."""
        ends_itself = self._tracer.drags and self._endings[0].kind == "release" and self.proven
        if not ends_itself or self._pointing.ready_at_once is False or set(last.path) <= set(word.path):
            return False
        usual = self._ended + 2 * self._pacing.tile_seconds - self._page.clock.now()
        # A trial that begins late may miss the moment at which the game would wipe a word that began early.
        if usual < 0 and self._pointing.ready_at_once is None:
            return False
        return not self._clearer.await_rest(last.path, usual)

    def _trace(self, careful: bool) -> None:
        tracer, clock = self._tracer, self._page.clock
        glowing = set(self._last.path) - set(tracer.path) if self._last else set()
        if glowing and self._pointing.ready_at_once is None:
            self._try_beginning_early(glowing)
        if tracer.drags or careful or not self._pointing.quick_clicks:
            tracer.watched(self._pacing.delay / 2 if careful else self._hold, careful)
        else:
            tracer.burst()
        sent = clock.now()
        if glowing and not tracer.wait_until(
            lambda: self._lights.lit().isdisjoint(glowing), LET_GO_SECONDS + self._page.lag
        ):
            raise Unlit
        if not tracer.await_whole_word():
            log.debug("not all of the word's tiles are lit")
            raise Unlit
        if not tracer.drags and not careful and self._pointing.quick_clicks:
            self._pacing.tile_took((clock.now() - sent) / _TILES_A_WAIT)
            if self._pacing.wants_probe:
                self._pacing.probed(True)
        # A pop-up, or a board that has moved, changes the other tiles too.
        if len(self._lights.last_lit.difference(tracer.path)) > 1:
            self._page.require_board(ignoring=tracer.path)

    def _try_beginning_early(self, glowing: set[tuple[int, int]]) -> None:
        """Some games wipe a new word when they let go of the last. Two tiles show that, and are no word."""
        tracer = self._tracer
        tracer.choose()
        tracer.wait_until(lambda: self._lights.lit().isdisjoint(glowing), LET_GO_SECONDS + self._page.lag)
        self._guards.pause(STEADY_SECONDS)
        tracer.choose()
        self._guards.pause(self._pacing.tile_seconds + STEADY_SECONDS)
        ready = self._lights.lit() >= set(tracer.path[:2]) and self._lights.lit().isdisjoint(glowing)
        log.debug("a word can begin while the last is still lit: %s", ready)
        self._pointing = replace(self._pointing, ready_at_once=ready)
        if not ready:
            tracer.retrace(tracer.points if tracer.path[0] in self._lights.lit() else [])
            self._guards.pause(self._page.reaction)
            self._clearer.await_rest(tracer.path, LET_GO_SECONDS)
            tracer.begin(tracer.path)

    def _give_up(self, word: Word) -> None:
        """Whatever haste this word had is not risked again."""
        tracer = self._tracer
        if self._last:
            self._pointing = replace(self._pointing, ready_at_once=False)
        # A canvas game reads the button once a frame, and misses a quick press.
        self._pointing = replace(self._pointing, quick_clicks=False)
        if tracer.drags:
            tracer.give_back()
        self._drop_chosen(word)

    def _drop_chosen(self, word: Word) -> None:
        """Clear whatever is lit. Where nothing is, two clicks on the first tile are the best guess."""
        page, lights, self._last = self._page, self._lights, None
        if not lights.lighting:
            for _ in range(0 if self._tracer.drags else 2):
                self._controls.do(Action("first"), word.path, word.letters, self._pacing.delay)
            return
        page.park()
        lights.forget_new_looks()
        if not self._guards.wait_until(lambda: not lights.lit(), LET_GO_SECONDS if self._tracer.drags else 0):
            lit = lights.lit()
            page.require_board(ignoring=word.path)
            chosen = (*(at for at in word.path if at in lit), *sorted(lit.difference(word.path)))
            if not self._clearer.clear(chosen, word.letters):
                lights.at_rest(lights.lit())

    def _back_out(self, word: Word) -> None:
        """Give back the chosen tiles, after the board moved or was covered in mid-word."""
        tracer, page = self._tracer, self._page
        aimed_at = tracer.points
        if aimed_at and tracer.drags and page.tracker.search() is BoardState.FOUND:
            self._guards.pause(STEADY_SECONDS)
            # If it moved just before the press, the word began on whichever tile lay there then.
            if not self._lights.lighting or word.path[0] in self._lights.lit():
                tracer.begin(word.path, len(aimed_at))
        if aimed_at and tracer.drags:
            tracer.retrace(tracer.points)
        self._last, self._unfinished = None, word if aimed_at else None
        self._guards.release_pointer()

    def _choose_last_again(self, word: Word) -> None:
        """In some games a second click takes a tile back."""
        self._page.park()
        if word.path[-1] not in self._lights.lit():
            self._controls.do(Action("last"), word.path, word.letters, 2 * FRAME_SECONDS)
            self._tracer.await_lit(word.path)

    def _end_with_help(self, word: Word, on_sent: Callable[[], None], answer: Answer | None) -> bool:
        """The game may have refused this word and kept it chosen, so others are tried before asking."""
        self._stuck, self._last, self.proven = self._stuck + 1, None, False
        if not self.seen:
            raise PlayAborted(EndReason.NO_ENDING)
        if self._stuck < _MOST_STUCK and self._clearer.clear(word.path, word.letters):
            return False
        # Trying to clear it may have cut it back to its first tiles.
        lit = self._lights.lit()
        self._tracer.begin(word.path, len(list(takewhile(lit.__contains__, word.path))))
        with suppress(Unlit):
            self._tracer.watched(self._pacing.delay / 2, careful=True)
        self._guards.release_pointer()
        shown = self._clearer.is_held(word.path) and self._controls.shown_by_player(
            "end", word.path, lambda: not self._clearer.is_held(word.path)
        )
        if not shown:
            self._clearer.clear(word.path, word.letters)
            raise PlayAborted(EndReason.NO_ENDING if self._guards.sees_pointer else EndReason.NO_BUTTON)
        self._endings = [shown]
        on_sent()
        self.proven = bool(answer and answer())
        return True
