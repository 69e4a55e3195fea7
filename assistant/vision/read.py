"""Frame -> Reading."""

from collections.abc import Callable
from time import perf_counter

import numpy as np

from assistant.frame import Frame, Pixels
from assistant.vision import network, tesseract
from assistant.vision.badges import find_badges
from assistant.vision.found import Found
from assistant.vision.locate import locate
from assistant.vision.network import Guess
from assistant.vision.patches import BADGE_WINDOW, PATCH_HEIGHT, PATCH_WIDTH
from assistant.vision.reading import Reading
from solver.board import HOLE, Board, Position, Tile

Reader = Callable[[Pixels, Found], dict[Position, Guess]]

READERS: dict[str, Reader] = {
    # The locator has already run the built-in network, to tell boards from the rest.
    "builtin": lambda _, found: found.guesses,
    "tesseract": tesseract.read_all,
    "auto": tesseract.second_opinion,
}


def warm_up() -> None:
    """Load and run both networks, so that the first real frame does not wait for that."""
    network.score(np.zeros((1, PATCH_HEIGHT, PATCH_WIDTH, 3), np.uint8))
    network.run("badges", np.zeros((1, 3, BADGE_WINDOW, BADGE_WINDOW), np.float32))


def read_frame(frame: Frame, ocr: str = "builtin") -> Reading | None:
    """The largest board in the frame, if there is one."""
    started = perf_counter()
    boards = locate(frame.pixels) if min(frame.pixels.shape[:2]) >= 16 else []
    if not boards:
        return None
    located = perf_counter()
    lattice = boards[0].grid.lattice
    guesses = READERS[ocr](frame.pixels, boards[0])
    badges = find_badges(frame.pixels, lattice)

    def tile(position: Position) -> Tile:
        return Tile(guesses[position].text, badges.get(position)) if position in guesses else Tile(HOLE)

    rows = tuple(
        tuple(tile((row, column)) for column in range(len(lattice.xs))) for row in range(len(lattice.ys))
    )
    ms = {"locate": (located - started) * 1000, "read": (perf_counter() - located) * 1000}
    return Reading(Board(rows), guesses, lattice, frame.placement, len(boards) - 1, ms)
