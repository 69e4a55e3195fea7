"""Starts the overlay's process and tells it what to show.

It is a process of its own because Tk beside a hotkey listener crashes on macOS.
"""

import base64
import io
import json
import subprocess
import sys
import time
from contextlib import suppress

from PIL import Image

from assistant.desktop import system
from assistant.errors import Missing
from assistant.geometry import Rect

READY = "ready"
_REPAINT_SECONDS = 0.12  # for the window beneath, and a compositor's fade


class Overlay:
    def __init__(self) -> None:
        if system() == "wayland":
            raise Missing("Wayland does not let a window place itself over another")
        self.shown = False
        # -P: a folder named `assistant` in the user's directory must not stand in for ours.
        command = [sys.executable, "-P", "-m", "assistant.show.overlay_window"]
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        try:
            self._await_answer()
        except Missing:
            self.close()
            raise

    def show(self, picture: Image.Image, area: Rect) -> None:
        encoded = io.BytesIO()
        picture.save(encoded, "PNG", compress_level=1)
        self._ask({"area": area, "png": base64.b64encode(encoded.getvalue()).decode()})
        self.shown = True

    def hide(self) -> None:
        """When this returns, a capture no longer holds the overlay."""
        if self.shown:
            self.shown = False
            self._ask({})
            time.sleep(_REPAINT_SECONDS)

    def close(self) -> None:
        self._child.kill()
        with suppress(OSError):
            self._child.communicate()

    def _ask(self, request: dict[str, object]) -> None:
        with suppress(OSError):  # a dead child gives no answer either
            print(json.dumps(request), file=self._child.stdin, flush=True)
        self._await_answer()

    def _await_answer(self) -> None:
        assert self._child.stdout
        if (answer := self._child.stdout.readline().strip()) != READY:
            raise Missing(answer or "the overlay's process has ended")
