"""Runs programs where they reach neither the desktop nor the files of whoever started us."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from assistant.desktop.clock import Clock

ASSIST = (sys.executable, "-m", "assistant")
_FOREIGN = (
    "DISPLAY",
    "WAYLAND_DISPLAY",
    "XDG_SESSION_TYPE",
    "SWAYSOCK",
    "DBUS_SESSION_BUS_ADDRESS",
    "WINDOWID",
    "XAUTHORITY",
)

T = TypeVar("T")


def wait_for(condition: Callable[[], T], what: str, seconds: float = 40) -> T:
    if not (result := Clock().wait_until(condition, seconds, pause=0.02)):
        raise TimeoutError(f"waited {seconds} s for {what}")
    return result


def private_environment(home: Path) -> dict[str, str]:
    """Our own environment, with no desktop and with `home` as every folder."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name not in _FOREIGN and not name.startswith("XDG_")
    }
    return kept | {
        "HOME": str(home),
        "BOGGLE_ASSIST_HOME": str(home),
        "TMPDIR": str(home),
        "LC_ALL": "C.UTF-8",
    }


class ProcessSandbox:
    """Starts programs in a private environment, and ends them all when it is closed."""

    def __init__(self) -> None:
        self.cleanup = ExitStack()
        self.home = Path(self.cleanup.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        self.env = private_environment(self.home)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cleanup.close()

    def start(self, *command: str, **options: Any) -> "subprocess.Popen[str]":
        quiet: dict[str, Any] = {
            "stdin": subprocess.DEVNULL,
            "stdout": subprocess.DEVNULL,
            "stderr": subprocess.DEVNULL,
        }
        process = subprocess.Popen(
            command, env=self.env, text=True, start_new_session=True, **quiet | options
        )
        self.cleanup.enter_context(process)
        self.cleanup.callback(end, process)
        return process

    def run(self, *command: str, **options: Any) -> "subprocess.CompletedProcess[str]":
        return subprocess.run(command, env=self.env, text=True, capture_output=True, timeout=280, **options)


def end(process: "subprocess.Popen[str]") -> None:
    """End a process and its children."""
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGTERM)
    with suppress(subprocess.TimeoutExpired):
        process.wait(2)
    with suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()
