"""Windows: what we may learn about the program that owns a window."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes
from pathlib import PureWindowsPath

from assistant.desktop.windows.api import advapi32, kernel32, user32
from assistant.errors import NotAllowedError

_LIMITED_INFORMATION = 0x1000
_TOKEN_QUERY, _TOKEN_ELEVATION = 0x8, 20


def owner(window: wintypes.HWND) -> int:
    pid = wintypes.DWORD()
    user32.GetWindowThreadProcessId(window, ctypes.byref(pid))
    return pid.value


def program_name(pid: int) -> str:
    """Empty for a process that may not be asked. psutil gives no name under Wine, where we test."""
    path = ctypes.create_unicode_buffer(1024)
    with _opened(pid) as process:
        kernel32.QueryFullProcessImageNameW(process, 0, path, ctypes.byref(wintypes.DWORD(len(path))))
    return PureWindowsPath(path.value).name


def require_input_to_arrive(window: wintypes.HWND) -> None:
    """Windows may drop our input to an administrator's program and report no error, so we ask first."""
    if _is_administrator(owner(window)) and not _is_administrator(os.getpid()):
        raise NotAllowedError(
            "the game runs as administrator, so Windows keeps our keys and clicks from it",
            advice="Start the game in the ordinary way, or start this program as administrator too",
        )


def _is_administrator(pid: int) -> bool:
    """False for a process that may not be asked."""
    token, elevated, size = wintypes.HANDLE(), wintypes.DWORD(), wintypes.DWORD()
    with _opened(pid) as process:
        if advapi32.OpenProcessToken(process, _TOKEN_QUERY, ctypes.byref(token)):
            answer = ctypes.byref(elevated), ctypes.sizeof(elevated), ctypes.byref(size)
            advapi32.GetTokenInformation(token, _TOKEN_ELEVATION, *answer)
            kernel32.CloseHandle(token)
    return bool(elevated.value)


@contextmanager
def _opened(pid: int) -> Iterator[wintypes.HANDLE]:
    process = wintypes.HANDLE(kernel32.OpenProcess(_LIMITED_INFORMATION, False, pid))
    try:
        yield process
    finally:
        kernel32.CloseHandle(process)
