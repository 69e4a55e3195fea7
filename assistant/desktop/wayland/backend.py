"""Wayland's back ends: sway, and every other compositor."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import ClassVar

from assistant.desktop.capabilities import Capability
from assistant.desktop.interface import Desktop
from assistant.desktop.linux import LinuxBackend, read_clipboard_by

_NO_OVERLAY = {Capability.OVERLAY: "Wayland does not let a window place itself over another"}


class WaylandBackend(LinuxBackend):
    """Any compositor. Which portals it has shows only once it is connected."""

    name = "wayland"
    unsupported: ClassVar = _NO_OVERLAY | {
        Capability.FOCUS: "Wayland does not say which window gets the keys"
    }
    programs: ClassVar[Mapping[Capability, tuple[str, ...]]] = {Capability.CLIPBOARD: ("wl-paste",)}
    capture_advice: ClassVar = "Install your desktop's xdg-desktop-portal, or grim on a wlroots compositor"
    input_advice: ClassVar = "Play needs GNOME, KDE or sway. Elsewhere, enter the words yourself"

    def suits(self) -> bool:
        return bool(os.environ.get("WAYLAND_DISPLAY")) or os.environ.get("XDG_SESSION_TYPE") == "wayland"

    def connect(self) -> Desktop:
        from assistant.desktop.wayland.desktop import WaylandDesktop

        return WaylandDesktop(self)

    def read_clipboard(self) -> bytes | Path | str:
        self.require(Capability.CLIPBOARD)
        return read_clipboard_by(("wl-paste", "--list-types"), ("wl-paste", "--type"))


class SwayBackend(WaylandBackend):
    """sway has no portal for input, but it reports its windows and its focus."""

    unsupported: ClassVar = _NO_OVERLAY | {Capability.HOTKEYS: "sway gives Wayland programs no hotkeys"}
    programs: ClassVar = {**WaylandBackend.programs, Capability.KEYBOARD: ("grim", "wtype")}
    capture_advice = "Install grim"
    input_advice = "Install grim and wtype"

    def suits(self) -> bool:
        return super().suits() and bool(os.environ.get("SWAYSOCK") and self.find_program("swaymsg"))

    def connect(self) -> Desktop:
        from assistant.desktop.wayland.sway import SwayDesktop

        return SwayDesktop(self)
