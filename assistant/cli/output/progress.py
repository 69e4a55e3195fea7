"""Progress bars. They show only on a terminal, and rich is imported only then."""

import sys
import time
from collections import Counter
from typing import TYPE_CHECKING

from assistant.cli.output.messages import verdict_counts
from assistant.pipeline.events import Event, PlayEnded, PlayStarted, WordEntered
from assistant.pipeline.session import IndexingWords, TryingSwaps, Working

if TYPE_CHECKING:
    from rich.progress import Progress

_WORK = {IndexingWords: "Indexing the word list, once", TryingSwaps: "Trying swaps"}
_NOTICEABLE_SECONDS = 0.2


def rich_bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = BarColumn(), TextColumn("{task.description}", markup=False)
    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)


class Bar:
    """Shows how far a play has come, or other work that has lasted long enough to notice."""

    def __init__(self) -> None:
        self._bar: Progress | None = None
        self._started = 0.0
        self._play = PlayStarted(0, None)
        self._entered: list[WordEntered] = []

    def on_event(self, event: Event) -> None:
        if not sys.stderr.isatty():
            return
        match event:
            case Working(done, total) if done < total:
                self._started = self._started or time.monotonic()
                if time.monotonic() - self._started > _NOTICEABLE_SECONDS:
                    self._show(_WORK[type(event)], done, total)
            case PlayStarted(words):
                self._play, self._entered, self._started = event, [], time.monotonic()
                self._show(f"0/{words} words", 0, words)
            case WordEntered():
                self._entered.append(event)
                self._show(self._play_so_far(), len(self._entered), self._play.words)
            case Working() | PlayEnded():
                self.close()

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._started = None, 0.0

    def _show(self, text: str, done: int, total: int) -> None:
        if not self._bar:
            self._bar = rich_bar()
            self._bar.start()
            self._bar.add_task(text)
        self._bar.update(self._bar.task_ids[0], description=text, completed=done, total=total)

    def _play_so_far(self) -> str:
        done, planned = len(self._entered), self._play.words
        verdicts = verdict_counts(Counter(each.verdict for each in self._entered))
        points = sum(each.word.score for each in self._entered if each.verdict != "refused")
        spent = time.monotonic() - self._started
        left = spent / done * (planned - done)
        if self._play.seconds is not None:
            left = max(0, min(left, self._play.seconds - spent))
        return f"{done}/{planned} words ({verdicts}), {points:,} points, {left:.0f} s left"
