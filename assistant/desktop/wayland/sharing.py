"""The session in which GNOME or KDE shares its monitors and its input with us, and the consent for it."""

import logging
import math
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import Any

from assistant.desktop.wayland.portal import DECLINED, GRANTED, Options, Portal, plain
from assistant.errors import BadInputError, DeviceError, NotAllowedError, Remedy
from assistant.geometry import Rect
from assistant.settings.store import Store

log = logging.getLogger(__name__)

# It is secret, because whoever has its token can see the screen and type without a dialog.
CONSENT = Store("consent", is_secret=True)
HOW_TO_ALLOW = (
    "In the desktop's dialog, turn on Allow Remote Interaction if it has that, "
    "choose the game's monitor, have the choice remembered, and press Share or Approve"
)

_KEYBOARD_AND_POINTER, _UNTIL_REVOKED, _MONITOR, _NO_CURSOR = 3, 2, 1, 1


@dataclass(frozen=True)
class Monitor:
    """A shared monitor. `node` is the number of its stream."""

    node: int
    bounds: Rect


class Sharing:
    """Starting it shows the desktop's dialog, unless an earlier answer is remembered."""

    def __init__(self, portal: Portal, needs_input: bool, on_dialog: Callable[[str], None]) -> None:
        self._portal, self._session = portal, portal.create_session("RemoteDesktop")
        self.last_sent = -math.inf  # when we last sent a key or a pointer event
        with ExitStack() as cleanup:
            cleanup.callback(portal.close_session, self._session)
            self._closings = cleanup.enter_context(portal.signals("Session", "Closed", self._session))
            results = self._start(_remembered(needs_input), on_dialog)
            self.has_input = results.get("devices") == _KEYBOARD_AND_POINTER
            _remember(results.get("restore_token"), self.has_input)
            self.monitors = _side_by_side(results.get("streams", []))
            if not self.monitors:
                _remember(None, False)
                raise NotAllowedError("no monitor was shared", advice=f"Try again. {HOW_TO_ALLOW}")
            self.close = cleanup.pop_all().close

    @property
    def has_ended(self) -> bool:
        return not self._closings.empty()

    def require_open(self) -> None:
        if self.has_ended:
            advice = "It is shared again when you next ask for words or for play"
            raise DeviceError("the desktop has ended the sharing of its screen", advice=advice)

    def open_pipewire(self) -> Any:
        """A file descriptor, for use in a `with` statement."""
        return self._portal.call("ScreenCast", "OpenPipeWireRemote", "oa{sv}", self._session, {})[0]

    def send(self, event: str, signature: str, *values: Any) -> None:
        """It waits for the portal's answer, since calls that overlap may change their order."""
        self.last_sent = time.monotonic()
        try:
            self._portal.call("RemoteDesktop", event, "oa{sv}" + signature, self._session, {}, *values)
        except DeviceError:
            self.require_open()
            raise

    def _start(self, token: str | None, on_dialog: Callable[[str], None]) -> dict[str, Any]:
        portal, session = self._portal, self._session
        devices: Options = {"types": ("u", _KEYBOARD_AND_POINTER), "persist_mode": ("u", _UNTIL_REVOKED)}
        devices |= {"restore_token": ("s", token)} if token else {}
        sources: Options = {"types": ("u", _MONITOR), "multiple": ("b", True)}
        portal.request("RemoteDesktop", "SelectDevices", "o", session, options=devices)
        sources["cursor_mode"] = ("u", _NO_CURSOR)
        portal.request("ScreenCast", "SelectSources", "o", session, options=sources)
        code, results = portal.request(
            "RemoteDesktop", "Start", "os", session, "", on_dialog=lambda: on_dialog(HOW_TO_ALLOW)
        )
        if code == DECLINED:
            raise NotAllowedError(
                "the screen was not shared", Remedy.USE_CLIPBOARD, f"Try again. {HOW_TO_ALLOW}"
            )
        if code != GRANTED:
            raise DeviceError("the desktop could not share its screen")
        return results


def _remembered(needs_input: bool) -> str | None:
    with suppress(BadInputError):  # Losing the token only brings the dialog back.
        consent = CONSENT.read()
        if consent.get("has_input") or not needs_input:
            return consent.get("token")
    return None


def _remember(token: str | None, has_input: bool) -> None:
    """Each token works once."""
    try:
        with CONSENT.editing() as consent:
            consent.update(token=token, has_input=has_input)
    except BadInputError as error:
        log.debug("the consent is not remembered: %s", type(error.__cause__).__name__)


def _side_by_side(streams: list[tuple[int, Options]]) -> list[Monitor]:
    """An older KDE does not say where its monitors lie. Any layout does, since moves name their stream."""
    monitors: list[Monitor] = []
    for node, options in streams:
        stream, right = plain(options), max((each.bounds.right for each in monitors), default=0)
        monitors.append(Monitor(node, Rect(*stream.get("position", (right, 0)), *stream["size"])))
    return monitors
