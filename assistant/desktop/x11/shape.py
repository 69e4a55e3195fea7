"""X11: cuts a window to what is drawn on it. Unlike transparency, that needs no compositor."""

import tkinter

import numpy as np
from Xlib.protocol import rq, structs

from assistant.desktop.own_windows import ClickThrough
from assistant.desktop.x11.display import open_display
from assistant.errors import UnsupportedError
from assistant.frame import Pixels

_BOUNDING, _INPUT = 0, 2
_SET, _UNION = 0, 1
_RECTANGLES_A_REQUEST = 8000


class _ShapeRectangles(rq.Request):  # type: ignore[misc]
    """Our own request, because the Xlib that pyautogui installs is too old to know the input shape."""

    _request = rq.Struct(
        rq.Card8("opcode"),
        rq.Opcode(1),
        rq.RequestLength(),
        rq.Card8("operation"),
        rq.Card8("kind"),
        rq.Pad(2),  # no promise of order
        rq.Window("window"),
        rq.Pad(4),  # no offset
        rq.List("rectangles", structs.Rectangle),
    )


class ShapeMask(ClickThrough):
    """A window whose shape is its drawn pixels, and whose area for input is empty."""

    def __init__(self, window: tkinter.Tk) -> None:
        super().__init__(window)
        self._display = open_display()
        if not self._display.has_extension("SHAPE"):
            raise UnsupportedError("this X server has no SHAPE extension")

    def show(self, drawn: Pixels) -> None:
        self._window.update_idletasks()
        self._set_shape(self._window.winfo_id(), drawn)
        super().show(drawn)
        self._window.lift()  # On other systems this would take the focus.

    def _set_shape(self, tk_window: int, drawn: Pixels) -> None:
        window = self._display.create_resource_object("window", tk_window).query_tree().parent
        edges = np.argwhere(np.diff(drawn, axis=1, prepend=False, append=False)).reshape(-1, 4).tolist()
        runs = [(start, y, end - start, 1) for y, start, _, end in edges]
        batches = [
            runs[start : start + _RECTANGLES_A_REQUEST]
            for start in range(0, len(runs), _RECTANGLES_A_REQUEST)
        ]
        steps = [
            (_SET, _INPUT, []),
            (_SET, _BOUNDING, []),
            *((_UNION, _BOUNDING, batch) for batch in batches),
        ]
        for operation, kind, rectangles in steps:
            _ShapeRectangles(
                display=self._display.display,
                opcode=self._display.display.get_extension_major("SHAPE"),
                operation=operation,
                kind=kind,
                window=window.id,
                rectangles=rectangles,
            )
        self._display.sync()
