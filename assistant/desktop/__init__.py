"""The operating system: screen, windows, keyboard, pointer and hotkeys."""

import os
import sys

from assistant.desktop.base import Desktop
from assistant.errors import Missing


def system() -> str:
    if sys.platform == "win32":
        return "windows"
    if sys.platform == "darwin":
        return "macos"
    # Under Wayland DISPLAY is usually set too, but shows only XWayland's windows.
    wayland = os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland"
    return "wayland" if wayland else "x11"


def connect() -> Desktop:
    """The only place that picks a system, and imports its module."""
    if sys.platform == "win32":
        from assistant.desktop.windows import WindowsDesktop

        return WindowsDesktop()
    elif sys.platform == "darwin":  # noqa: RET505 (mypy skips other systems' code only in branches)
        from assistant.desktop.macos import MacDesktop

        return MacDesktop()
    elif system() == "wayland":
        from assistant.desktop.wayland import WaylandDesktop

        return WaylandDesktop()
    elif os.environ.get("DISPLAY"):
        from assistant.desktop.x11 import X11Desktop

        return X11Desktop()
    raise Missing("there is no display (DISPLAY is not set). Run this on your desktop, or give an image file")
