"""Searches a frame for boards, cheapest attempt first."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from assistant.frame import Pixels
from assistant.geometry import Rect
from assistant.vision import network
from assistant.vision.cells import second_look
from assistant.vision.extent import Grid, find_grid
from assistant.vision.lattice import Lattice, find_lattices
from assistant.vision.network import Guess
from assistant.vision.patches import halve
from assistant.vision.reading import SURE
from solver.board import Position

_QUICK_PIXELS = 700_000  # pyramid levels up to this size are always searched
_MOST_PIXELS = 9_000_000
_SMALLEST_LEVEL = 36
_MOST_TRIES = 24
_CERTAIN = 0.99
_KEYBOARD_RUNS = ("WERT", "ZERT", "UIOP", "SDFG", "HJKL", "XCVB")


@dataclass(frozen=True)
class Found:
    grid: Grid
    guesses: dict[Position, Guess]
    small_letters: bool

    @property
    def bounds(self) -> Rect:
        return self.grid.lattice.bounds

    @property
    def merit(self) -> float:
        return sum(guess.confidence for guess in self.guesses.values())

    @property
    def clean(self) -> bool:
        return all(guess.confidence >= SURE for guess in self.guesses.values())


def locate(pixels: Pixels) -> list[Found]:
    """The boards in the frame, largest first."""
    boards: list[Found] = []
    for lattices in _rounds(pixels):
        lattices.sort(key=lambda lattice: (lattice.uniform, -len(lattice.seen), -lattice.letter_height))
        tries = 0
        for lattice in lattices:
            if tries < _MOST_TRIES and not any(_explains(board, lattice) for board in boards):
                tries += 1
                if (grid := find_grid(pixels, lattice)) and (found := _read(pixels, grid)):
                    rivals = [board for board in boards if _overlap(board.bounds, found.bounds) > 0.2]
                    if all(found.merit > rival.merit for rival in rivals):
                        boards = [board for board in boards if not any(board is rival for rival in rivals)]
                        boards.append(found)
        boards.sort(key=lambda board: -board.bounds.area)
        if boards and boards[0].clean:
            break
    return boards


def _rounds(pixels: Pixels) -> Iterator[list[Lattice]]:
    """Lattices from the pyramid's small levels, then from each large one, then from colour alone."""
    levels = [(1, np.asarray(cv2.cvtColor(pixels, cv2.COLOR_BGR2GRAY)))]
    while min(levels[-1][1].shape) >= 2 * _SMALLEST_LEVEL:
        levels.append((levels[-1][0] * 2, halve(levels[-1][1])))
    quick = [(scale, grey) for scale, grey in levels if grey.size <= _QUICK_PIXELS]
    yield [lattice for scale, grey in quick for lattice in find_lattices(grey, scale)]
    for scale, grey in reversed(levels):
        if _QUICK_PIXELS < grey.size <= _MOST_PIXELS:
            yield find_lattices(grey, scale)
    # Letters can differ from their tiles in hue more than in brightness.
    tint = np.asarray(cv2.transform(pixels, np.array([[-0.35, -0.3, 0.65, 128]])))
    lattices = []
    for scale, grey in levels:
        if grey.size <= _QUICK_PIXELS:
            lattices += find_lattices(tint, scale)
        tint = halve(tint) if min(tint.shape) > 1 else tint
    yield lattices


def _overlap(one: Rect, other: Rect) -> float:
    return one.clip(other).area / max(1, min(one.area, other.area))


def _explains(board: Found, lattice: Lattice) -> bool:
    """Whether the lattice adds nothing to a board that is already well read."""
    return board.clean and board.bounds.clip(lattice.bounds).area > 0.6 * lattice.bounds.area


def _read(pixels: Pixels, grid: Grid) -> Found | None:
    tiles = {position: cell for position, cell in grid.cells.items() if position not in grid.holes}
    scores = {position: cell.scores for position, cell in tiles.items() if cell.scores}
    small = network.in_small_letters(list(scores.values()))
    guesses = dict.fromkeys(tiles, Guess()) | {at: network.guess(each, small) for at, each in scores.items()}
    if not _is_board(guesses, len(grid.cells)):
        return None
    if again := [position for position in scores if guesses[position].confidence < _CERTAIN]:
        for position, each in zip(again, second_look(pixels, grid.lattice, again), strict=True):
            guesses[position] = network.guess(each, small)
    for position in grid.strangers - grid.holes:
        guesses[position] = Guess(tuple((text, share / 2) for text, share in guesses[position].options))
    return Found(grid, guesses, small)


def _is_board(guesses: dict[Position, Guess], cells: int) -> bool:
    letters = [
        guess.text
        for guess in guesses.values()
        # Columns of short words are not a board.
        if guess.confidence > 0.7 and (len(guess.text) == 1 or guess.text == "QU" or "/" in guess.text)
    ]
    if len(letters) < max(6, 0.55 * len(guesses), 0.45 * cells):
        return False
    # Rules, bars, bullets and check boxes look like these.
    if sum(letter in "ILODXT" for letter in letters) > 0.9 * len(letters) and len(set(letters)) < 4:
        return False
    rows: dict[int, str] = {}
    for (row, _), guess in guesses.items():
        rows[row] = rows.get(row, "") + guess.text
    return sum(run in row for row in rows.values() for run in _KEYBOARD_RUNS) < 3
