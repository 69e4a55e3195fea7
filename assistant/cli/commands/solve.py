import logging
import sys
from contextlib import closing
from typing import Any

import click

from assistant.cli import options
from assistant.cli.output import console, messages, progress, records
from assistant.cli.output.listing import show_solution
from assistant.cli.text_input import board_from
from assistant.errors import BadInputError
from assistant.pipeline.solve import solve_board
from solver.board import UNREAD

log = logging.getLogger(__name__)


@click.command("solve", cls=options.GroupedCommand)
@click.argument("rows", nargs=-1, metavar="ROW... | FILE | -", type=click.Path(readable=False))
@options.rules
@options.listing
@options.output
def command(rows: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """List the words of a board given as text.

    A tile is a letter, Qu or other letters, A/B (either), DE- (starts a word), -ING (ends one),
    * (any letter) or . (a hole). E=5 gives it a value, E:DL a bonus, and E:GEM a gem.

    \b
    Examples:
      boggle-assist solve PERS LATG SINE TERS
      boggle-assist solve "Qu I T" "E:DW S A" "R N -ING" --game ruzzle
      boggle-assist solve KLEN INRE WVET AMWO --game spellcast --swaps 1
      boggle-assist solve board.txt --hint letters
      boggle-assist roll | boggle-assist solve -
    """
    if not rows and (not sys.stdin or sys.stdin.isatty()):
        raise BadInputError(
            "give a board: boggle-assist solve PERS LATG SINE TERS, or a file, or - for standard input"
        )
    rows = rows or ("-",)
    if rows == ("-",) and "-" in given["found"]:
        raise BadInputError("standard input can give the board or --found, not both")
    settings = options.settings_from(given)
    board, warnings = board_from(rows, options.language_of(settings))
    session, listing = options.session_from(given, settings), options.listing_from(given)
    with closing(progress.Bar()) as bar:
        solution = solve_board(session, board, bar.on_event, warnings)
    console.warn(*messages.board_warnings(solution, None))
    log.debug("solved in %.1f ms", solution.ms)
    if as_json:
        console.print_json(records.solved(" ".join(rows), solution, listing.hint))
    else:
        show_solution(solution, listing)
    if any(tile.text == UNREAD for _, tile in board.items()):
        console.err("Note: no word goes through a ? tile; write its letter in its place")
