"""Turns signals into a request to stop, so that play can let go of the keys and report what it entered."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from assistant.play.interruptions import CancelToken
from assistant.play.outcome import EndReason

# By name, since each system has only some of them.
_REASONS = {
    "SIGINT": EndReason.INTERRUPTED,
    "SIGTERM": EndReason.TERMINATED,
    "SIGHUP": EndReason.TERMINATED,
    "SIGBREAK": EndReason.TERMINATED,
}


@contextmanager
def cancel_on_signals(cancel: CancelToken) -> Iterator[None]:
    with ExitStack() as cleanup:
        for name, reason in _REASONS.items():
            if number := getattr(signal, name, None):
                previous = signal.signal(number, lambda *_, reason=reason: cancel.cancel(reason))
                cleanup.callback(signal.signal, number, previous)
        yield
