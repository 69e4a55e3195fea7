import logging
import random

import click

from assistant.cli import options
from assistant.cli.output import console, records
from solver.dice import DICE, roll

log = logging.getLogger(__name__)


def _seed_or_any(_context: object, _option: object, seed: int | None) -> int:
    return random.randrange(1_000_000) if seed is None else seed


seed_option = click.option(
    "--seed",
    type=click.IntRange(0),
    metavar="N",
    callback=_seed_or_any,
    help="The same seed gives the same board.",
)
dice_option = click.option(
    "--dice",
    type=click.Choice(list(DICE), case_sensitive=False),
    default="new",
    help="new (from 1987, the default), classic, or big (5x5).",
)


@click.command("roll")
@seed_option
@dice_option
@options.output
def command(seed: int, dice: str, as_json: bool) -> None:
    """Print a board from the real dice.

    \b
    Examples:
      boggle-assist roll --seed 7 --dice big
      boggle-assist roll | boggle-assist solve -
    """
    board = roll(seed, dice)
    if as_json:
        console.print_json({"seed": seed, "dice": dice, "rows": records.rows(board), "board": str(board)})
    else:
        console.out(str(board))
        log.debug("seed %d", seed)
