"""Boards and words laid out as lines of text."""

import math
from collections.abc import Collection

from click import unstyle

from assistant.cli.output.console import paint
from solver import Board, Word
from solver.board import Position

_GAP = 3


def board_lines(board: Board, doubtful: Collection[Position] = ()) -> list[str]:
    """A doubtful tile gets a question mark. If there is none, `solve` can read these lines back."""
    if not doubtful:
        return [paint(line, bold=True) for line in str(board).splitlines()]
    cells = {at: paint(str(tile), bold=True) for at, tile in board.items()}
    cells |= {at: paint(f"{str(board[at]).rstrip('?')}?", fg="yellow", reverse=True) for at in doubtful}
    return cell_lines(board, cells)


def cell_lines(board: Board, cells: dict[Position, str]) -> list[str]:
    room = max(map(_width, cells.values()))
    return [
        " ".join(_padded(cells[row, column], room) for column in range(board.width)).rstrip()
        for row in range(board.height)
    ]


def step_lines(board: Board, words: list[Word], width: int) -> list[str]:
    """Each word as a small grid with numbered steps, side by side."""
    blocks = []
    for word in words:
        cells = {at: " ." if tile.choices else "  " for at, tile in board.items()}
        for step, at in enumerate(word.path, 1):
            cells[at] = paint(f"{step:2}", bold=True, fg="green" if step == 1 else None, reverse=step == 1)
        blocks.append([f" {word_text(word)}", *cell_lines(board, cells), ""])
    room = max((_width(line) for block in blocks for line in block), default=0) + _GAP
    per_line = max(1, width // room)
    return [
        "".join(_padded(part, room) for part in parts).rstrip()
        for start in range(0, len(blocks), per_line)
        for parts in zip(*blocks[start : start + per_line], strict=True)
    ]


def word_text(word: Word) -> str:
    """A common word stands out, with or without colour."""
    return f"{paint(word.word + '*', bold=True, fg='green') if word.common else word.word} {word.score}"


def columns(entries: list[str], width: int, most_lines: int | None = None) -> tuple[list[str], int]:
    """Lines that are read downwards, column by column, and how many entries fit in them."""
    room = max(map(_width, entries), default=0) + _GAP
    per_line = max(1, width // room)
    shown = entries if most_lines is None else entries[: most_lines * per_line]
    height = math.ceil(len(shown) / per_line)
    lines = [
        "".join(_padded(entry, room) for entry in shown[line::height]).rstrip() for line in range(height)
    ]
    return lines, len(shown)


def _width(text: str) -> int:
    return len(unstyle(text))


def _padded(text: str, room: int) -> str:
    return text + " " * (room - _width(text))
