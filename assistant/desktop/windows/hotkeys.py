"""Windows: global hotkeys by RegisterHotKey, which keeps the key from the game."""

import ctypes
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager
from ctypes import wintypes

from assistant.desktop.windows.api import user32, windows_ctypes
from assistant.desktop.windows.keys import NAMED_CODES, is_down
from assistant.errors import DeviceError

_MASKS = {"alt": 0x1, "ctrl": 0x2, "shift": 0x4, "super": 0x8}
_NO_REPEAT = 0x4000
_WM_QUIT, _WM_HOTKEY = 0x12, 0x312
_ALREADY_REGISTERED = 1409
# With Ctrl down, the Pause key has this code.
_BREAK = 0x03
_ANY_PROCESS = -1


class WindowsHotkeys:
    """Each bound key has a thread, since only the thread that registers a key can hear it or give it back."""

    def __init__(self) -> None:
        self._codes: list[int] = []

    def held(self) -> bool:
        return any(map(is_down, self._codes))

    @contextmanager
    def bound(self, key: str, action: Callable[[], None], with_modifiers: bool = False) -> Iterator[None]:
        *modifiers, name = key.split("+")
        mask = sum(_MASKS[modifier] for modifier in modifiers)
        extras = [mask | extra for extra in _MASKS.values() if with_modifiers and not mask & extra]
        error: Future[int] = Future()
        thread = threading.Thread(target=_listen, args=(name, mask, extras, action, error), daemon=True)
        thread.start()
        if error.result():
            raise _refusal(key, error.result())
        self._codes.append(_code(name, mask))
        try:
            yield
        finally:
            self._codes.remove(_code(name, mask))
            user32.PostThreadMessageW(thread.native_id, _WM_QUIT, 0, 0)
            # Play sends an Esc of its own next, so the key must be free by then.
            thread.join()


def _listen(name: str, mask: int, extras: list[int], action: Callable[[], None], error: Future[int]) -> None:
    """Sets `error` to Windows' number for it, or to 0 once the key is ours."""
    with ExitStack() as registered:

        def register(modifiers: int) -> bool:
            # The modifiers serve as its id too.
            if not user32.RegisterHotKey(None, modifiers, modifiers | _NO_REPEAT, _code(name, modifiers)):
                return False
            registered.callback(user32.UnregisterHotKey, None, modifiers)
            return True

        message = wintypes.MSG()
        # This gives the thread its queue, without which the request to end would be lost.
        user32.PeekMessageW(ctypes.byref(message), None, 0, 0, 0)
        if not register(mask):
            error.set_result(windows_ctypes.get_last_error() or _ALREADY_REGISTERED)
            return
        for extra in extras:
            register(extra)  # Windows keeps some of these for itself, such as Ctrl+Esc.
        error.set_result(0)
        while user32.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
            if message.message == _WM_HOTKEY:
                # Only the process that got the key may take the focus, but our prompt is in another one.
                user32.AllowSetForegroundWindow(_ANY_PROCESS)
                action()


def _code(name: str, mask: int) -> int:
    if name == "pause" and mask & _MASKS["ctrl"]:
        return _BREAK
    return NAMED_CODES.get(name) or ord(name.upper())


def _refusal(key: str, error: int) -> DeviceError:
    if error == _ALREADY_REGISTERED:
        return DeviceError(
            f"Windows, another program or another copy of this one has the {key} key; "
            "choose another under `keys` in the settings, or end that program"
        )
    return DeviceError(f"Windows refused the {key} key: {windows_ctypes.FormatError(error).rstrip('.')}")
