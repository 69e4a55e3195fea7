"""Windows: windows and focus."""

import ctypes
from collections.abc import Callable
from contextlib import AbstractContextManager, closing
from ctypes import wintypes
from importlib import import_module
from typing import Any

from assistant.desktop.backend import Backend
from assistant.desktop.interface import Desktop, Hotkeys, Keyboard, PlayerInput, Pointer, Window
from assistant.desktop.mss_screen import MssScreen
from assistant.desktop.windows import api
from assistant.desktop.windows.api import user32, windows_ctypes
from assistant.desktop.windows.hotkeys import WindowsHotkeys
from assistant.desktop.windows.listener import listening, watching
from assistant.desktop.windows.processes import owner, program_name
from assistant.desktop.windows.sending import WindowsKeyboard, WindowsPointer
from assistant.geometry import Rect

_STYLE, _CAPTION = -16, 0x00C00000
_OVERLAY = api.LAYERED | api.NO_ACTIVATE
_NEAREST = 2
_CLOAKED = 14
_OUTERMOST = 2


class WindowsDesktop(Desktop):
    """Works in real pixels on every monitor, whatever its scaling."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        api.become_dpi_aware()
        self.screen = self._cleanup.enter_context(closing(MssScreen()))

    def listening(self, on_input: Callable[[PlayerInput], None]) -> AbstractContextManager[None]:
        return listening(on_input)

    def watching(self, on_input: Callable[[PlayerInput], None]) -> AbstractContextManager[None]:
        return watching(self.pointer, on_input)

    def _open_keyboard(self) -> Keyboard:
        return WindowsKeyboard()

    def _open_pointer(self) -> Pointer:
        return WindowsPointer()

    def _open_hotkeys(self) -> Hotkeys:
        return WindowsHotkeys()

    def focus(self) -> int | None:
        handle: int | None = user32.GetForegroundWindow()
        return handle

    def has_closed(self, window: Window) -> bool:
        return not user32.IsWindow(wintypes.HWND(window.id))

    def windows(self) -> list[Window]:
        handles: list[int] = []

        def collect(handle: int, _: int) -> bool:
            handles.append(handle)
            return True

        user32.EnumWindows(
            windows_ctypes.WINFUNCTYPE(wintypes.BOOL, wintypes.HWND, wintypes.LPARAM)(collect), 0
        )
        shown = [_describe(handle) for handle in handles if _is_shown(wintypes.HWND(handle))]
        return [each for each in shown if not _is_see_through(each, handles[handles.index(each.id) + 1 :])]


def _is_shown(handle: wintypes.HWND) -> bool:
    if not user32.IsWindowVisible(handle) or user32.IsIconic(handle):
        return False
    # Windows on other virtual desktops and suspended apps are "visible", but cloaked.
    cloaked = wintypes.DWORD()
    windows_ctypes.windll.dwmapi.DwmGetWindowAttribute(handle, _CLOAKED, ctypes.byref(cloaked), 4)
    return not cloaked.value and not user32.GetWindowLongW(handle, api.EXTENDED_STYLE) & api.CLICK_THROUGH


def _is_see_through(window: Window, behind: list[int]) -> bool:
    """NVIDIA's overlay covers the screen with clear pixels. No style says so, but clicks pass through it.

    A window that can take the focus always counts, since it may be a game or a chat with a clear middle.
    """
    if user32.GetWindowLongW(wintypes.HWND(window.id), api.EXTENDED_STYLE) & _OVERLAY != _OVERLAY:
        return False
    clicked = wintypes.HWND(user32.WindowFromPoint(wintypes.POINT(*window.bounds.centre)))
    return user32.GetAncestor(clicked, _OUTERMOST) in behind


def _describe(window_id: int) -> Window:
    handle, rect = wintypes.HWND(window_id), wintypes.RECT()
    name, pid = ctypes.create_unicode_buffer(256), owner(handle)
    user32.GetWindowRect(handle, ctypes.byref(rect))
    user32.GetClassNameW(handle, name, len(name))
    return Window(
        window_id,
        Rect.between(rect.left, rect.top, rect.right, rect.bottom),
        # Every Electron app has Chrome's window class; only the program's name tells a browser.
        (program_name(pid), name.value.replace("Chrome_", "")),
        pid,
        bare=user32.GetWindowLongW(handle, _STYLE) & _CAPTION != _CAPTION,
        zoom=_monitor_dpi(handle) / 96 * _text_size(),
    )


def _monitor_dpi(handle: wintypes.HWND) -> int:
    """A window that ignores DPI says 96 itself, though Windows enlarges it."""
    monitor, dpi = wintypes.HANDLE(user32.MonitorFromWindow(handle, _NEAREST)), wintypes.UINT(96)
    windows_ctypes.windll.shcore.GetDpiForMonitor(monitor, 0, ctypes.byref(dpi), ctypes.byref(dpi))
    return dpi.value or 96


def _text_size() -> float:
    """Browsers enlarge all of their window by this setting of Windows."""
    winreg: Any = import_module("winreg")
    try:
        with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Microsoft\Accessibility") as key:
            return max(1.0, int(winreg.QueryValueEx(key, "TextScaleFactor")[0]) / 100)
    except (OSError, ValueError):
        return 1.0
