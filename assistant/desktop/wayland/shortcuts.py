"""Hotkeys through the GlobalShortcuts portal."""

import math
import os
import re
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache

from jeepney import HeaderFields

from assistant.desktop import programs
from assistant.desktop.linux import APP_ID, STOP_KEY_APP_ID, keysym_name
from assistant.desktop.wayland.portal import Portal, plain
from assistant.errors import DeviceError, NotAllowedError, Remedy, UnsupportedError

_MODIFIERS = {"ctrl": "CTRL", "alt": "ALT", "shift": "SHIFT", "super": "LOGO"}
_HOW_TO_ALLOW = "In the desktop's dialog, add the keyboard shortcuts"
# Not every desktop reports a release. A key that is still down would have repeated within this time.
_REPEAT_SECONDS = 0.7
# Nothing reports the modifiers, so a hotkey's own are given this long to come up after it.
_MODIFIER_SECONDS = 0.6
# Keys are bound one after another, so a refusal stands for all that are bound within this time.
_REFUSAL_SECONDS = 3.0
# An older Plasma opens its System Settings each time that keys are bound, which would be at each play.
_FIRST_PLASMA = (6, 4)


class PortalHotkeys:
    """The desktop asks about all of a program's shortcuts at once, and forgets those that are left out later.

    A bound key is taken from every other program. So the stop key, which is bound only during play, belongs
    to a desktop entry of its own.
    """

    def __init__(self, on_dialog: Callable[[str], None]) -> None:
        self._lasting, self._stop = _Shortcuts(APP_ID, on_dialog), _Shortcuts(STOP_KEY_APP_ID, on_dialog)
        self._granted: set[str] = set()

    def close(self) -> None:
        self._lasting.close()
        self._stop.close()

    def expect(self, uses: Mapping[str, str], stop_key: str) -> None:
        self._lasting.uses = {key: use for key, use in uses.items() if key != stop_key}
        self._stop.uses = {stop_key: uses[stop_key]}

    @contextmanager
    def bound(self, key: str, action: Callable[[], None], with_modifiers: bool = False) -> Iterator[None]:
        with (self._stop if key in self._stop.uses else self._lasting).bound(key, action):
            yield

    def ask_for_stop_key(self) -> None:
        """Before play, since the dialog would cover the board."""
        for key in self._stop.uses.keys() - self._granted:
            with suppress(UnsupportedError), self._stop.bound(key, lambda: None):
                pass
            self._granted.add(key)

    def held(self) -> bool:
        return time.monotonic() < self._lasting.held_until


class _Shortcuts:
    """The shortcuts of one desktop entry. All are taken while any is bound."""

    def __init__(self, app_id: str, on_dialog: Callable[[str], None]) -> None:
        self._app_id, self._on_dialog = app_id, on_dialog
        self._cleanup, self._session = ExitStack(), ExitStack()
        self._portal: Portal | None = None
        self._actions: dict[str, Callable[[], None]] = {}
        self._taken: set[str] = set()
        self._refused_at, self._last_key = -math.inf, ""
        self.uses: dict[str, str] = {}
        self.held_until = -math.inf

    def close(self) -> None:
        self._cleanup.close()

    @contextmanager
    def bound(self, key: str, action: Callable[[], None]) -> Iterator[None]:
        if not self._actions and time.monotonic() - self._refused_at > _REFUSAL_SECONDS:
            self._take()
        try:
            if key not in self._taken:
                raise NotAllowedError(
                    f"the desktop has not given us the {key} key",
                    advice=f"Try again. {_HOW_TO_ALLOW}. If none opens, set them in its settings",
                )
            self._actions[key] = action
            yield
        finally:
            self._actions.pop(key, None)
            if not self._actions:
                self._session.close()
                self._taken = set()

    def _take(self) -> None:
        portal = self._portal = self._portal or self._connect()
        session = portal.create_session("GlobalShortcuts")
        self._session.callback(portal.close_session, session)
        wanted = [
            (key, {"description": ("s", use), "preferred_trigger": ("s", _trigger(key))})
            for key, use in self.uses.items()
        ]
        # GNOME answers that it has failed even when it has not, so only its list counts.
        _, results = portal.request(
            "GlobalShortcuts",
            "BindShortcuts",
            "oa(sa{sv})s",
            session,
            wanted,
            "",
            on_dialog=lambda: self._on_dialog(_HOW_TO_ALLOW),
        )
        listed = results.get("shortcuts", ())
        self._taken = {key for key, options in listed if plain(options).get("trigger_description")}
        self._refused_at = -math.inf if self._taken else time.monotonic()

    def _connect(self) -> Portal:
        if _is_old_plasma():
            problem = "hotkeys need Plasma {}.{} or later".format(*_FIRST_PLASMA)
            raise UnsupportedError(problem, Remedy.USE_DESKTOP_SHORTCUTS)
        portal = self._cleanup.enter_context(closing(Portal(self._app_id)))
        if not portal.has("GlobalShortcuts"):
            self._cleanup.close()
            raise UnsupportedError("this desktop gives programs no hotkeys", Remedy.USE_DESKTOP_SHORTCUTS)
        signals = self._cleanup.enter_context(portal.signals("GlobalShortcuts", None))
        self._cleanup.callback(signals.put, None)

        def listen() -> None:
            while signal := signals.get():
                self._hear(signal.header.fields[HeaderFields.member], signal.body[1])

        threading.Thread(target=listen, daemon=True).start()
        return portal

    def _hear(self, what: str, key: str) -> None:
        now, was_held = time.monotonic(), time.monotonic() < self.held_until
        if what == "Activated":
            self.held_until = now + _REPEAT_SECONDS + _MODIFIER_SECONDS * ("+" in key)
            if not (was_held and key == self._last_key) and (action := self._actions.get(key)):
                action()
            self._last_key = key
        elif what == "Deactivated":
            self.held_until = now + _MODIFIER_SECONDS * ("+" in key)


@cache
def _is_old_plasma() -> bool:
    if "KDE" in os.environ.get("XDG_CURRENT_DESKTOP", "").split(":"):
        with suppress(DeviceError):
            if version := re.search(rb"(\d+)\.(\d+)", programs.output("plasmashell", "--version")):
                return tuple(map(int, version.groups())) < _FIRST_PLASMA
    return False


def _trigger(key: str) -> str:
    *modifiers, name = key.split("+")
    return "+".join([*map(_MODIFIERS.__getitem__, modifiers), keysym_name(name)])
