"""Windows: the overlay's window."""

from assistant.desktop.tk_windows import CLEAR_COLOUR, TkOverlay
from assistant.desktop.windows import api
from assistant.desktop.windows.api import EXTENDED_STYLE, user32


class LayeredOverlay(TkOverlay):
    """A window in which one colour is transparent."""

    def __init__(self) -> None:
        api.become_dpi_aware()
        super().__init__()
        self._window.attributes("-transparentcolor", CLEAR_COLOUR)
        handle = user32.GetParent(self._window.winfo_id())
        added = api.LAYERED | api.CLICK_THROUGH | api.NO_ACTIVATE | api.TOOL_WINDOW
        user32.SetWindowLongW(handle, EXTENDED_STYLE, user32.GetWindowLongW(handle, EXTENDED_STYLE) | added)
