"""Shows the pipeline's events, results and errors, for `capture` and `watch`."""

import logging
import sys
from contextlib import ExitStack

from assistant.cli import options
from assistant.cli.output import console, logs, messages, progress, records, reports
from assistant.cli.output.listing import show_solution
from assistant.cli.signals import cancel_on_signals
from assistant.desktop.choice import choose_backend
from assistant.errors import NoBoardError
from assistant.overlay.notice import Notice
from assistant.pipeline import events, wording
from assistant.pipeline.connect import DialogOpen
from assistant.pipeline.result import Result
from assistant.pipeline.scan import CountingDown
from assistant.pipeline.session import Session
from assistant.pipeline.solve import Solution
from assistant.play.interruptions import CancelToken

log = logging.getLogger(__name__)

SCREEN = "screen"


class Reporter:
    """While words are entered it shows a progress bar, and a signal cancels its token.

    At any other time a signal has its usual effect, so that Ctrl-C ends even a slow scan at once.
    """

    def __init__(self, session: Session, given: options.Options) -> None:
        self.listing, self.as_json = options.listing_from(given), given["as_json"]
        self.cancel = CancelToken()
        self._word_flags = options.word_flags(given, session.settings)
        self._during_play, self._bar = ExitStack(), progress.Bar()
        self._is_counting, self._advice = False, ""
        self._listed: Solution | None = None
        self._notice = Notice()

    def on_event(self, event: events.Event) -> None:
        if not isinstance(event, CountingDown):
            self._end_countdown()
        match event:
            case CountingDown(seconds_left, to_play):
                self._count_down(seconds_left, to_play)
            case DialogOpen(advice) if advice != self._advice:
                self._advice = advice
                console.err(console.paint(f"{advice}.", fg=console.AMBER))
            case events.PlayStarted(has_stop_key=has_stop_key):
                console.err(*[wording.NO_STOP_KEY] * (not has_stop_key))
                self._during_play.enter_context(cancel_on_signals(self.cancel))
            case events.PlayerAsked(what, seconds, window):
                request = wording.REQUESTS[what].format(seconds)
                console.err(console.paint(request, fg=console.AMBER))
                self._notice.show(request, window)
            case events.PlayerAnswered():
                self._notice.close()
            case events.NotSaved(error):
                console.warn(str(error))
            case events.PlayEnded():
                self._during_play.close()
        self._bar.on_event(event)

    def show(self, source: str, result: Result, is_watching: bool = False) -> None:
        self._end_countdown()
        logs.log_causes(result.outcome.error if result.outcome else None)
        times = {**(result.reading.ms if result.reading else {}), "solve": result.solution.ms}
        log.debug(", ".join(f"{step} {time:.1f} ms" for step, time in times.items()))
        console.warn(*messages.board_warnings(result.solution, result.reading))
        if self.as_json:
            self._show_json(source, result)
        else:
            self._show_text(result, is_watching)

    def fail(self, source: str, error: Exception) -> None:
        self._bar.close()
        self._end_countdown()
        logs.log_causes(error)
        message = messages.describe(error)
        console.error(message)
        if self.as_json:
            status = "no_board" if isinstance(error, NoBoardError) else "error"
            console.print_json(records.failure(source, status, message))

    def notify(self, text: str) -> None:
        """A desktop shortcut has no terminal, so nobody would see why nothing was played."""
        if not (self.as_json or sys.stderr.isatty() or sys.stdout.isatty()):
            choose_backend().notify(text)

    def _count_down(self, seconds: int, to_play: bool) -> None:
        text = f"Switch to the game{', or click it if it is in view' * to_play}: {seconds} s"
        if sys.stderr.isatty():
            console.status(text)
        elif not self._is_counting:
            console.err(text)
        self._is_counting = True

    def _end_countdown(self) -> None:
        if self._is_counting and sys.stderr.isatty():
            console.status("")
        self._is_counting = False

    def _show_json(self, source: str, result: Result) -> None:
        plan, outcome = result.plan, result.outcome
        record = records.solved(source, result.solution, self.listing.hint, result.reading)
        if plan and outcome:
            if outcome.strayed:
                record["warnings"] = [*record.get("warnings", ()), wording.STRAYED]
            console.print_json(record | records.played(outcome))
            if outcome.end.is_stop or outcome.strayed or plan.entered_before:
                console.err(*reports.outcome_lines(outcome, plan))
        elif plan:
            console.print_json(record | records.planned(plan, result.reading))
            console.err(*reports.left_out_lines(plan))
        else:
            console.print_json(record)

    def _show_text(self, result: Result, is_watching: bool) -> None:
        plan, outcome = result.plan, result.outcome
        dry_run = bool(plan and not outcome)
        if not (outcome and self._listed and self._listed.words == result.solution.words):
            doubtful = result.reading.doubtful if result.reading else []
            show_solution(result.solution, self.listing, doubtful, report=dry_run)
            if result.reading:
                flags = [*self._word_flags, *messages.flags_from_the_board(result.solution)]
                console.info(*reports.reading_lines(result.reading, flags, is_watching), report=dry_run)
        self._listed = result.solution
        if plan and outcome:
            console.err(*reports.outcome_lines(outcome, plan))
        elif plan:
            console.out(*reports.plan_lines(plan, result.reading, with_words=not self.listing.hint))
