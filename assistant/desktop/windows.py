"""Windows: DPI awareness, windows, focus and typing."""

import ctypes
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from ctypes import wintypes
from pathlib import PureWindowsPath
from typing import Any

from assistant.desktop.autogui import AutoGuiHands
from assistant.desktop.base import Desktop, Hands, Hotkeys, Window
from assistant.desktop.mss_screen import MssScreen
from assistant.desktop.pynput_hotkeys import PynputHotkeys
from assistant.geometry import Rect

_windows: Any = ctypes  # its Windows-only names are unknown to a type checker elsewhere
# A private copy, so that these prototypes do not change the calls of pyautogui and pynput.
user32 = _windows.WinDLL("user32")
user32.GetForegroundWindow.restype = wintypes.HWND
user32.GetKeyboardLayout.restype = wintypes.HKL
user32.VkKeyScanExW.argtypes = wintypes.WCHAR, wintypes.HKL
user32.VkKeyScanExW.restype = ctypes.c_short
kernel32 = _windows.WinDLL("kernel32")
kernel32.OpenProcess.restype = wintypes.HANDLE

_MODIFIER_KEYS = (0x10, 0x11, 0x12, 0x5B, 0x5C)  # Shift, Ctrl, Alt and both Windows keys
_CAPS_LOCK = 0x14
_STYLE, _EXTENDED_STYLE = -16, -20
_CAPTION, _CLICK_THROUGH = 0x00C00000, 0x20
_CLOAKED = 14
_LIMITED_INFORMATION = 0x1000


def become_dpi_aware() -> None:
    """The first caller wins, and importing pyautogui would settle for less than each monitor's own DPI."""
    with suppress(OSError, AttributeError):
        _windows.WinDLL("shcore").SetProcessDpiAwareness(2)


class WindowsDesktop(Desktop):
    def __init__(self) -> None:
        become_dpi_aware()
        self.screen = MssScreen()

    def open_hands(self) -> Hands:
        return WindowsHands()

    def open_hotkeys(self) -> Hotkeys:
        from pynput import keyboard

        return PynputHotkeys(keyboard)

    def focus(self) -> int | None:
        handle: int | None = user32.GetForegroundWindow()
        return handle

    def windows(self) -> list[Window]:
        handles: list[int] = []

        def collect(handle: int, _: int) -> bool:
            handles.append(handle)
            return True

        user32.EnumWindows(_windows.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)(collect), 0)
        return [_describe(handle) for handle in handles if _is_shown(wintypes.HWND(handle))]


def _is_shown(handle: wintypes.HWND) -> bool:
    if not user32.IsWindowVisible(handle) or user32.IsIconic(handle):
        return False
    # Windows on other virtual desktops and suspended apps are "visible", but cloaked.
    cloaked = wintypes.DWORD()
    _windows.windll.dwmapi.DwmGetWindowAttribute(handle, _CLOAKED, ctypes.byref(cloaked), 4)
    return not cloaked.value and not user32.GetWindowLongW(handle, _EXTENDED_STYLE) & _CLICK_THROUGH


def _describe(window_id: int) -> Window:
    handle, rect, pid = wintypes.HWND(window_id), wintypes.RECT(), wintypes.DWORD()
    name = ctypes.create_unicode_buffer(256)
    user32.GetWindowRect(handle, ctypes.byref(rect))
    user32.GetWindowThreadProcessId(handle, ctypes.byref(pid))
    user32.GetClassNameW(handle, name, len(name))
    return Window(
        window_id,
        Rect.between(rect.left, rect.top, rect.right, rect.bottom),
        # Every Electron app has Chrome's window class; only the program's name tells a browser.
        f"{_program(pid.value)} {name.value.replace('Chrome_', '')}".lower(),
        pid.value,
        bare=user32.GetWindowLongW(handle, _STYLE) & _CAPTION != _CAPTION,
        zoom=(user32.GetDpiForWindow(handle) or 96) / 96,
    )


def _program(pid: int) -> str:
    """Empty for a process that may not be asked."""
    process = wintypes.HANDLE(kernel32.OpenProcess(_LIMITED_INFORMATION, False, pid))
    path = ctypes.create_unicode_buffer(1024)
    kernel32.QueryFullProcessImageNameW(process, 0, path, ctypes.byref(wintypes.DWORD(len(path))))
    kernel32.CloseHandle(process)
    return PureWindowsPath(path.value).name


class WindowsHands(AutoGuiHands):
    def __init__(self) -> None:
        super().__init__()
        self._not_on_keys: set[str] = set()

    def modifiers_held(self) -> bool:
        return any(user32.GetAsyncKeyState(key) & 0x8000 for key in _MODIFIER_KEYS)

    @contextmanager
    def keyboard(self, letters: set[str]) -> Iterator[set[str]]:
        # Each window has its own layout; pyautogui knows only ours, as it was on import.
        thread = user32.GetWindowThreadProcessId(wintypes.HWND(user32.GetForegroundWindow()), None)
        layout = user32.GetKeyboardLayout(thread)
        codes = {letter: user32.VkKeyScanExW(letter, layout) for letter in letters if ord(letter) < 0x10000}
        plain = {letter: code for letter, code in codes.items() if 0 < code < 0x100}
        self.gui.platformModule.keyboardMapping.update(plain)
        self._not_on_keys = set(codes) - set(plain)
        caps_lock = _has_caps_lock(thread)
        if caps_lock:
            self.gui.press("capslock")
        try:
            yield letters - set(codes)
        finally:
            if caps_lock:
                self.gui.press("capslock")

    def tap(self, keys: Sequence[str]) -> None:
        for key in keys:
            if key in self._not_on_keys:
                _send_character(key)
            else:
                super().tap([key])


def _has_caps_lock(thread: int) -> bool:
    """Each thread has its own picture of the keys, and ours, which reads no messages, may be stale."""
    ours = kernel32.GetCurrentThreadId()
    user32.AttachThreadInput(ours, thread, True)
    try:
        return bool(user32.GetKeyState(_CAPS_LOCK) & 1)
    finally:
        user32.AttachThreadInput(ours, thread, False)


def _send_character(letter: str) -> None:
    """A Unicode key event, which needs no key on the layout. pynput declares the structures."""
    from pynput._util.win32 import INPUT, KEYBDINPUT, INPUT_union, SendInput

    for flags in (KEYBDINPUT.UNICODE, KEYBDINPUT.UNICODE | KEYBDINPUT.KEYUP):
        event = INPUT(INPUT.KEYBOARD, INPUT_union(ki=KEYBDINPUT(wVk=0, wScan=ord(letter), dwFlags=flags)))
        SendInput(1, ctypes.byref(event), ctypes.sizeof(INPUT))
