"""Lets a second start of the app find the first, whose page may have been closed."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from filelock import FileLock, Timeout

from assistant.desktop.clock import Clock
from assistant.settings.folders import cache_dir
from solver.files import write_atomically

# A copy that was started a moment ago has its address within this many seconds.
_START_SECONDS, _POLL_SECONDS = 15, 0.1


@contextmanager
def as_first_copy() -> Iterator[Callable[[str], None] | None]:
    """Yields the function that publishes our address, or None if another copy is running."""
    address = cache_dir() / "app-address"

    def publish(url: str) -> None:
        with suppress(OSError):  # Then the next start is merely a second copy.
            write_atomically(address, url.encode(), 0o600)

    with ExitStack() as cleanup:
        is_first = True
        try:
            cleanup.enter_context(FileLock(address.with_suffix(".lock"), blocking=False))
            address.unlink(missing_ok=True)
            cleanup.callback(address.unlink, missing_ok=True)
        except OSError as error:
            is_first = not isinstance(error, Timeout)
        yield publish if is_first else None


def first_copys_address() -> str | None:
    def published() -> str | None:
        with suppress(OSError):
            return (cache_dir() / "app-address").read_text("ascii", "replace")
        return None

    return Clock().wait_until(published, _START_SECONDS, _POLL_SECONDS)
