"""X11: cuts the overlay's window to what is drawn on it. Unlike transparency, that needs no compositor."""

import io
from functools import partial

import numpy as np
from PIL import Image
from Xlib.protocol import rq, structs

from assistant.desktop.tk_windows import TkOverlay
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


class ShapedOverlay(TkOverlay):
    """A window whose shape is its drawn pixels, and whose area for input is empty."""

    def __init__(self) -> None:
        super().__init__()
        self._display = open_display()
        if not self._display.has_extension("SHAPE"):
            raise UnsupportedError("this X server has no SHAPE extension")

    def _appear(self, png: bytes) -> None:
        self._cut_to(np.asarray(Image.open(io.BytesIO(png)).getchannel("A")) > 0)
        super()._appear(png)
        self._window.lift()  # On other systems this would take the focus.

    def _cut_to(self, drawn: Pixels) -> None:
        window = self._display.create_resource_object("window", self._window.winfo_id()).query_tree().parent
        connection = self._display.display
        opcode = connection.get_extension_major("SHAPE")
        change_shape = partial(_ShapeRectangles, display=connection, opcode=opcode, window=window.id)
        change_shape(operation=_SET, kind=_INPUT, rectangles=[])
        change_shape(operation=_SET, kind=_BOUNDING, rectangles=[])
        # Each run of drawn pixels in a row becomes one rectangle.
        edges = np.argwhere(np.diff(drawn, axis=1, prepend=False, append=False)).reshape(-1, 4).tolist()
        runs = [(start, y, end - start, 1) for y, start, _, end in edges]
        for first in range(0, len(runs), _RECTANGLES_A_REQUEST):
            batch = runs[first : first + _RECTANGLES_A_REQUEST]
            change_shape(operation=_UNION, kind=_BOUNDING, rectangles=batch)
        self._display.sync()
