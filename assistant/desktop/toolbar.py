"""Tells by sight whether a browser has a toolbar of the usual height."""

import cv2
import numpy as np

from assistant.desktop.apps import LOW_TOOLBAR_BOTTOM, has_address_bar
from assistant.desktop.interface import Screen, Window
from assistant.geometry import Rect, enclosing

# A usual toolbar's address field, and the line under it, end no farther than this from the window's top.
_LOWEST_EDGE = 100
# This many rows under a low toolbar may still belong to its own edge.
_EDGE_WIDTH = 4
# Such an edge is a step of this many grey levels, along this share of the window's width.
_FAINTEST_EDGE, _SHORTEST_EDGE = 3, 0.3


def has_low_toolbar(screen: Screen, window: Window) -> bool:
    """Safari with one tab, an installed web app and a browser with tabs at the side show the page sooner.

    In doubt the toolbar is the usual one, since an address bar must never pass for the page.
    """
    if not has_address_bar(window):
        return False
    bounds, zoom = window.bounds, window.zoom
    top, bottom = (bounds.top + edge * zoom for edge in (LOW_TOOLBAR_BOTTOM + _EDGE_WIDTH, _LOWEST_EDGE))
    band = Rect.between(bounds.left, top, bounds.right, bottom)
    if not band.area or not band.is_inside(enclosing(screen.monitors())):
        return False
    rows = cv2.cvtColor(screen.grab(band).pixels, cv2.COLOR_BGR2GRAY).astype(np.int16)
    return bool((np.abs(np.diff(rows, axis=0)) >= _FAINTEST_EDGE).mean(axis=1).max() < _SHORTEST_EDGE)
