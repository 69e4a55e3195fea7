"""Failures that the user can act on. Each carries its exit code from the contract."""

from enum import IntEnum


class Exit(IntEnum):
    DONE = 0
    MISSING = 1
    BAD_INPUT = 2
    NO_BOARD = 3
    DOUBTFUL = 4
    STOPPED = 5
    INTERRUPTED = 130


class AssistError(Exception):
    code: Exit


class Missing(AssistError):
    """This machine lacks a display, a permission or a program."""

    code = Exit.MISSING


class BadInput(AssistError):
    code = Exit.BAD_INPUT


class NoBoard(AssistError):
    code = Exit.NO_BOARD


def exit_code(error: Exception) -> Exit:
    """The solver's errors are all about its input."""
    return error.code if isinstance(error, AssistError) else Exit.BAD_INPUT
