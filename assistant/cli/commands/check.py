from dataclasses import replace
from typing import Any

import click

from assistant.cli import options
from assistant.cli.output import console, messages, records
from assistant.cli.text_input import board_from, input_lines
from assistant.errors import BadInputError
from assistant.pipeline.fit import as_searched
from assistant.pipeline.solve import Solution, solve_board
from assistant.settings.rules import Rules
from solver.board import counted_from_1
from solver.search.check import WordCheck, check_word, meaning


@click.command("check")
@click.argument("texts", nargs=-1, metavar="[WORD]...")
@click.option("--board", metavar="ROWS|FILE", help="Also show each word's path and score on this board.")
@options.rules
@options.output
def command(texts: tuple[str, ...], board: str | None, as_json: bool, **given: Any) -> None:
    """Say whether each word is one, and where its meaning is.

    With no words, read them from a prompt or a pipe.

    \b
    Examples:
      boggle-assist check time adfas
      boggle-assist check --board PERS/LATG/SINE/TERS plates zebra
    """
    if board == "-" and not texts:
        raise BadInputError("standard input can give the board or the words, not both")
    session = options.session_from(given)
    solution, warnings = None, list[str]()
    if board is not None:
        grid, warnings = board_from((board,), session.rules.language)
        solution = solve_board(session, grid)
        session = solution.session
        warnings += messages.fit_warnings(grid, session.rules)
        console.err(*map(console.escape, messages.assumptions(solution)))
    rules = session.rules
    console.warn(*warnings)
    for line in texts or input_lines("word> "):
        for text in line.replace(",", " ").split():
            check = _checked(text, rules, solution)
            address = meaning(check.word, rules.dictionary) if check.is_word else None
            if as_json:
                record = records.checked(check, on_board=bool(solution)) | {"meaning": address}
                console.print_json(record | records.warnings(session, *warnings))
            else:
                console.out(console.escape(_sentence(check)))
                console.info(*[f"  {address}"] * check.is_word, report=False)


def _checked(text: str, rules: Rules, solution: Solution | None) -> WordCheck:
    """By the same path as `solve` gives."""
    if not solution:
        return check_word(text, rules.dictionary, rules.game)
    board, game = as_searched(solution.session, solution.board)
    check = check_word(text, rules.dictionary, game, board)
    same = (word for word in solution.words if check.found and word.letters == check.found.letters)
    return replace(check, found=next(same, check.found))


def _sentence(check: WordCheck) -> str:
    if not check.is_word:
        return f"{check.word} -> not a word" + (f" ({check.reason})" if check.reason else "")
    if check.found:
        path = " ".join(f"({counted_from_1(tile)})" for tile in check.found.path)
        return f"{check.word} -> WORD, {console.counted(check.found.score, 'point')}: {path}"
    return f"{check.word} -> WORD" + (f", but it does not count: {check.reason}" if check.reason else "")
