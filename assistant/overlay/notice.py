"""Shows play's requests over the game, since the player sees neither a terminal nor the app's tab then."""

from assistant.desktop.choice import choose_backend
from assistant.errors import UnavailableError
from assistant.geometry import Rect
from assistant.overlay.client import Overlay

_TYPE_SIZE, _MARGIN = 18, 10
_GROUND, _INK = "#ffb300", "black"


class Notice:
    """Where there can be no overlay, it is a notification."""

    def __init__(self) -> None:
        self._overlay: Overlay | None = None

    def show(self, text: str, window: Rect) -> None:
        """At the top of the game's window, where a toolbar is and the game is not."""
        from PIL import Image, ImageDraw

        from assistant.overlay.drawing import font

        lines = text.replace(". ", ".\n")
        right, bottom = ImageDraw.Draw(Image.new("1", (1, 1))).textbbox((0, 0), lines, font(_TYPE_SIZE))[2:]
        picture = Image.new("RGBA", (round(right) + 2 * _MARGIN, round(bottom) + 2 * _MARGIN), _GROUND)
        ImageDraw.Draw(picture).text((_MARGIN, _MARGIN), lines, _INK, font(_TYPE_SIZE))
        left = window.left + max(0, window.width - picture.width) // 2
        try:
            self._overlay = self._overlay or Overlay()
            self._overlay.show(picture, Rect(left, window.top, *picture.size))
        except UnavailableError:
            self.close()
            choose_backend().notify(text)

    def close(self) -> None:
        if self._overlay:
            self._overlay.close()
            self._overlay = None
