"""Makes sure that only one copy of the program plays, and lets another ask it to stop."""

import getpass
import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from assistant.errors import DeviceError
from assistant.play.interruptions import CancelToken, PlayAborted
from assistant.play.outcome import EndReason

# A request to stop is seen within about a frame.
_STOP_POLL_SECONDS = 0.02


@contextmanager
def instance_lock(cancel: CancelToken) -> Iterator[None]:
    """Hold the lock, and cancel the token if another process calls `ask_to_stop` meanwhile."""
    lock, stop_file, over = FileLock(_path("lock"), blocking=False), _path("stop"), threading.Event()

    def listen() -> None:
        while not over.wait(_STOP_POLL_SECONDS):
            if stop_file.exists():
                cancel.cancel(EndReason.STOP_KEY)

    with ExitStack() as cleanup:
        try:
            cleanup.enter_context(lock)
            stop_file.unlink(missing_ok=True)
            _path("playing").touch()
            cleanup.callback(_path("playing").unlink, missing_ok=True)
        except Timeout:
            raise PlayAborted(EndReason.BUSY) from None
        except OSError as error:
            raise DeviceError(f"cannot make sure that no other copy is playing: {error}") from error
        cleanup.callback(over.set)
        threading.Thread(target=listen, daemon=True).start()
        yield


def ask_to_stop() -> bool:
    """True if a copy was playing."""
    with suppress(Timeout), FileLock(_path("lock"), blocking=False):
        return False
    _path("stop").touch()
    return True


def was_killed() -> bool:
    """Whether a copy that was playing has ended without cleaning up."""
    if not _path("playing").exists():
        return False
    with suppress(Timeout, OSError), FileLock(_path("lock"), blocking=False):
        return _path("playing").exists()
    return False


def forget_the_kill() -> None:
    with suppress(OSError):
        _path("playing").unlink()


def _path(suffix: str) -> Path:
    """There is one for each user and desktop, wherever their settings are."""
    user = os.getuid() if hasattr(os, "getuid") else getpass.getuser()
    desktop = (
        os.environ.get("WAYLAND_DISPLAY") or os.environ.get("DISPLAY", "").partition(":")[2].partition(".")[0]
    )
    return Path(tempfile.gettempdir(), f"boggle-assist-{user}-{Path(desktop).name}.{suffix}")
