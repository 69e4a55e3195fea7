"""macOS: which character each key gives on the user's keyboard layout.

Asking that goes through the text input system, which may crash a process on any thread but its main one.
The desktop may live on another, so this module runs itself as a short process to ask. That also gives the
present layout, where a process of long standing would keep its first.
"""

import json
import logging
from functools import cache

import CoreFoundation
import Quartz

from assistant.desktop import programs
from assistant.errors import DeviceError

log = logging.getLogger(__name__)

# The keys of the main block. The others are the keypad, modifiers and function keys.
_CHARACTER_KEYS = range(51)
_LONGEST_TEXT = 4
_INPUT_SETTINGS = "com.apple.HIToolbox"


def characters_by_key() -> dict[int, str]:
    """Without Shift or Caps Lock. It is empty if the layout cannot be read. Any thread may call it."""
    CoreFoundation.CFPreferencesAppSynchronize(_INPUT_SETTINGS)
    name = CoreFoundation.CFPreferencesCopyAppValue(
        "AppleCurrentKeyboardLayoutInputSourceID", _INPUT_SETTINGS
    )
    try:
        return _ask_another_process(str(name))
    except (DeviceError, ValueError):
        log.debug("the keyboard layout could not be read")
        return {}


def keys_by_character() -> dict[str, int]:
    return {character: code for code, character in characters_by_key().items()}


@cache
def _ask_another_process(_layout_name: str) -> dict[int, str]:
    """The name only makes the cache forget when the user changes the layout."""
    return dict(json.loads(programs.output(*programs.python(__name__))))


def _read_on_the_main_thread() -> list[tuple[int, str]]:
    found = []
    for code in _CHARACTER_KEYS:
        # A source remembers a dead key, and would put its accent on the next letter.
        source = Quartz.CGEventSourceCreate(Quartz.kCGEventSourceStatePrivate)
        event = Quartz.CGEventCreateKeyboardEvent(source, code, True)
        _length, text = Quartz.CGEventKeyboardGetUnicodeString(event, _LONGEST_TEXT, None, None)
        if len(text) == 1 and text.isprintable():
            found.append((code, text.lower()))
    return found


if __name__ == "__main__":
    print(json.dumps(_read_on_the_main_thread()))
