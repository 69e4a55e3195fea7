"""Frameless Tk windows, for the overlay and for picking a region."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from assistant.desktop.capabilities import Capabilities
from assistant.errors import DeviceError, NotInstalledError

if TYPE_CHECKING:
    import tkinter

    from assistant.desktop.own_windows import ClickThrough, OverlayWindow
    from assistant.frame import Frame
    from assistant.geometry import Rect


class TkWindows:
    """`OwnWindows` in Tk. The modules that need Tk are imported once a window has shown that it is there."""

    def __init__(self, backend: Capabilities, click_through: Callable[[tkinter.Tk], ClickThrough]) -> None:
        self._backend, self._click_through = backend, click_through

    def open_overlay(self) -> OverlayWindow:
        window = _open_window(self._backend)
        from assistant.desktop.tk_overlay import TkOverlay

        return TkOverlay(window, self._click_through(window))

    def pick_rectangle(self, backdrop: Frame, colour: str) -> Rect | None:
        window = _open_window(self._backend)
        from assistant.desktop.tk_picker import pick_rectangle

        return pick_rectangle(window, backdrop, colour)


def _open_window(backend: Capabilities) -> tkinter.Tk:
    """A window that is hidden, stays on top, and is placed by us rather than by the window manager."""
    try:
        import tkinter
    except ImportError as error:
        raise NotInstalledError(
            "this Python has no Tk", advice=f"To get it: {backend.how_to_install('tk')}"
        ) from error
    try:
        window = tkinter.Tk(className="boggle-assist")
    except tkinter.TclError as error:
        raise DeviceError(f"no window can be opened: {error}") from error
    window.withdraw()
    window.overrideredirect(True)
    window.attributes("-topmost", True)
    return window
