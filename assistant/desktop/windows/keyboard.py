"""Windows: typing that is right on any layout, and with Caps Lock on."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from ctypes import wintypes

from assistant.desktop.autogui import AutoGuiKeyboard
from assistant.desktop.windows.api import kernel32, user32

_MODIFIER_KEYS = (0x10, 0x11, 0x12, 0x5B, 0x5C)  # Shift, Ctrl, Alt and both Windows keys
_CAPS_LOCK = 0x14
_INPUT_KEYBOARD = 1
_KEY_UP, _UNICODE = 0x2, 0x4


class _KeyEvent(ctypes.Structure):
    """KEYBDINPUT, padded to the size of the union that holds it in INPUT."""

    _fields_ = (
        ("wVk", wintypes.WORD),
        ("wScan", wintypes.WORD),
        ("dwFlags", wintypes.DWORD),
        ("time", wintypes.DWORD),
        ("dwExtraInfo", ctypes.c_size_t),
        ("padding", wintypes.DWORD * 2),
    )


class _Input(ctypes.Structure):
    _fields_ = (("type", wintypes.DWORD), ("ki", _KeyEvent))


class WindowsKeyboard(AutoGuiKeyboard):
    """Types by the game window's own layout, and sends as Unicode the letters that it has no key for."""

    def __init__(self) -> None:
        super().__init__()
        self._not_on_keys: set[str] = set()

    def modifiers_held(self) -> bool:
        return any(user32.GetAsyncKeyState(key) & 0x8000 for key in _MODIFIER_KEYS)

    @contextmanager
    def prepared_for(self, letters: set[str]) -> Iterator[set[str]]:
        # Each window has its own layout; pyautogui knows only ours, as it was on import.
        thread = user32.GetWindowThreadProcessId(wintypes.HWND(user32.GetForegroundWindow()), None)
        layout = user32.GetKeyboardLayout(thread)
        codes = {letter: user32.VkKeyScanExW(letter, layout) for letter in letters if ord(letter) < 0x10000}
        plain = {letter: code for letter, code in codes.items() if 0 < code < 0x100}
        self._gui.platformModule.keyboardMapping.update(plain)
        self._not_on_keys = set(codes) - set(plain)
        caps_lock = _has_caps_lock(thread)
        if caps_lock:
            self._gui.press("capslock")
        try:
            yield letters - set(codes)
        finally:
            if caps_lock:
                self._gui.press("capslock")

    def tap(self, keys: Sequence[str]) -> None:
        for key in keys:
            if key in self._not_on_keys:
                _send_character(key)
            else:
                super().tap([key])


def _has_caps_lock(thread: int) -> bool:
    """Asks the game's thread, because each has its own record of the keys and ours may be stale."""
    ours = kernel32.GetCurrentThreadId()
    user32.AttachThreadInput(ours, thread, True)
    try:
        return bool(user32.GetKeyState(_CAPS_LOCK) & 1)
    finally:
        user32.AttachThreadInput(ours, thread, False)


def _send_character(letter: str) -> None:
    """A Unicode key event, which needs no key on the layout."""
    for flags in (_UNICODE, _UNICODE | _KEY_UP):
        event = _Input(_INPUT_KEYBOARD, _KeyEvent(wScan=ord(letter), dwFlags=flags))
        user32.SendInput(1, ctypes.byref(event), ctypes.sizeof(event))
