"""The shape that every back end has. It answers questions about a system without connecting to it."""

import io
from abc import abstractmethod
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from assistant.desktop.capabilities import Capabilities, Capability
from assistant.desktop.interface import Desktop
from assistant.desktop.own_windows import OverlayWindow
from assistant.errors import NotInstalledError, UnsupportedError
from assistant.frame import Frame
from assistant.geometry import Rect

# How the program appears in the system's menu. The icon is a square PNG.
APP_NAME = "Boggle Assist"
ICON = Path(__file__).with_name("icon.png")


class Backend(Capabilities):
    """One kind of desktop. Its module imports no system library, so every back end can be asked anywhere."""

    @abstractmethod
    def suits(self) -> bool:
        """Whether this machine runs this kind of desktop."""

    @abstractmethod
    def connect(self) -> Desktop:
        """Open the desktop. The caller closes it, usually by a `with` statement."""

    @abstractmethod
    def read_clipboard(self) -> bytes | Path | str:
        """An encoded image, a copied file, or text, which is empty if the clipboard is."""

    @abstractmethod
    def add_launcher(self, command: Sequence[str]) -> Path:
        """Put an entry in the system's menu that runs `command` and shows why if it fails. Return its file.

        The command's first part is Python. An entry that is there already is replaced.
        """

    @abstractmethod
    def remove_launcher(self) -> bool:
        """False if there was none."""

    def notify(self, text: str) -> None:
        """Where a desktop shortcut may stand in for our hotkeys, show a notification. It never fails."""
        return

    def open_overlay(self) -> OverlayWindow:
        """It starts hidden. Only a process's main thread may open or use a window of ours."""
        raise UnsupportedError(self.unsupported[Capability.OVERLAY])

    def pick_rectangle(self, backdrop: Frame) -> Rect | None:
        """Cover the screen with `backdrop`, which has one pixel for each desktop unit, and await a drag.

        None if the user gives up, with Esc or the right button.
        """
        self.require(Capability.OVERLAY)
        self.require_tk()
        from assistant.desktop import tk_windows

        # On Windows the places are right because capturing the backdrop has made this process DPI aware.
        return tk_windows.pick_rectangle(backdrop)

    def require_tk(self) -> None:
        try:
            import_module("tkinter")
        except ImportError as error:
            advice = f"To get it: {self.how_to_install('tk')}"
            raise NotInstalledError("this Python has no Tk", advice=advice) from error


def icon_as(image_format: str) -> bytes:
    from PIL import Image

    encoded = io.BytesIO()
    with Image.open(ICON) as picture:
        picture.save(encoded, image_format)
    return encoded.getvalue()
