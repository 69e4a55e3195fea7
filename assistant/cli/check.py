import codecs
import sys
from collections.abc import Iterator
from typing import Any

import click

from assistant.cli import options
from assistant.cli.text_input import board_from
from assistant.errors import BadInput
from assistant.show import console, records
from solver.files import MEGABYTE, decode
from solver.search.check import WordCheck, check_word


@click.command("check")
@click.argument("texts", nargs=-1, metavar="[WORD]...")
@click.option("--board", metavar="ROWS|FILE", help="Also show each word's path and score on this board.")
@options.rules
@options.output
def command(texts: tuple[str, ...], board: str | None, as_json: bool, **given: Any) -> None:
    """Say whether each word is one. With no words, read them from a prompt or a pipe.

    \b
    Examples:
      boggle-assist check time adfas
      boggle-assist check --board PERS/LATG/SINE/TERS plates zebra
    """
    if board == "-" and not texts:
        raise BadInput("standard input can give the board or the words, not both")
    rules = options.rules_from(options.settings_from(given))
    grid = None if board is None else board_from((board,))
    for line in texts or _lines():
        for text in line.replace(",", " ").split():
            verdict = check_word(text, rules.dictionary, rules.game, grid)
            if as_json:
                found = records.word(verdict.found) if verdict.found else {}
                counts = {"counts": bool(verdict.found)} if grid else {}
                console.emit(
                    {
                        "word": verdict.word,
                        "is_word": verdict.is_word,
                        **counts,
                        "reason": verdict.reason,
                        **found,
                    }
                )
            else:
                console.say(console.plain(_sentence(verdict)))


def _sentence(verdict: WordCheck) -> str:
    if not verdict.is_word:
        return f"{verdict.word} -> not a word" + (f" ({verdict.reason})" if verdict.reason else "")
    if verdict.found:
        path = " ".join(f"({row + 1},{column + 1})" for row, column in verdict.found.path)
        return f"{verdict.word} -> WORD, {console.counted(verdict.found.score, 'point')}: {path}"
    return f"{verdict.word} -> WORD" + (
        f", but it does not count: {verdict.reason}" if verdict.reason else ""
    )


def _lines() -> Iterator[str]:
    """Each as it comes, so that another program can hold a dialogue."""
    while sys.stdin:
        if sys.stdin.isatty():
            click.echo("word> ", nl=False, err=True)
        if not (line := sys.stdin.buffer.readline(MEGABYTE)):
            return
        if b"\0" in line or line.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            line += sys.stdin.buffer.read(50 * MEGABYTE)  # UTF-16 cannot be split into lines as bytes
        yield decode(line, "standard input", 50 * MEGABYTE)
