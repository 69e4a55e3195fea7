"""The Windows libraries that we call, with their prototypes."""

import ctypes
from contextlib import suppress
from ctypes import wintypes
from typing import Any

# A type checker on another system does not know ctypes' Windows-only names.
windows_ctypes: Any = ctypes

# These are private copies, so that our prototypes do not change the calls of mss and pynput.
user32 = windows_ctypes.WinDLL("user32", use_last_error=True)
user32.GetForegroundWindow.restype = wintypes.HWND
user32.MonitorFromWindow.restype = wintypes.HANDLE
user32.WindowFromPoint.restype = user32.GetAncestor.restype = wintypes.HWND
user32.GetKeyboardLayout.restype = wintypes.HKL
user32.VkKeyScanExW.argtypes = wintypes.WCHAR, wintypes.HKL
user32.VkKeyScanExW.restype = ctypes.c_short
kernel32 = windows_ctypes.WinDLL("kernel32")
kernel32.OpenProcess.restype = wintypes.HANDLE
advapi32 = windows_ctypes.WinDLL("advapi32")
imm32 = windows_ctypes.WinDLL("imm32")
imm32.ImmGetDefaultIMEWnd.restype = wintypes.HWND

# The index of a window's extended style, and the flags in it.
EXTENDED_STYLE = -20
CLICK_THROUGH, TOOL_WINDOW, LAYERED, NO_ACTIVATE = 0x20, 0x80, 0x80000, 0x8000000
_PER_MONITOR_DPI = 2


def become_dpi_aware() -> None:
    """Only the first such call counts, so it must come before that of a library which asks for less."""
    with suppress(OSError, AttributeError):
        windows_ctypes.WinDLL("shcore").SetProcessDpiAwareness(_PER_MONITOR_DPI)
