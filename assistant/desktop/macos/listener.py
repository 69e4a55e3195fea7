"""macOS: hears the player's keys and pointer. The game still gets them."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from typing import Any

import Quartz

from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE, PlayerInput
from assistant.desktop.macos.displays import place_of
from assistant.desktop.macos.event_tap import EventTap
from assistant.desktop.macos.keys import KEY_CODES, KEYPAD_ENTER, MODIFIER_FLAGS
from assistant.desktop.macos.layout import characters_by_key

_POINTER = {
    Quartz.kCGEventLeftMouseDown: "press",
    Quartz.kCGEventLeftMouseUp: "release",
    Quartz.kCGEventLeftMouseDragged: "move",
    Quartz.kCGEventMouseMoved: "move",
}
_NAMED = {KEYPAD_ENTER: ENTER, **{KEY_CODES[name]: name for name in (ENTER, BACKSPACE, ESCAPE)}}
_SHORTCUT = MODIFIER_FLAGS["ctrl"] | MODIFIER_FLAGS["super"]


@contextmanager
def listening(on_input: Callable[[PlayerInput], None]) -> Iterator[None]:
    # Asking an event for its text could call the text input system, which the tap's thread must not do.
    characters = characters_by_key()

    def on_event(kind: int, event: Any) -> bool:
        if kind in _POINTER:
            on_input(PlayerInput(_POINTER[kind], place_of(event)))
            return False
        code = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode)
        character = None if Quartz.CGEventGetFlags(event) & _SHORTCUT else characters.get(code)
        if key := _NAMED.get(code, character):
            on_input(PlayerInput("key", key=key))
        else:
            on_input(PlayerInput("other"))
        return False

    with closing(EventTap((Quartz.kCGEventKeyDown, *_POINTER), on_event, consumes=False)):
        yield
