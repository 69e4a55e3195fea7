"""Wayland's back ends: sway, and every other compositor."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from assistant.desktop import clipboard
from assistant.desktop.backend import Capability, LinuxBackend

if TYPE_CHECKING:
    from assistant.desktop.interface import Desktop

_BY_HAND = "Enter the words yourself, or log in to an X11 session"
_NO_FOCUS = f"this Wayland desktop does not say which window gets the keys, so none are sent. {_BY_HAND}"
_NO_COMPOSITOR_CAN = {
    Capability.POINTER: f"on Wayland words can be typed, but not dragged or clicked. {_BY_HAND}",
    Capability.HOTKEYS: "Wayland has no global hotkeys",
    Capability.OVERLAY: "Wayland does not let a window place itself over another",
}


class WaylandBackend(LinuxBackend):
    """Any compositor. It can capture the screen, but does not know where keys would go."""

    name = "wayland"
    unsupported: ClassVar = _NO_COMPOSITOR_CAN | {Capability.FOCUS: _NO_FOCUS, Capability.KEYBOARD: _NO_FOCUS}
    programs: ClassVar = {Capability.CLIPBOARD: ("wl-paste",), Capability.KEYBOARD: ("grim", "wtype")}
    capture_advice = "Install grim (wlroots) or your desktop's xdg-desktop-portal"
    input_advice = (
        "Typing needs sway and wtype. Elsewhere, enter the words yourself or log in to an X11 session"
    )

    def suits(self) -> bool:
        return bool(os.environ.get("WAYLAND_DISPLAY")) or os.environ.get("XDG_SESSION_TYPE") == "wayland"

    def connect(self) -> Desktop:
        from assistant.desktop.wayland.desktop import WaylandDesktop

        return WaylandDesktop(self)

    def read_clipboard(self) -> bytes | Path | str:
        self.require(Capability.CLIPBOARD)
        return clipboard.read_by_program(("wl-paste", "--list-types"), ("wl-paste", "--type"))


class SwayBackend(WaylandBackend):
    """sway reports its windows and its focus, so words can be typed there."""

    unsupported: ClassVar = _NO_COMPOSITOR_CAN

    def suits(self) -> bool:
        return super().suits() and bool(os.environ.get("SWAYSOCK") and self.find_program("swaymsg"))

    def connect(self) -> Desktop:
        from assistant.desktop.wayland.sway import SwayDesktop

        return SwayDesktop(self)
