"""The overlay, its prompt and the region picker."""

import base64
import io
import json
import sys

import cv2
import numpy as np
import pytest

from assistant.desktop import choice
from assistant.desktop.macos.backend import MacBackend
from assistant.frame import Frame
from assistant.geometry import Placement, Rect
from assistant.overlay.region_picker import pick_region
from assistant.overlay.window import serve
from tests.desktop.macos.system import MAIN

pytestmark = [pytest.mark.slow, pytest.mark.timeout(60, func_only=True)]

Q, ENTER, ESC = 12, 36, 53
LEFT = Rect(-800, -100, 800, 600)


@pytest.fixture(autouse=True)
def no_tk(monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)


def picture_on(panel):
    return panel.view.got["imageViewWithImage_"].got["initWithData_"].got["dataWithBytes_length_"][0]


def assert_shows_anywhere_without_activating(mac, panel):
    appkit = mac.appkit
    assert mac.policy == appkit.NSApplicationActivationPolicyAccessory
    assert panel.class_name == "NSPanel" and panel.style & appkit.NSWindowStyleMaskNonactivatingPanel
    assert panel.got["setCollectionBehavior_"] & appkit.NSWindowCollectionBehaviorCanJoinAllSpaces
    assert panel.got["setCollectionBehavior_"] & appkit.NSWindowCollectionBehaviorFullScreenAuxiliary
    assert panel.got["setHidesOnDeactivate_"] is False


def test_the_overlay_is_clear_and_takes_neither_keys_nor_clicks(mac, desktop):
    overlay = MacBackend().open_overlay()
    [panel] = mac.panels
    assert not panel.is_shown
    overlay.show(b"picture", Rect(-700, 100, 300, 200))
    assert panel.is_shown and not panel.is_key and panel.frame == ((-700, 600), (300, 200))
    assert_shows_anywhere_without_activating(mac, panel)
    assert panel.got["setIgnoresMouseEvents_"] and not (panel.got["setOpaque_"] or panel.got["setHasShadow_"])
    assert "clearColor" in panel.got["setBackgroundColor_"].got
    mac.open("Python", 9, Rect(-700, 100, 300, 200), level=panel.got["setLevel_"])
    assert desktop.windows() == [], "it would count as covering the board"


def test_the_overlays_process_answers_each_request(mac, monkeypatch, capsys):
    show = {"area": [1, 2, 3, 4], "png": base64.b64encode(b"picture").decode()}
    monkeypatch.setattr(sys, "stdin", io.StringIO(f"{json.dumps(show)}\n{{}}\n"))
    monkeypatch.setattr(choice, "BACKENDS", [MacBackend()])
    monkeypatch.setattr(MacBackend, "suits", lambda _: True)
    serve()
    assert capsys.readouterr().out.splitlines() == ["ready", "ready null", "ready null"]
    assert picture_on(mac.panels[0]) == b"picture" and not mac.panels[0].is_shown


@pytest.mark.parametrize(("keys", "answer"), [([ENTER], "O"), ([Q, 76], "q"), ([Q, ESC], None), ([Q], None)])
def test_the_prompt_ends_with_enter_esc_or_time(mac, monkeypatch, keys, answer):
    overlay = MacBackend().open_overlay()
    monkeypatch.setattr("assistant.desktop.own_windows.PROMPT_SECONDS", 0.5)
    mac.queue("LeftMouseDown")
    for code in keys:
        mac.queue("KeyDown", code=code)
    assert overlay.ask("Tile 1,1 is:", "O", (1400, 880)) == answer
    prompt = mac.panels[1]
    assert_shows_anywhere_without_activating(mac, prompt)
    (left, bottom), (width, _) = prompt.frame
    assert not prompt.is_shown and (left + width, bottom) == (MAIN.right, 0)


def pick(mac):
    """On two displays, of which the left one is white."""
    mac.displays = [MAIN, LEFT]
    pixels = np.zeros((2000, 4480, 3), np.uint8)
    pixels[:1200, :1600] = 255
    return pick_region(MacBackend(), Frame(pixels, Placement((-800, -100), 2)))


def test_a_region_is_dragged_out_across_two_displays(mac):
    for start, end in [((5, 5), (9, 9)), ((200, 300), (-100, 50))]:  # The first is a slip.
        mac.queue("LeftMouseDown", start)
        mac.queue("LeftMouseDragged", end)
        mac.queue("LeftMouseUp", end)
    assert pick(mac) == Rect(-100, 50, 300, 250) and mac.passed_on == []
    assert [panel.frame for panel in mac.panels] == [((0, 0), (1440, 900)), ((-800, 400), (800, 600))]
    outlines = [panel.view.children[-1].got["setFrame_"] for panel in mac.panels]
    assert outlines == [((-100, 600), (300, 250)), ((700, 200), (300, 250))]
    main, left = (cv2.imdecode(np.frombuffer(picture_on(panel), np.uint8), 1) for panel in mac.panels)
    assert main.shape == (900, 1440, 3) and not main.any() and left.shape == (600, 800, 3) and left.all()
    assert not any(panel.is_shown for panel in mac.panels)


@pytest.mark.parametrize("event", [{"kind": "KeyDown", "code": ESC}, {"kind": "RightMouseDown"}])
def test_esc_or_the_right_button_cancels_the_picker(mac, event):
    mac.queue("LeftMouseDown", (10, 10))
    mac.queue("LeftMouseDragged", (300, 300))
    mac.queue(**event)
    assert pick(mac) is None and not any(panel.is_shown for panel in mac.panels)
