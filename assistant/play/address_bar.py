"""Notices letters going into a browser's address bar, where a new window has its focus."""

import cv2

from assistant.desktop.apps import has_address_bar
from assistant.geometry import Rect
from assistant.lookout import Lookout
from assistant.play.page import difference, grey

# Its drop-down covers the page, so only the toolbar tells. Above it are tabs, whose titles change.
_TOOLBAR_TOP, _TOOLBAR_BOTTOM = 42, 84
PAINT_SECONDS = 0.25  # the paint has come 190 ms late under load
TYPED_PIXELS = 60
FOCUSED_PIXELS = 1500  # more than a hovered button, less than a selected address


class AddressBar:
    def __init__(self, lookout: Lookout) -> None:
        self._lookout, window = lookout, lookout.window
        self._area: Rect | None = None
        if window and has_address_bar(window):
            top, bottom = (window.bounds.top + edge * window.zoom for edge in (_TOOLBAR_TOP, _TOOLBAR_BOTTOM))
            area = Rect.between(window.bounds.left, top, window.bounds.right, bottom)
            on_screen = any(area.clip(monitor).area for monitor in lookout.monitors)
            # A board that reaches up there shows that this window has no toolbar after all.
            if on_screen and not area.clip(lookout.reading.screen_bounds).area:
                frame = lookout.grab(area)
                self._area, self._before = area, grey(frame)
                self._pixel = (window.zoom * frame.placement.scale) ** 2

    def changed(self, pixels: int) -> bool:
        if not self._area:
            return False
        changes = difference(grey(self._lookout.grab(self._area)), self._before)
        return bool(cv2.countNonZero(changes) > pixels * self._pixel)
