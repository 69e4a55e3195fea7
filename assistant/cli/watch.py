from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

import click

from assistant.cli import options
from assistant.cli.guide import Guide
from assistant.cli.job import Job
from assistant.cli.resident import Resident
from assistant.desktop import connect
from assistant.errors import Exit, Missing
from assistant.play.round import prepare
from assistant.show import console, progress
from assistant.vision.read import warm_up


@click.command("watch")
@click.option("--overlay/--no-overlay", default=None, help="Draw the best word over the board.")
@click.option(
    "--auto", is_flag=True, help="Solve each new board with no key pressed. It never plays by itself."
)
@options.entering
@options.screen
@options.rules
@options.listing
@options.output
def command(auto: bool, **given: Any) -> Exit:
    """Stay resident: F8 solves, F9 solves and plays, Esc stops. The keys are settings.

    \b
    Examples:
      boggle-assist watch
      boggle-assist watch --overlay              F7 and F6 go through the words
      boggle-assist watch --auto --steps --game wordhunt
    """
    job = Job.from_options(given)
    desktop, keys = connect(), job.settings.keys
    with ExitStack() as stack:
        guide = Guide(job)
        stack.callback(guide.close)
        resident = Resident(desktop, job, guide, auto)
        offers = ["New boards are solved as they appear"] * auto
        try:
            for action in ("solve", "play", *("next", "previous") * guide.active):
                stack.enter_context(
                    desktop.hotkeys.bound(keys[action], partial(resident.pressed.put, action))
                )
            offers.append(
                "{solve} solves, {play} plays, {stop} stops".format_map(
                    {a: k.upper() for a, k in keys.items()}
                )
            )
        except Missing as error:
            if not auto:
                raise
            console.remark(f"No hotkeys: {error}")
        with suppress(Missing):  # solving needs no keyboard; the play key says what is missing
            prepare(desktop, job.rules.game)
        warm_up()
        progress.bar()
        console.remark(
            f"Watching for {console.plain(job.rules.game.name)}. {'. '.join(offers)}. Ctrl-C quits."
        )
        return resident.run()
