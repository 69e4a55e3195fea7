"""Frameless Tk windows, and what each system needs to let light and clicks through one."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from assistant.errors import Missing

if TYPE_CHECKING:
    import tkinter

INSTALL_TK = {"darwin": "brew install python-tk", "win32": "install Python again, with tcl/tk"}.get(
    sys.platform, "sudo apt install python3-tk"
)
_EXTENDED_STYLE = -20
_LAYERED_TRANSPARENT_INACTIVE_TOOL = 0x80000 | 0x20 | 0x8000000 | 0x80


def open_window() -> tkinter.Tk:
    """Hidden, on top, and placed by us rather than by the window manager."""
    if sys.platform == "win32":
        from assistant.desktop.windows import become_dpi_aware

        become_dpi_aware()
    try:
        import tkinter
    except ImportError as error:
        raise Missing(f"this Python has no Tk. To get it: {INSTALL_TK}") from error
    try:
        window = tkinter.Tk(className="boggle-assist")
    except tkinter.TclError as error:
        raise Missing(f"no window can be opened: {error}") from error
    window.withdraw()
    window.overrideredirect(True)
    window.attributes("-topmost", True)
    return window


class ClickThrough:
    """Makes a window take no click and no focus, and show only what is drawn on it."""

    def __init__(self, window: tkinter.Tk) -> None:
        self._window = window
        self.clear = "systemTransparent" if sys.platform == "darwin" else "#010203"
        window.update_idletasks()
        if sys.platform == "win32":
            from assistant.desktop.windows import user32

            window.attributes("-transparentcolor", self.clear)
            handle = user32.GetParent(window.winfo_id())
            style = user32.GetWindowLongW(handle, _EXTENDED_STYLE)
            user32.SetWindowLongW(handle, _EXTENDED_STYLE, style | _LAYERED_TRANSPARENT_INACTIVE_TOOL)
        elif sys.platform == "darwin":
            import AppKit

            window.attributes("-transparent", True)
            AppKit.NSApp.setActivationPolicy_(AppKit.NSApplicationActivationPolicyAccessory)
            for each in AppKit.NSApp.windows():
                each.setIgnoresMouseEvents_(True)
                each.setHasShadow_(False)
        else:
            from assistant.desktop.x11_shape import Cutter

            self._cutter = Cutter()

    def show(self, drawn: NDArray[np.bool_]) -> None:
        self._window.update_idletasks()
        if sys.platform == "win32" or sys.platform == "darwin":
            self._window.deiconify()
        else:
            self._cutter.cut(self._window.winfo_id(), drawn)
            self._window.deiconify()
            self._window.lift()  # elsewhere this would take the focus
