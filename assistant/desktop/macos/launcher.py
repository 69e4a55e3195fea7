"""macOS: a small application in the user's own Applications folder, which has Terminal run a command."""

import io
import plistlib
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from assistant.desktop.backend import APP_NAME, ICON
from solver.files import write_atomically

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


def add(command: Sequence[str]) -> Path:
    contents, icon = _bundle() / "Contents", io.BytesIO()
    with Image.open(ICON) as picture:
        picture.save(icon, "ICNS")
    # macOS keeps a bare script out of Downloads, Documents and Desktop, where our Python often lies.
    # Terminal may ask for those folders, and its window shows why a start has failed.
    in_terminal = contents / "Resources" / f"{APP_NAME}.command"
    run = (
        f"#!/bin/sh\n{shlex.join(command)} || {{ echo 'Press Enter when you have read this.'; read -r _; }}\n"
    )
    write_atomically(in_terminal, run.encode(), mode=0o755)
    script = f"#!/bin/sh\nexec open -a Terminal {shlex.quote(str(in_terminal))}\n"
    write_atomically(contents / "Resources" / _ICON, icon.getvalue())
    write_atomically(contents / "MacOS" / _SCRIPT, script.encode(), mode=0o755)
    write_atomically(contents / "Info.plist", plistlib.dumps(_INFO))
    return _bundle()


def remove() -> bool:
    if was_there := _bundle().is_dir():
        shutil.rmtree(_bundle())
    return was_there


def _bundle() -> Path:
    return Path.home() / "Applications" / f"{APP_NAME}.app"
