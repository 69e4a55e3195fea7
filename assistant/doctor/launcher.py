"""The entry in the system's menu, which opens the app without a terminal."""

import sys
from pathlib import Path

from assistant.desktop.choice import choose_backend
from assistant.errors import DeviceError


def add_launcher() -> Path:
    # Without -P, a folder named `assistant` in the current directory would be imported instead of ours.
    command = [sys.executable, "-P", "-m", "assistant", "app", "--reuse"]
    try:
        return choose_backend().add_launcher(command)
    except OSError as error:
        raise DeviceError(f"the launcher cannot be written: {error}") from error


def remove_launcher() -> bool:
    """False if there was none."""
    try:
        return choose_backend().remove_launcher()
    except OSError as error:
        raise DeviceError(f"the launcher cannot be removed: {error}") from error
