"""Windows: typing that is right on any layout, with Caps Lock on, and with an input method on."""

import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from assistant.desktop.interface import Keyboard
from assistant.desktop.windows import input_method
from assistant.desktop.windows.events import send_character, send_key
from assistant.desktop.windows.keys import (
    ALT,
    CAPS_LOCK,
    CTRL,
    LEFT_WINDOWS,
    NAMED_CODES,
    RIGHT_WINDOWS,
    SHIFT,
    FocusedLayout,
    focused_control,
    has_caps_lock,
    is_down,
)
from assistant.desktop.windows.processes import require_input_to_arrive
from assistant.errors import DeviceError

# This file says that Caps Lock is to be turned on again, even if the program is killed.
_NOTE = Path(tempfile.gettempdir(), "boggle-assist-caps-lock")


class WindowsKeyboard(Keyboard):
    """Types by the game window's own layout, and sends as Unicode the letters that it has no key for."""

    def __init__(self) -> None:
        self._layout: FocusedLayout | None = None
        self._keys_give_letters = True

    def modifiers_held(self) -> bool:
        return any(map(is_down, (SHIFT, CTRL, ALT, LEFT_WINDOWS, RIGHT_WINDOWS)))

    @contextmanager
    def prepared_for(self, letters: set[str]) -> Iterator[set[str]]:
        require_input_to_arrive(focused_control())  # Every play begins here, even one that only drags.
        with ExitStack() as undo:
            undo.callback(self._forget)
            # It is looked up once, since the focus may move in any time spent between its check and a key.
            layout = self._layout = FocusedLayout()
            if has_caps_lock():
                with suppress(OSError):
                    _NOTE.touch()
                send_key(CAPS_LOCK, layout.scan_code(CAPS_LOCK))
                undo.callback(_restore_caps_lock, layout)
            self._keys_give_letters = undo.enter_context(input_method.turned_off(focused_control()))
            yield set()

    def tap(self, keys: Sequence[str]) -> None:
        layout = self._layout or FocusedLayout()
        for key in keys:
            if code := NAMED_CODES.get(key) or (self._keys_give_letters and layout.code_for(key)):
                send_key(code, layout.scan_code(code))
            else:
                send_character(key)

    def restore(self) -> None:
        if _NOTE.exists() and not has_caps_lock():
            _restore_caps_lock(FocusedLayout())
        _NOTE.unlink(missing_ok=True)

    def _forget(self) -> None:
        self._layout, self._keys_give_letters = None, True


def _restore_caps_lock(layout: FocusedLayout) -> None:
    with suppress(DeviceError, OSError):  # If the screen was locked, what ended play is the thing to report.
        send_key(CAPS_LOCK, layout.scan_code(CAPS_LOCK))
        _NOTE.unlink(missing_ok=True)
