"""macOS: the two permissions, and the application that they must be given to."""

import os
from pathlib import Path

import AppKit
import HIServices
import Quartz

from assistant.errors import NotAllowedError


class Permissions:
    """Each method raises `NotAllowedError` unless its permission is granted."""

    def __init__(self) -> None:
        self._has_asked_for_input = False

    def require_capture(self) -> None:
        """Without it, a capture shows only the wallpaper."""
        if Quartz.CGPreflightScreenCaptureAccess() or Quartz.CGRequestScreenCaptureAccess():
            return
        # This grant needs a restart, so we ask for the other now and one restart serves both.
        other = "" if self._ask_for_input() else " and, for hotkeys and play, under Accessibility"
        raise NotAllowedError(
            "macOS does not let us see the screen", advice=how_to_allow(f"Screen Recording{other}")
        )

    def require_input(self) -> None:
        """Without it, our events are dropped and hotkeys stay silent."""
        if not self._ask_for_input():
            raise NotAllowedError(
                "macOS does not let us send or hear keys", advice=how_to_allow("Accessibility")
            )

    def _ask_for_input(self) -> bool:
        """Only the first call shows the system's dialog, since each hotkey asks again."""
        options = {HIServices.kAXTrustedCheckOptionPrompt: not self._has_asked_for_input}
        self._has_asked_for_input = True
        return bool(HIServices.AXIsProcessTrustedWithOptions(options))


def how_to_allow(lists: str) -> str:
    return (
        f"Allow {_application()} under System Settings > Privacy & Security > {lists}, "
        "then quit it and start it again"
    )


def _application() -> str:
    """A permission belongs to the application that started us, and its children inherit this variable."""
    identifier = os.environ.get("__CFBundleIdentifier", "")  # noqa: SIM112
    workspace = AppKit.NSWorkspace.sharedWorkspace()
    place = identifier and workspace.URLForApplicationWithBundleIdentifier_(identifier)
    return Path(place.path()).stem if place else "the application that you started this from"
