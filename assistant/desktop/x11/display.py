"""Opens and closes connections to the X server."""

import os
import warnings
from contextlib import redirect_stdout, suppress
from io import StringIO
from pathlib import Path
from typing import Any

from assistant.errors import DeviceError


def open_display() -> Any:
    # This Xlib fails with no authority file, even where the server asks for none.
    if not Path(os.environ.get("XAUTHORITY") or Path.home() / ".Xauthority").exists():
        os.environ["XAUTHORITY"] = os.devnull
    try:
        with redirect_stdout(StringIO()), warnings.catch_warnings(action="ignore"):
            from Xlib.display import Display

            return Display()
    except Exception as error:
        raise DeviceError(f"the display {os.environ.get('DISPLAY')} cannot be opened: {error}") from error


def close_display(display: Any) -> None:
    from Xlib.error import ConnectionClosedError

    with suppress(ConnectionClosedError):
        display.close()
