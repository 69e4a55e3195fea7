"""Writes to the terminal. Results go to standard output, and everything else to standard error."""

import json
import os
import re
import sys
from typing import Any

import click

_LINK = re.compile(r"\x1b\]8;;[^\x07]*\x07")
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# A terminal that obeys no codes has a line cleared by spaces. One more than this would wrap a usual one.
_STATUS_WIDTH = 79

# Of a terminal's 256 colours, these can be read on white and on black. Its own green and yellow cannot.
GREEN, AMBER, RED, PURPLE, BLUE = 28, 130, 160, 164, 26


def escape(text: object) -> str:
    """Spell out the characters that a terminal would obey. All text from a file or an argument needs it."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), str(text))


def is_terminal() -> bool:
    return sys.stdout.isatty()


def paint(text: str, **style: Any) -> str:
    """`out` and `err` take the colour out again where they do not write to a terminal."""
    colourless = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return text if colourless else click.style(text, **style)


def link(text: str, address: str) -> str:
    """A hyperlink. Terminals that have none show the text alone, but for these two, which show the codes."""
    if not is_terminal() or os.environ.get("NO_COLOR") or os.environ.get("TERM") in ("dumb", "linux"):
        return text
    return f"\x1b]8;;{address}\x07{text}\x1b]8;;\x07"


def width(text: str) -> int:
    """Without its colours and links."""
    return len(click.unstyle(_LINK.sub("", text)))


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
    err(f"{paint('boggle-assist:', fg=RED)} {escape(message)}")


def status(text: str) -> None:
    """A line that the next takes the place of, on a terminal."""
    blank = " " * _STATUS_WIDTH + "\r" if os.environ.get("TERM") == "dumb" else "\x1b[K"
    click.echo(f"{blank}{text}\r", err=True, nl=False)


def warn(*sentences: str) -> None:
    err(*(f"Warning: {escape(sentence)}" for sentence in sentences))


def print_json(record: dict[str, Any]) -> None:
    click.echo(json.dumps(record))


def result(as_json: bool, record: dict[str, Any], *lines: str) -> None:
    """A command's answer: the record for a program, or else the lines for a person."""
    if as_json:
        print_json(record)
    else:
        out(*map(escape, lines))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
