"""A solution for a person: the grid, the words or a hint, and the total."""

import shutil
from collections.abc import Collection
from dataclasses import dataclass

from assistant.cli.output import console, grids, messages
from assistant.cli.output.console import counted, escape
from assistant.pipeline.hints import hint
from assistant.pipeline.solve import Solution, sort_words
from solver import Word
from solver.board import Position

# Even a small terminal gets this many lines of words.
_FEWEST_LINES = 6
# The totals, the notes and the prompt need this many lines.
_OTHER_LINES = 8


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
    ordered = sort_words(words, solution.session.settings.sort)
    console.info(*grids.board_lines(solution.board, doubtful), "", report=report)
    if listing.hint:
        console.out(*_hint_lines(solution, listing.hint, words, size.columns))
    elif listing.steps:
        console.out(*grids.step_lines(solution.board, ordered[: listing.steps], size.columns))
    elif console.is_terminal() or report:
        fitted = console.is_terminal() and not listing.whole
        most = max(_FEWEST_LINES, size.lines - solution.board.height - _OTHER_LINES) if fitted else None
        lines, shown = grids.columns([grids.word_text(word) for word in ordered], size.columns, most)
        if shown < len(words):
            lines.append(f"... and {len(words) - shown:,} more, which --all lists")
        console.out(*lines)
        if any(word.common for word in words):
            console.out("* a common word")
    else:
        console.out(*(word.word for word in ordered))
    console.info(*_totals(solution), report=report)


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
    entries = [clue + f" x{count}" * (count > 1) for clue, count in clues.items()]
    return grids.columns(entries, width)[0] if console.is_terminal() else entries


def _totals(solution: Solution) -> list[str]:
    rules, own = solution.session.rules, solution.tally
    amount = f"{counted(len(solution.words), 'word')}, {counted(solution.total, 'point')}"
    filtered = " after filters" if solution.session.word_filter else ""
    lines = [f"{amount}{filtered}: {rules.game.name}, {rules.word_list}"]
    if own:
        lines.append(
            f"You have {counted(len(own.found), 'word')} and {counted(own.points, 'point')}, "
            f"{own.share:.0%} of the points. You missed {counted(len(own.missed), 'word')}."
        )
        if own.unknown:
            lines.append(f"Not among this board's words: {', '.join(own.unknown)}")
    return [escape(line) for line in (*lines, *(f"Note: {note}" for note in messages.notes(solution)))]
