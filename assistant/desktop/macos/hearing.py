"""macOS: hears the hotkeys and the player's input in every application, through event taps."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any

import CoreFoundation
import HIServices
import objc
import Quartz

from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE, PlayerInput
from assistant.desktop.macos.layout import (
    ANY_MODIFIER,
    KEY_CODES,
    KEYPAD_ENTER,
    MODIFIER_FLAGS,
    characters_by_key,
    keys_by_character,
)
from assistant.desktop.macos.permissions import how_to_allow
from assistant.desktop.macos.screen import place_of
from assistant.desktop.macos.sending import is_ours
from assistant.errors import DeviceError, NotAllowedError

log = logging.getLogger(__name__)

# Closing waits at most this long for the run loop to come round.
_TURN_SECONDS = 0.05
# A thread that has not started or ended by then never will.
_LONGEST_WAIT = 5
# The session's description has this entry while some application hides the keys from all taps.
_SECURE_INPUT = "kCGSSessionSecureInputPID"
_POINTER = {
    Quartz.kCGEventLeftMouseDown: "press",
    Quartz.kCGEventLeftMouseUp: "release",
    Quartz.kCGEventLeftMouseDragged: "move",
    Quartz.kCGEventMouseMoved: "move",
}
_NAMED = {KEYPAD_ENTER: ENTER, **{KEY_CODES[name]: name for name in (ENTER, BACKSPACE, ESCAPE)}}
_SHORTCUT = MODIFIER_FLAGS["ctrl"] | MODIFIER_FLAGS["super"]


@dataclass(frozen=True, eq=False)
class _Binding:
    code: int
    flags: int
    with_modifiers: bool
    action: Callable[[], None]

    def takes(self, code: int, flags: int) -> bool:
        return code == self.code and (flags & self.flags if self.with_modifiers else flags) == self.flags


class MacHotkeys:
    """Its tap keeps a bound key from the game.

    The tap's thread reads `_bindings` and the caller's reads `_down`, so each is replaced, not changed.
    """

    def __init__(self) -> None:
        self._bindings: tuple[_Binding, ...] = ()
        self._down: frozenset[int] = frozenset()
        self._tap = _EventTap((Quartz.kCGEventKeyDown, Quartz.kCGEventKeyUp), self._on_key, consumes=True)

    def close(self) -> None:
        self._tap.close()

    def held(self) -> bool:
        self._tap.require_open()  # Play asks before each key, so it ends as soon as the stop key is deaf.
        # A release is missed while the screen is locked or the tap is off, so ask where the key really is.
        keyboard = Quartz.kCGEventSourceStateHIDSystemState
        return any(Quartz.CGEventSourceKeyState(keyboard, code) for code in self._down)

    @contextmanager
    def bound(self, key: str, action: Callable[[], None], with_modifiers: bool = False) -> Iterator[None]:
        self._tap.require_open()
        _require_keys_to_be_heard()
        *modifiers, name = key.split("+")
        if (code := KEY_CODES.get(name) or keys_by_character().get(name)) is None:
            raise DeviceError(f"this keyboard has no {key} key; choose another under `keys` in the settings")
        binding = _Binding(code, sum(MODIFIER_FLAGS[each] for each in modifiers), with_modifiers, action)
        self._bindings = (binding, *self._bindings)
        try:
            yield
        finally:
            self._bindings = tuple(each for each in self._bindings if each is not binding)

    def _on_key(self, kind: int, event: Any) -> bool:
        """A hotkey's repeats and its release are consumed too, even if it has been unbound since."""
        code = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode)
        was_down = code in self._down
        if Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventAutorepeat):
            return was_down
        self._down -= {code}
        if kind == Quartz.kCGEventKeyUp:
            return was_down
        flags = Quartz.CGEventGetFlags(event) & ANY_MODIFIER
        if not (takers := [each for each in self._bindings if each.takes(code, flags)]):
            return False
        self._down |= {code}
        next((each for each in takers if each.flags == flags), takers[0]).action()
        return True


def _require_keys_to_be_heard() -> None:
    if (Quartz.CGSessionCopyCurrentDictionary() or {}).get(_SECURE_INPUT):
        raise NotAllowedError(
            "Secure Keyboard Entry is on, so macOS hides the hotkeys from us",
            advice="Turn it off in the Terminal or iTerm2 menu, or click outside any password field. "
            "A locked password manager, such as Bitwarden or KeePassXC, may keep it on: unlock or quit that",
        )


