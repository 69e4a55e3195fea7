"""Opens and closes connections to the X server: our own, and pyautogui's for keys and moves."""

import os
import sys
import warnings
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import Any

from assistant.errors import DeviceError

# An entry of this family holds for any host.
_ANY_HOST = 65535


def open_display() -> Any:
    # This Xlib fails with no authority file, even where the server asks for none.
    if not Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority").exists():
        os.environ["XAUTHORITY"] = os.devnull
    try:
        with redirect_stdout(StringIO()), warnings.catch_warnings(action="ignore"):
            from Xlib.display import Display
            from Xlib.xauth import Xauthority

            Xauthority.get_best_auth = _cookie
            return failing_cleanly(Display())
    except Exception as error:
        raise DeviceError(f"the display {os.environ.get('DISPLAY')} cannot be opened: {error}") from error


def _cookie(authority: Any, family: int, host: str, number: int) -> tuple[bytes, bytes]:
    """This Xlib's own search skips the entries for any host or any display, which GDM writes."""
    from Xlib.error import XNoAuthError

    for its_family, its_host, its_number, scheme, cookie in authority.entries:
        is_our_host = its_family == _ANY_HOST or (its_family, its_host) == (family, host.encode())
        if is_our_host and its_number in (b"", b"%d" % number) and scheme == b"MIT-MAGIC-COOKIE-1":
            return scheme, cookie
    raise XNoAuthError((family, host, number))


def failing_cleanly(display: Any) -> Any:
    """Make every call raise `DeviceError` once the server has gone.

    If a write fails, this Xlib raises TypeError in its own handler, and then spins in the next call.
    """
    from Xlib.error import ConnectionClosedError

    connection = display.display

    def send_and_recv(**what: object) -> None:
        try:
            type(connection).send_and_recv(connection, **what)
        except Exception as error:
            if not isinstance(error, ConnectionClosedError) and not isinstance(error.__context__, OSError):
                raise
            connection.socket_error = DeviceError("the display has closed")
            raise connection.socket_error from error

    connection.send_and_recv = send_and_recv
    return display


def close_display(display: Any) -> None:
    with suppress(DeviceError):
        display.close()


def import_pyautogui() -> Any:
    """The module, with its pause after each call and its fail-safe turned off."""
    # MouseInfo exits the process where Tk is missing, and we have no use for it.
    sys.modules.setdefault("mouseinfo", None)  # type: ignore[arg-type]
    try:
        with redirect_stdout(StringIO()):  # Xlib prints warnings, which would spoil our JSON.
            import pyautogui
    except Exception as error:
        raise DeviceError(f"the keyboard and pointer cannot be controlled: {error}") from error
    pyautogui.PAUSE = 0
    # Its fail-safe would also refuse to release the button. Our own guard watches the corners.
    pyautogui.FAILSAFE = False
    return pyautogui
