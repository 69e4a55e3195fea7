"""Starts the overlay's process and tells it what to show.

It is a process of its own because a window toolkit needs a main thread to itself.
"""

import base64
import io
import json
import subprocess
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from assistant.desktop import programs
from assistant.desktop.capabilities import Capability
from assistant.desktop.choice import choose_backend
from assistant.errors import DeviceError
from assistant.geometry import Point, Rect

if TYPE_CHECKING:  # `doctor` must start even if Pillow is broken.
    from PIL import Image

READY = "ready"
# The window beneath needs this long to repaint, with a compositor's fade.
_REPAINT_SECONDS = 0.12


class Overlay:
    """A picture over the screen that takes no click. Each call returns once the screen shows its effect."""

    def __init__(self) -> None:
        choose_backend().require(Capability.OVERLAY)
        self.shown = False
        command = programs.python("assistant.overlay.window")
        self._child = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        try:
            self._await_answer()
        except DeviceError:
            self.close()
            raise

    def show(self, picture: "Image.Image", area: Rect) -> None:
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

    def ask(self, question: str, answer: str, corner: Point) -> str | None:
        """Opens a window there, and waits until the player has confirmed or changed the answer."""
        typed: str | None = json.loads(self._ask({"ask": [question, answer, corner]}))
        return typed

    def close(self) -> None:
        self._child.kill()
        with suppress(OSError):
            self._child.communicate()

    def _ask(self, request: dict[str, object]) -> str:
        with suppress(OSError):  # If the child has died, the missing answer shows that.
            print(json.dumps(request), file=self._child.stdin, flush=True)
        return self._await_answer()

    def _await_answer(self) -> str:
        assert self._child.stdout
        if not (answer := self._child.stdout.readline().strip()).startswith(READY):
            problem, _, advice = answer.partition("\t")
            raise DeviceError(problem or "the overlay's process has ended", advice=advice)
        return answer.removeprefix(READY)
