import sys
from typing import Any

import click

from assistant.cli import options
from assistant.cli.text_input import board_from
from assistant.errors import BadInput, Exit
from assistant.show import console, records
from assistant.show.listing import show_solution
from assistant.solution import solve_board
from solver.board import UNREAD


@click.command("solve")
@click.argument("rows", nargs=-1, metavar="ROW... | FILE | -", type=click.Path(readable=False))
@options.rules
@options.listing
@options.output
def command(rows: tuple[str, ...], as_json: bool, **given: Any) -> Exit:
    """List the words of a board given as text.

    A tile is a letter, Qu or other letters, A/B (either), DE- (starts a word), -ING (ends one) or
    . (a hole). E=5 gives it a value, and E:DL a bonus.

    \b
    Examples:
      boggle-assist solve PERS LATG SINE TERS
      boggle-assist solve "Qu I T" "E:DW S A" "R N -ING" --game ruzzle
      boggle-assist solve board.txt --hint letters
      boggle-assist roll | boggle-assist solve -
    """
    if not rows and (not sys.stdin or sys.stdin.isatty()):
        raise BadInput(
            "give a board: boggle-assist solve PERS LATG SINE TERS, or a file, or - for standard input"
        )
    rows = rows or ("-",)
    if rows == ("-",) and given["found"] == "-":
        raise BadInput("standard input can give the board or --found, not both")
    settings = options.settings_from(given)
    board, view, wanted = board_from(rows), options.view_from(given, settings), options.filter_from(given)
    solution = solve_board(board, options.rules_from(settings), wanted)
    console.detail(f"solved in {solution.ms:.1f} ms")
    if as_json:
        console.emit(records.solved(" ".join(rows), solution, view))
    else:
        show_solution(solution, view)
    if any(tile.text == UNREAD for _, tile in board.items()):
        console.remark("Note: no word goes through a ? tile; write its letter in its place")
    return Exit.DONE
