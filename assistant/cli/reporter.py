"""Shows the pipeline's events, results and errors, for `capture` and `watch`."""

import logging
from collections.abc import Callable
from contextlib import ExitStack

from assistant.cli import options
from assistant.cli.output import console, logs, messages, progress, records, reports
from assistant.cli.output.listing import show_solution
from assistant.cli.signals import cancel_on_signals
from assistant.errors import NoBoardError
from assistant.pipeline.events import Event
from assistant.pipeline.play import NotRemembered, PlayEnded, PlayerAsked, PlayStarted, WordEntered
from assistant.pipeline.result import Result
from assistant.pipeline.scan import CountingDown
from assistant.pipeline.session import Session
from assistant.play.interruptions import CancelToken
from solver import Word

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
        self._during_play = ExitStack()
        self._count_word: Callable[[Word, str], None] = lambda *_: None

    def on_event(self, event: Event) -> None:
        match event:
            case CountingDown(seconds_left):
                console.err(f"Switch to the game: {seconds_left} s")
            case PlayStarted(words, seconds):
                self._during_play.enter_context(cancel_on_signals(self.cancel))
                self._count_word = self._during_play.enter_context(progress.entering(words, seconds))
            case WordEntered(word, verdict):
                self._count_word(word, verdict)
            case PlayerAsked(what, seconds):
                console.err(console.paint(messages.REQUESTS[what].format(seconds), fg="yellow"))
            case NotRemembered(error):
                console.err(f"Warning: the game's profile was not saved: {console.escape(str(error))}")
            case PlayEnded():
                self._during_play.close()

    def show(self, source: str, result: Result) -> None:
        logs.log_causes(result.outcome.error if result.outcome else None)
        times = {**(result.reading.ms if result.reading else {}), "solve": result.solution.ms}
        log.debug(", ".join(f"{step} {time:.1f} ms" for step, time in times.items()))
        if result.reading and result.reading.may_be_cut_off:
            console.err(f"Warning: {messages.CUT_OFF}")
        if self.as_json:
            self._show_json(source, result)
        else:
            self._show_text(result)

    def fail(self, source: str, error: Exception) -> None:
        logs.log_causes(error)
        message = messages.describe(error)
        console.error(message)
        if self.as_json:
            status = "no_board" if isinstance(error, NoBoardError) else "error"
            console.print_json(records.failure(source, status, message))

    def _show_json(self, source: str, result: Result) -> None:
        plan, outcome = result.plan, result.outcome
        record = records.solved(source, result.solution, self.listing.hint, result.reading)
        if plan and outcome:
            warnings = records.warnings(result.solution.session, result.reading, outcome)
            console.print_json(record | records.played(outcome) | warnings)
            if outcome.end.is_stop or outcome.strayed or plan.entered_before:
                console.err(*reports.outcome_lines(outcome, plan))
        elif plan:
            console.print_json(record | records.planned(plan, result.reading))
            console.err(*reports.left_out_lines(plan))
        else:
            console.print_json(record)

    def _show_text(self, result: Result) -> None:
        plan, outcome = result.plan, result.outcome
        dry_run = bool(plan and not outcome)
        show_solution(result.solution, self.listing, result.doubtful, report=dry_run)
        if result.reading:
            console.info(*reports.reading_lines(result.reading, self._word_flags), report=dry_run)
        if plan and outcome:
            console.err(*reports.outcome_lines(outcome, plan))
        elif plan:
            console.out(*reports.plan_lines(plan, result.reading, with_words=not self.listing.hint))
