"""Writes a report for a bug: the version, what is wrong on this computer, the board, and the latest log."""

import logging
import platform
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from assistant.live.round import Round
from assistant.web.screen import Screen

# A round of some hundred words logs about this many lines.
_MOST_LINES = 3000
VERSION = version("boggle-assist")


class Report(logging.Handler):
    """Our log holds no titles, no paths and no text from the screen but the board's. It stays in memory."""

    def __init__(self) -> None:
        super().__init__()
        self.setFormatter(logging.Formatter("{relativeCreated:6.0f} ms {name}: {message}", style="{"))
        self._lines: deque[str] = deque(maxlen=_MOST_LINES)

    def emit(self, record: logging.LogRecord) -> None:
        self._lines.append(self.format(record))

    @contextmanager
    def listening(self) -> Iterator[None]:
        ours = logging.getLogger("assistant")
        level = ours.level
        ours.setLevel(logging.DEBUG)
        ours.addHandler(self)
        try:
            yield
        finally:
            ours.removeHandler(self)
            ours.setLevel(level)

    def text(self, screen: Screen, now: Round | None) -> str:
        lines = [f"boggle-assist {VERSION} on {platform.platform()}"]
        lines += [f"This check has failed: {finding.name}" for finding in screen.problems]
        if now:
            rules = now.solution.session.rules
            lines += ["", f"{rules.game.title}, {rules.language.name}", str(now.solution.board)]
        return "\n".join([*lines, "", *self._lines.copy(), ""])
