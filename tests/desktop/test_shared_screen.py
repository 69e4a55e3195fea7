"""The streams here are fakes that never send a second frame, as a real one may fail to."""

from contextlib import closing, nullcontext
from types import SimpleNamespace

import numpy as np
import pytest

from assistant.desktop.wayland.sharing import Monitor
from assistant.geometry import Rect

shared_screen = pytest.importorskip("assistant.desktop.wayland.shared_screen")


@pytest.mark.parametrize("delay", [0.2, 1.5, 6])
def test_a_lost_frame_is_made_up_for_however_late_the_page_answers(monkeypatch, delay):
    now, streams, area = 0.0, [], Rect(0, 0, 4, 4)

    def open_stream(*_):
        pixels = np.full((4, 4, 4), 255 * (now >= delay), np.uint8)
        idle = {"start": lambda: None, "stop": lambda: None, "window_invalid": False}
        streams.append(SimpleNamespace(get_frame=lambda: pixels, **idle))
        return streams[-1]

    monkeypatch.setattr(shared_screen, "CaptureStream", open_stream)
    monkeypatch.setattr(shared_screen, "time", SimpleNamespace(monotonic=lambda: now))
    sharing = SimpleNamespace(
        monitors=[Monitor(1, area)],
        last_sent=0.0,
        require_open=lambda: None,
        open_pipewire=lambda: nullcontext(SimpleNamespace(fileno=lambda: 0)),
    )
    with closing(shared_screen.SharedScreen(sharing)) as screen:
        for tenth in range(120):
            now = tenth / 10
            is_white = screen.grab(area).pixels.all()
    assert is_white and len(streams) <= 4
