"""Screen capture with mss, on X11, Windows and macOS."""

from contextlib import suppress

import cv2
import mss
import numpy as np
from mss.exception import ScreenShotError

from assistant.errors import DeviceError, Remedy
from assistant.frame import Frame
from assistant.geometry import Placement, Rect

# When an X server has gone, mss fails one of its own assertions.
_FAILURES = (ScreenShotError, AssertionError)


class MssScreen:
    """Keeps one mss instance open, since the first grab of each is slow."""

    def __init__(self) -> None:
        self._mss = _open()

    def close(self) -> None:
        with suppress(*_FAILURES):  # The display may be gone already.
            self._mss.close()

    def monitors(self) -> list[Rect]:
        # An instance never notices a monitor being plugged in or resized.
        with _open() as fresh:
            changed = fresh.monitors != self._mss.monitors
        if changed:
            self._mss.close()
            self._mss = _open()
        found = self._mss.monitors[1:] or self._mss.monitors
        return [Rect(each["left"], each["top"], each["width"], each["height"]) for each in found]

    def grab(self, area: Rect) -> Frame:
        try:
            shot = self._mss.grab(area._asdict())
        except _FAILURES as error:
            cause = str(error) or "the display has closed"
            raise DeviceError(f"the screen could not be captured: {cause}") from error
        # The fourth channel is not alpha: it can be 0 everywhere.
        pixels = np.asarray(cv2.cvtColor(np.asarray(shot), cv2.COLOR_BGRA2BGR))
        return Frame(pixels, Placement((area.left, area.top), pixels.shape[1] / area.width))


def _open() -> mss.MSS:
    try:
        return mss.MSS()
    except (ScreenShotError, OSError) as error:
        raise DeviceError(f"the display cannot be opened ({error})", Remedy.RUN_DOCTOR) from error
