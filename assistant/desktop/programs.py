"""Runs the small helper programs that Linux desktops need."""

import subprocess

from assistant.errors import DeviceError


def output(*command: str, timeout: float = 10) -> bytes:
    try:
        done = subprocess.run(command, capture_output=True, timeout=timeout, stdin=subprocess.DEVNULL)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise DeviceError(f"{command[0]} did not run: {error}") from error
    if done.returncode:
        raise DeviceError(f"{command[0]} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout
