from contextlib import closing
from functools import partial
from typing import Any

import click

from assistant.cli import exit_codes, options
from assistant.cli.exit_codes import ExitCode
from assistant.cli.output import console, messages, progress
from assistant.cli.output.hint_view import OverlayOrGrids
from assistant.cli.reporter import SCREEN, Reporter
from assistant.desktop.choice import choose_backend
from assistant.pipeline.events import Event
from assistant.pipeline.scan import choose_reader
from assistant.pipeline.session import Session
from assistant.pipeline.watch import BoardDone, BoardFailed, WatchLoop, WatchStarted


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
def command(auto: bool, **given: Any) -> ExitCode:
    """Stay resident: F8 solves, F9 solves and plays, Esc stops. The keys are settings.

    \b
    Examples:
      boggle-assist watch
      boggle-assist watch --overlay              F7 and F6 go through the words
      boggle-assist watch --auto --steps --game wordhunt
    """
    settings = options.settings_from(given)
    choose_reader(settings)  # A missing Tesseract is reported before anything is opened.
    session = options.session_from(given, settings)
    reporter = Reporter(session, given)
    with (
        choose_backend().connect() as desktop,
        closing(OverlayOrGrids(settings, reporter.listing.steps, reporter.as_json)) as hint_view,
    ):
        loop = WatchLoop(
            session, desktop, hint_view, auto, reporter.cancel, partial(_show, session, reporter)
        )
        return exit_codes.for_stop(loop.run())


def _show(session: Session, reporter: Reporter, event: Event) -> None:
    match event:
        case WatchStarted():
            progress.bar()  # This imports rich now, so that the first play does not wait for it.
            _greet(session, event)
        case BoardDone(result):
            if not (reporter.as_json or result.outcome):
                console.err("")
            reporter.show(SCREEN, result)
        case BoardFailed(error):
            reporter.fail(SCREEN, error)
        case _:
            reporter.on_event(event)


def _greet(session: Session, started: WatchStarted) -> None:
    offers = ["New boards are solved as they appear"] if started.auto else []
    if started.hotkey_error:
        console.err(f"No hotkeys: {messages.describe(started.hotkey_error)}")
    else:
        keys = {action: key.upper() for action, key in session.settings.keys.items()}
        offers.append("{solve} solves, {play} plays, {stop} stops".format_map(keys))
    console.err(f"Watching for {console.escape(session.rules.game.name)}. {'. '.join(offers)}. Ctrl-C quits.")
