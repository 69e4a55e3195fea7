"""Progress bars. They show only on a terminal, and rich is imported only then."""

import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from assistant.cli.output.messages import verdict_counts
from assistant.pipeline.events import Event, OnEvent
from assistant.pipeline.session import IndexingWords
from solver import Word

if TYPE_CHECKING:
    from rich.progress import Progress


def bar() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn

    columns = BarColumn(), TextColumn("{task.description}", markup=False)
    return Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)


@contextmanager
def indexing() -> Iterator[OnEvent]:
    """The bar appears with the first event, so a cached word list shows none."""
    with ExitStack() as stack:
        shown: list[Progress] = []

        def on_event(event: Event) -> None:
            if isinstance(event, IndexingWords) and sys.stderr.isatty():
                if not shown:
                    shown.append(stack.enter_context(bar()))
                    shown[0].add_task("Indexing the word list, once", total=event.total)
                shown[0].update(shown[0].task_ids[0], completed=event.done)

        yield on_event


@contextmanager
def entering(planned: int, seconds: float | None) -> Iterator[Callable[[Word, str], None]]:
    """Yields the function to call with each word that is entered, and its verdict."""
    if not sys.stderr.isatty():
        yield lambda *_: None
        return
    started, verdicts, points = time.monotonic(), Counter[str](), 0
    with bar() as progress:
        task = progress.add_task(f"0/{planned} words", total=planned)

        def step(word: Word, verdict: str) -> None:
            nonlocal points
            verdicts[verdict] += 1
            points += 0 if verdict == "refused" else word.score
            done, spent = verdicts.total(), time.monotonic() - started
            left = spent / done * (planned - done)
            if seconds is not None:
                left = max(0, min(left, seconds - spent))
            text = (
                f"{done}/{planned} words ({verdict_counts(verdicts)}), {points:,} points, {left:.0f} s left"
            )
            progress.update(task, completed=done, description=text)

        yield step
