"""Frame -> Reading: joins locating and recognising."""

import logging
from collections.abc import Callable
from time import perf_counter

import numpy as np

from assistant.frame import Frame, Pixels
from assistant.vision.locate.cut_off import why_cut_off
from assistant.vision.locate.search import locate
from assistant.vision.reading import BoardCandidate, Guess, Reading
from assistant.vision.recognise import network
from assistant.vision.recognise.badges import find_badges
from assistant.vision.recognise.patches import BADGE_WINDOW, PATCH_HEIGHT, PATCH_WIDTH
from assistant.vision.recognise.text import read_line
from solver.board import HOLE, Board, Position, Tile, counted_from_1

log = logging.getLogger(__name__)

# Gives the final guess at each tile of a board that has been located.
TileReader = Callable[[Pixels, BoardCandidate], dict[Position, Guess]]

# A narrower frame cannot hold three letters of the smallest size that we read.
_SMALLEST_FRAME = 16


def builtin_reader(_pixels: Pixels, board: BoardCandidate) -> dict[Position, Guess]:
    """The locator has already run the built-in network, to tell boards from the rest."""
    return board.guesses


def warm_up() -> None:
    """Load and run the networks, so that the first real frame does not wait for that."""
    network.score(np.zeros((1, PATCH_HEIGHT, PATCH_WIDTH, 3), np.uint8))
    network.run("badges", np.zeros((1, 3, BADGE_WINDOW, BADGE_WINDOW), np.float32))
    read_line(np.zeros((PATCH_HEIGHT, PATCH_WIDTH, 3), np.uint8))


def read_frame(frame: Frame, reader: TileReader = builtin_reader) -> Reading | None:
    """The largest board in the frame, if there is one."""
    started = perf_counter()
    log.debug("reading a frame of %dx%d pixels", frame.bounds.width, frame.bounds.height)
    boards = locate(frame.pixels) if min(frame.pixels.shape[:2]) >= _SMALLEST_FRAME else []
    if not boards:
        log.debug("the frame has no board")
        return None
    located = perf_counter()
    geometry = boards[0].geometry
    lattice = geometry.lattice
    guesses = reader(frame.pixels, boards[0])
    badges = find_badges(geometry.upright(frame.pixels), lattice)
    if cut_off := why_cut_off(frame.pixels, geometry):
        log.debug("the board may be cut off: %s", cut_off)

    def tile(position: Position) -> Tile:
        return Tile(guesses[position].text, badges.get(position)) if position in guesses else Tile(HOLE)

    rows = tuple(
        tuple(tile((row, column)) for column in range(len(lattice.xs))) for row in range(len(lattice.ys))
    )
    ms = {"locate": (located - started) * 1000, "read": (perf_counter() - located) * 1000}
    reading = Reading(Board(rows), guesses, geometry, frame.placement, len(boards) - 1, ms, bool(cut_off))
    _log_reading(reading)
    return reading


def _log_reading(reading: Reading) -> None:
    log.debug("took the largest of %d boards: %s", reading.other_boards + 1, reading.geometry.lattice)
    log.debug("it reads %s", " / ".join(" ".join(map(str, row)) for row in reading.board.rows))
    for position in reading.doubtful:
        log.debug("tile %s is doubtful: %s", counted_from_1(position), reading.guesses[position].doubt)
