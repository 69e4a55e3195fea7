"""Windows: the codes of keys, and what they mean to the window that has the focus."""

import ctypes
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes

from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE
from assistant.desktop.windows.api import imm32, user32

SHIFT, CTRL, ALT, CAPS_LOCK, LEFT_WINDOWS, RIGHT_WINDOWS = 0x10, 0x11, 0x12, 0x14, 0x5B, 0x5C
MODIFIERS = (SHIFT, CTRL, ALT, LEFT_WINDOWS, RIGHT_WINDOWS)
NAMED_CODES = {
    BACKSPACE: 0x08,
    ENTER: 0x0D,
    ESCAPE: 0x1B,
    "pause": 0x13,
    "pageup": 0x21,
    "pagedown": 0x22,
    "end": 0x23,
    "home": 0x24,
    "insert": 0x2D,
    **{f"f{number}": 0x6F + number for number in range(1, 25)},
}
_CODE_TO_SCAN_CODE = 0
# Without this flag, asking for a key's character would use up an accent that the player has just pressed.
_KEEP_DEAD_KEYS = 0x4

_WM_IME_CONTROL = 0x283
_GET_MODE, _GET_OPEN, _SET_OPEN = 1, 5, 6
# In these modes an input method makes its own script of letters, or their full-width forms.
_CONVERTING_MODES = 0x1 | 0x8
_GIVE_UP_IF_HUNG = 0x2
# A game that takes longer than this to answer is too busy to be played just now.
_PATIENCE_MS = 500


class _ThreadInfo(ctypes.Structure):
    _fields_ = (
        ("cbSize", wintypes.DWORD),
        ("flags", wintypes.DWORD),
        ("hwndActive", wintypes.HWND),
        ("hwndFocus", wintypes.HWND),
        ("otherWindows", wintypes.HWND * 4),
        ("rcCaret", wintypes.RECT),
    )


def is_down(code: int) -> bool:
    return bool(user32.GetAsyncKeyState(code) & 0x8000)


def has_caps_lock() -> bool:
    """By our own record of the keys. Sharing the game's, by AttachThreadInput, would clear it."""
    return bool(user32.GetKeyState(CAPS_LOCK) & 1)


def focused_control() -> wintypes.HWND:
    """What gets the keys. In a Store app it belongs to another process than the window around it."""
    info = _ThreadInfo(ctypes.sizeof(_ThreadInfo))
    user32.GetGUIThreadInfo(0, ctypes.byref(info))
    return wintypes.HWND(info.hwndFocus or user32.GetForegroundWindow())


class FocusedLayout:
    """The keyboard as the window in focus has it now. Each thread has its own, and ours may differ."""

    def __init__(self) -> None:
        thread = user32.GetWindowThreadProcessId(focused_control(), None)
        self._layout = wintypes.HKL(user32.GetKeyboardLayout(thread))

    def code_for(self, letter: str) -> int | None:
        """None unless one key gives the letter with no modifier."""
        code: int = user32.VkKeyScanExW(letter, self._layout) if ord(letter) <= 0xFFFF else -1
        return code if 0 < code <= 0xFF else None

    def scan_code(self, code: int) -> int:
        return int(user32.MapVirtualKeyExW(code, _CODE_TO_SCAN_CODE, self._layout))

    def character(self, code: int) -> str:
        """What the key gives with no modifier. Empty for an accent, or a key that writes nothing."""
        text, none_down = ctypes.create_unicode_buffer(8), (ctypes.c_ubyte * 256)()
        length = user32.ToUnicodeEx(
            code, self.scan_code(code), none_down, text, len(text), _KEEP_DEAD_KEYS, self._layout
        )
        return text.value[: max(length, 0)]


@contextmanager
def input_method_off(control: wintypes.HWND) -> Iterator[bool]:
    """Turn off the input method (IME) that would make Chinese, Japanese or Korean of our letters.

    Yields whether the control now gets plain letters. Some input methods ignore the request.
    """
    window = wintypes.HWND(imm32.ImmGetDefaultIMEWnd(control))
    if not (window.value and _ask_ime(window, _GET_OPEN)):
        yield True
        return
    _ask_ime(window, _SET_OPEN, False)
    try:
        yield not (_ask_ime(window, _GET_OPEN) and _ask_ime(window, _GET_MODE) & _CONVERTING_MODES)
    finally:
        _ask_ime(window, _SET_OPEN, True)


def _ask_ime(window: wintypes.HWND, request: int, value: int = 0) -> int:
    """By a message, since the functions for this work only within the game's own process."""
    answer = ctypes.c_size_t()
    message = _WM_IME_CONTROL, wintypes.WPARAM(request), wintypes.LPARAM(value)
    user32.SendMessageTimeoutW(window, *message, _GIVE_UP_IF_HUNG, _PATIENCE_MS, ctypes.byref(answer))
    return answer.value
