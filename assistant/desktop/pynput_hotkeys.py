"""Windows and macOS: global hotkeys through pynput. The game sees these keys too."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from assistant.settings.parsing import MODIFIERS

_NAMES = {"cmd": "super", "page_up": "pageup", "page_down": "pagedown", "alt_gr": "alt"}


class PynputHotkeys:
    """Listens to all keys on pynput's thread, and calls the action of each one that is bound."""

    def __init__(self) -> None:
        from pynput import keyboard

        self._actions: dict[str, Callable[[], None]] = {}
        self._down: set[str] = set()
        self._listener = keyboard.Listener(on_press=self._press, on_release=self._release)
        self._listener.start()
        self._listener.wait()

    def close(self) -> None:
        self._listener.stop()

    @contextmanager
    def bound(self, key: str, action: Callable[[], None]) -> Iterator[None]:
        self._actions[key] = action
        try:
            yield
        finally:
            del self._actions[key]

    def held(self) -> bool:
        return False  # Nothing is grabbed, so a held hotkey swallows no key of ours.

    def _name(self, key: Any) -> str:
        if name := getattr(key, "name", None):
            name = name.removesuffix("_l").removesuffix("_r")
            return str(_NAMES.get(name, name))
        # With Ctrl down the character is a control code; canonical() gives the letter back.
        return str(getattr(self._listener.canonical(key), "char", None) or "")

    def _press(self, key: Any, injected: bool = False) -> None:
        name = self._name(key)
        if injected or name in self._down:
            return
        modifiers = sorted(self._down.intersection(MODIFIERS))
        self._down.add(name)
        if action := self._actions.get("+".join([*modifiers, name])):
            action()

    def _release(self, key: Any, injected: bool = False) -> None:
        if not injected:
            self._down.discard(self._name(key))
