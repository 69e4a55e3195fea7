"""Windows: notices the player's keys and clicks while we send our own.

A hook would make each of our events wait for this process, so the state of the keys is polled instead.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from assistant.desktop.interface import PlayerInput, Pointer
from assistant.desktop.windows.keys import is_down

# A finger stays on a key for several such intervals, and our own keys are never down for one.
_POLL_SECONDS = 0.012
_BUTTONS = {0x01, 0x02, 0x04}
# Escape is the stop key's. The others are modifiers, Caps Lock, and the states of input methods.
_IGNORED = {0x1B, *range(0x10, 0x13), *range(0x14, 0x20), 0x5B, 0x5C, *range(0xA0, 0xA6)}
_KEYS = set(range(0x08, 0xE3)) - _IGNORED


@contextmanager
def watching(pointer: Pointer, on_input: Callable[[PlayerInput], None]) -> Iterator[None]:
    def down() -> set[int]:
        return set(filter(is_down, _KEYS if pointer.is_pressed else _KEYS | _BUTTONS))

    def watch() -> None:
        stuck, before = down(), set[int]()
        while not over.wait(_POLL_SECONDS):
            now = down()
            stuck &= now
            if now & before - stuck:
                on_input(PlayerInput("other"))
            before = now

    over = threading.Event()
    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        over.set()
