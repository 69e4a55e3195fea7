"""Finds the board on the live screen, and the window that shows it."""

import logging
import time
from dataclasses import dataclass, replace

from assistant.desktop.apps import is_terminal, page_bounds
from assistant.desktop.capabilities import Capability
from assistant.desktop.interface import Desktop, Window
from assistant.desktop.toolbar import has_low_toolbar
from assistant.errors import BadInputError
from assistant.frame import Frame
from assistant.geometry import Point, Rect, enclosing
from assistant.settings.regions import region_in_force
from assistant.settings.schema import Settings
from assistant.tracking.own_page import boards_on_screen
from assistant.tracking.tile_verifier import TileState, TileVerifier
from assistant.vision.changes import change_mask
from assistant.vision.images import BLANK_GREY
from assistant.vision.pipeline import TileReader, builtin_reader
from assistant.vision.reading import Reading
from solver.board import Position, Tile, counted_from_1
from solver.words.language import LANGUAGES

log = logging.getLogger(__name__)

# More than this share of a picture changes while tiles roll, and less while only a clock ticks.
_MOVING = 0.003


@dataclass(frozen=True)
class ScanResult:
    """A board, the frame that it was read from, and where it lies. An image file has no window."""

    frame: Frame
    reading: Reading
    window: Window | None = None
    in_focus: bool = False  # Keys would go to the board's window, and that is not a terminal.
    partly_hidden: bool = False
    region: Rect | None = None  # the part of the screen that the user limited the search to

    def corrected(self, corrections: dict[Position, Tile]) -> "ScanResult":
        for position, tile in corrections.items():
            log.debug("the user corrected tile %s to %s", counted_from_1(position), tile)
        return replace(self, reading=self.reading.corrected(corrections))


class Scanner:
    """Takes one screenshot for each scan, of the part of the screen that the settings name."""

    def __init__(self, desktop: Desktop, settings: Settings, reader: TileReader = builtin_reader) -> None:
        self.desktop, self.settings, self._reader = desktop, settings, reader
        self.last_frame: Frame | None = None
        self.last_grabbed = 0.0

    def area(self) -> Rect:
        """By default all monitors as one picture, so that a board that lies across two is whole."""
        monitors, number = self.desktop.screen.monitors(), self.settings.monitor
        if number and number > len(monitors):
            raise BadInputError(f"there is no monitor {number}; this desktop has {len(monitors)}")
        area = monitors[number - 1] if number else enclosing(monitors)
        if region := region_in_force(self.settings):
            if not region.clip(area).area:
                raise BadInputError(f"the region {region} is outside the screen, which is {area}")
            return region.clip(area)
        return area

    def scan(self, focused_only: bool = False) -> ScanResult | None:
        """The largest board in the area, or in the part of it that the focused window covers."""
        knows_focus, started = self.desktop.backend.can(Capability.FOCUS), time.perf_counter()
        area, windows, focus = self.area(), self.desktop.windows(), self.desktop.focus()
        if focused_only and knows_focus:
            window = next((each for each in windows if each.id == focus), None)
            if not window or is_terminal(window) or not (area := area.clip(window.bounds)).area:
                log.debug("the focus is on no window, on a terminal, or outside the area to scan")
                return None
        log.debug("scanning %s at %s", "the focused window" if focused_only else "the screen", area)
        frame = self.last_frame = self._grab(area, windows)
        self.last_grabbed = self.desktop.clock.now()
        captured = (time.perf_counter() - started) * 1000
        boards = boards_on_screen(frame, self._reader, LANGUAGES[self.settings.language])
        if not (reading := next(boards, None)):
            return None
        window = _top_at(windows, reading.screen_bounds.centre)
        # Where the focus is not known, play begins by giving it to the board's window.
        has_focus = window and (window.id == focus == self.desktop.focus() or not knows_focus)
        in_focus = bool(window and has_focus and not is_terminal(window))
        hidden = _is_partly_hidden(reading, window, windows)
        if window and in_focus:  # Otherwise another window may lie on the toolbar.
            window = replace(window, low_toolbar=has_low_toolbar(self.desktop.screen, window))
        log.debug(
            "the board is at %s, in the window at %s; in focus: %s, partly hidden: %s",
            reading.screen_bounds,
            window and window.bounds,
            in_focus,
            hidden,
        )
        region = region_in_force(self.settings)
        # With a region, the user has said where the board ends.
        is_cut = reading.may_be_cut_off or bool(window and _may_leave_the_page(reading, window, self.area()))
        is_cut &= not region
        reading = replace(reading, ms={"capture": captured, **reading.ms}, may_be_cut_off=is_cut)
        return ScanResult(frame, reading, window, in_focus, hidden, region)

    def is_changing(self, scan: ScanResult | None) -> bool:
        """Whether the last scan's letters have changed since, or much of its picture if it had no board."""
        if not self.last_frame:
            return False
        if scan:
            now = self.desktop.screen.grab(scan.reading.screen_bounds.clip(self.area()))
            states = TileVerifier(scan.frame, scan.reading).tiles(now, scan.reading).values()
            if not scan.reading.doubtful:
                return sum(state is not TileState.SAME for state in states) > 1
        again = self._grab(self.last_frame.screen_bounds, self.desktop.windows())
        return bool(change_mask(self.last_frame, again).mean() > 255 * _MOVING)

    def _grab(self, area: Rect, windows: list[Window]) -> Frame:
        frame = self.desktop.screen.grab(area)
        return frame if self.settings.region else _without_terminals(frame, windows)

    def terminal_in_focus(self) -> bool:
        window = focused_window(self.desktop)
        return bool(window and is_terminal(window))


def focused_window(desktop: Desktop) -> Window | None:
    focus = desktop.focus()
    return next((window for window in desktop.windows() if window.id == focus), None)


def _top_at(windows: list[Window], point: Point) -> Window | None:
    return next((window for window in windows if window.bounds.holds(point)), None)


def _without_terminals(frame: Frame, windows: list[Window]) -> Frame:
    """The frame with its terminals painted over, since one may still show a grid that we printed."""
    pixels = None
    for window in reversed(windows):
        area = frame.placement.rect_to_pixels(window.bounds).slices
        if is_terminal(window):
            log.debug("leaving out the terminal at %s", window.bounds)
            pixels = frame.pixels.copy() if pixels is None else pixels
            pixels[area] = BLANK_GREY
        elif pixels is not None:
            pixels[area] = frame.pixels[area]
    return frame if pixels is None else replace(frame, pixels=pixels)


def _is_partly_hidden(reading: Reading, window: Window | None, windows: list[Window]) -> bool:
    """Whether another window lies on the board, or where its missing rows or columns would be."""
    if not window:
        return False
    positions = [
        *(position for position, _ in reading.board.items()),
        *reading.geometry.lattice.missing_lines(),
    ]
    centres = [reading.screen_cell(position).centre for position in positions]
    return any(window.bounds.holds(point) and _top_at(windows, point) != window for point in centres)


def _may_leave_the_page(reading: Reading, window: Window, screen: Rect) -> bool:
    """Whether the letters of its missing rows or columns would lie beyond an edge of the page."""
    page, lattice = page_bounds(window, reading.screen_bounds, screen), reading.geometry.lattice
    side = lattice.letter_height / reading.placement.scale
    letters = [Rect.around(*reading.screen_cell(at).centre, side, side) for at in lattice.missing_lines()]
    return not all(letter.is_inside(page) for letter in letters)
