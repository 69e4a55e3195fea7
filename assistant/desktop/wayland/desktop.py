"""Any Wayland compositor: screenshots by grim or by the portal, and nothing else."""

import cv2
import numpy as np

from assistant.desktop import programs
from assistant.desktop.backend import Backend
from assistant.desktop.interface import Desktop, Window
from assistant.errors import DeviceError, Remedy
from assistant.frame import Frame, Pixels
from assistant.geometry import Rect

_EMPTY = "the compositor gave an empty screenshot"


def decode_screenshot(image: bytes) -> Pixels:
    pixels = cv2.imdecode(np.frombuffer(image, np.uint8), cv2.IMREAD_COLOR) if image else None
    if pixels is None:
        raise DeviceError(_EMPTY, Remedy.USE_CLIPBOARD)
    return np.asarray(pixels)


class WholeScreen:
    """For a compositor that gives one picture of everything, and no layout of monitors."""

    def __init__(self) -> None:
        self._unused: Frame | None = None

    def monitors(self) -> list[Rect]:
        # The portal may ask the user each time, so the next grab uses this picture too.
        self._unused = self._screenshot()
        return [self._unused.bounds]

    def grab(self, area: Rect) -> Frame:
        frame, self._unused = self._unused or self._screenshot(), None
        return frame.crop(area)

    def _screenshot(self) -> Frame:
        from assistant.desktop.wayland import portal

        try:
            return _whole_desktop(programs.output("grim", "-t", "ppm", "-"))
        except DeviceError:  # grim is not installed, or this is not a wlroots compositor.
            return _whole_desktop(portal.screenshot())


def _whole_desktop(image: bytes) -> Frame:
    """A part of the screen may well be black, but a whole desktop that is black was not captured."""
    pixels = decode_screenshot(image)
    if not pixels.any():
        raise DeviceError(_EMPTY, Remedy.USE_CLIPBOARD)
    return Frame(pixels)


class WaylandDesktop(Desktop):
    """It shows the screen, but no windows."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self.screen = WholeScreen()

    def windows(self) -> list[Window]:
        return []

    def focus(self) -> int | None:
        return None
