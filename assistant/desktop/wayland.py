"""Wayland: capture by grim or the portal. Typing needs sway, which tells us where the focus is."""

import json
import os
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import Any

import cv2
import numpy as np

from assistant.desktop import programs
from assistant.desktop.base import BACKSPACE, ENTER, Desktop, Hands, Hotkeys, Window
from assistant.errors import Missing
from assistant.frame import Frame, Pixels
from assistant.geometry import Placement, Point, Rect

_BY_HAND = "Use `capture` and enter the words yourself, or log in to an X11 session"


def _sway(query: str) -> Any:
    return json.loads(programs.output("swaymsg", "--raw", "--type", query))


def _on_sway() -> bool:
    return bool(os.environ.get("SWAYSOCK") and shutil.which("swaymsg"))


def _rect(node: dict[str, Any]) -> Rect:
    return Rect(*(node["rect"][key] for key in ("x", "y", "width", "height")))


def _decode(image: bytes) -> Pixels:
    pixels = cv2.imdecode(np.frombuffer(image, np.uint8), cv2.IMREAD_COLOR) if image else None
    if pixels is None or not pixels.any():
        raise Missing(
            "the compositor gave an empty screenshot. Take one yourself, and use `capture --clipboard`"
        )
    return np.asarray(pixels)


class SwayScreen:
    def monitors(self) -> list[Rect]:
        return [_rect(output) for output in _sway("get_outputs") if output["active"]]

    def grab(self, area: Rect) -> Frame:
        geometry = f"{area.left},{area.top} {area.width}x{area.height}"
        pixels = _decode(programs.output("grim", "-t", "ppm", "-g", geometry, "-"))
        return Frame(pixels, Placement((area.left, area.top), pixels.shape[1] / area.width))


class WholeScreen:
    """Other compositors give one picture of everything, and no layout of monitors."""

    def __init__(self) -> None:
        self._unused: Frame | None = None

    def monitors(self) -> list[Rect]:
        self._unused = self._shoot()  # the portal may ask each time, so one scan takes one picture
        return [self._unused.bounds]

    def grab(self, area: Rect) -> Frame:
        frame, self._unused = self._unused or self._shoot(), None
        return frame.crop(area)

    def _shoot(self) -> Frame:
        from assistant.desktop.portal import screenshot

        try:
            return Frame(_decode(programs.output("grim", "-t", "ppm", "-")))
        except Missing:  # not installed, or not a wlroots compositor
            return Frame(_decode(screenshot()))


class WaylandDesktop(Desktop):
    def __init__(self) -> None:
        self.screen = SwayScreen() if _on_sway() and shutil.which("grim") else WholeScreen()

    def open_hands(self) -> Hands:
        if not _on_sway():
            raise Missing(
                f"this Wayland desktop does not say which window gets the keys, so none are sent. {_BY_HAND}"
            )
        programs.require("grim")
        programs.require("wtype")
        return WtypeHands()

    def open_hotkeys(self) -> Hotkeys:
        raise Missing(
            "Wayland has no global hotkeys. In your desktop's keyboard settings, give shortcuts to "
            "`boggle-assist capture --play` and `boggle-assist stop`; or use `watch --auto`"
        )

    def stop_key(self, key: str, action: Callable[[], None]) -> AbstractContextManager[None]:
        return nullcontext()  # a shortcut to `boggle-assist stop` stands in for it

    def keys_held(self) -> bool:
        return False  # wtype is a keyboard of its own, with its own modifiers

    def focus(self) -> int | None:
        return next((node["id"] for node in _views() if node["focused"]), None)

    def windows(self) -> list[Window]:
        return [
            Window(
                node["id"],
                _rect(node),
                (node.get("app_id") or node.get("window_properties", {}).get("class") or "").lower(),
                node["pid"],
                bare=bool(node.get("fullscreen_mode")),
            )
            for node in _views()
        ]


def _views() -> list[dict[str, Any]]:
    def walk(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
        if node.get("pid") and node.get("visible"):
            yield node
        for child in (*reversed(node.get("floating_nodes", [])), *node.get("nodes", [])):
            yield from walk(child)

    return list(walk(_sway("get_tree"))) if _on_sway() else []


class WtypeHands(Hands):
    keys_a_call = 64  # each call starts a program

    def tap(self, keys: Sequence[str]) -> None:
        names = {ENTER: "Return", BACKSPACE: "BackSpace"}
        arguments = [part for key in keys for part in ("-k", names.get(key) or f"U{ord(key):04X}")]
        # Each call is a new keyboard, whose first key is lost if the window has not yet got its key map.
        programs.output("wtype", "-s", "25", *arguments)

    def require_pointer(self) -> None:
        raise Missing(f"on Wayland words can be typed, but not dragged or clicked. {_BY_HAND}")

    def modifiers_held(self) -> bool:
        return False

    def position(self) -> Point | None:
        return None

    def move(self, point: Point) -> None:
        self.require_pointer()

    def button(self, down: bool) -> None:
        self.require_pointer()

    def release_all(self) -> None:
        """wtype lets go of its keys when it ends."""
