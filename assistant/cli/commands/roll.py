import logging
from typing import Any

import click

from assistant.cli import options
from assistant.cli.output import console, grids
from solver.board import letters_of
from solver.dice import DICE, any_seed, roll

log = logging.getLogger(__name__)


seed_option = click.option(
    "--seed", type=options.Between(0), default=any_seed, help="The same seed gives the same board."
)
dice_option = click.option(
    "--dice",
    type=click.Choice(DICE, case_sensitive=False),
    default="new",
    help="new (from 1987, the default), classic, or big (5x5).",
)


@click.command("roll")
@seed_option
@dice_option
@options.language
@options.config
@options.output
def command(seed: int, dice: str, as_json: bool, **given: Any) -> None:
    """Print a board from the real dice, or from our own in another language.

    \b
    Examples:
      boggle-assist roll --seed 7 --dice big
      boggle-assist roll --language de
      boggle-assist roll | boggle-assist solve -
    """
    board = roll(seed, dice, options.language_of(options.settings_from(given)))
    if as_json:
        console.print_json({"seed": seed, "dice": dice, "rows": letters_of(board), "board": str(board)})
    else:
        console.out(*grids.set_apart(str(board).splitlines(), board, console.is_terminal()))
        log.debug("seed %d", seed)
