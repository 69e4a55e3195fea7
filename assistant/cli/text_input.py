"""Boards from arguments, files and standard input."""

import re
import sys
from pathlib import Path

from solver import Board, SolverError, parse_board
from solver.files import MEGABYTE, decode, read_text

_FILE_NAME = re.compile(r"\S*\.[a-z][a-z0-9]{1,4}|(?:\.{0,2}|~)[/\\].*|[A-Za-z]:[/\\].*")
_SUFFIXES = (".txt", ".csv", ".tsv", ".text", ".md", ".json", ".board", ".png", ".jpg", ".jpeg")


def read_input() -> str:
    return decode(sys.stdin.buffer.read(MEGABYTE + 1) if sys.stdin else b"", "standard input")


def board_from(arguments: tuple[str, ...]) -> Board:
    if arguments == ("-",):
        return parse_board(read_input())
    if len(arguments) == 1 and _is_file(arguments[0]):
        return parse_board(read_text(arguments[0]))
    return parse_board(arguments)


def _is_file(argument: str) -> bool:
    try:
        if Path(argument).exists() and not Path(argument).is_dir():
            return True
    except (OSError, ValueError):  # a long board is too long for a name
        return False
    return argument.lower().endswith(_SUFFIXES) or (
        bool(_FILE_NAME.fullmatch(argument)) and not _is_board(argument)
    )


def _is_board(argument: str) -> bool:
    """Holes, and rows split by /, can look like a path too."""
    try:
        return parse_board(argument).height > 2
    except SolverError:
        return False
