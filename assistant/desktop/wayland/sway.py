"""sway: windows and focus by swaymsg, capture by grim, and typing by wtype."""

import json
from collections.abc import Iterator, Sequence
from typing import Any

from assistant.desktop import programs
from assistant.desktop.backend import Backend
from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE, Desktop, Keyboard, Window
from assistant.desktop.wayland.desktop import WholeScreen, decode_screenshot
from assistant.frame import Frame
from assistant.geometry import Placement, Rect

_KEY_NAMES = {ENTER: "Return", BACKSPACE: "BackSpace", ESCAPE: "Escape"}
# Each run of wtype is a new keyboard, whose first key is lost if the window has not yet got its key map.
_KEY_MAP_MS = "25"


class SwayDesktop(Desktop):
    """Each call runs a helper program, so it is slower than the other desktops."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self.screen = SwayScreen() if backend.find_program("grim") else WholeScreen()

    def focus(self) -> int | None:
        return next((node["id"] for node in _visible(_ask("get_tree")) if node["focused"]), None)

    def windows(self) -> list[Window]:
        return [
            Window(
                node["id"],
                _rect(node),
                (node.get("app_id") or node.get("window_properties", {}).get("class") or "",),
                node["pid"],
                bare=bool(node.get("fullscreen_mode")),
            )
            for node in _visible(_ask("get_tree"))
        ]

    def _open_keyboard(self) -> Keyboard:
        return WtypeKeyboard()


class SwayScreen:
    """Captures only the area that is asked for."""

    def monitors(self) -> list[Rect]:
        return [_rect(output) for output in _ask("get_outputs") if output["active"]]

    def grab(self, area: Rect) -> Frame:
        geometry = f"{area.left},{area.top} {area.width}x{area.height}"
        pixels = decode_screenshot(programs.output("grim", "-t", "ppm", "-g", geometry, "-"))
        return Frame(pixels, Placement((area.left, area.top), pixels.shape[1] / area.width))


class WtypeKeyboard(Keyboard):
    """A virtual keyboard with its own layout and modifiers, so the user's do not affect it."""

    keys_per_call = 64  # Each call starts a program.

    def tap(self, keys: Sequence[str]) -> None:
        arguments = [part for key in keys for part in ("-k", _KEY_NAMES.get(key) or f"U{ord(key):04X}")]
        programs.output("wtype", "-s", _KEY_MAP_MS, *arguments)

    def modifiers_held(self) -> bool:
        return False


def _ask(query: str) -> Any:
    return json.loads(programs.output("swaymsg", "--raw", "--type", query))


def _rect(node: dict[str, Any]) -> Rect:
    return Rect(*(node["rect"][key] for key in ("x", "y", "width", "height")))


def _visible(node: dict[str, Any]) -> Iterator[dict[str, Any]]:
    """The visible windows under a node of sway's tree, topmost first."""
    if node.get("pid") and node.get("visible"):
        yield node
    for child in (*reversed(node.get("floating_nodes", [])), *node.get("nodes", [])):
        yield from _visible(child)