@contextmanager
def listening(on_input: Callable[[PlayerInput], None]) -> Iterator[None]:
    """The game still gets every key and click."""
    # Asking an event for its text could call the text input system, which the tap's thread must not do.
    characters = characters_by_key()

    def on_event(kind: int, event: Any) -> bool:
        if kind in _POINTER:
            on_input(PlayerInput(_POINTER[kind], place_of(event)))
            return False
        code = Quartz.CGEventGetIntegerValueField(event, Quartz.kCGKeyboardEventKeycode)
        character = None if Quartz.CGEventGetFlags(event) & _SHORTCUT else characters.get(code)
        if key := _NAMED.get(code, character):
            on_input(PlayerInput("key", key=key))
        else:
            on_input(PlayerInput("other"))
        return False

    with closing(_EventTap((Quartz.kCGEventKeyDown, *_POINTER), on_event, consumes=False)):
        yield


class _EventTap:
    """Calls `on_event(kind, event)` for each event of those kinds, from any source but our own posting.

    The calls come on a thread with a run loop of its own. With `consumes`, an event for which the call
    returns True reaches no application. All typing then waits for the call, so it must be quick.
    """

    def __init__(self, kinds: Sequence[int], on_event: Callable[[int, Any], bool], consumes: bool) -> None:
        self._kinds, self._on_event, self._consumes = kinds, on_event, consumes
        self._port = self._new_port()
        if self._port is None:
            raise NotAllowedError(
                "macOS refused to let us listen for keys",
                advice=how_to_allow("Accessibility and under Input Monitoring"),
            )
        self._started, self._closed = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._listen, daemon=True)
        self._thread.start()
        if not self._started.wait(_LONGEST_WAIT):
            self.close()
            raise DeviceError("the listener for keys did not start")

    def close(self) -> None:
        self._closed.set()
        self._thread.join(_LONGEST_WAIT)

    def require_open(self) -> None:
        if self._closed.is_set():
            raise NotAllowedError("macOS no longer lets us hear keys", advice=how_to_allow("Accessibility"))

    def _new_port(self) -> Any:
        """None if macOS refuses."""
        return Quartz.CGEventTapCreate(
            Quartz.kCGSessionEventTap,
            Quartz.kCGHeadInsertEventTap,
            Quartz.kCGEventTapOptionDefault if self._consumes else Quartz.kCGEventTapOptionListenOnly,
            sum(1 << kind for kind in self._kinds),
            self._hear,
            None,
        )

    def _listen(self) -> None:
        try:
            source = CoreFoundation.CFMachPortCreateRunLoopSource(None, self._port, 0)
            mode = CoreFoundation.kCFRunLoopDefaultMode
            CoreFoundation.CFRunLoopAddSource(CoreFoundation.CFRunLoopGetCurrent(), source, mode)
            self._started.set()
            # A tap that outlives its permission freezes the keyboard in every application.
            while not self._closed.is_set() and HIServices.AXIsProcessTrusted():
                with objc.autorelease_pool():
                    CoreFoundation.CFRunLoopRunInMode(mode, _TURN_SECONDS, False)
        finally:
            self._closed.set()
            _remove(self._port)

    def _turn_on_if_allowed(self) -> None:
        """An application that is deleted from the list still reads as trusted, but gets no new tap."""
        if (trial := self._new_port()) is None:
            self._closed.set()
        else:
            _remove(trial)
            Quartz.CGEventTapEnable(self._port, True)

    def _hear(self, _proxy: Any, kind: int, event: Any, _context: None) -> Any:
        is_consumed = False
        try:
            if kind in (Quartz.kCGEventTapDisabledByTimeout, Quartz.kCGEventTapDisabledByUserInput):
                # macOS turns off a tap that was once too slow, as ours may be while a board is solved.
                if not self._closed.is_set():
                    self._turn_on_if_allowed()
            elif not is_ours(event):
                is_consumed = self._on_event(kind, event)
        except Exception as error:  # PyObjC would throw it into the system's code, which ends the process.
            log.debug("an event could not be handled: %s", type(error).__name__)
        # macOS ignores the result of a tap that only listens, and PyObjC never frees a returned event.
        return event if self._consumes and not is_consumed else None


def _remove(port: Any) -> None:
    Quartz.CGEventTapEnable(port, False)
    CoreFoundation.CFMachPortInvalidate(port)
