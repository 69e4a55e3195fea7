import threading
import webbrowser
from typing import Any

import click

from assistant.cli import options
from assistant.cli.roll import dice_option, seed_option
from assistant.cli.text_input import board_from
from assistant.errors import BadInput
from assistant.practice.server import QUIRKS, PracticeServer
from assistant.show import console, records

_QUIRK_HELP = "\b\nQuirks:\n" + "\n".join(f"  {name:9}{effect}" for name, effect in QUIRKS.items())


@click.command("practice", epilog=_QUIRK_HELP)
@seed_option
@dice_option
@click.option("--board", metavar="ROWS|FILE", help="Play this board first.")
@click.option("--seconds", metavar="S", help="The length of a round; 0 for no clock.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="The port; by default any free one."
)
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
    rules = options.rules_from(options.settings_from(given))
    first = None if board is None else board_from((board,))
    if first and any(tile.choices not in ([], [tile.text]) for _, tile in first.items()):
        raise BadInput("the practice game has no either/or, prefix or suffix tiles")
    try:
        server = PracticeServer(rules, seed, dice, quirks, port, first)
    except OSError as error:
        raise BadInput(
            f"cannot serve on port {port}: {error.strerror}; leave --port out to take a free one"
        ) from error
    with server:
        if as_json:
            console.emit({"url": server.url, "seed": seed, "rows": records.rows(server.board(0))})
        else:
            console.say(f"The game is at {server.url} (seed {seed}). Ctrl-C ends it.")
            console.remark("In another terminal, try: boggle-assist capture --play")
        if browse:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=(server.url,), daemon=True).start()
        server.serve_forever()
