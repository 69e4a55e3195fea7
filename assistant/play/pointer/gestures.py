"""The pointer's moves for a dragged word and for a clicked one."""

from collections.abc import Sequence

import cv2

from assistant.desktop.interface import ENTER
from assistant.geometry import Point, Rect
from assistant.play.guards import Guards
from assistant.play.interruptions import PlayAborted
from assistant.play.outcome import EndReason
from assistant.tracking.tracker import BoardTracker
from solver.board import Position

# A square of this side around the submit button is kept, to know the button again after the board moves.
_BUTTON_PATCH = 48


class Drag:
    """Drags through a word's tiles. It jumps from centre to centre, so a diagonal touches no other tile."""

    # A browser reports only the last pointer move of each frame, whereas it reports every click.
    merges_moves = True

    def __init__(self, guards: Guards, tracker: BoardTracker, delay: float) -> None:
        self.guards, self.tracker, self.delay = guards, tracker, delay

    def point(self, position: Position) -> Point:
        return self.tracker.reading.screen_cell(position).centre

    def hover(self, position: Position) -> None:
        self.guards.move(self.point(position))

    def choose(self, position: Position, first: bool, hold: float) -> None:
        self.hover(position)
        if first:
            self.guards.press()

    def submit(self, last: Position, hold: float) -> None:
        self.guards.release()

    def abandon(self, chosen: Sequence[Point]) -> None:
        """Letting go would submit half a word. Most games give tiles back as the pointer retraces them."""
        for point in reversed(chosen):
            self.guards.move(point)
            self.guards.pause(self.delay)
        self.guards.release()


class Click(Drag):
    """Clicks a word's tiles, then ends it with Enter, the last tile again, or a button."""

    merges_moves = False

    def __init__(self, guards: Guards, tracker: BoardTracker, delay: float, submit: str | Point) -> None:
        super().__init__(guards, tracker, delay)
        self._submit = submit
        if not isinstance(submit, str):
            self._require_in_window(submit)
            self._board_was = tracker.reading.screen_bounds
            self._button_look = tracker.grab(Rect.around(*submit, _BUTTON_PATCH, _BUTTON_PATCH)).pixels

    def choose(self, position: Position, first: bool, hold: float) -> None:
        self._click(self.point(position), hold)

    def submit(self, last: Position, hold: float) -> None:
        if self._submit == "enter":
            self.guards.tap([ENTER])
        else:
            self._click(
                self.point(last) if isinstance(self._submit, str) else self._button(self._submit), hold
            )

    def abandon(self, chosen: Sequence[Point]) -> None:
        """A click on the first tile cuts the word back to it, and another lets it go."""
        for _ in range(min(2, len(chosen))):
            self._click(chosen[0], self.delay)
            self.guards.pause(self.delay)

    def _click(self, point: Point, hold: float) -> None:
        self.guards.move(point)
        self.guards.press()
        self.guards.pause(hold)
        self.guards.release()

    def _button(self, given: Point) -> Point:
        """When the board has moved, the button may or may not have moved with it."""
        now = self.tracker.reading.screen_bounds
        moved = given[0] + now.left - self._board_was.left, given[1] + now.top - self._board_was.top
        best = given if moved == given else min((moved, given), key=self._difference_from_button)
        self._require_in_window(best)
        return best

    def _difference_from_button(self, point: Point) -> float:
        if not any(monitor.holds(point) for monitor in self.tracker.monitors):
            return float("inf")
        look = self.tracker.grab(Rect.around(*point, _BUTTON_PATCH, _BUTTON_PATCH)).pixels
        return cv2.norm(look, self._button_look) if look.shape == self._button_look.shape else float("inf")

    def _require_in_window(self, point: Point) -> None:
        window = self.tracker.window
        if not (
            window and window.bounds.holds(point) and any(each.holds(point) for each in self.tracker.monitors)
        ):
            raise PlayAborted(EndReason.BUTTON)
