"""macOS's back end."""

import plistlib
import shlex
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from assistant.desktop.backend import APP_NAME, Backend, icon_as
from assistant.desktop.interface import Desktop
from assistant.desktop.own_windows import OverlayWindow
from assistant.frame import Frame
from assistant.geometry import Rect
from solver.files import write_atomically

_ALLOW = "Allow the application that you started this from, under System Settings > Privacy & Security"
_AWAIT_ENTER = "echo 'Press Enter when you have read this.'; read -r _;"
_SCRIPT, _ICON = "start", "icon.icns"
_INFO = {
    "CFBundleName": APP_NAME,
    "CFBundleIdentifier": "org.boggle-assist.App",
    "CFBundlePackageType": "APPL",
    "CFBundleExecutable": _SCRIPT,
    "CFBundleIconFile": _ICON,
    # It has no window, so it has no icon in the Dock.
    "LSUIElement": True,
    # macOS takes a script for an Intel program, and would ask for Rosetta.
    "LSArchitecturePriority": ["arm64", "x86_64"],
}


class MacBackend(Backend):
    """macOS 14 and later. It has been tested only with fakes that are built from PyObjC's metadata."""

    name = "macos"
    capture_advice = f"{_ALLOW} > Screen Recording"
    input_advice = f"{_ALLOW} > Accessibility"
    hotkey_note = "On an Apple keyboard, hold Fn (the globe key) with an F key."

    def suits(self) -> bool:
        return sys.platform == "darwin"

    def how_to_install(self, program: str) -> str:
        return f"brew install {program}"

    def connect(self) -> Desktop:
        from assistant.desktop.macos.desktop import MacDesktop

        return MacDesktop(self)

    def read_clipboard(self) -> bytes | Path | str:
        import AppKit
        import objc

        with objc.autorelease_pool():
            board = AppKit.NSPasteboard.generalPasteboard()
            # A file comes first, because Finder offers its icon as an image beside it.
            if address := board.stringForType_(AppKit.NSPasteboardTypeFileURL):
                # Finder names the file by a number, which only the system can turn into a path.
                url = AppKit.NSURL.URLWithString_(address)
                if file := url and url.filePathURL():
                    return Path(file.path())
            for kind in (AppKit.NSPasteboardTypePNG, AppKit.NSPasteboardTypeTIFF, "public.jpeg"):
                if image := board.dataForType_(kind):
                    return bytes(image)
            return str(board.stringForType_(AppKit.NSPasteboardTypeString) or "")

    def open_overlay(self) -> OverlayWindow:
        from assistant.desktop.macos.panels import PanelOverlay

        return PanelOverlay()

    def pick_rectangle(self, backdrop: Frame) -> Rect | None:
        from assistant.desktop.macos import panels

        return panels.pick_rectangle(backdrop)

    def add_launcher(self, command: Sequence[str]) -> Path:
        """It is a small application in the user's own Applications folder, which has Terminal run `command`.

        macOS keeps a bare script out of Downloads, Documents and Desktop, where our Python often lies.
        Terminal may ask for those folders, and its window shows why a start has failed.
        """
        contents = _bundle() / "Contents"
        in_terminal = contents / "Resources" / f"{APP_NAME}.command"
        run = f"#!/bin/sh\n{shlex.join(command)} || {{ {_AWAIT_ENTER} }}\n"
        write_atomically(in_terminal, run.encode(), mode=0o755)
        script = f"#!/bin/sh\nexec open -a Terminal {shlex.quote(str(in_terminal))}\n"
        write_atomically(contents / "Resources" / _ICON, icon_as("ICNS"))
        write_atomically(contents / "MacOS" / _SCRIPT, script.encode(), mode=0o755)
        write_atomically(contents / "Info.plist", plistlib.dumps(_INFO))
        return _bundle()

    def remove_launcher(self) -> bool:
        if was_there := _bundle().is_dir():
            shutil.rmtree(_bundle())
        return was_there


def _bundle() -> Path:
    return Path.home() / "Applications" / f"{APP_NAME}.app"
