"""X11: global hotkeys by XGrabKey, which keeps the key from the game."""

import select
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from Xlib import XK, X
from Xlib.error import CatchError

from assistant.desktop.linux import keysym_name
from assistant.desktop.x11.display import close_display, open_display
from assistant.errors import DeviceError

_MASKS = {"shift": X.ShiftMask, "ctrl": X.ControlMask, "alt": X.Mod1Mask, "super": X.Mod4Mask}
# A grab names one exact state. AnyModifier would clash with the window manager's own keys.
_LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)
_POLL_SECONDS = 0.04


class X11Hotkeys:
    """Listens on a connection and a thread of its own."""

    def __init__(self) -> None:
        self._display = open_display()
        self._lock = threading.Lock()
        self._actions: dict[tuple[int, int], Callable[[], None]] = {}
        self._down: set[int] = set()
        self._closed = threading.Event()
        self._listener = threading.Thread(target=self._listen, daemon=True)
        self._listener.start()

    def close(self) -> None:
        self._closed.set()
        self._listener.join()
        close_display(self._display)

    def held(self) -> bool:
        return bool(self._down)

    @contextmanager
    def bound(self, key: str, action: Callable[[], None], with_modifiers: bool = False) -> Iterator[None]:
        *modifiers, name = key.split("+")
        mask = sum(_MASKS[modifier] for modifier in modifiers)
        keysym = XK.string_to_keysym(keysym_name(name))
        with self._lock:
            code = self._display.keysym_to_keycode(keysym)
        if not code:
            raise DeviceError(f"this keyboard has no {key} key; choose another under `keys` in the settings")
        with ExitStack() as grabs:
            if not grabs.enter_context(self._grabbed(code, mask, action)):
                raise DeviceError(
                    f"another program (or another copy of this one) has the {key} key; "
                    "choose another under `keys` in the settings, or end that program"
                )
            for extra in _MASKS.values() if with_modifiers else ():
                if (code, mask | extra) not in self._actions:  # The window manager may have it too.
                    grabs.enter_context(self._grabbed(code, mask | extra, action))
            yield

    @contextmanager
    def _grabbed(self, code: int, mask: int, action: Callable[[], None]) -> Iterator[bool]:
        root, refusal = self._display.screen().root, CatchError()
        with self._lock:
            self._actions[code, mask] = action
            for locks in _LOCKS:
                root.grab_key(code, mask | locks, False, X.GrabModeAsync, X.GrabModeAsync, onerror=refusal)
            self._display.sync()
        try:
            yield not refusal.get_error()
        finally:
            with self._lock, suppress(DeviceError):
                del self._actions[code, mask]
                for locks in _LOCKS:
                    root.ungrab_key(code, mask | locks)
                self._display.sync()

    def _listen(self) -> None:
        with suppress(DeviceError):
            while not self._closed.is_set():
                select.select([self._display], [], [], _POLL_SECONDS)
                with self._lock:
                    self._drain()

    def _drain(self) -> None:
        while self._display.pending_events():
            event = self._display.next_event()
            if event.type == X.KeyPress and event.detail not in self._down:
                action = self._actions.get((event.detail, event.state & sum(_MASKS.values())))
                if action:
                    self._down.add(event.detail)
                    action()
            elif event.type == X.KeyRelease and event.detail in self._down:
                # Auto-repeat sends releases too, so ask where the key really is.
                keymap = self._display.query_keymap()
                if not keymap[event.detail // 8] >> event.detail % 8 & 1:
                    self._down.discard(event.detail)
        if self._down and not any(self._display.query_keymap()):
            self._down.clear()
