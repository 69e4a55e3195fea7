"""Notices letters going into a browser's address bar, where a new window has its focus."""

import logging

import cv2

from assistant.desktop.apps import TOOLBAR_BOTTOM, has_address_bar
from assistant.geometry import Rect
from assistant.tracking.tracker import BoardTracker
from assistant.vision.images import changed_pixels, grey

log = logging.getLogger(__name__)

# The toolbar's distance from the top of the window. The tabs above it are left out, as their titles change.
_TOOLBAR_TOP = 42
# Two typed letters change more pixels than this.
_TYPED_PIXELS = 60


class AddressBar:
    """Compares the browser's toolbar with how it looked at first. In any other window it never changes."""

    def __init__(self, tracker: BoardTracker) -> None:
        self._tracker, window = tracker, tracker.window
        self._area: Rect | None = None
        if window and has_address_bar(window):
            top, bottom = (window.bounds.top + edge * window.zoom for edge in (_TOOLBAR_TOP, TOOLBAR_BOTTOM))
            area = Rect.between(window.bounds.left, top, window.bounds.right, bottom)
            on_screen = any(area.clip(monitor).area for monitor in tracker.monitors)
            # A board that reaches up there shows that this window has no toolbar after all.
            if on_screen and not area.clip(tracker.reading.screen_bounds).area:
                frame = tracker.grab(area)
                self._area, self._before = area, grey(frame)
                self._pixel = (window.zoom * frame.placement.scale) ** 2
        log.debug("the browser toolbar to watch: %s", self._area)

    def changed(self) -> bool:
        if not self._area:
            return False
        changes = changed_pixels(grey(self._tracker.grab(self._area)), self._before)
        return bool(cv2.countNonZero(changes) > _TYPED_PIXELS * self._pixel)
