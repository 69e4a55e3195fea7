"""macOS: typing."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import Quartz

from assistant.desktop.interface import ESCAPE, Keyboard
from assistant.desktop.macos import own_events
from assistant.desktop.macos.keys import ANY_MODIFIER, KEY_CODES
from assistant.desktop.macos.layout import keys_by_character

# A letter that has no key of its own rides on this one, which is A on a US keyboard.
_ANY_LETTER_KEY = 0


class MacKeyboard(Keyboard):
    """A letter carries both its text and its key on the user's layout, since a game may read either."""

    def __init__(self, is_in_dialog: Callable[[], bool]) -> None:
        self._is_in_dialog = is_in_dialog
        self._source = own_events.new_source()
        self._letter_codes = keys_by_character()

    @contextmanager
    def prepared_for(self, letters: set[str]) -> Iterator[set[str]]:
        self._letter_codes = keys_by_character()  # The user may have changed the layout.
        yield set()

    def tap(self, keys: Sequence[str]) -> None:
        for key in keys:
            # What passes for an alert may ask for a password, so it gets no letter and no Enter.
            if key != ESCAPE and self._is_in_dialog():
                continue
            down, up = self._event(key, Quartz.kCGEventKeyDown), self._event(key, Quartz.kCGEventKeyUp)
            try:
                own_events.post(down)
            finally:
                own_events.post(up)

    def modifiers_held(self) -> bool:
        return bool(Quartz.CGEventSourceFlagsState(Quartz.kCGEventSourceStateHIDSystemState) & ANY_MODIFIER)

    def _event(self, key: str, kind: int) -> Any:
        # CGEventCreateKeyboardEvent would call the text input system, which only the main thread may do.
        event = Quartz.CGEventCreate(self._source)
        Quartz.CGEventSetType(event, kind)
        code = KEY_CODES.get(key) or self._letter_codes.get(key, _ANY_LETTER_KEY)
        Quartz.CGEventSetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode, code)
        if key not in KEY_CODES:
            utf16_units = len(key.encode("utf-16-le")) // 2
            Quartz.CGEventKeyboardSetUnicodeString(event, utf16_units, key)
        return event
