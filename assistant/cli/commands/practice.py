import time
from contextlib import closing
from typing import Any

import click

from assistant.cli import options
from assistant.cli.commands.roll import dice_option, seed_option
from assistant.cli.output import console, records
from assistant.cli.text_input import board_from
from assistant.desktop.programs import open_in_browser
from assistant.errors import BadInputError
from assistant.practice.dealing import deal
from assistant.practice.server import QUIRKS, PracticeServer
from solver.board import WILD, letters_of

_QUIRK_HELP = "\b\nQuirks:\n" + "\n".join(f"  {name:9}{effect}" for name, effect in QUIRKS.items())


@click.command("practice", epilog=_QUIRK_HELP)
@seed_option
@dice_option
@click.option("--board", metavar="ROWS|FILE", help="Play this board first.")
@click.option("--seconds", metavar="S", help="The length of a round; 0 for no clock.")
@click.option("--port", type=options.Between(0, 65535), default=0, help="The port; by default any free one.")
@click.option("--open/--no-open", "browse", default=True, help="Open the game in your browser.")
@click.option(
    "--quirk",
    "quirks",
    type=click.Choice(list(QUIRKS)),
    metavar="NAME",
    multiple=True,
    help="Imitate a real game's quirk.",
)
@options.rules
@options.output
def command(
    seed: int,
    dice: str,
    board: str | None,
    port: int,
    browse: bool,
    quirks: tuple[str, ...],
    as_json: bool,
    **given: Any,
) -> None:
    """Open a local game to try everything on. It takes typed, dragged and clicked words.

    \b
    Examples:
      boggle-assist practice
      boggle-assist practice --seed 7 --dice big --quirk lag
    """
    session = options.session_from(given)
    language = session.rules.language
    first, warnings = (
        (deal(seed, dice, session.rules), []) if board is None else board_from((board,), language)
    )
    console.warn(*warnings)
    if any(tile.text == WILD or tile.choices not in ([], [tile.text]) for _, tile in first.items()):
        raise BadInputError("the practice game has no wild, either/or, prefix or suffix tiles")
    try:
        server = PracticeServer(session.rules, seed, dice, quirks, port, first)
    except BadInputError as error:
        raise BadInputError(f"{error}; leave --port out to take a free one") from error
    with closing(server):
        record = {"url": server.url, "seed": seed, "rows": letters_of(first)}
        sentence = f"The game is at {server.url} (board {seed}). Ctrl-C ends it."
        console.result(as_json, record | records.warnings(session, *warnings), sentence)
        if not as_json:
            console.err("Play it by hand, or try this in another terminal: boggle-assist capture --play")
        if browse:
            open_in_browser(server.url)
        while True:  # Windows would not pass Ctrl-C to a wait for the server's thread.
            time.sleep(60)
