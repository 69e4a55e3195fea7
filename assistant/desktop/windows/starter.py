"""Windows: what the shortcut starts. It runs a command with no window, and shows why if that fails.

A copy of this file runs by itself. It imports nothing of ours, because that may be what is broken.
"""

import ctypes
import os
import subprocess
import sys

# A traceback ends with its cause, and all of it would not fit on the screen.
_LINES_SHOWN = 5
_ERROR_ICON, _IN_FRONT = 0x10, 0x10000


def _failure(command: list[str]) -> str:
    """Empty if the command ends well."""
    try:
        done = subprocess.run(
            command,
            input="",
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
            creationflags=subprocess.CREATE_NO_WINDOW,  # type: ignore[attr-defined]
        )
    except OSError as error:
        return f"{command[0]}: {error.strerror}"
    why = "\n".join(done.stderr.splitlines()[-_LINES_SHOWN:])
    return f"{why}\n(exit code {done.returncode})" if done.returncode else ""


if __name__ == "__main__":
    title, *command = sys.argv[1:]
    if failure := _failure(command):
        text = f"{title} could not run.\n\n{failure}"
        ctypes.windll.user32.MessageBoxW(None, text, title, _ERROR_ICON | _IN_FRONT)  # type: ignore[attr-defined]
