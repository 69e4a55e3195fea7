"""Shows the log on standard error, for --verbose."""

import logging
import platform
import traceback
from pathlib import Path

from assistant.cli.output import console

log = logging.getLogger(__name__)


class _StandardError(logging.Handler):
    """It looks the stream up for each line, since a progress bar replaces that to keep lines above itself."""

    def emit(self, record: logging.LogRecord) -> None:
        console.err(console.escape(self.format(record)))


_HANDLER = _StandardError()
_HANDLER.setFormatter(logging.Formatter("{relativeCreated:6.0f} ms {name}: {message}", style="{"))


def show_log() -> None:
    """Only ours. Libraries log file names and other things that do not belong in a bug report."""
    from importlib.metadata import version  # It is slow to import.

    ours = logging.getLogger("assistant")
    ours.setLevel(logging.DEBUG)
    ours.addHandler(_HANDLER)
    log.debug("boggle-assist %s on %s", version("boggle-assist"), platform.platform())


def log_causes(error: BaseException | None) -> None:
    """Where an error and its causes were raised. Messages and folders may be private, and are left out."""
    while error:
        calls = traceback.extract_tb(error.__traceback__)
        places = " > ".join(f"{Path(call.filename).name}:{call.lineno} {call.name}" for call in calls)
        log.debug("%s at %s", type(error).__name__, places)
        error = error.__cause__
