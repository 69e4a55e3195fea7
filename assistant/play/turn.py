"""Makes sure that only one copy of the program plays, and lets another ask it to stop."""

import getpass
import os
import signal
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.errors import Missing
from assistant.play.outcome import End, Halt, Stop

_SIGNALS = {
    "SIGINT": End.INTERRUPTED,
    "SIGTERM": End.TERMINATED,
    "SIGHUP": End.TERMINATED,
    "SIGBREAK": End.TERMINATED,
}
_STOP_POLL_SECONDS = 0.02


def _path(suffix: str) -> Path:
    """One for each user and desktop, whatever folders their settings are in."""
    user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    desktop = (
        os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY", "").partition(":")[2].partition(".")[0]
    )
    return Path(tempfile.gettempdir(), f"boggle-assist-{user}-{Path(desktop).name}.{suffix}")


@contextmanager
def our_turn(stop: Stop) -> Iterator[None]:
    """Hold the lock, and turn signals and `boggle-assist stop` into requests that the guards see."""
    lock, over = FileLock(_path("lock"), blocking=False), threading.Event()

    def listen() -> None:
        while not over.wait(_STOP_POLL_SECONDS):
            if _path("stop").exists():
                stop.request(End.STOP_KEY)

    with ExitStack() as cleanup:
        try:
            cleanup.enter_context(lock)
            _path("stop").unlink(missing_ok=True)
        except Timeout:
            raise Halt(End.BUSY) from None
        except OSError as error:
            raise Missing(f"cannot make sure that no other copy is playing: {error}") from error
        cleanup.callback(over.set)
        threading.Thread(target=listen, daemon=True).start()
        for name, end in _SIGNALS.items():
            if number := getattr(signal, name, None):
                previous = signal.signal(number, lambda *_, end=end: stop.request(end))
                cleanup.callback(signal.signal, number, previous)
        yield


def ask_to_stop() -> bool:
    """True if a copy was playing."""
    with suppress(Timeout), FileLock(_path("lock"), blocking=False):
        return False
    _path("stop").touch()
    return True
