"""Every back end can be asked about itself on any machine."""

import sys

import cv2
import numpy as np
import pytest

from assistant.desktop import programs
from assistant.desktop.capabilities import Capability
from assistant.desktop.choice import BACKENDS, choose_backend
from assistant.desktop.wayland.screenshot import WholeScreen
from assistant.desktop.wayland.sway import SwayScreen
from assistant.errors import DeviceError, NotInstalledError, UnsupportedError
from assistant.geometry import Rect


@pytest.fixture
def installed(tmp_path, monkeypatch):
    """Puts programs that do nothing on an otherwise empty PATH."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(*names):
        for name in names:
            (tmp_path / name).touch(0o755)

    return install


@pytest.mark.parametrize(
    ("platform", "environment", "chosen", "lacks"),
    [
        ("win32", {"WAYLAND_DISPLAY": "wayland-0"}, "WindowsBackend", ""),
        ("darwin", {"DISPLAY": ":0"}, "MacBackend", ""),
        ("linux", {"DISPLAY": ":0"}, "X11Backend", ""),
        ("linux", {}, "X11Backend", ""),
        ("linux", {"DISPLAY": ":0", "SWAYSOCK": "left over"}, "X11Backend", ""),
        (
            "linux",
            {"WAYLAND_DISPLAY": "wayland-0", "SWAYSOCK": "s"},
            "SwayBackend",
            "HOTKEYS OVERLAY",
        ),
        (
            "linux",
            {"DISPLAY": ":0", "XDG_SESSION_TYPE": "wayland"},
            "WaylandBackend",
            "FOCUS OVERLAY",
        ),
    ],
)
def test_the_choice_and_what_it_can_do(monkeypatch, installed, platform, environment, chosen, lacks):
    installed("swaymsg")
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        backend = choose_backend()
    assert type(backend).__name__ == chosen
    assert [each.name for each in Capability if not backend.can(each)] == lacks.split()


@pytest.mark.parametrize("backend", BACKENDS, ids=lambda backend: type(backend).__name__)
def test_each_says_why_it_cannot_and_how_to_install(backend, installed):
    installed("apt")
    assert "tesseract" in backend.how_to_install("tesseract").lower() and "tk" in backend.how_to_install("tk")
    for capability in Capability:
        if not backend.can(capability):
            with pytest.raises(UnsupportedError, match="Wayland"):
                backend.require(capability)
        elif needed := backend.programs.get(capability):
            with pytest.raises(NotInstalledError, match=f"{needed[0]} is not installed.*apt install"):
                backend.require(capability)
            installed(*needed)
            backend.require(capability)


@pytest.fixture
def grim_shows_black(monkeypatch):
    image = cv2.imencode(".ppm", np.zeros((20, 30, 3), np.uint8))[1].tobytes()
    monkeypatch.setattr(programs, "output", lambda *command: image)
    monkeypatch.setattr(WholeScreen, "_by_portal", lambda _: image)


def test_on_sway_a_black_area_is_a_picture_like_any_other(grim_shows_black):
    assert SwayScreen().grab(Rect(5, 5, 30, 20)).bounds == Rect(0, 0, 30, 20)


def test_a_whole_desktop_that_is_black_was_not_captured(grim_shows_black):
    with pytest.raises(DeviceError, match="empty screenshot"):
        WholeScreen(print).monitors()
