"""macOS: the windows on the screen, front to back. Listing them needs no Accessibility permission."""

from dataclasses import dataclass, replace
from typing import Any

import objc
import Quartz

from assistant.desktop.interface import Window
from assistant.desktop.macos.displays import displays
from assistant.geometry import Rect

# A browser's tooltips and link previews are windows too, but none is taller than this.
_TALLEST_TOOLTIP = 50
# In full screen a browser's toolbar is a window of its own. With tabs and bookmarks it stays below this.
_TALLEST_TOOLBAR = 200


@dataclass(frozen=True)
class Listed:
    """One entry of the system's list."""

    window: Window
    level: int  # 0 for an ordinary window, and more for one that stays above those
    has_toolbar_window: bool = False


def all_windows() -> list[Listed]:
    """With menus, the Dock and our overlay, but without what is invisible or too small to matter."""
    wanted = Quartz.kCGWindowListOptionOnScreenOnly | Quartz.kCGWindowListExcludeDesktopElements
    with objc.autorelease_pool():
        found = [
            Listed(_as_window(info), int(info[Quartz.kCGWindowLayer]))
            for info in Quartz.CGWindowListCopyWindowInfo(wanted, Quartz.kCGNullWindowID) or ()
            if info.get(Quartz.kCGWindowAlpha, 1)
        ]
    return [each for each in found if each.window.bounds.height > _TALLEST_TOOLTIP]


def visible_windows(listed: list[Listed]) -> list[Listed]:
    """Those that may show a board or a terminal: ordinary windows, and floating ones below the Dock."""
    screens = displays()
    kept = [
        each
        for each in listed
        # A floating window over a whole display is a tint or an annotation tool, which clicks pass through.
        if each.level == 0
        or (0 < each.level < Quartz.kCGDockWindowLevel and each.window.bounds not in screens)
    ]
    toolbars = {
        (bar.window.id, page.window.id)
        for index, bar in enumerate(kept)
        for page in kept[index + 1 :]
        if _is_toolbar_of(bar.window, page.window, screens)
    }
    return [
        replace(each, has_toolbar_window=any(each.window.id == page for _, page in toolbars))
        for each in kept
        if not any(each.window.id == bar for bar, _ in toolbars)
    ]


def with_full_screen(listed: list[Listed], known: int | None) -> list[Window]:
    """Marks the full-screen windows that show no toolbar. `known` is one that is known to be in full screen.

    Below a notch, such a window has the same bounds as one that is merely as large as it can be.
    """
    screens = displays()
    return [
        replace(each.window, bare=not each.has_toolbar_window)
        if each.window.id == known or each.window.bounds in screens
        else each.window
        for each in listed
    ]


def _as_window(info: Any) -> Window:
    bounds = info[Quartz.kCGWindowBounds]
    return Window(
        int(info[Quartz.kCGWindowNumber]),
        Rect(*(round(bounds[key]) for key in ("X", "Y", "Width", "Height"))),
        (str(info.get(Quartz.kCGWindowOwnerName, "")),),
        int(info[Quartz.kCGWindowOwnerPID]),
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
