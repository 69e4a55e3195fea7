"""Frames from the PipeWire streams of the shared monitors."""

import threading
import time
from typing import Any

import cv2
import numpy as np
from pipewire_capture import CaptureStream

from assistant.desktop.clock import Clock
from assistant.desktop.wayland.sharing import Monitor, Sharing
from assistant.errors import DeviceError
from assistant.frame import Frame
from assistant.geometry import Placement, Rect

_FIRST_FRAME_SECONDS, _POLL_SECONDS = 5.0, 0.005
# Each frame is a copy of a whole monitor, so looks that come within this time share one.
_FRESH_SECONDS = 0.004
# While a stream runs the desktop copies all that it draws, so one that nobody looks at is stopped.
_IDLE_SECONDS = 10.0
# A busy stream may lose the last frame of a change, and then shows the old picture until the next change.
# A new stream begins with a fresh one. So a look that comes this long after our last input starts one.
# A very slow page may answer later still, so that is repeated, each time this many times as late.
_RENEW_SECONDS, _BACK_OFF = 0.6, 4


class SharedScreen:
    """Works in the desktop's own units, of which one may have several pixels."""

    def __init__(self, sharing: Sharing) -> None:
        self.sharing, self._lock, self._closed = sharing, threading.Lock(), threading.Event()
        self._streams: dict[Monitor, Any] = {}
        self._started: dict[Monitor, float] = {}
        self._frames: dict[Monitor, tuple[float, Frame]] = {}
        # These are each monitor's pixels for one unit. Reading them shows at once whether the streams work.
        self.scales = {each: self._frame(each).placement.scale for each in sharing.monitors}
        threading.Thread(target=self._stop_idle_streams, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._stop(idle_for=0)

    def monitors(self) -> list[Rect]:
        return [monitor.bounds for monitor in self.sharing.monitors]

    def grab(self, area: Rect) -> Frame:
        shown = [monitor for monitor in self.sharing.monitors if monitor.bounds.overlaps(area)]
        placement = Placement((area.left, area.top), max(map(self.scales.__getitem__, shown), default=1))
        size = placement.rect_to_pixels(area)
        pixels = np.zeros((size.height, size.width, 3), np.uint8)
        for monitor in shown:
            part = area.clip(monitor.bounds)
            source = cv2.cvtColor(self._frame(monitor).crop(part).pixels, cv2.COLOR_BGRA2BGR)
            target = pixels[placement.rect_to_pixels(part).slices]
            is_alike = source.shape == target.shape
            target[:] = source if is_alike else cv2.resize(source, target.shape[1::-1])
        return Frame(pixels, placement)

    def _frame(self, monitor: Monitor) -> Frame:
        """Its pixels have a fourth channel."""
        self.sharing.require_open()
        with self._lock:
            sent = self.sharing.last_sent
            started = self._started.get(monitor, 0) - sent
            due = _RENEW_SECONDS if started < _RENEW_SECONDS else _BACK_OFF * started
            if time.monotonic() - sent > due:
                self._stop_stream(monitor)
            taken, frame = self._frames.get(monitor, (0.0, None))
            if not frame or time.monotonic() - taken > _FRESH_SECONDS:
                pixels, bounds = self._latest(monitor), monitor.bounds
                frame = Frame(pixels, Placement((bounds.left, bounds.top), pixels.shape[1] / bounds.width))
                self._frames[monitor] = time.monotonic(), frame
            return frame

    def _latest(self, monitor: Monitor) -> Any:
        pixels = None
        stream: Any = self._streams.get(monitor)

        def has_picture_or_failed() -> bool:
            nonlocal pixels
            return stream.window_invalid or (pixels := stream.get_frame()) is not None

        try:
            if not stream:
                with self.sharing.open_pipewire() as remote:
                    stream = CaptureStream(remote.fileno(), monitor.node, *monitor.bounds[2:], 0)
                self._streams[monitor], self._started[monitor] = stream, time.monotonic()
                stream.start()
            Clock().wait_until(has_picture_or_failed, _FIRST_FRAME_SECONDS, _POLL_SECONDS)
            if pixels is not None:
                return pixels
            cause = self._streams.pop(monitor).error or "no picture came"
        except RuntimeError as error:
            cause = error
        self.sharing.require_open()
        raise DeviceError(f"the shared screen cannot be read ({cause})")

    def _stop_idle_streams(self) -> None:
        while not self._closed.wait(_IDLE_SECONDS / 2):
            self._stop(_IDLE_SECONDS)

    def _stop(self, idle_for: float) -> None:
        with self._lock:
            for monitor, (taken, _) in list(self._frames.items()):
                if time.monotonic() - taken >= idle_for:
                    self._stop_stream(monitor)

    def _stop_stream(self, monitor: Monitor) -> None:
        self._frames.pop(monitor, None)
        if stream := self._streams.pop(monitor, None):
            stream.stop()
