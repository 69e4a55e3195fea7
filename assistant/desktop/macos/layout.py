"""macOS: the codes of keys, and which character each gives on the user's keyboard layout.

The characters come from the text input system, which may crash a process on any thread but its main one.
The desktop may live on another, so this module runs itself as a short process to ask. That also gives the
present layout, whereas a long-running process would keep the one that it started with.
"""

import json
import logging
from functools import cache

import CoreFoundation
import Quartz

from assistant.desktop import programs
from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE
from assistant.errors import DeviceError

log = logging.getLogger(__name__)

# These keys lie in the same place on every layout. The codes are Carbon's kVK constants, which PyObjC lacks.
_F1_TO_F20 = (122, 120, 99, 118, 96, 97, 98, 100, 101, 109, 103, 111, 105, 107, 113, 106, 64, 79, 80, 90)
KEYPAD_ENTER = 76
KEY_CODES = {
    ENTER: 36,
    BACKSPACE: 51,
    ESCAPE: 53,
    " ": 49,
    "home": 115,
    "end": 119,
    "pageup": 116,
    "pagedown": 121,
    # A PC keyboard's Insert arrives as Help, and its Pause as F15.
    "insert": 114,
    "pause": 113,
    **{f"f{number}": code for number, code in enumerate(_F1_TO_F20, 1)},
}

# Caps Lock and Fn are left out, since a hotkey must work with either.
MODIFIER_FLAGS: dict[str, int] = {
    "shift": Quartz.kCGEventFlagMaskShift,
    "ctrl": Quartz.kCGEventFlagMaskControl,
    "alt": Quartz.kCGEventFlagMaskAlternate,
    "super": Quartz.kCGEventFlagMaskCommand,
}
ANY_MODIFIER = sum(MODIFIER_FLAGS.values())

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
