"""Finds the board on the live screen, and the window that shows it."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from assistant.desktop.apps import is_terminal
from assistant.desktop.base import Desktop, Window
from assistant.errors import BadInput, NoBoard
from assistant.frame import Frame
from assistant.geometry import Point, Rect, enclosing
from assistant.settings.schema import Settings
from assistant.settings.store import REGIONS
from assistant.vision.read import read_frame
from assistant.vision.reading import Reading
from solver.errors import unknown_name

_RETRY_SECONDS = 0.15
_BLANKED = 128


@dataclass(frozen=True)
class Sighting:
    frame: Frame
    reading: Reading
    window: Window | None
    in_focus: bool
    partly_hidden: bool


def chosen_region(settings: Settings) -> Rect | None:
    if not isinstance(settings.region, str):
        return settings.region
    saved = REGIONS.read()
    if not saved:
        raise BadInput(f"no region is saved yet; drag one out with: boggle-assist region {settings.region}")
    if settings.region not in saved:
        raise BadInput(unknown_name("region", settings.region, list(saved)))
    return Rect(*saved[settings.region])


class Scanner:
    def __init__(self, desktop: Desktop, settings: Settings, announce: Callable[[str], None]) -> None:
        self.desktop, self.settings, self._announce = desktop, settings, announce

    def area(self) -> Rect:
        """All monitors as one picture, so that a board across two is whole, unless told otherwise."""
        monitors, number = self.desktop.screen.monitors(), self.settings.monitor
        if number and number > len(monitors):
            raise BadInput(f"there is no monitor {number}; this desktop has {len(monitors)}")
        area = monitors[number - 1] if number else enclosing(monitors)
        if region := chosen_region(self.settings):
            if not region.clip(area).area:
                raise BadInput(f"the region {region} is outside the screen, which is {area}")
            return region.clip(area)
        return area

    def scan(self, focused_only: bool = False) -> Sighting | None:
        started = time.perf_counter()
        area, windows, focus = self.area(), self.desktop.windows(), self.desktop.focus()
        if focused_only:
            window = _by_id(windows, focus)
            if not window or is_terminal(window) or not (area := area.clip(window.bounds)).area:
                return None
        frame = self.desktop.screen.grab(area)
        if self.settings.region is None:
            frame = _without_terminals(frame, windows)
        captured = (time.perf_counter() - started) * 1000
        if not (reading := read_frame(frame, self.settings.ocr)):
            return None
        window = _top_at(windows, reading.screen_bounds.centre)
        in_focus = bool(window and window.id == focus == self.desktop.focus() and not is_terminal(window))
        reading = replace(reading, ms={"capture": captured, **reading.ms})
        return Sighting(frame, reading, window, in_focus, _is_partly_hidden(reading, window, windows))

    def wait_for_board(self, to_play: bool, cancelled: Callable[[], bool] = lambda: False) -> Sighting:
        """Scan now, and again while the player switches to the game, if there is cause to."""
        deadline, announced = time.monotonic() + self.settings.countdown, None
        while True:
            sighting = self.scan(focused_only=to_play)
            if sighting and not sighting.partly_hidden and (sighting.in_focus or not to_play):
                return sighting
            left = math.ceil(deadline - time.monotonic())
            if left <= 0 or cancelled() or not (to_play or announced or self.terminal_in_focus()):
                break
            if left != announced:
                self._announce(f"Switch to the game: {left} s")
                announced = left
            time.sleep(_RETRY_SECONDS)
        if sighting := sighting or (self.scan() if to_play else None):
            return sighting
        raise NoBoard("no board found on the screen. Bring the whole board into view, or give --region")

    def terminal_in_focus(self) -> bool:
        window = _by_id(self.desktop.windows(), self.desktop.focus())
        return bool(window and is_terminal(window))


def _by_id(windows: list[Window], wanted: int | None) -> Window | None:
    return next((window for window in windows if window.id == wanted), None)


def _top_at(windows: list[Window], point: Point) -> Window | None:
    return next((window for window in windows if window.bounds.holds(point)), None)


def _without_terminals(frame: Frame, windows: list[Window]) -> Frame:
    """A terminal may still show the grid that we printed last time."""
    pixels = None
    for window in reversed(windows):
        area = frame.placement.rect_to_pixels(window.bounds).slices
        if is_terminal(window):
            pixels = frame.pixels.copy() if pixels is None else pixels
            pixels[area] = _BLANKED
        elif pixels is not None:
            pixels[area] = frame.pixels[area]
    return frame if pixels is None else replace(frame, pixels=pixels)


def _is_partly_hidden(reading: Reading, window: Window | None, windows: list[Window]) -> bool:
    """Whether another window lies on the board, or where its missing rows or columns would be."""
    if not window:
        return False
    height, width = reading.board.height, reading.board.width
    rows = range(-1, height + 1) if height < width else range(height)
    columns = range(-1, width + 1) if width < height else range(width)
    centres = [reading.screen_cell((row, column)).centre for row in rows for column in columns]
    return any(window.bounds.holds(point) and _top_at(windows, point) != window for point in centres)
