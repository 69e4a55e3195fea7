"""What `capture` and `watch` do with a board: solve it, show it, and enter its words."""

from dataclasses import dataclass

from assistant.cli import options
from assistant.desktop.base import Desktop
from assistant.errors import AssistError, Exit, NoBoard, exit_code
from assistant.play.outcome import End, Outcome
from assistant.play.plan import make_plan
from assistant.scan import Sighting
from assistant.settings.rules import Rules
from assistant.settings.schema import Settings
from assistant.show import console, progress, records, reports
from assistant.show.listing import View, show_solution
from assistant.solution import Filter, Solution, solve_board
from assistant.vision import tesseract
from assistant.vision.reading import Reading
from solver import Board, SolverError

SCREEN = "screen"


@dataclass(frozen=True)
class Job:
    settings: Settings
    rules: Rules
    view: View
    wanted: Filter
    as_json: bool
    restart: bool

    @classmethod
    def from_options(cls, given: options.Options) -> "Job":
        """Everything that can be refused is refused here, before a round begins."""
        settings = options.settings_from(given)
        view, wanted = options.view_from(given, settings), options.filter_from(given)
        if settings.ocr == "tesseract":
            tesseract.require()
        return cls(settings, options.rules_from(settings), view, wanted, given["as_json"], given["restart"])

    def solve(self, board: Board) -> Solution:
        return solve_board(board, self.rules, self.wanted)

    def show(self, source: str, solution: Solution, reading: Reading | None, dry_run: bool = False) -> Exit:
        doubtful = reading.doubtful if reading else []
        plan = make_plan(solution, self.settings, doubtful, self._found(solution)) if dry_run else None
        if self.as_json:
            planned = records.planned(plan, reading) if plan else {}
            console.emit(records.solved(source, solution, self.view, reading) | planned)
        else:
            show_solution(solution, self.view, doubtful, report=dry_run)
            if reading:
                console.aside(*reports.reading_lines(reading, solution), report=dry_run)
            if plan:
                console.say(*reports.plan_lines(plan, reading, with_words=not self.view.hint))
        times = {**(reading.ms if reading else {}), "solve": solution.ms}
        console.detail(", ".join(f"{step} {time:.1f} ms" for step, time in times.items()))
        return Exit.DOUBTFUL if doubtful else Exit.DONE

    def play(self, desktop: Desktop, sighting: Sighting, solution: Solution) -> Outcome:
        """The words are listed afterwards: printing first would delay the first key."""
        from assistant.play.round import Round

        reading = sighting.reading
        ready = Round(desktop, sighting, solution, self.settings, self._found(solution), self.restart)
        with progress.entering(len(ready.plan.words), ready.plan.seconds) as step:
            outcome = ready.play(step)
        if self.as_json:
            console.emit(records.solved(SCREEN, solution, self.view, reading) | records.played(outcome))
        else:
            self.show(SCREEN, solution, reading)
        if not self.as_json or outcome.end.is_guard or ready.entered_before:
            console.remark(*reports.outcome_lines(outcome, len(ready.entered_before)))
        return outcome

    def fail(self, source: str, error: AssistError | SolverError) -> Exit:
        console.trace()
        console.complain(error)
        if self.as_json:
            console.emit(
                records.failure(source, "no_board" if isinstance(error, NoBoard) else "error", error)
            )
        return exit_code(error)

    def _found(self, solution: Solution) -> frozenset[str]:
        own = self.view.tally(solution)
        return frozenset(word.word for word in own.found) if own else frozenset()


def play_exit_code(outcome: Outcome, reading: Reading) -> Exit:
    if outcome.end is End.INTERRUPTED:
        return Exit.INTERRUPTED
    if outcome.end.is_guard:
        return Exit.STOPPED
    return Exit.DOUBTFUL if reading.doubtful else Exit.DONE
