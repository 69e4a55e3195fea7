"""What one kind of desktop can do, and what must be installed for that."""

import shutil
from abc import ABC, abstractmethod
from collections.abc import Mapping
from enum import Enum, auto
from typing import ClassVar

from assistant.errors import NotInstalledError, Remedy, UnsupportedError


class Capability(Enum):
    """Something that only some systems can do, or that needs a program. All can capture the screen."""

    FOCUS = auto()  # listing the windows, and saying which has the focus
    KEYBOARD = auto()
    HOTKEYS = auto()
    OVERLAY = auto()  # placing a window of ours over the others
    CLIPBOARD = auto()


class Capabilities(ABC):
    """The part of a back end that a connected desktop needs to know."""

    # The system's name in bug reports.
    name: ClassVar[str]
    # What it cannot do, each with the reason to give the user.
    unsupported: ClassVar[Mapping[Capability, str]] = {}
    # The programs that a capability needs.
    programs: ClassVar[Mapping[Capability, tuple[str, ...]]] = {}
    # What to try when capture, or the keyboard, fails although all is installed.
    capture_advice: ClassVar[str]
    input_advice: ClassVar[str]
    # What a player must know to press the hotkeys here, as a sentence.
    hotkey_note: ClassVar[str] = ""

    @abstractmethod
    def how_to_install(self, program: str) -> str:
        """Usually a command. `program` is one of `programs`, "tesseract" or "tk"."""

    def can(self, capability: Capability) -> bool:
        return capability not in self.unsupported

    def find_program(self, program: str) -> str | None:
        """Its path, or None if it is not installed."""
        return shutil.which(program)

    def require_program(self, program: str) -> str:
        """Its path."""
        if path := self.find_program(program):
            return path
        raise NotInstalledError(
            f"{program} is not installed", advice=f"Install it: {self.how_to_install(program)}"
        )

    def require(self, capability: Capability) -> None:
        """Raise, with the reason or the way to install, unless the capability is there."""
        if not self.can(capability):
            remedy = Remedy.USE_DESKTOP_SHORTCUTS if capability is Capability.HOTKEYS else None
            raise UnsupportedError(self.unsupported[capability], remedy)
        for program in self.programs.get(capability, ()):
            self.require_program(program)
