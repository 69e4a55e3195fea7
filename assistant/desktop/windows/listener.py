"""Windows: hears the player's keys and pointer through pynput. The game still gets them."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE, PlayerInput
from assistant.desktop.windows.keys import ALT, CTRL, FocusedLayout, is_down

_KEYS = {"enter": ENTER, "backspace": BACKSPACE, "esc": ESCAPE, "space": " "}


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


def _name(key: Any) -> str:
    """Empty for a key that does nothing to a word."""
    if not hasattr(key, "char"):
        return _KEYS.get(getattr(key, "name", ""), "")
    if not key.vk:  # An on-screen keyboard may send a character with no key.
        return key.char or ""
    # Ctrl or Alt makes a shortcut of a letter. Both together are AltGr, which gives it an accent.
    if is_down(CTRL) != is_down(ALT):
        return ""
    # pynput's own character is by our layout, which need not be the game's.
    return FocusedLayout().character(key.vk)
