"""Gets the board free for the next word: waits for the game to let go of its tiles, or clears them."""

import logging
from collections import deque
from collections.abc import Callable

from assistant.play.calibration import Action
from assistant.play.dialogs import Dialogs
from assistant.play.interruptions import PlayAborted
from assistant.play.outcome import EndReason
from assistant.play.page import FRAME_SECONDS, Page
from assistant.play.pointer.controls import CLEARINGS, Controls
from assistant.play.pointer.highlights import Highlights, Thumbnails
from solver.search.graph import TilePath

log = logging.getLogger(__name__)

# A game that lets go of a word's tiles by itself has done so within this many seconds.
LET_GO_SECONDS = 1.3
# An alert has opened within this many seconds.
_ALERT_SECONDS = 0.25
# A click that clears is slow, so that a page which reads the button once a frame sees it.
_HOLD = FRAME_SECONDS


class Clearer:
    """`action` is the way of clearing that has worked, if one was ever needed."""

    def __init__(
        self,
        page: Page,
        dialogs: Dialogs,
        lights: Highlights,
        controls: Controls,
        action: Action | None,
        ends_on_last: Callable[[], bool],
    ) -> None:
        self._page, self._lights, self._controls, self.action = page, lights, controls, action
        self._dialogs, self._ends_on_last = dialogs, ends_on_last
        self._let_go_times: deque[float] = deque(maxlen=8)

    def is_held(self, path: TilePath) -> bool:
        """Whether the word is still chosen. Its last tile may be lit by the pointer alone."""
        return 2 * len(self._lights.lit().intersection(path[:-1])) > len(path[:-1])

    def await_rest(self, path: TilePath, seconds: float) -> bool:
        return self._page.guards.wait_until(lambda: self._lights.lit().isdisjoint(path[:-1]), seconds)

    def free(self, path: TilePath, letters: str, chosen_look: Thumbnails, ended: float) -> None:
        """`chosen_look` is how the board looked when the word was ended, at the time `ended`."""
        page, lights = self._page, self._lights
        patience = LET_GO_SECONDS + page.lag
        if self.action and self._let_go_times:
            patience = min(patience, 2 * max(self._let_go_times) + 3 * FRAME_SECONDS)
        if self.await_rest(path, 0):
            return
        is_usual = True
        # A page draws nothing while its alert is open.
        if not self.await_rest(path, min(patience, _ALERT_SECONDS)) and self._dialogs.close():
            ended, is_usual = page.clock.now(), False
        if self.await_rest(path, ended + patience - page.clock.now()):
            if is_usual:
                self._let_go_times.append(page.clock.now() - ended)
            return
        if self._dialogs.close() and self.await_rest(path, page.reaction):
            return
        page.require_board(ignoring=path)
        looks_chosen = 2 * sum(not lights.has_changed(at, chosen_look) for at in path[:-1]) > len(path[:-1])
        if self.is_held(path) and (looks_chosen or self.action):
            log.debug("the word has stayed chosen")
            self.insist(path, letters)
        elif not self.await_rest(path, ended + LET_GO_SECONDS + page.lag - page.clock.now()):
            log.debug("some tiles stay lit, so they are taken to have new colours")
            page.park()
            lights.at_rest(lights.lit())

    def insist(self, path: TilePath, letters: str) -> None:
        """Clear the word, with the player's help if need be."""
        if not self.clear(path, letters):
            self.action = self._controls.shown_by_player("clear", path, lambda: self.await_rest(path, 0))
            if not self.action:
                raise PlayAborted(EndReason.NO_CLEARING)

    def clear(self, path: TilePath, letters: str) -> bool:
        """Each way is tried once, but the first tile twice: one click may only cut the word back to it."""
        for action in dict.fromkeys([self.action, *CLEARINGS] if self.action else CLEARINGS):
            # Where a second click on the last tile ends a word, this way would hand in a part of one.
            if action.kind == "each" and self._ends_on_last():
                continue
            for _ in range(2 if action.kind == "first" else 1):
                lit = self._lights.lit()
                chosen = tuple(at for at in path if at in lit)
                if not chosen or not self._controls.do(action, chosen, letters, _HOLD):
                    break
                if self._is_dark(path):
                    log.debug("cleared by: %s", action.kind)
                    self.action = action
                    return True
        return self._is_dark(path)

    def _is_dark(self, path: TilePath) -> bool:
        self._page.park(wait=False)
        return self._page.guards.wait_until(lambda: self._lights.lit().isdisjoint(path), self._page.reaction)
