import errno
import os
import shutil
import signal
import threading
import time
from contextlib import closing
from functools import partial
from typing import Any

import click

from assistant.cli import exit_codes, options
from assistant.cli.exit_codes import ExitCode
from assistant.cli.output import console, grids, messages, progress
from assistant.cli.reporter import SCREEN, Reporter
from assistant.cli.text_input import read_input
from assistant.desktop.choice import choose_backend
from assistant.errors import AssistError, UnavailableError
from assistant.live.current_round import CurrentRound
from assistant.live.hint_presenter import Hint
from assistant.live.live_session import LiveSession
from assistant.live.watch import BoardDone, BoardFailed, SettingsTaken, WatchLoop, WatchStarted
from assistant.overlay.view import OverlayView
from assistant.pipeline.connect import open_desktop
from assistant.pipeline.events import Event
from assistant.pipeline.scan import choose_reader
from assistant.pipeline.wording import KEY_USES
from assistant.settings.schema import AUTO

# As many as --steps shows by default.
_GRIDS_INSTEAD_OF_OVERLAY = 8
_STEPS = {"previous": "back", "next": "next"}


@click.command("watch", cls=options.GroupedCommand)
@options.watching
@options.fix
@options.entering
@options.screen
@options.rules
@options.listing
@options.output
def command(auto: bool, **given: Any) -> ExitCode:
    """Keep running, with hotkeys: F8 lists the words, F9 enters them for you, Esc stops.

    To correct a tile meanwhile, type ROW,COL=TILE here. The keys are settings.

    \b
    Examples:
      boggle-assist watch
      boggle-assist watch --overlay              draws each word, and moves on as you enter it
      boggle-assist watch --auto --steps --game wordhunt
    """
    if "-" in given["found"]:
        given["input_text"] = read_input()
    sessions = LiveSession(lambda: options.session_from(given), options.watched_files(given))
    session = sessions.get()
    choose_reader(session.settings)  # A missing Tesseract is reported before anything is opened.
    reporter = Reporter(session, given)
    current = CurrentRound(
        sessions, reporter.on_event, options.corrections(given["fix"], session.rules.language)
    )
    with (
        open_desktop(reporter.cancel, reporter.on_event) as desktop,
        closing(OverlayOrGrids(reporter.listing.steps, reporter.as_json)) as hint_view,
    ):
        loop = WatchLoop(
            current, desktop, hint_view, auto, reporter.cancel, partial(_show, sessions, reporter)
        )
        # Otherwise a `watch &` would be stopped as soon as it read from its terminal.
        if has_jobs := hasattr(signal, "SIGTTIN"):
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)
        # On Windows a thread that waits for a pipe can hold up the loading of libraries.
        if has_jobs or os.isatty(0):
            threading.Thread(target=_take_corrections, args=(loop, sessions), daemon=True).start()
        return exit_codes.for_stop(loop.run(needs_hotkeys=not auto))


class OverlayOrGrids(OverlayView):
    """Shows the hints on the overlay, or as small grids in the terminal if there is none or it fails."""

    def __init__(self, steps: int, as_json: bool) -> None:
        super().__init__(self._fall_back)
        self._steps, self._grids = steps, steps
        self._write = console.err if as_json else console.out

    @property
    def words_per_step(self) -> int:
        return 1 if self.is_overlay else self._grids

    def show(self, hint: Hint, stepped: bool) -> None:
        super().show(hint, stepped)
        session = hint.round.solution.session
        # With --steps, the listing after a scan has shown the first grids already.
        if not self.is_overlay and self._grids and not session.hint and (stepped or not self._steps):
            words, width = hint.words[hint.index :][: self._grids], shutil.get_terminal_size().columns
            keys = session.settings.keys
            offers = [f"{keys[action].upper()} {use}" for action, use in _STEPS.items() if action in keys]
            footer = f"{hint.place}   {', '.join(offers)}"
            self._write("", *grids.step_lines(hint.round.solution, words, width), footer)

    def _fall_back(self, error: UnavailableError) -> None:
        console.err(f"No overlay, so words show here as grids: {console.escape(error)}")
        self._grids = self._grids or _GRIDS_INSTEAD_OF_OVERLAY


def _take_corrections(loop: WatchLoop, sessions: LiveSession) -> None:
    """It reads beneath Python's buffer, whose lock would hold up the program's exit."""
    while typed := _typed():
        texts = [text for text in os.fsdecode(typed).split() if text != "--fix"]
        try:
            if tiles := options.corrections(texts, sessions.get().rules.language):
                loop.request(tiles)
        except AssistError as error:
            console.error(str(error).removeprefix("--fix "))


def _typed() -> bytes:
    """A job in the background gets EIO from its terminal, until it is brought to the front."""
    while True:
        try:
            return os.read(0, 4096)
        except OSError as error:
            if error.errno != errno.EIO:
                return b""
            time.sleep(1)


def _show(sessions: LiveSession, reporter: Reporter, event: Event) -> None:
    match event:
        case WatchStarted():
            progress.rich_bar()  # This imports rich now, so that the first play does not wait for it.
            _greet(sessions, event)
        case BoardDone(result):
            if not (reporter.as_json or result.outcome):
                console.err("")
            reporter.show(SCREEN, result, is_watching=True)
        case BoardFailed(error):
            reporter.fail(SCREEN, error)
        case SettingsTaken(None):
            console.err("The new settings are in force.")
        case SettingsTaken(error) if error:
            console.warn(f"this change is not in force: {messages.describe(error)}")
        case _:
            reporter.on_event(event)


def _greet(sessions: LiveSession, started: WatchStarted) -> None:
    settings, errors = sessions.get().settings, started.key_errors
    keys = {**started.keys, "stop": settings.keys["stop"]}
    if "solve" in errors and "play" in errors:
        console.err(f"No hotkeys: {messages.describe(errors['solve'])}")
        keys = {}
    else:
        console.warn(*map(messages.describe, errors.values()))
    uses = [
        f"  {keys[name].upper():4} {use}" for name, use in KEY_USES.items() if name in keys.keys() - errors
    ]
    auto = " New boards are solved as they appear." * started.auto
    game = "any game" if settings.game == AUTO else console.escape(settings.game)
    console.err(f"Watching for {game}.{auto} Ctrl-C quits.", *uses)
    if uses and (note := choose_backend().hotkey_note):
        console.err(note)
