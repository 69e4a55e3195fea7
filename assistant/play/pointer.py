"""Drags or clicks a word. The pointer jumps from centre to centre, so a diagonal touches no other tile."""

import statistics
from collections.abc import Callable

from assistant.desktop.interface import ENTER
from assistant.frame import Frame
from assistant.geometry import Point
from assistant.play.buttons import Buttons
from assistant.play.calibration import ANSWER_SECONDS, BRISK, CAREFUL, FRAME_SECONDS
from assistant.play.clearing import Chosen, Clearer
from assistant.play.page import QUICK_CLICK, STEADY_SECONDS, Page
from assistant.play.spelling import is_nearly
from assistant.play.steps import NotSent, Send, Sent, Sight
from assistant.play.tiles import Tiles
from solver.board import Position
from solver.search.graph import TilePath

# A page that has not reacted to this many tiles does not show them.
_TELLING_TILES = 2
# A careful word stays at least this long on each tile, which a canvas that polls slowly needs.
_CAREFUL_SECONDS = 0.08
# A page whose tiles are known to light may stall for this long.
_STALL_SECONDS = 0.8
# Every system takes two clicks that are this many seconds apart for a double click.
_DOUBLE_CLICK_SECONDS = 0.2


class Pointer:
    """Moves on when a tile lights or its time is up. A tile that does not light never stops a word."""

    def __init__(
        self, page: Page, tiles: Tiles, buttons: Buttons, clearer: Clearer, tile_delay: float, watches: bool
    ) -> None:
        self._page, self._guards, self._tiles, self._buttons = page, page.guards, tiles, buttons
        self._clearer, self._tile_delay, self._watches = clearer, tile_delay, watches
        self._lights: dict[str, bool] = {}  # whether tiles light, by gesture, once that is known
        self._dull: set[Position] = set()  # They did not light when others did.
        self._last: tuple[Send, Sight] | None = None
        self._lags: list[float] = []
        self._was_ended = True
        self._fades = False  # A word's first tiles go dark though they are still chosen.

    def send(self, step: Send, before_ending: Callable[[], bool]) -> Sent | NotSent:
        word, way = step.word, step.way
        self._lags = []
        last, sight = self._last or (None, Sight.NONE)
        # Unlike moves, clicks are never merged. So where each shows, it is enough to look at the whole word.
        hurries = way.method == "click" and step.timing.care == BRISK and sight is Sight.WHOLE
        is_same_word = step.is_trial and last and last.word == word and last.way != way
        if last and is_same_word and last.way.method == way.method and self._is_still_chosen():
            pass  # Another ending is tried on it.
        elif (
            last
            and is_same_word
            and (last.way.method, way.method) == ("drag", "click")
            and self._clearer.held() == {word.path[0]}
        ):
            # The drag's press has chosen the first tile, as a click would.
            sight = self._spell(step, chosen=1)
        else:
            may_overlap = step.timing.care == BRISK and way.ending == "release"
            self._clearer.free(may_overlap, is_hasty=step.is_trial and sight is not Sight.WHOLE)
            sight = self._hurry(step.word.path) if hurries else self._spell(step)
        self._last, self._was_ended = (step, sight), True
        if way.ending != "release" or (step.needs_sight and sight is Sight.NONE):
            self._guards.release_pointer()
        if (step.needs_sight and sight is Sight.NONE) or (hurries and sight is not Sight.WHOLE):
            return NotSent(sight)
        if way.ending != "release" or sight is not Sight.WHOLE or self._tiles.are_mostly_lit(word.path):
            self._page.require_board(ignoring=word.path)  # If it has moved, other tiles were chosen.
        rose_late = before_ending()
        self._clearer.note(
            Chosen(word.path, self._tiles.look(), self._page.clock.now(), way.ending == "last")
        )
        self._was_ended = self._end(step)
        if not self._was_ended:
            return NotSent(sight)
        return Sent(
            sight, statistics.median(self._lags) if self._lags else None, rose_late, self._page.clock.now()
        )

    def was_taken(self, must_rest: bool) -> bool:
        """Whether the word's tiles lit, and have changed again. A chosen tile may also just be animated."""
        if not self._last or self._last[1] is not Sight.WHOLE or self._clearer.is_held():
            return False
        path = self._last[0].word.path
        return not must_rest or 2 * len(self._tiles.lit().intersection(path)) <= len(path)

    def _is_still_chosen(self) -> bool:
        return not self._was_ended or self._clearer.is_held(wholly=True)

    def _hurry(self, path: TilePath) -> Sight:
        page, tiles, before = self._page, self._tiles, self._tiles.look()
        page.require_board()
        for count, position in enumerate(path):
            if position in tiles.lit():
                page.require_board([position], ignoring=path[:count])
            self._clearer.note(Chosen(path[: count + 1]))
            self._guards.click(page.tile(position), QUICK_CLICK)
        is_whole = self._guards.wait_until(
            lambda: tiles.lit().intersection(tiles.changed(before)).issuperset(path),
            page.reaction + _STALL_SECONDS,
        )
        return Sight.WHOLE if is_whole else Sight.PART

    def _spell(self, step: Send, chosen: int = 0) -> Sight:
        page, tiles, path = self._page, self._tiles, step.word.path
        lingering = tiles.lit().intersection(self._clearer.last_path).difference(path[:chosen])
        page.require_board(ignoring=lingering)
        before, lit = page.look() if step.needs_sight else None, []
        for count, position in enumerate(path[chosen:], chosen + 1):
            self._clearer.note(Chosen(path[:count]))
            if self._choose(step, position, path[: count - 1], lingering):
                lit.append(position)
            if count == _TELLING_TILES and self._watches:
                has_reacted = bool(tiles.lit() - lingering - {position})
                if step.is_trial or step.way.method not in self._lights:
                    self._lights[step.way.method] = has_reacted and position in lit
                if before and not (has_reacted or self._echoes(before, step)):
                    self._clearer.note(Chosen(path[:count], tiles.look()))
                    return Sight.NONE
        return self._sight(step, lit)

    def _choose(
        self, step: Send, position: Position, chosen: tuple[Position, ...], lingering: set[Position]
    ) -> bool:
        """Whether the tile was seen to change."""
        page, guards, tiles, timing = self._page, self._guards, self._tiles, step.timing
        before = tiles.look()
        unrest, drags = tiles.lit(before), step.way.method == "drag"
        if position in unrest - lingering and not (drags and chosen):
            page.require_board([position], ignoring=lingering.union(chosen))
        delay = max(self._tile_delay, (timing.lag or page.lag) if drags and self._watches else 0)
        if timing.care >= CAREFUL:
            delay = max(delay, _CAREFUL_SECONDS) * 2 ** (timing.care - CAREFUL)
        started = page.clock.now()
        guards.move(page.tile(position))
        if not (drags and chosen):
            guards.press()
        if not drags:
            page.clock.sleep(delay if timing.care >= CAREFUL else QUICK_CLICK)
            guards.release()
        has_lit = self._watches and guards.wait_until(
            lambda: position in tiles.changed(before),
            self._longest_wait(step, position, chosen, unrest, delay),
        )
        # What changes while other things are moving, or on a tile that is still lit, may not be our doing.
        is_sure = has_lit and position not in unrest and not unrest.difference(chosen, lingering)
        if is_sure:
            self._lags.append(page.clock.now() - started)
            page.lag = page.lag or self._lags[-1]
        elif not has_lit and chosen and position not in unrest:
            self._dull.add(position)
        if has_lit:
            self._dull.discard(position)
        is_quick = is_sure and timing.care < CAREFUL
        guards.pause(started + (FRAME_SECONDS * drags if is_quick else delay) - page.clock.now())
        return has_lit

    def _longest_wait(
        self,
        step: Send,
        position: Position,
        chosen: tuple[Position, ...],
        unrest: set[Position],
        delay: float,
    ) -> float:
        """A page that is busy merges the pointer's moves, so a tile that should light is waited for."""
        page, lights = self._page, self._lights.get(step.way.method)
        if not (self._lights or chosen or page.lag):
            return ANSWER_SECONDS  # The first press shows how slow the page is.
        if lights is False and (not self._lags or step.is_trial):
            return delay
        if not self._guards.pointer_keeps_time:
            return page.reaction
        # Some games light a drag's first tile only when the second is reached.
        may_stay_dark = position in unrest or position in self._dull or not chosen
        if may_stay_dark or not (lights or self._lags):
            return 2 * delay if step.way.method == "drag" else delay
        return page.reaction + (0 if step.is_trial else _STALL_SECONDS)

    def _echoes(self, before: Frame, step: Send) -> bool:
        """Whether the first tiles' letters show beside the board."""
        page, board = self._page, self._page.tracker.reading.board
        letters = "".join(board[at].text for at in step.word.path[:_TELLING_TILES])
        self._guards.pause(STEADY_SECONDS)
        return any(is_nearly(text, letters) for text in page.new_lines(before, page.look()).values())

    def _sight(self, step: Send, lit: list[Position]) -> Sight:
        path, now = step.word.path, self._tiles.lit()
        if not self._watches or not (self._lights.get(step.way.method) or now.intersection(path[:-1])):
            return Sight.PART if step.needs_sight else Sight.NONE
        if path[0] in lit and path[0] not in now and path[-1] in now and not self._fades:
            self._fades = step.timing.care >= CAREFUL or step.is_trial
            return Sight.PART if self._fades else Sight.DROPPED
        is_whole = now.issuperset(path) and set(lit).issuperset(path[1:])
        return Sight.WHOLE if is_whole else Sight.PART

    def _end(self, step: Send) -> bool:
        """False if the button is not there."""
        page, way, letters = self._page, step.way, step.word.letters
        match way.ending:
            case "release":
                self._guards.release()
                return True
            case "enter":
                # A key would go to whichever button or text box has the focus.
                page.click_bare_page(ignoring=step.word.path)
                self._guards.tap([ENTER])
                return True
            case "last":
                point: Point | None = page.tile(step.word.path[-1])
            case _:
                point = self._buttons.ending(way, letters)
        if not point:
            return False
        self._guards.click(point, QUICK_CLICK if step.timing.care < CAREFUL else 4 * FRAME_SECONDS)
        # Some games want a double click. Usually the click that chose the last tile is its first half, but
        # on trial that may be long ago.
        may_be_half, is_held = way.ending == "last" and step.is_trial, self._clearer.is_held
        if may_be_half and not self._guards.wait_until(lambda: not is_held(), _DOUBLE_CLICK_SECONDS):
            self._guards.click(point, QUICK_CLICK)
        return True
