"""Shows requests and results over the game, since the player sees no terminal and no other tab then."""

import textwrap
import threading

from assistant.desktop.choice import choose_backend
from assistant.errors import UnavailableError
from assistant.geometry import Rect
from assistant.overlay.client import Overlay

_TYPE_SIZE, _MARGIN = 18, 10
# A longer line is wrapped, so that it fits a narrow window.
_LONGEST_LINE = 70
_GROUND, _INK = "#ffb300", "black"


class Notice:
    """Where there can be no overlay, it is a notification."""

    def __init__(self) -> None:
        self._overlay: Overlay | None = None
        self._lock, self._timer = threading.RLock(), threading.Timer(0, self.close)

    def show(self, text: str, window: Rect, seconds: float | None = None) -> None:
        """At the top of the window, where a toolbar is. It stays for `seconds`, or until it is closed."""
        from PIL import Image, ImageDraw

        from assistant.overlay.drawing import font

        lines = "\n".join(
            textwrap.fill(each, _LONGEST_LINE) for each in text.replace(". ", ".\n").splitlines()
        )
        right, bottom = ImageDraw.Draw(Image.new("1", (1, 1))).textbbox((0, 0), lines, font(_TYPE_SIZE))[2:]
        picture = Image.new("RGBA", (round(right) + 2 * _MARGIN, round(bottom) + 2 * _MARGIN), _GROUND)
        ImageDraw.Draw(picture).text((_MARGIN, _MARGIN), lines, _INK, font(_TYPE_SIZE))
        left = window.left + max(0, window.width - picture.width) // 2
        with self._lock:
            self._timer.cancel()
            try:
                self._overlay = self._overlay or Overlay()
                self._overlay.show(picture, Rect(left, window.top, *picture.size))
            except UnavailableError:
                self.close()
                choose_backend().notify(text)
            if seconds:
                self._timer = threading.Timer(seconds, self.close)
                self._timer.start()

    def close(self) -> None:
        with self._lock:
            self._timer.cancel()
            if self._overlay:
                self._overlay.close()
                self._overlay = None
