"""Frameless Tk windows, for the overlay and for picking a region."""

from __future__ import annotations

from typing import TYPE_CHECKING

from assistant.desktop.backend import Backend
from assistant.errors import DeviceError, NotInstalledError

if TYPE_CHECKING:
    import tkinter

    from assistant.frame import Pixels


def open_window(backend: Backend) -> tkinter.Tk:
    """A window that is hidden, stays on top, and is placed by us rather than by the window manager."""
    backend.prepare_own_window()
    try:
        import tkinter
    except ImportError as error:
        raise NotInstalledError(
            f"this Python has no Tk. To get it: {backend.how_to_install('tk')}"
        ) from error
    try:
        window = tkinter.Tk(className="boggle-assist")
    except tkinter.TclError as error:
        raise DeviceError(f"no window can be opened: {error}") from error
    window.withdraw()
    window.overrideredirect(True)
    window.attributes("-topmost", True)
    return window


class ClickThrough:
    """A window that takes no click and no focus, and shows only what is drawn on it.

    Each system's subclass sets that up.
    """

    # The colour of the parts that are not drawn on. No picture of ours uses it.
    clear_colour = "#010203"

    def __init__(self, window: tkinter.Tk) -> None:
        self._window = window
        window.update_idletasks()

    def show(self, drawn: Pixels) -> None:
        """`drawn` is true at each pixel that should be seen."""
        self._window.update_idletasks()
        self._window.deiconify()
