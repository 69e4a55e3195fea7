"""A solution for a person: the grid, the words or a hint, and the total."""

import shutil
import sys
from collections.abc import Collection
from dataclasses import dataclass

from assistant.cli.output import console, grids, messages
from assistant.cli.output.console import counted, escape
from assistant.pipeline.hints import hint, spaced
from assistant.pipeline.solve import Solution
from solver import Word
from solver.board import Position

# Even a small terminal gets this many lines of words.
_FEWEST_LINES = 6
# The totals, the notes and the prompt need this many lines.
_OTHER_LINES = 8
# No word with its score and the gap after it is narrower, so no more than that can fit.
_NARROWEST_ENTRY = 6


@dataclass(frozen=True)
class Listing:
    """What the user asked to see of a solution."""

    hint: str | None = None
    steps: int = 0
    whole: bool = False  # Every word is listed, even if that scrolls the grid away.


def show_solution(
    solution: Solution, listing: Listing, doubtful: Collection[Position] = (), report: bool = False
) -> None:
    """In a pipe, standard output gets the words alone, unless they are only part of a `report`."""
    size = shutil.get_terminal_size()
    words = solution.remaining
    ordered, board = solution.listed, grids.board_lines(solution.board, doubtful)
    board = grids.set_apart(
        board, solution.board, console.is_terminal() or (sys.stderr.isatty() and not report)
    )
    console.info(*board, "", report=report)
    if listing.hint:
        console.out(*_hint_lines(solution, listing.hint, words, size.columns))
    elif listing.steps:
        console.out(*grids.step_lines(solution, ordered[: listing.steps], size.columns))
    elif console.is_terminal() or report:
        fitted = console.is_terminal() and not listing.whole
        most = max(_FEWEST_LINES, size.lines - len(board) - _OTHER_LINES) if fitted else None
        entries = grids.word_entries(ordered[: most and most * size.columns // _NARROWEST_ENTRY], solution)
        lines, shown = grids.columns(entries, size.columns, most)
        if more := len(words) - sum(" letters" not in entry for entry in entries[:shown]):
            lines.append(f"... and {more:,} more, which --all lists")
        console.out(*lines)
        if any(word.common for word in words):
            console.out("* a common word")
        if any(word.swaps for word in words):
            console.out("ROW,COL=LETTER: swap that tile for that letter")
    else:
        console.out(*(f"{word.word} {grids.swaps_text(word)}".rstrip() for word in ordered))
    best = [] if listing.hint else solution.best_by_swaps
    console.info(
        *(
            f"Best with {counted(len(word.swaps), 'swap')}: {grids.word_text(word, solution)}"
            for word in best
        ),
        *_totals(solution),
        report=report,
    )


def _hint_lines(solution: Solution, kind: str, words: list[Word], width: int) -> list[str]:
    clues = hint(kind, words)
    if kind == "tiles":
        cells = {
            (row, column): f"{tile}:{clues.get(f'{row},{column}', 0)}" if tile.choices else str(tile)
            for (row, column), tile in solution.board.items()
        }
        return ["Words that start on each tile:", *grids.cell_lines(solution.board, cells)]
    if kind == "lengths":
        return [f"{length:>2} letters: {counted(count, 'word')}" for length, count in clues.items()]
    if not console.is_terminal():
        return [clue + f" x{count}" * (count > 1) for clue, count in clues.items()]
    entries = [f"{spaced(clue)} ({len(clue)})" + f" x{count}" * (count > 1) for clue, count in clues.items()]
    return grids.columns(entries, width)[0]


def _totals(solution: Solution) -> list[str]:
    rules, own = solution.session.rules, solution.tally
    amount = f"{counted(len(solution.words), 'word')}, {counted(solution.total, 'point')}"
    filtered = " after filters" if solution.session.word_filter else ""
    if solution.session.swaps:
        filtered += f", {sum(bool(word.swaps) for word in solution.words)} of them by swapping"
    lines = [f"{amount}{filtered}: {rules.game.name}, {rules.word_list}"]
    if own:
        lines.append(
            f"You have {counted(len(own.found), 'word')} and {counted(own.points, 'point')}, "
            f"{own.share:.0%} of the points. You missed {counted(len(own.missed), 'word')}."
        )
        if own.unknown:
            lines.append(f"Not among this board's words: {', '.join(own.unknown)}")
    return [escape(line) for line in (*lines, *messages.assumptions(solution))]
