"""A solution for a person: the grid, the words or a hint, and the total."""

import shutil
from collections.abc import Collection
from dataclasses import dataclass

from assistant.hints import Tally, hint, tally
from assistant.show import console, grids
from assistant.show.console import counted, plain
from assistant.solution import Solution, sort_words
from solver import Word
from solver.board import Position

_FEWEST_LINES = 6
_OTHER_LINES = 8  # totals, remarks and the prompt


@dataclass(frozen=True)
class View:
    """What the user asked to see of a solution."""

    sort: str = "score"
    hint: str | None = None
    found: list[str] | None = None
    steps: int = 0
    whole: bool = False  # even if it scrolls the grid away

    def tally(self, solution: Solution) -> Tally | None:
        return None if self.found is None else tally(solution, self.found)

    def wanted(self, solution: Solution) -> list[Word]:
        """The words that the player does not have yet, best first."""
        own = self.tally(solution)
        return own.missed if own else solution.words


def show_solution(
    solution: Solution, view: View, doubtful: Collection[Position] = (), report: bool = False
) -> None:
    """Piped, standard output gets the words alone, unless they are only part of a `report`."""
    size = shutil.get_terminal_size()
    words = view.wanted(solution)
    ordered = sort_words(words, view.sort)
    console.aside(*grids.board_lines(solution.board, doubtful), "", report=report)
    if view.hint:
        console.say(*_hint_lines(solution, view.hint, words, size.columns))
    elif view.steps:
        console.say(*grids.step_lines(solution.board, ordered[: view.steps], size.columns))
    elif console.is_terminal() or report:
        fitted = console.is_terminal() and not view.whole
        most = max(_FEWEST_LINES, size.lines - solution.board.height - _OTHER_LINES) if fitted else None
        lines, shown = grids.columns([grids.word_text(word) for word in ordered], size.columns, most)
        if shown < len(words):
            lines.append(f"... and {len(words) - shown:,} more, which --all lists")
        console.say(*lines)
        if any(word.common for word in words):
            console.say("* a common word")
    else:
        console.say(*(word.word for word in ordered))
    console.aside(*_totals(solution, view.tally(solution)), report=report)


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


def _totals(solution: Solution, own: Tally | None) -> list[str]:
    game = solution.rules.game
    amount = f"{counted(len(solution.words), 'word')}, {counted(solution.total, 'point')}"
    lines = [f"{amount}{' after filters' * bool(solution.filter)}: {game.name}, {solution.rules.word_list}"]
    if own:
        lines.append(
            f"You have {counted(len(own.found), 'word')} and {counted(own.points, 'point')}, "
            f"{own.share:.0%} of the points. You missed {counted(len(own.missed), 'word')}."
        )
        if own.strays:
            lines.append(f"Not among this board's words: {', '.join(own.strays)}")
    return [plain(line) for line in (*lines, *(f"Note: {note}" for note in solution.notes))]
