"""Boards and words laid out as lines of text."""

import itertools
import math
from collections.abc import Collection

from assistant.cli.output import console
from assistant.cli.output.console import AMBER, BLUE, GREEN, PURPLE, RED, paint
from assistant.pipeline import wording
from assistant.pipeline.solve import Solution
from solver import Board, Tile, Word
from solver.board import WILD, Position, counted_from_1

_GAP = 3
_BONUS_COLOURS = {"DL": GREEN, "TL": BLUE, "DW": AMBER, "TW": RED}
# These have the hues that `tracking.own_page` looks for.
_OWN_BAR = (44, 199, 214)
_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def board_lines(board: Board, doubtful: Collection[Position] = ()) -> list[str]:
    """A doubtful tile gets a question mark. With none, `solve` can read these lines from a pipe."""
    is_marked = any(tile.bonus or tile.value is not None for _, tile in board.items())
    if is_marked and console.is_terminal():
        return _framed(board, doubtful)
    if not doubtful:
        return [paint(line, bold=True) for line in str(board).splitlines()]
    return cell_lines(board, {at: _letters(str(tile), at in doubtful) for at, tile in board.items()})


def set_apart(lines: list[str], board: Board, is_on_terminal: bool) -> list[str]:
    """Where a scan cannot tell terminals from other windows, it must not take this grid for a game's."""
    if not is_on_terminal:
        return lines
    from assistant.desktop.capabilities import Capability  # In a pipe, `solve` does without these.
    from assistant.desktop.choice import choose_backend

    if choose_backend().can(Capability.FOCUS):
        return lines
    bar = "".join(paint("  ", bg=colour) for colour in _OWN_BAR)
    return [*lines, bar] if bar.strip() else [str(board).replace("\n", " / ")]


def _letters(text: str, is_doubtful: bool) -> str:
    return paint(f"{text.rstrip('?')}?", fg=AMBER, reverse=True) if is_doubtful else paint(text, bold=True)


def _framed(board: Board, doubtful: Collection[Position]) -> list[str]:
    """Each tile in a box, with its bonus above its letter and its value below, as a game draws them."""
    room = 2 + max(3, *(max(len(tile.text), 3 * len(tile.bonuses) - 1) for _, tile in board.items()))

    def rule(left: str, middle: str, right: str) -> str:
        return left + middle.join(["─" * room] * board.width) + right

    lines = []
    for row, tiles in enumerate(board.rows):
        bonuses, letters = [], []
        for column, tile in enumerate(tiles):
            bonuses.append(
                " ".join(paint(kind, fg="bright_white", bg=_BONUS_COLOURS[kind]) for kind in tile.bonuses)
            )
            text = _letters(str(Tile(tile.text)), (row, column) in doubtful)
            value = "" if tile.value is None else str(tile.value).translate(_SUBSCRIPTS)
            gem = paint("♦", fg=PURPLE) * tile.gem
            letters.append(" " * ((room - len(tile.text)) // 2 - tile.gem) + gem + text + value)
        lines.append(rule("├", "┼", "┤") if row else rule("┌", "┬", "┐"))
        for cells in (bonuses, letters)[not any(tile.bonus for _, tile in board.items()) :]:
            lines.append(f"│{'│'.join(_padded(cell, room) for cell in cells)}│")
    return [*lines, rule("└", "┴", "┘")]


def cell_lines(board: Board, cells: dict[Position, str]) -> list[str]:
    room = max(map(console.width, cells.values()))
    return [
        " ".join(_padded(cells[row, column], room) for column in range(board.width)).rstrip()
        for row in range(board.height)
    ]


def step_lines(solution: Solution, words: list[Word], width: int) -> list[str]:
    """Each word as a grid with numbered steps, side by side. Swapped and wild tiles show their letters."""
    board, blocks = solution.board, []
    for word in words:
        cells = {at: " ." if tile.choices else "  " for at, tile in board.items()}
        for step, at in enumerate(word.path, 1):
            cells[at] = paint(f"{step:2}", bold=True, fg=GREEN if step == 1 else None, reverse=step == 1)
            if letter := dict(word.swaps).get(at) or _wild_letter(board, word, at):
                cells[at] += paint(letter, bold=True, fg=PURPLE)
        blocks.append([f" {word_text(word, solution)}", *cell_lines(board, cells), ""])
    room = max((console.width(line) for block in blocks for line in block), default=0) + _GAP
    per_line = max(1, width // room)
    return [
        "".join(_padded(part, room) for part in parts).rstrip()
        for start in range(0, len(blocks), per_line)
        for parts in zip(*blocks[start : start + per_line], strict=True)
    ]


def _wild_letter(board: Board, word: Word, position: Position) -> str:
    """What a wild tile stands for, where each tile of the word spells one letter."""
    is_plain = board[position].text == WILD and len(word.path) == len(word.letters)
    return word.letters[word.path.index(position)] if is_plain else ""


def word_text(word: Word, solution: Solution, room: int = 0, digits: int = 0) -> str:
    """It links to its meaning. A common word stands out, with or without colour."""
    text = console.link(word.word, solution.session.rules.language.meaning(word.word))
    text = paint(text + "*", bold=True, fg=GREEN) if word.common else text
    text = f"{_padded(text, room)} {word.score:{digits or ''}}"
    more = f"{swaps_text(word)} {wording.gems(solution, word)}".strip()
    return f"{text} {paint(more, fg=PURPLE)}" if more else text


def word_entries(words: list[Word], solution: Solution) -> list[str]:
    """With their scores in line. If the longest come first, each length has a heading."""
    room = max((len(word.word) + 1 for word in words), default=0)
    digits = max((len(str(word.score)) for word in words), default=0)
    lengths = [len(word.letters) for word in words]
    has_headings, entries = lengths == sorted(lengths, reverse=True), []
    for length, alike in itertools.groupby(words, lambda word: len(word.letters)):
        entries += [paint(f"{length} letters", underline=True)] * has_headings
        entries += [word_text(word, solution, room, digits) for word in alike]
    return entries


def swaps_text(word: Word) -> str:
    return " ".join(f"{counted_from_1(position)}={letter}" for position, letter in word.swaps)


def columns(entries: list[str], width: int, most_lines: int | None = None) -> tuple[list[str], int]:
    """Lines that are read downwards, column by column, and how many entries fit in them."""
    room = max(map(console.width, entries), default=0) + _GAP
    per_line = max(1, width // room)
    shown = entries if most_lines is None else entries[: most_lines * per_line]
    height = math.ceil(len(shown) / per_line)
    lines = [
        "".join(_padded(entry, room) for entry in shown[line::height]).rstrip() for line in range(height)
    ]
    return lines, len(shown)


def _padded(text: str, room: int) -> str:
    return text + " " * (room - console.width(text))
