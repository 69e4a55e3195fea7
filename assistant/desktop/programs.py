"""Runs the small helper programs that desktops need."""

import subprocess
import sys

from assistant.errors import DeviceError

# Started from its shortcut on Windows, we have no console, and each program would flash one of its own.
_NO_CONSOLE: int = getattr(subprocess, "CREATE_NO_WINDOW", 0)
# A helper that has not ended within this many seconds has hung.
_PATIENCE = 10


def python(module: str, *arguments: str) -> list[str]:
    """The command that runs a module with our own Python."""
    # Without -P, a folder named `assistant` in the current directory would be imported instead of ours.
    return [sys.executable, "-P", "-m", module, *arguments]


def output(*command: str) -> bytes:
    try:
        done = subprocess.run(
            command,
            capture_output=True,
            timeout=_PATIENCE,
            stdin=subprocess.DEVNULL,
            creationflags=_NO_CONSOLE,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DeviceError(f"{command[0]} did not run: {error}") from error
    if done.returncode:
        raise DeviceError(f"{command[0]} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout


def open_in_browser(url: str) -> None:
    """Does not wait, since some browsers do not return until they are closed."""
    # A browser takes over the output of the process that starts it, where its messages would spoil our JSON.
    nowhere = subprocess.DEVNULL
    subprocess.Popen(python("webbrowser", url), stdin=nowhere, stdout=nowhere, stderr=nowhere)
