"""The entry in the system's menu, which opens the app."""

from pathlib import Path

from assistant.desktop import programs
from assistant.desktop.choice import choose_backend
from assistant.errors import DeviceError


def add_launcher() -> Path:
    try:
        return choose_backend().add_launcher(programs.python("assistant", "app", "--reuse"))
    except OSError as error:
        raise DeviceError(f"the launcher cannot be written: {error}") from error


def remove_launcher() -> bool:
    """False if there was none."""
    try:
        return choose_backend().remove_launcher()
    except OSError as error:
        raise DeviceError(f"the launcher cannot be removed: {error}") from error
