"""macOS: hears keys and the pointer in every application, on a thread with a run loop of its own."""

import logging
import threading
from collections.abc import Callable, Sequence
from typing import Any

import CoreFoundation
import HIServices
import objc
import Quartz

from assistant.desktop.macos.own_events import is_ours
from assistant.desktop.macos.permissions import how_to_allow
from assistant.errors import DeviceError, NotAllowedError

log = logging.getLogger(__name__)

# Closing waits at most this long for the run loop to come round.
_TURN_SECONDS = 0.05
# A thread that has not started or ended by then never will.
_LONGEST_WAIT = 5


class EventTap:
    """Calls `on_event(kind, event)` for each event of those kinds, from any source but our own posting.

    With `consumes`, an event for which that returns True reaches no application. All typing then waits for
    the call, so it must be quick.
    """

    def __init__(self, kinds: Sequence[int], on_event: Callable[[int, Any], bool], consumes: bool) -> None:
        self._kinds, self._on_event, self._consumes = kinds, on_event, consumes
        self._port = self._new_port()
        if self._port is None:
            raise NotAllowedError(
                "macOS refused to let us listen for keys",
                advice=how_to_allow("Accessibility and under Input Monitoring"),
            )
        self._started, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()
        if not self._started.wait(_LONGEST_WAIT):
            self.close()
            raise DeviceError("the listener for keys did not start")

    def close(self) -> None:
        self._closed.set()
        self._thread.join(_LONGEST_WAIT)

    def require_open(self) -> None:
        if self._closed.is_set():
            raise NotAllowedError("macOS no longer lets us hear keys", advice=how_to_allow("Accessibility"))

    def _new_port(self) -> Any:
        """None if macOS refuses."""
        return Quartz.CGEventTapCreate(
            Quartz.kCGSessionEventTap,
            Quartz.kCGHeadInsertEventTap,
            Quartz.kCGEventTapOptionDefault if self._consumes else Quartz.kCGEventTapOptionListenOnly,
            sum(1 << kind for kind in self._kinds),
            self._hear,
            None,
        )

    def _listen(self) -> None:
        try:
            source = CoreFoundation.CFMachPortCreateRunLoopSource(None, self._port, 0)
            mode = CoreFoundation.kCFRunLoopDefaultMode
            CoreFoundation.CFRunLoopAddSource(CoreFoundation.CFRunLoopGetCurrent(), source, mode)
            self._started.set()
            # A tap that outlives its permission freezes the keyboard in every application.
            while not self._closed.is_set() and HIServices.AXIsProcessTrusted():
                with objc.autorelease_pool():
                    CoreFoundation.CFRunLoopRunInMode(mode, _TURN_SECONDS, False)
        finally:
            self._closed.set()
            _remove(self._port)

    def _turn_on_if_allowed(self) -> None:
        """An application that is deleted from the list still reads as trusted, but gets no new tap."""
        if (trial := self._new_port()) is None:
            self._closed.set()
        else:
            _remove(trial)
            Quartz.CGEventTapEnable(self._port, True)

    def _hear(self, _proxy: Any, kind: int, event: Any, _context: None) -> Any:
        is_consumed = False
        try:
            if kind in (Quartz.kCGEventTapDisabledByTimeout, Quartz.kCGEventTapDisabledByUserInput):
                # macOS turns off a tap that was once too slow, as ours may be while a board is solved.
                if not self._closed.is_set():
                    self._turn_on_if_allowed()
            elif not is_ours(event):
                is_consumed = self._on_event(kind, event)
        except Exception as error:  # PyObjC would throw it into the system's code, which ends the process.
            log.debug("an event could not be handled: %s", type(error).__name__)
        # macOS ignores the result of a tap that only listens, and PyObjC never frees a returned event.
        return event if self._consumes and not is_consumed else None


def _remove(port: Any) -> None:
    Quartz.CGEventTapEnable(port, False)
    CoreFoundation.CFMachPortInvalidate(port)
