"""Permissions, capture, the clipboard, windows and the focus."""

from pathlib import Path
from unittest.mock import Mock

import pytest

from assistant.desktop.clock import Clock
from assistant.desktop.interface import Desktop
from assistant.desktop.macos.backend import MacBackend
from assistant.errors import NotAllowedError
from assistant.geometry import Rect
from tests.desktop.macos.system import MAIN

pytestmark = pytest.mark.slow

PAGE, SMALL = Rect(100, 40, 900, 700), Rect(300, 200, 400, 300)
# What the system answers when asked for the focused application: it, no value (for Chromium), or a failure.
SYSTEM_WIDE = pytest.mark.parametrize("error", [0, -25212, -25204])


def test_both_permissions_are_asked_for_at_once_and_the_application_is_named(mac, monkeypatch):
    mac.may_capture = mac.is_trusted = False
    mac.applications["com.microsoft.VSCode"] = "/Applications/Visual Studio Code.app"
    monkeypatch.setenv("__CFBundleIdentifier", "com.microsoft.VSCode")
    with pytest.raises(NotAllowedError, match=r"Allow Visual Studio Code .*Screen Recording.*Accessibility"):
        MacBackend().connect()
    assert mac.dialogs == ["Screen Recording", "Accessibility"]
    mac.is_trusted, mac.applications = True, {}
    with pytest.raises(NotAllowedError, match=r"Allow the application that .*Screen Recording, then"):
        MacBackend().connect()


def test_looking_needs_no_accessibility_and_each_device_does(mac, desktop):
    mac.is_trusted = False
    page = mac.open("Safari", 7, PAGE)
    assert desktop.focus() == page and desktop.windows() and desktop.screen.grab(SMALL)
    assert mac.dialogs == []
    for device in ("keyboard", "pointer", "hotkeys"):
        with pytest.raises(NotAllowedError, match="Accessibility"):
            getattr(desktop, device)
    with pytest.raises(NotAllowedError, match="Accessibility"):
        desktop.listening(print)
    assert mac.dialogs == ["Accessibility"]


def test_retina_pixels_become_points(mac, desktop):
    frame = desktop.screen.grab(Rect(-100, 20, 50, 40))
    assert mac.darwin.IMAGE_OPTIONS == 0 and frame.placement.to_screen(60, 10) == (-70, 25)


def test_a_portrait_monitor_keeps_its_shape(mac, desktop):
    mac.displays = [MAIN, Rect(-1080, -500, 1080, 1920)]
    assert desktop.screen.monitors() == mac.displays


def test_captures_are_paced(mac, monkeypatch):
    clock = Mock(Clock, now=Mock(return_value=5.0))
    monkeypatch.setattr(Desktop, "clock", clock)
    screen = MacBackend().connect().screen
    for now in (5.0, 5.003, 6.0):
        clock.now.return_value = now
        screen.grab(SMALL)
    clock.sleep.assert_called_once_with(pytest.approx(1 / 60 - 0.003))


def test_a_copied_file_comes_before_its_icon_and_an_image_before_text(mac):
    read, appkit = MacBackend().read_clipboard, mac.appkit
    assert read() == ""
    mac.pasteboard[appkit.NSPasteboardTypeString] = "a board.png"
    assert read() == "a board.png"
    mac.pasteboard[appkit.NSPasteboardTypeTIFF] = memoryview(b"icon")
    assert read() == b"icon"
    mac.pasteboard[appkit.NSPasteboardTypeFileURL] = "file:///.file/id=1.2"
    mac.pasteboard["files"] = {"file:///.file/id=1.2": "/Users/a/a board.png"}
    assert read() == Path("/Users/a/a board.png")


def test_floating_windows_are_listed_but_not_the_dock_a_tooltip_or_a_tint(mac, desktop):
    mac.open("Notes", 5, PAGE)
    mac.open("scrcpy", 6, SMALL, level=3)
    mac.open("Notes", 5, Rect(100, 700, 300, 20))
    mac.open("Dimmer", 8, MAIN, level=3)
    mac.open("Dock", 9, Rect(0, 800, 1440, 100), level=20)
    assert [(*each.names, each.pid, each.bounds) for each in desktop.windows()] == [
        ("scrcpy", 6, SMALL),
        ("Notes", 5, PAGE),
    ]


