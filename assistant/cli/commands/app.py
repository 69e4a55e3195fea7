import io
import math
from typing import Any

import click
import segno

from assistant.cli import exit_codes, options
from assistant.cli.exit_codes import ExitCode
from assistant.cli.output import console
from assistant.cli.signals import cancel_on_signals
from assistant.desktop.clock import Clock
from assistant.desktop.programs import open_in_browser
from assistant.play.interruptions import CancelToken
from assistant.settings.load import OverrideError
from assistant.web import memory, running
from assistant.web.app import App

# How soon a signal is noticed.
_POLL_SECONDS = 0.1


@click.command("app", cls=options.GroupedCommand)
@click.option(
    "--phone", is_flag=True, help="Also serve a page to a phone on this network, and show its QR code."
)
@click.option(
    "--port",
    type=options.Between(0, 65535),
    help="The port; by default any free one, and for the phone the same as last time.",
)
@click.option("--open/--no-open", "browse", default=True, help="Open the page in your browser.")
@click.option(
    "--reset-phone", is_flag=True, help="Give the phone a new address, so that the old one is refused."
)
@click.option("--reuse", is_flag=True, help="If the app is running already, only open its page.")
@options.watching
@options.entering
@options.screen
@options.rules
@options.swaps
@options.sort
@options.output
def command(
    phone: bool,
    port: int | None,
    browse: bool,
    reset_phone: bool,
    reuse: bool,
    auto: bool,
    as_json: bool,
    **given: Any,
) -> ExitCode:
    """Open the app: a page that reads boards, shows their words and plays. The hotkeys of `watch` work too.

    \b
    Examples:
      boggle-assist app
      boggle-assist app --phone
    """
    if reset_phone:
        memory.phone_address(reset=True)
    with running.as_first_copy() as publish:
        if reuse and not publish and (url := running.first_copys_address()):
            console.result(as_json, {"url": url}, f"The app is running at {url}")
            if browse:
                open_in_browser(url)
            return ExitCode.DONE
        cancel, files = CancelToken(), options.watched_files(given)
        app = App(lambda chosen: options.session_from(given | chosen), given, files, auto)
        # Any other fault of the settings shows on the page.
        if isinstance(error := app.current.refresh_or_explain()[1], OverrideError):
            raise error
        with cancel_on_signals(cancel), app.serving(port):
            if publish:
                publish(app.url)
            _announce(app.url, app.phone.open() if phone else None, as_json)
            if browse:
                open_in_browser(app.url)
            Clock().wait_until(lambda: cancel.reason or app.quit.is_set(), math.inf, _POLL_SECONDS)
    return exit_codes.for_stop(cancel.reason) if cancel.reason else ExitCode.DONE


def _announce(url: str, phone: dict[str, Any] | None, as_json: bool) -> None:
    record = {"url": url} | ({"phone_url": phone["url"]} if phone else {})
    console.result(as_json, record, f"The app is at {url}", "Ctrl-C ends it.")
    if phone and not as_json:
        segno.make(phone["url"], error="l").terminal(code := io.StringIO(), compact=True)
        # The code is drawn in light blocks, so a white terminal would turn it inside out.
        lines = [console.paint(line, fg="bright_white", bg="black") for line in code.getvalue().splitlines()]
        console.out("", f"On a phone on this network, scan this code or open {phone['url']}", *lines)
    if phone and phone["warning"]:
        console.warn(phone["warning"])
