"""What the tests in GNOME do not show: mixed scales, and KDE's units. The portal is a fake here."""

import sys
from contextlib import nullcontext
from unittest.mock import Mock

import numpy as np
import pytest

from assistant.desktop.wayland import portal, sharing, shortcuts
from assistant.desktop.wayland.backend import WaylandBackend
from assistant.desktop.wayland.shared_input import SharedPointer
from assistant.desktop.wayland.sharing import Monitor
from assistant.desktop.wayland.shortcuts import _trigger
from assistant.errors import DeviceError, Remedy, UnsupportedError
from assistant.geometry import Rect

LEFT, RIGHT = Monitor(41, Rect(0, 0, 1000, 800)), Monitor(42, Rect(1000, 0, 800, 600))


class Compositor:
    """It follows the pointer as the portal and Mutter or KWin would."""

    def __init__(self, scales):
        self.scales, self.places, self.is_down = scales, [], False

    def send(self, event, _, *values):
        if event == "NotifyPointerMotionAbsolute":
            node, x, y = values
            [(monitor, scale)] = [each for each in self.scales.items() if each[0].node == node]
            assert 0 <= x < monitor.bounds.width and 0 <= y < monitor.bounds.height
            self.places.append((monitor.bounds.left + x / scale, monitor.bounds.top + y / scale))
        elif event == "NotifyPointerMotion":
            self.places.append(tuple(np.add(self.places[-1], values)))


@pytest.mark.parametrize("scales", [(1, 1), (2, 2), (1.25, 2)], ids=str)
def test_a_drag_passes_through_its_points_and_no_others(scales):
    scales = dict(zip((LEFT, RIGHT), scales, strict=True))
    compositor, points = Compositor(scales), [(900, 700), (100, 100), (990, 50), (1010, 50), (1700, 500)]
    pointer = SharedPointer(compositor, scales)
    pointer.move(points[0])
    pointer.press()
    del compositor.places[:-1]
    for point in points[1:]:
        pointer.move(point)
    assert np.allclose(compositor.places, points)


def test_monitors_whose_places_are_not_given_lie_side_by_side():
    streams = [(each.node, {"size": ("(ii)", each.bounds[2:])}) for each in (LEFT, RIGHT)]
    assert sharing._side_by_side(streams) == [LEFT, RIGHT]


def test_a_damaged_consent_is_left_as_it_is_and_only_brings_the_dialog_back():
    sharing._remember("token", has_input=False)
    assert (sharing._remembered(needs_input=False), sharing._remembered(needs_input=True)) == ("token", None)
    sharing.CONSENT.path.write_text("{")
    sharing._remember("another", has_input=True)
    assert (sharing._remembered(needs_input=False), sharing.CONSENT.path.read_text()) == (None, "{")


@pytest.mark.parametrize(
    ("error", "tries"), [("portal.Error.Failed", [3, 1]), ("DBus.Error.UnknownMethod", [1, 1])]
)
def test_only_a_new_desktop_entry_is_given_time_to_be_noticed(tmp_path, monkeypatch, error, tries):
    def refuse_twice(_, message):
        asked.append(message)
        if len(asked) < 3:
            raise DeviceError(f"[org.freedesktop.{error}]")

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(portal, "open_dbus_router", lambda *_, **__: nullcontext())
    monkeypatch.setattr(portal.Portal, "_exchange", refuse_twice)
    for count in tries:
        asked = []
        portal.Portal("org.example.App")
        assert len(asked) == count


def test_hotkeys_in_the_portals_notation():
    keys = ["f9", "esc", "alt+ctrl+b", "super+pagedown", "pause"]
    assert list(map(_trigger, keys)) == ["F9", "Escape", "ALT+CTRL+b", "LOGO+Page_Down", "Pause"]


@pytest.mark.parametrize(("version", "is_refused"), [("5.27.5", True), ("6.3.6", True), ("6.10.0", False)])
def test_a_plasma_that_opens_its_settings_for_each_key_is_not_asked(
    tmp_path, monkeypatch, version, is_refused
):
    def no_bus(_):
        raise DeviceError("the portal was asked")

    (shell := tmp_path / "plasmashell").write_text(f"#!/bin/sh\necho plasmashell {version}\n")
    shell.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("XDG_CURRENT_DESKTOP", "KDE")
    monkeypatch.setattr(shortcuts, "Portal", no_bus)
    monkeypatch.setattr(shortcuts, "_is_old_plasma", shortcuts._is_old_plasma.__wrapped__)
    with pytest.raises(UnsupportedError if is_refused else DeviceError) as refusal:
        shortcuts.PortalHotkeys(print).bound("f9", print).__enter__()
    assert (refusal.value.remedy is Remedy.USE_DESKTOP_SHORTCUTS) == is_refused


def test_without_pipewire_no_dialog_opens_and_play_says_what_to_install(monkeypatch):
    fake = Mock(["has", "close"])
    monkeypatch.setattr("assistant.desktop.wayland.desktop.Portal", lambda _: fake)
    monkeypatch.setitem(sys.modules, "assistant.desktop.wayland.shared_screen", None)
    with WaylandBackend().connect() as desktop:
        assert desktop.windows() == []
        with pytest.raises(UnsupportedError, match=r"PipeWire cannot be loaded.*Install it: .*pipewire"):
            desktop.open_input()