@SYSTEM_WIDE
def test_the_focus_is_the_window_with_the_keys_and_not_the_front_one(mac, desktop, error):
    mac.system_wide_error = error
    mac.open("Chrome", 7, PAGE)
    page = mac.open("Chrome", 7, PAGE, focus=True)
    mac.open("Chrome", 7, SMALL)
    mirror = mac.open("scrcpy", 6, SMALL, level=3)
    assert desktop.focus() == page
    mac.key_pid = mac.active_pid = 6
    mac.focused[6] = SMALL
    assert desktop.focus() == mirror


@SYSTEM_WIDE
@pytest.mark.parametrize("thief", ["Spotlight", "windowless", "small panel", "hung"])
def test_there_is_no_focus_while_the_keys_go_elsewhere(mac, desktop, error, thief):
    mac.system_wide_error = error
    page = mac.open("Safari", 7, PAGE, focus=True)
    assert desktop.focus() == page
    if thief == "Spotlight":
        mac.open("Spotlight", 8, Rect(400, 200, 680, 56), level=23, focus=True)
        mac.active_pid = 7
    elif thief == "windowless":
        mac.key_pid = mac.active_pid = 8
    elif thief == "small panel":
        mac.open("Safari", 7, Rect(200, 100, 300, 40), focus=True)
    else:
        mac.hung.add(7)
    assert desktop.focus() is None and mac.timeout <= 1


@SYSTEM_WIDE
def test_an_alert_counts_as_its_browsers_window(mac, desktop, error):
    mac.system_wide_error, mac.main[7] = error, PAGE
    page = mac.open("Chrome", 7, PAGE)
    mac.open("Chrome", 7, Rect(325, 120, 450, 140), focus=True)
    assert desktop.focus() == page


@pytest.mark.parametrize(
    ("bounds", "role", "is_main"),
    [
        pytest.param(Rect(620, 120, 370, 84), "AXWindow", False, id="the find bar"),
        pytest.param(Rect(325, 600, 450, 200), "AXWindow", False, id="a panel that sticks out"),
        pytest.param(Rect(100, 40, 900, 90), "AXWindow", False, id="a toolbar with the address bar"),
        pytest.param(SMALL, "AXSheet", False, id="the sheet that saves a file"),
        pytest.param(SMALL, "AXWindow", True, id="a small browser window"),
    ],
)
def test_any_other_window_of_the_browser_has_the_focus_itself(mac, desktop, bounds, role, is_main):
    mac.open("Chrome", 7, PAGE)
    other = mac.open("Chrome", 7, bounds, focus=True)
    mac.role, mac.main[7] = role, bounds if is_main else PAGE
    assert desktop.focus() == other


def test_a_launcher_that_takes_the_keys_without_becoming_active_has_the_focus(mac, desktop):
    mac.open("Safari", 7, PAGE, focus=True)
    launcher = mac.open("Raycast", 8, SMALL, level=8, focus=True)
    mac.active_pid = 7
    assert desktop.focus() == launcher


@pytest.mark.parametrize("is_trusted", [True, False])
@pytest.mark.parametrize("bounds", [MAIN, Rect(0, 33, 1440, 867), Rect(1440, -200, 1920, 1080)])
def test_a_full_screen_page_has_the_focus_behind_its_toolbar(mac, desktop, bounds, is_trusted):
    mac.displays, mac.full_screen, mac.is_trusted = [MAIN, Rect(1440, -200, 1920, 1080)], True, is_trusted
    page = mac.open("Chrome", 7, bounds, focus=True)
    assert desktop.windows()[0].bare == (is_trusted or bounds in mac.displays)
    mac.open("Chrome", 7, bounds._replace(height=82))
    assert desktop.focus() == page
    assert [(each.id, each.bare) for each in desktop.windows()] == [(page, False)]


def test_a_large_window_at_the_top_of_a_second_display_still_has_its_toolbar(mac, desktop):
    mac.displays = [MAIN, Rect(1440, -25, 1920, 1080)]
    mac.open("Chrome", 7, Rect(1440, 0, 1920, 1055), focus=True)
    assert not desktop.windows()[0].bare
