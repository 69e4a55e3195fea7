"""Runs the small helper programs that Linux desktops need."""

import shutil
import subprocess

from assistant.errors import Missing


def require(program: str, package: str | None = None) -> None:
    if not shutil.which(program):
        raise Missing(f"{program} is not installed. Install it: sudo apt install {package or program}")


def output(*command: str, timeout: float = 10) -> bytes:
    try:
        done = subprocess.run(command, capture_output=True, timeout=timeout, stdin=subprocess.DEVNULL)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Missing(f"{command[0]} did not run: {error}") from error
    if done.returncode:
        raise Missing(f"{command[0]} failed: {done.stderr.decode(errors='replace').strip()}")
    return done.stdout
