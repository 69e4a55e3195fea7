"""Windows: hears the player's keys and pointer. The game still gets them."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE, PlayerInput, Pointer
from assistant.desktop.windows.keys import ALT, CTRL, FocusedLayout, is_down

_NAMED = {"enter": ENTER, "backspace": BACKSPACE, "esc": ESCAPE, "space": " "}
# A finger stays on a key for several such intervals, and our own keys are never down for one.
_POLL_SECONDS = 0.012
_BUTTONS = {0x01, 0x02, 0x04}
# Escape is the stop key's. The others are modifiers, Caps Lock, and the states of input methods.
_IGNORED = {0x1B, *range(0x10, 0x13), *range(0x14, 0x20), 0x5B, 0x5C, *range(0xA0, 0xA6)}
_KEYS = set(range(0x08, 0xE3)) - _IGNORED


@contextmanager
def listening(on_input: Callable[[PlayerInput], None]) -> Iterator[None]:
    from pynput import keyboard, mouse

    def on_move(x: int, y: int) -> None:
        on_input(PlayerInput("move", (x, y)))

    def on_click(x: int, y: int, button: Any, is_pressed: bool) -> None:
        if button == mouse.Button.left:
            on_input(PlayerInput("press" if is_pressed else "release", (x, y)))

    def on_press(key: Any) -> None:
        if name := _name(key):
            on_input(PlayerInput("key", key=name))

    with keyboard.Listener(on_press=on_press), mouse.Listener(on_move=on_move, on_click=on_click):
        yield


@contextmanager
def watching(pointer: Pointer, on_input: Callable[[PlayerInput], None]) -> Iterator[None]:
    """While we send input. A hook would make each of our events wait for us, so this polls the keys."""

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


def _name(key: Any) -> str:
    """Empty for a key that does nothing to a word."""
    if not hasattr(key, "char"):
        return _NAMED.get(getattr(key, "name", ""), "")
    if not key.vk:  # An on-screen keyboard may send a character with no key.
        return key.char or ""
    # Ctrl or Alt makes a shortcut of a letter. Both together are AltGr, which gives it an accent.
    if is_down(CTRL) != is_down(ALT):
        return ""
    # pynput's own character is by our layout, which need not be the game's.
    return FocusedLayout().character(key.vk)
