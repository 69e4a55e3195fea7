"""Writes to the terminal. Results go to standard output, and everything else to standard error."""

import json
import os
import re
import sys
from typing import Any

import click

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def escape(text: object) -> str:
    """Spell out the characters that a terminal would obey. All text from a file or an argument needs it."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), str(text))


def is_terminal() -> bool:
    return sys.stdout.isatty()


def paint(text: str, **style: Any) -> str:
    """`out` and `err` take the colour out again where they do not write to a terminal."""
    colourless = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return text if colourless else click.style(text, **style)


def out(*lines: str) -> None:
    if lines:
        click.echo("\n".join(lines))


def err(*lines: str) -> None:
    if lines:
        click.echo("\n".join(lines), err=True)


def info(*lines: str, report: bool) -> None:
    """Lines around the results, such as the grid. They stay out of a pipe, except in a `report`."""
    (out if is_terminal() or report else err)(*lines)


def error(message: str) -> None:
    err(f"{paint('boggle-assist:', fg='red')} {escape(message)}")


def print_json(record: dict[str, Any]) -> None:
    click.echo(json.dumps(record))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
