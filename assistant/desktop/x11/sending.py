"""X11: sends keys and pointer events, by pyautogui and on its connection to the server."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from Xlib import X, Xatom
from Xlib.ext.xtest import fake_input

from assistant.desktop.clock import Clock
from assistant.desktop.interface import Keyboard, Pointer
from assistant.desktop.linux import KEYSYMS
from assistant.desktop.x11.display import import_pyautogui
from assistant.errors import DeviceError
from assistant.geometry import Point

_MODIFIERS = X.ShiftMask | X.ControlMask | X.Mod1Mask | X.Mod4Mask | X.Mod5Mask
_LETTER_KEYS = (*range(24, 36), *range(38, 49), *range(52, 62))
_CAPS_LOCK = 0xFFE5
_NOTE = "_BOGGLE_ASSIST_KEYBOARD"
# Programs look a key up when they handle it, so a borrowed key must keep its letter a little longer.
_REMAP_SECONDS = 0.08
# If the button stays down longer than this, the desktop has hung or the user is holding it.
_LONGEST_WAIT, _POLL_SECONDS = 5.0, 0.0005


class X11Keyboard(Keyboard):
    """Types on any layout, and with Caps Lock on. A letter that the layout lacks borrows a spare key."""

    keys_per_call = 32  # The focus cannot move during a call, because the server is held.

    def __init__(self, display: Any) -> None:
        self._gui, self._display = import_pyautogui(), display
        self._root = self._display.screen().root

    def tap(self, keys: Sequence[str]) -> None:
        for key in keys:
            try:
                self._gui.press(key)
            except BaseException:
                with suppress(Exception):  # The first error is the one to report.
                    self._gui.keyUp(key)
                raise

    def modifiers_held(self) -> bool:
        return bool(self._root.query_pointer().mask & _MODIFIERS)

    @contextmanager
    def prepared_for(self, letters: set[str]) -> Iterator[set[str]]:
        """Give pyautogui the current layout. It reads the layout only on import, and drops accents."""
        while self._display.pending_events():  # Nobody else reads this connection's events.
            self._display.next_event()
        state = self._root.query_pointer().mask
        info = self._display.display.info
        rows = self._display.get_keyboard_mapping(info.min_keycode, info.max_keycode - info.min_keycode + 1)
        layout = {code: tuple(row) for code, row in enumerate(rows, info.min_keycode)}
        group = state >> 13 & 3
        # Only the first two groups have a fixed place in the core key map.
        plain = (
            {row[2 * group] or row[0]: code for code, row in reversed(layout.items())} if group < 2 else {}
        )
        codes = {key: plain.get(_keysym(key)) for key in letters}
        codes |= {key: self._display.keysym_to_keycode(keysym) for key, keysym in KEYSYMS.items()}
        spare = [code for code, row in layout.items() if not any(row) and code > 8]
        spare += [code for code in _LETTER_KEYS if code not in codes.values()]
        borrowed = dict(zip(sorted(key for key, code in codes.items() if not code), spare, strict=False))

        with ExitStack() as undo:
            if borrowed or state & X.LockMask:
                self._note_changes(
                    bool(state & X.LockMask), {code: layout[code] for code in borrowed.values()}
                )
                undo.callback(self._undo_changes)
            if state & X.LockMask:
                self._toggle_caps_lock()
            for letter, code in borrowed.items():
                self._display.change_keyboard_mapping(code, [(_keysym(letter),) * len(layout[code])])
            if borrowed:
                self._display.sync()
                time.sleep(_REMAP_SECONDS)
                undo.callback(time.sleep, _REMAP_SECONDS)
            codes |= borrowed
            self._gui.platformModule.keyboardMapping.update(codes)
            yield {key for key, code in codes.items() if not code}

    def restore(self) -> None:
        # A key that was down at the kill repeats for ever. One that a person holds is not affected.
        for byte, bits in enumerate(self._display.query_keymap()):
            for code in (8 * byte + bit for bit in range(8) if bits >> bit & 1):
                fake_input(self._display, X.KeyRelease, code)
        self._undo_changes()

    def _note_changes(self, caps_lock: bool, rows: dict[int, tuple[int, ...]]) -> None:
        """The note is kept in the server, so it outlives this process and goes with the key map itself."""
        note = json.dumps([caps_lock, list(rows.items())]).encode()
        self._root.change_property(self._display.intern_atom(_NOTE), Xatom.STRING, 8, note)

    def _undo_changes(self) -> None:
        atom = self._display.intern_atom(_NOTE)
        if note := self._root.get_full_property(atom, Xatom.STRING):
            caps_lock, rows = json.loads(note.value)
            for code, row in rows:
                self._display.change_keyboard_mapping(code, [row])
            if caps_lock and not self._root.query_pointer().mask & X.LockMask:
                self._toggle_caps_lock()
            self._root.delete_property(atom)
        self._display.sync()

    def _toggle_caps_lock(self) -> None:
        for event in (X.KeyPress, X.KeyRelease):
            fake_input(self._display, event, self._display.keysym_to_keycode(_CAPS_LOCK))
        self._display.sync()


def _keysym(letter: str) -> int:
    return ord(letter) if ord(letter) < 0x100 else 0x1000000 + ord(letter)


class X11Pointer(Pointer):
    """It moves in one jump, with no animation."""

    def __init__(self, display: Any) -> None:
        self._gui, self._display = import_pyautogui(), display
        self._release_is_late = False
        self._button = X.Button1

    def position(self) -> Point:
        x, y = self._gui.position()
        return int(x), int(y)

    def move(self, point: Point) -> None:
        if self._release_is_late and self._is_button_down():
            raise DeviceError(
                "the mouse button stays down, so a click could land in the wrong place",
                advice="The desktop may be busy. Play again in a moment, with no mouse button down",
            )
        self._release_is_late = False
        self._gui.moveTo(*point)

    def press(self) -> None:
        # The server swaps our buttons too, if `xmodmap` has swapped the user's.
        mapping = list(self._display.get_pointer_mapping())
        self._button = mapping.index(X.Button1) + 1 if X.Button1 in mapping else X.Button1
        self.is_pressed = True
        self._send(X.ButtonPress)

    def release(self) -> None:
        self._send(X.ButtonRelease)
        self.is_pressed = False
        # The server holds back events until the window manager has passed on the press, and then gives them
        # all the pointer's latest place. So the next move must wait.
        is_up = Clock().wait_until(lambda: not self._is_button_down(), _LONGEST_WAIT, _POLL_SECONDS)
        self._release_is_late = not is_up

    def _is_button_down(self) -> bool:
        return bool(self._display.screen().root.query_pointer().mask & X.Button1Mask)

    def _send(self, event: int) -> None:
        # pyautogui would first move to where the server says that the pointer is, which may be out of date.
        fake_input(self._display, event, self._button)
        self._display.sync()
