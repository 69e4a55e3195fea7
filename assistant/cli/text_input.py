"""Boards and words from arguments, files and standard input."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from solver import SolverError
from solver.files import MEGABYTE, decode, read_text
from solver.notation.parse import ParsedBoard, read_board
from solver.words.language import Language

_FILE_NAME = re.compile(r"\S*\.[a-z][a-z0-9]{1,4}|(?:\.{0,2}|~)[/\\].*|[A-Za-z]:[/\\].*")
_PICTURES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".bmp", ".tif", ".tiff", ".avif", ".heic")
_SUFFIXES = (".txt", ".csv", ".tsv", ".text", ".md", ".json", ".board", *_PICTURES)
_MOST_WORDS_BYTES = 50 * MEGABYTE


def read_input() -> str:
    return decode(sys.stdin.buffer.read(MEGABYTE + 1) if sys.stdin else b"", "standard input")


def input_lines(prompt: str) -> Iterator[str]:
    """The lines of standard input as they come, so that a person or a program can hold a dialogue."""
    first, first_lines = b"", 0
    for batch in filter(None, _whole_lines(prompt)):
        # Only the first batch has the byte order mark that UTF-16 needs, so it goes in front of the others.
        lines = decode(first + batch, "standard input", _MOST_WORDS_BYTES).splitlines()
        yield from lines[first_lines:]
        if not first:
            first, first_lines = batch, len(lines)


def _whole_lines(prompt: str) -> Iterator[bytes]:
    """What has arrived, each time that it ends a line. In UTF-16, a zero byte may follow that end."""
    batch = bytearray()
    while sys.stdin:
        if sys.stdin.isatty():
            click.echo(prompt, nl=False, err=True)
        part = sys.stdin.buffer.read1(MEGABYTE)  # type: ignore[union-attr]
        batch += part
        if not part or part.rstrip(b"\0").endswith(b"\n") or len(batch) > _MOST_WORDS_BYTES:
            yield bytes(batch)
            batch.clear()
        if not part:
            return


def board_from(arguments: tuple[str, ...], language: Language) -> ParsedBoard:
    if arguments == ("-",):
        return read_board(read_input(), language)
    if len(arguments) == 1 and _is_file(arguments[0]):
        if is_picture(arguments[0]):
            raise SolverError(
                f"{arguments[0]} is a picture; to read its board, give it to `boggle-assist capture`"
            )
        return read_board(read_text(arguments[0]), language)
    return read_board(arguments, language)


def is_picture(argument: str) -> bool:
    return argument.lower().endswith(_PICTURES)


def _is_file(argument: str) -> bool:
    try:
        if Path(argument).exists() and not Path(argument).is_dir():
            return True
    except (OSError, ValueError):  # A large board is too long to be a file's name.
        return False
    return argument.lower().endswith(_SUFFIXES) or (
        bool(_FILE_NAME.fullmatch(argument)) and not _is_board(argument)
    )


def _is_board(argument: str) -> bool:
    """Holes, and rows split by /, can look like a path too."""
    try:
        return read_board(argument).board.height > 2
    except SolverError:
        return False
