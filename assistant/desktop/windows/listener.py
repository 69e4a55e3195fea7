"""Windows: hears the player's keys and pointer. The game still gets them."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE, PlayerInput, Pointer
from assistant.desktop.windows.keys import ALT, CTRL, FocusedLayout, is_down

_NAMED = {"enter": ENTER, "backspace": BACKSPACE, "esc": ESCAPE, "space": " "}
# A finger stays on a key for several such intervals, and our own keys are never down for one.
_POLL_SECONDS = 0.012
# Windows waits 0.3 seconds or more for a hook, so after a stall this long it may have removed ours.
_STALL_SECONDS = 0.25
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

    def hook() -> None:
        hooks.close()
        hooks.enter_context(keyboard.Listener(on_press=on_press))
        hooks.enter_context(mouse.Listener(on_move=on_move, on_click=on_click))

    with ExitStack() as hooks:
        hook()
        last_ran = time.monotonic()

        def hook_again_after_a_stall() -> None:
            """Windows removes a hook that answers late, and gives no sign of that."""
            nonlocal last_ran
            if time.monotonic() - last_ran > _STALL_SECONDS:
                hook()
            last_ran = time.monotonic()

        with _polling(hook_again_after_a_stall):
            yield


@contextmanager
def watching(pointer: Pointer, on_input: Callable[[PlayerInput], None]) -> Iterator[None]:
    """While we send input. A hook would make each of our events wait for us, so this polls the keys."""

    def down() -> set[int]:
        return set(filter(is_down, _KEYS if pointer.is_pressed else _KEYS | _BUTTONS))

    stuck, before = down(), set[int]()

    def watch() -> None:
        nonlocal stuck, before
        now = down()
        stuck &= now
        if now & before - stuck:
            on_input(PlayerInput("other"))
        before = now

    with _polling(watch):
        yield


@contextmanager
def _polling(action: Callable[[], None]) -> Iterator[None]:
    def repeat() -> None:
        while not over.wait(_POLL_SECONDS):
            action()

    over, thread = threading.Event(), threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()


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
