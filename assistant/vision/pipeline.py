"""Frame -> Reading: joins locating and recognising."""

import logging
from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

import numpy as np

from assistant.frame import Frame, Pixels
from assistant.vision.lattice import Lattice
from assistant.vision.locate.cut_off import why_cut_off
from assistant.vision.locate.search import locate
from assistant.vision.markings import read_markings
from assistant.vision.reading import Guess, Reading, with_values
from assistant.vision.recognise import network
from assistant.vision.recognise.patches import BADGE_WINDOW, CORNER_SIDE, PATCH_HEIGHT, PATCH_WIDTH
from assistant.vision.recognise.text import read_line
from assistant.vision.recognise.tiles import Letters, read_letters
from solver.board import HOLE, Board, Position, Tile, counted_from_1
from solver.words.language import LANGUAGES, Language

log = logging.getLogger(__name__)

# Gives the final guess at each tile of a board that has been located.
TileReader = Callable[[Pixels, Lattice, Letters], dict[Position, Guess]]

# A narrower frame cannot hold three letters of the smallest size that we read.
_SMALLEST_FRAME = 16


def builtin_reader(_pixels: Pixels, _lattice: Lattice, letters: Letters) -> dict[Position, Guess]:
    return letters.guesses


def warm_up() -> None:
    """Load and run the networks, so that the first real frame does not wait for that."""
    locate(np.zeros((_SMALLEST_FRAME, _SMALLEST_FRAME, 3), np.uint8))
    network.run_each("values", np.zeros((1, 3, CORNER_SIDE, CORNER_SIDE), np.float32))
    network.score(np.zeros((1, PATCH_HEIGHT, PATCH_WIDTH, 3), np.uint8))
    network.run("badges", np.zeros((1, 3, BADGE_WINDOW, BADGE_WINDOW), np.float32))
    read_line(np.zeros((PATCH_HEIGHT, PATCH_WIDTH, 3), np.uint8))


def read_frame(
    frame: Frame, reader: TileReader = builtin_reader, language: Language = LANGUAGES["en"]
) -> Reading | None:
    """The largest board in the frame, if there is one."""
    started = perf_counter()
    log.debug("reading a frame of %dx%d pixels", frame.bounds.width, frame.bounds.height)
    boards = locate(frame.pixels) if min(frame.pixels.shape[:2]) >= _SMALLEST_FRAME else []
    if not boards:
        log.debug("the frame has no board")
        return None
    located = perf_counter()
    board = boards[0]
    pixels, lattice = board.pixels, board.geometry.lattice
    letters = read_letters(pixels, lattice, board.tiles, language)
    guesses = reader(pixels, lattice, letters)
    for position in board.suspect_tiles:
        guesses[position] = replace(guesses[position], objection="its line may not belong to the board")
    texts = {position: guess.text for position, guess in guesses.items()}
    badges, values, look = read_markings(pixels, lattice, texts, letters.turns)
    tiles = {
        at: Tile(text, badges[at].kind if at in badges else None, gem=at in look.gems)
        for at, text in texts.items()
    }
    printed = {at: value for at, value in values.items() if value is not None}
    if cut_off := why_cut_off(frame.bounds, pixels, board.geometry):
        log.debug("the board may be cut off: %s", cut_off)
    rows = tuple(
        tuple(tiles.get((row, column), Tile(HOLE)) for column in range(len(lattice.xs)))
        for row in range(len(lattice.ys))
    )
    reading = Reading(
        with_values(Board(rows), printed),
        guesses,
        board.geometry,
        frame.placement,
        other_boards=len(boards) - 1,
        ms={"locate": (located - started) * 1000, "read": (perf_counter() - located) * 1000},
        may_be_cut_off=bool(cut_off),
        turns=letters.turns,
        other_script=letters.other_script,
        unsure_bonuses={at: badge.colour for at, badge in sorted(badges.items()) if not badge.is_sure},
        printed_values=printed,
        unread_values=tuple(sorted(at for at, value in values.items() if value is None)),
        look=look,
    )
    _log_reading(reading)
    return reading


def _log_reading(reading: Reading) -> None:
    log.debug("took the largest of %d boards: %s", reading.other_boards + 1, reading.geometry.lattice)
    log.debug("it reads %s", " / ".join(" ".join(map(str, row)) for row in reading.board.rows))
    for position in reading.doubtful:
        log.debug("tile %s is doubtful: %s", counted_from_1(position), reading.guesses[position].doubt)
