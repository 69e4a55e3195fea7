"""Lets the user drag out a rectangle on a frozen picture of the screen."""

import cv2

from assistant.desktop.backend import Backend
from assistant.frame import Frame
from assistant.geometry import Placement, Rect

# The picture is dimmed to this share, so that nobody takes it for the live screen.
_BRIGHTNESS = 0.7


def pick_region(backend: Backend, frame: Frame) -> Rect | None:
    """None if the user gives up, with Esc or the right button."""
    area = frame.screen_bounds
    dimmed = cv2.convertScaleAbs(cv2.resize(frame.pixels, (area.width, area.height)), alpha=_BRIGHTNESS)
    return backend.pick_rectangle(Frame(dimmed, Placement((area.left, area.top))))
