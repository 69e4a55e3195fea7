"""The shape that every back end has. It answers questions about a system without connecting to it."""

from __future__ import annotations

import shutil
from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from assistant.errors import NotInstalledError, Remedy, UnsupportedError

if TYPE_CHECKING:
    import tkinter

    from assistant.desktop.interface import Desktop
    from assistant.desktop.tk_window import ClickThrough


class Capability(Enum):
    """Something that only some systems can do, or that needs a program. All can capture the screen."""

    FOCUS = auto()  # listing the windows, and saying which has the focus
    KEYBOARD = auto()
    POINTER = auto()
    HOTKEYS = auto()
    OVERLAY = auto()  # placing a window of ours over the others
    CLIPBOARD = auto()


class Backend(ABC):
    """One kind of desktop. Its module imports no system library, so every back end can be asked anywhere."""

    # The system's name in bug reports.
    name: ClassVar[str]
    # What it cannot do, each with the reason to give the user.
    unsupported: ClassVar[Mapping[Capability, str]] = {}
    # The programs that a capability needs.
    programs: ClassVar[Mapping[Capability, tuple[str, ...]]] = {}
    # What to try when capture, or the keyboard, fails although all is installed.
    capture_advice: ClassVar[str]
    input_advice: ClassVar[str]

    @abstractmethod
    def suits(self) -> bool:
        """Whether this machine runs this kind of desktop."""

    @abstractmethod
    def how_to_install(self, program: str) -> str:
        """Usually a command. `program` is one of `programs`, "tesseract" or "tk"."""

    @abstractmethod
    def connect(self) -> Desktop:
        """Open the desktop. The caller closes it, usually by a `with` statement."""

    @abstractmethod
    def read_clipboard(self) -> bytes | Path | str:
        """An encoded image, a copied file, or text, which is empty if the clipboard is."""

    def can(self, capability: Capability) -> bool:
        return capability not in self.unsupported

    def find_program(self, program: str) -> str | None:
        """Its path, or None if it is not installed."""
        return shutil.which(program)

    def require_program(self, program: str) -> str:
        """Its path."""
        if path := self.find_program(program):
            return path
        raise NotInstalledError(f"{program} is not installed. Install it: {self.how_to_install(program)}")

    def require(self, capability: Capability) -> None:
        """Raise, with the reason or the way to install, unless the capability is there."""
        if not self.can(capability):
            remedy = Remedy.USE_DESKTOP_SHORTCUTS if capability is Capability.HOTKEYS else None
            raise UnsupportedError(self.unsupported[capability], remedy)
        for program in self.programs.get(capability, ()):
            self.require_program(program)

    def prepare_own_window(self) -> None:
        """Called before this process opens a window of its own."""
        self.require(Capability.OVERLAY)

    def click_through(self, window: tkinter.Tk) -> ClickThrough:
        """Make the window an overlay. A back end that has that capability overrides this."""
        raise UnsupportedError(self.unsupported[Capability.OVERLAY])


class LinuxBackend(Backend):
    """What X11 and Wayland share."""

    _PACKAGES: ClassVar = {"tesseract": "tesseract-ocr", "tk": "python3-tk", "wl-paste": "wl-clipboard"}

    def how_to_install(self, program: str) -> str:
        return f"sudo apt install {self._PACKAGES.get(program, program)}"
