"""macOS: global hotkeys through an event tap, which keeps the key from the game."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import Quartz

from assistant.desktop.macos.event_tap import EventTap
from assistant.desktop.macos.keys import ANY_MODIFIER, KEY_CODES, MODIFIER_FLAGS
from assistant.desktop.macos.layout import keys_by_character
from assistant.errors import DeviceError, NotAllowedError

# The session's description has this entry while some application hides the keys from all taps.
_SECURE_INPUT = "kCGSSessionSecureInputPID"


@dataclass(frozen=True, eq=False)
class _Binding:
    code: int
    flags: int
    with_modifiers: bool
    action: Callable[[], None]

    def takes(self, code: int, flags: int) -> bool:
        return code == self.code and (flags & self.flags if self.with_modifiers else flags) == self.flags


class MacHotkeys:
    """The tap's thread reads `_bindings` and the caller's reads `_down`, so each is replaced, not changed."""

    def __init__(self) -> None:
        self._bindings: tuple[_Binding, ...] = ()
        self._down: frozenset[int] = frozenset()
        self._tap = EventTap((Quartz.kCGEventKeyDown, Quartz.kCGEventKeyUp), self._on_key, consumes=True)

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
