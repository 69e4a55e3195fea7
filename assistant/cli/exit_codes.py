"""The one place where errors and results become exit codes."""

from __future__ import annotations

from enum import IntEnum
from typing import TYPE_CHECKING

from assistant.errors import NoBoardError, UnavailableError
from assistant.play.outcome import EndReason

if TYPE_CHECKING:  # Importing this would slow the start of `solve`.
    from assistant.pipeline.result import Result


class ExitCode(IntEnum):
    """Other programs rely on these numbers."""

    DONE = 0
    UNAVAILABLE = 1
    BAD_INPUT = 2
    NO_BOARD = 3
    DOUBTFUL = 4
    STOPPED = 5
    INTERRUPTED = 130


def for_error(error: Exception) -> ExitCode:
    """The solver's errors are all about its input."""
    if isinstance(error, UnavailableError):
        return ExitCode.UNAVAILABLE
    return ExitCode.NO_BOARD if isinstance(error, NoBoardError) else ExitCode.BAD_INPUT


def for_stop(reason: EndReason) -> ExitCode:
    return ExitCode.INTERRUPTED if reason is EndReason.INTERRUPTED else ExitCode.STOPPED


def for_result(result: Result) -> ExitCode:
    if result.outcome and result.outcome.error:
        return for_error(result.outcome.error)
    if result.outcome and result.outcome.end.is_stop:
        return for_stop(result.outcome.end)
    return ExitCode.DOUBTFUL if result.solution.is_in_doubt(result.reading) else ExitCode.DONE
