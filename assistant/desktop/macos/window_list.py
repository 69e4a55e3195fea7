"""macOS: the windows on the screen, front to back. Listing them needs no Accessibility permission."""

from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

import objc
import Quartz

from assistant.desktop.interface import Window
from assistant.desktop.macos.screen import displays
from assistant.geometry import Rect

# A browser's tooltips and link previews are windows too, but none is taller than this.
_TALLEST_TOOLTIP = 50
# In full screen a browser's toolbar is a window of its own. With tabs and bookmarks it stays below this.
_TALLEST_TOOLBAR = 200


@dataclass(frozen=True)
class Listed(Window):
    """One entry of the system's list."""

    level: int = field(default=0, compare=False)  # It is more than 0 for one that stays above ordinary ones.


def all_windows() -> list[Listed]:
    """With menus, the Dock and our overlay, but without what is invisible or too small to matter."""
    wanted = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
    with objc.autorelease_pool():
        found = [
            _as_window(info)
            for info in Quartz.CGWindowListCopyWindowInfo(wanted, Quartz.kCGNullWindowID) or ()
            if info.get(Quartz.kCGWindowAlpha, 1)
        ]
    return [each for each in found if each.bounds.height > _TALLEST_TOOLTIP]


def visible_windows(listed: list[Listed], in_full_screen: int | None = None) -> list[Listed]:
    """Those that may show a board or a terminal: ordinary windows, and floating ones below the Dock.

    `in_full_screen` is a window that is known to be so. Its bounds do not always tell: below a notch, they
    are those of a window that is merely as large as it can be.
    """
    screens = displays()
    kept = [
        each
        for each in listed
        # A floating window over a whole display is a tint or an annotation tool, which clicks pass through.
        if each.level == 0 or (0 < each.level < Quartz.kCGDockWindowLevel and each.bounds not in screens)
    ]
    pairs = [(bar, page) for bar, page in combinations(kept, 2) if _is_toolbar_of(bar, page, screens)]
    toolbars, pages_with_toolbar = {bar for bar, _ in pairs}, {page for _, page in pairs}

    def is_bare(window: Window) -> bool:
        return (window.id == in_full_screen or window.bounds in screens) and window not in pages_with_toolbar

    return [replace(each, bare=is_bare(each)) for each in kept if each not in toolbars]


def _as_window(info: Any) -> Listed:
    bounds = info[Quartz.kCGWindowBounds]
    return Listed(
        int(info[Quartz.kCGWindowNumber]),
        Rect(*(round(bounds[key]) for key in ("X", "Y", "Width", "Height"))),
        (str(info.get(Quartz.kCGWindowOwnerName, "")),),
        int(info[Quartz.kCGWindowOwnerPID]),
        level=int(info[Quartz.kCGWindowLayer]),
    )


def _is_toolbar_of(bar: Window, page: Window, screens: list[Rect]) -> bool:
    return (
        bar.pid == page.pid
        and bar.bounds.height <= _TALLEST_TOOLBAR < page.bounds.height
        and (bar.bounds.left, bar.bounds.width) == (page.bounds.left, page.bounds.width)
        and any(
            screen.holds(page.bounds.centre) and screen.bottom == page.bounds.bottom for screen in screens
        )
        and abs(bar.bounds.top - page.bounds.top) <= _TALLEST_TOOLBAR
    )
