"""Gets the board free for the next word: waits for the game to let go of its tiles, or clears them."""

import logging
from collections.abc import Callable
from typing import NamedTuple

from assistant.desktop.interface import BACKSPACE
from assistant.frame import Frame
from assistant.play.buttons import CLEARING_LABELS, CROSSES, Buttons
from assistant.play.calibration import FRAME_SECONDS, Button, Clearing
from assistant.play.dialogs import Dialogs
from assistant.play.page import STEADY_SECONDS, Page
from assistant.play.tiles import Tiles
from solver.board import Position

log = logging.getLogger(__name__)

# A game that lets go of a word's tiles by itself has done so within this many seconds.
_LET_GO_SECONDS = 1.0
# The harmless come first. One click on the first tile may only cut the word back to it. A page that has
# stalled gets all of these at once, which may choose other tiles, so its button gets a second try.
_CLEARINGS: tuple[Clearing, ...] = ("label", "first", "first", "each", "backspace", "label", "cross")


class Chosen(NamedTuple):
    """The tiles that we chose last. If the word was finished, it has their look and the time."""

    path: tuple[Position, ...] = ()
    look: Frame | None = None
    ended: float = 0.0
    ends_on_last: bool = False


class Clearer:
    """`way` is the way of clearing that has worked, if one was ever needed."""

    def __init__(
        self, page: Page, tiles: Tiles, dialogs: Dialogs, buttons: Buttons, ask: Callable[[], Button | None]
    ) -> None:
        """`ask` has the player clear the word, and gives the button that they pressed."""
        self._page, self._tiles, self._dialogs, self._buttons, self._ask = page, tiles, dialogs, buttons, ask
        self.way: Clearing | None = None
        self.button: Button | None = None
        self.may_ask = self.has_counted = self._kept_marks = False
        self._chosen, self._keeps_marks, self._has_label = Chosen(), False, True

    @property
    def last_path(self) -> tuple[Position, ...]:
        return self._chosen.path

    def note(self, chosen: Chosen) -> None:
        self._chosen, self.has_counted = chosen, False

    def is_held(self, wholly: bool = False) -> bool:
        """Whether the word is still chosen. Its last tile may be lit by the pointer alone."""
        path, held = self._chosen.path[:-1], self.held()
        return held.issuperset(path) if wholly else 2 * len(held.intersection(path)) > len(path)

    def free(self, may_overlap: bool = False, is_hasty: bool = False) -> None:
        """With `may_overlap`, tiles that only flash are not waited for, and if `is_hasty`, none are."""
        page, tiles, (path, look, ended, _) = self._page, self._tiles, self._chosen
        if not path:
            return
        # The board may have moved under a word that was broken off, so that other tiles were hit.
        if not (look or tiles.are_mostly_lit(path)):
            path = (*sorted(tiles.lit().difference(path)), *path)
            self._chosen = Chosen(path)
        # A canvas must see the button up before it goes down again.
        page.guards.pause(ended + max(FRAME_SECONDS, page.lag) - page.clock.now())
        is_unlit = self._keeps_marks or bool(look and tiles.lit(look).isdisjoint(path[:-1]))
        if is_unlit and not self.has_counted and not may_overlap:
            self._has_label = self._has_label and self._do("label")

        def is_free() -> bool:
            return tiles.lit().isdisjoint(path[:-1]) or (may_overlap and not self.is_held())

        patience = 0 if is_hasty else _LET_GO_SECONDS + 2 * page.lag
        if self.way and not self.has_counted and self.is_held():
            patience = 2 * (STEADY_SECONDS + page.lag)
        if self._keeps_marks or page.guards.wait_until(is_free, ended + patience - page.clock.now()):
            return
        if tiles.are_mostly_lit(path):
            page.tracker.search()  # The board may have moved by a few pixels.
            tiles.follow()
        if self.has_counted:  # Then the game has let go of the word, whatever its tiles look like.
            # Marks that stay once may be those of a page that has stalled.
            self._keeps_marks, self._kept_marks = self._kept_marks and self.is_held(), self.is_held()
            self._accept_new_look()
        elif not (self._dialogs.close() and page.guards.wait_until(is_free, page.reaction)):
            if 2 * len(tiles.lit().intersection(path[:-1])) > len(path):
                # The word may stay chosen in another colour.
                self._chosen = self._chosen._replace(look=tiles.look())
                self.clear()
            elif is_hasty or not look:
                self.clear()
            else:
                self._accept_new_look()

    def clear_leftover(self) -> None:
        """A play that was stopped has left tiles chosen, which look as if they rested so."""
        if self._do("place" if self.button else "label"):
            self._page.steady(self._page.board)
            self._tiles.at_rest()

    def await_rest(self) -> None:
        """After a word of the player's, whose tiles may still flash."""
        self._page.guards.wait_until(lambda: len(self._tiles.lit()) <= 1, _LET_GO_SECONDS)
        self._accept_new_look()

    def clear(self) -> None:
        """Whatever cannot be cleared is taken for the tiles' new look."""
        page = self._page
        if not (self.way and self.is_held()):
            page.click_bare_page(ignoring=self._chosen.path)
            page.steady(page.board)
        is_a_word = self.is_held() and len(self._chosen.path) > 2
        if self.held() and self._try_each(is_a_word):
            return
        if is_a_word and self.may_ask and not self._keeps_marks:
            self.button = self._ask()
            self.way = "place" if self.button else "backspace"
        else:
            self._accept_new_look()

    def _accept_new_look(self) -> None:
        if lit := self._tiles.lit():
            log.debug("%d tiles keep a new look", len(lit))
            self._tiles.at_rest()
        self._chosen = Chosen()

    def held(self) -> set[Position]:
        """The tiles that still look as they did when they were chosen."""
        (path, look, _, _), now = self._chosen, self._tiles.look()
        return self._tiles.lit(now).intersection(path) - (self._tiles.changed(look, now) if look else set())

    def _try_each(self, is_a_word: bool) -> bool:
        page = self._page

        def is_cleared() -> bool:
            return self._tiles.lit().isdisjoint(self._chosen.path) if is_a_word else not self.held()

        for way in (*[self.way] * bool(self.way), *_CLEARINGS):
            # Where a second click on the last tile ends a word, a click on each would hand in a part of one.
            is_risky = (way == "cross" and not is_a_word) or (way == "each" and self._chosen.ends_on_last)
            if way and not is_risky and self._do(way):
                if way in ("first", "each"):
                    page.guards.move(page.beside_board())
                has_changed = page.guards.wait_until(
                    lambda: not self.held(), 2 * STEADY_SECONDS + 3 * page.lag
                )
                if has_changed and page.guards.wait_until(is_cleared, page.reaction):
                    log.debug("cleared by: %s", way)
                    self.way, self._chosen = way if is_a_word else self.way, Chosen()
                    return True
        return False

    def _do(self, way: Clearing) -> bool:
        """False if its button is not there."""
        page, lit = self._page, self._tiles.lit()
        path = [at for at in self._chosen.path if at in lit]
        if way == "backspace":
            page.click_bare_page(ignoring=path)
            page.guards.tap([BACKSPACE] * len(self._chosen.path))
            return True
        if way in ("first", "each"):
            points = [page.tile(at) for at in (path[:1] if way == "first" else path[::-1])]
        else:
            if way == "place":
                button = self._buttons.place_of(self.button) if self.button else None
            else:
                button = self._buttons.labelled(CROSSES if way == "cross" else CLEARING_LABELS)
            points = [button] if button else []
        for point in points:
            page.guards.click(point, FRAME_SECONDS)
        return bool(points)
