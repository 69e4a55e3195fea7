"""Writes to the terminal. Results go to standard output, and remarks to standard error."""

import json
import os
import re
import sys
from typing import Any

import click

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_verbose: list[bool] = []


def plain(text: object) -> str:
    """Text from a file or an argument, with anything that a terminal would obey spelled out."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), str(text))


def is_terminal() -> bool:
    return sys.stdout.isatty()


def paint(text: str, **style: Any) -> str:
    """`say` and `remark` take the colour out again where they do not write to a terminal."""
    return (
        text if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" else click.style(text, **style)
    )


def say(*lines: str) -> None:
    if lines:
        click.echo("\n".join(lines))


def remark(*lines: str) -> None:
    if lines:
        click.echo("\n".join(lines), err=True)


def aside(*lines: str, report: bool) -> None:
    """What surrounds the results. It stays out of a pipe, unless the whole `report` is the result."""
    (say if is_terminal() or report else remark)(*lines)


def complain(message: object) -> None:
    remark(f"{paint('boggle-assist:', fg='red')} {plain(message)}")


def set_verbose(_context: object, _option: object, wanted: bool) -> None:
    if wanted:
        _verbose.append(True)


def detail(message: str) -> None:
    """Shown only with --verbose."""
    if _verbose:
        remark(plain(message))


def trace() -> None:
    """The traceback of the error being handled, with --verbose."""
    if _verbose:
        import traceback

        detail(traceback.format_exc())


def emit(record: dict[str, Any]) -> None:
    click.echo(json.dumps(record))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
