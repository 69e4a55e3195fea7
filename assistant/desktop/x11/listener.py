"""X11: hears the player's keys and pointer through the RECORD extension. The game still gets them."""

import struct
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from Xlib import X
from Xlib.ext import record

from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE, UNKNOWN_LETTER, PlayerInput
from assistant.desktop.x11.display import close_display, open_display
from assistant.errors import DeviceError, UnsupportedError

# This reads a core event's type, its key or button, its place on the root window, and the modifiers.
_EVENT = struct.Struct("=BB18xhh4xH2x")
_POINTER = {X.ButtonPress: "press", X.ButtonRelease: "release", X.MotionNotify: "move"}
_KEYS = {0xFF0D: ENTER, 0xFF8D: ENTER, 0xFF0A: ENTER, 0xFF08: BACKSPACE, 0xFF1B: ESCAPE}
# A key symbol below _LATIN_1 is its character's code. One above _UNICODE is that code plus _UNICODE.
_LATIN_1, _UNICODE = 0x100, 0x1000000
_FUNCTION_KEYS = range(0xFE00, 0x10000)
_MODIFIERS = (*range(0xFE00, 0xFE14), *range(0xFFE1, 0xFFEF))
_WANTED = {
    **dict.fromkeys(("core_requests", "core_replies", "delivered_events", "errors"), (0, 0)),
    **dict.fromkeys(("ext_requests", "ext_replies"), (0, 0, 0, 0)),
    **dict.fromkeys(("client_started", "client_died"), False),
    "device_events": (X.KeyPress, X.MotionNotify),
}
_LONGEST_WAIT = 2


@contextmanager
def listening(on_input: Callable[[PlayerInput], None]) -> Iterator[None]:
    """A connection that records can do nothing else, so a second one starts and ends it."""
    with ExitStack() as cleanup:
        control, recorder, started = open_display(), open_display(), threading.Event()
        for display in (control, recorder):
            cleanup.callback(close_display, display)
        if not control.has_extension("RECORD"):
            raise UnsupportedError("this X server has no RECORD extension")
        context = control.record_create_context(0, [record.AllClients], [_WANTED])
        control.sync()

        def on_reply(reply: Any) -> None:
            started.set()
            for fields in _EVENT.iter_unpack(reply.data) if reply.category == record.FromServer else ():
                if heard := _as_input(recorder, *fields):
                    on_input(heard)

        def listen() -> None:
            with suppress(DeviceError):
                recorder.record_enable_context(context, on_reply)

        thread = threading.Thread(target=listen, daemon=True)
        thread.start()
        started.wait(_LONGEST_WAIT)
        try:
            yield
        finally:
            with suppress(DeviceError):
                control.record_disable_context(context)
                control.sync()
            thread.join(_LONGEST_WAIT)


def _as_input(display: Any, kind: int, detail: int, x: int, y: int, state: int) -> PlayerInput | None:
    if kind in _POINTER:
        return PlayerInput(_POINTER[kind], (x, y)) if kind == X.MotionNotify or detail == X.Button1 else None
    if kind != X.KeyPress:
        return None
    group = state >> 13 & 1
    symbol = display.keycode_to_keysym(detail, 2 * group) or display.keycode_to_keysym(detail, 0)
    if symbol in _FUNCTION_KEYS or state & X.ControlMask:
        other = None if symbol in _MODIFIERS else PlayerInput("other")
        return PlayerInput("key", key=_KEYS[symbol]) if symbol in _KEYS else other
    is_known = 0 < symbol < _LATIN_1 or symbol > _UNICODE
    return PlayerInput("key", key=chr(symbol % _UNICODE) if is_known else UNKNOWN_LETTER)
