"""macOS: which window gets the keys. The order of the windows does not tell, so Accessibility is asked."""

from dataclasses import dataclass
from typing import Any

import HIServices
import objc

from assistant.desktop.macos.screen import as_rect
from assistant.desktop.macos.window_list import Listed, visible_windows
from assistant.geometry import Rect

# An application that has not answered by then counts as not in focus. The system would wait 6 seconds.
_ANSWER_SECONDS = 0.5
# Accessibility gives a window's frame but not its number. A listed window that shares more than this much
# of their joint area is the same one; the two may differ by a toolbar.
_SAME_WINDOW = 0.5
# AppKit's windows have this attribute, though Apple's headers give it no name.
_FULL_SCREEN = "AXFullScreen"


@dataclass(frozen=True)
class Focus:
    """The focused window's number, and its Accessibility element if we may ask for that."""

    id: int
    element: Any = None
    has_dialog: bool = False  # The keys go to a dialog that lies on this window.

    def is_full_screen(self) -> bool:
        with objc.autorelease_pool():
            return bool(_attribute(self.element, _FULL_SCREEN))


def focused_window(listed: list[Listed]) -> Focus | None:
    """None if the keys go to Spotlight, to an application with no window, or to one that does not answer."""
    if not HIServices.AXIsProcessTrusted():
        # No key can be sent without the permission, so a guess is enough: it only says where to look first.
        front = next((each for each in visible_windows(listed) if each.level == 0), None)
        return Focus(front.id) if front and not _is_spotlight_open(listed) else None
    with objc.autorelease_pool():
        application = _focused_application(listed)
        element = _attribute(application, HIServices.kAXFocusedWindowAttribute)
        if (frame := _frame(element)) is None:
            return None
        main = _attribute(application, HIServices.kAXMainWindowAttribute)
        has_dialog = False
        if (around := _frame(main)) and _may_be_alert(element, frame, around):
            element, frame, has_dialog = main, around, True
        _error, pid = HIServices.AXUIElementGetPid(application, None)
    own = [each for each in visible_windows(listed) if each.pid == pid]
    # Of windows that lie exactly on one another, this takes the front one.
    best = max(own, key=lambda window: _shared(window.bounds, frame), default=None)
    return (
        Focus(best.id, element, has_dialog) if best and _shared(best.bounds, frame) > _SAME_WINDOW else None
    )


def _may_be_alert(element: Any, frame: Rect, main: Rect) -> bool:
    """Chromium shows a page's alert in a window that takes the keys, but never becomes the main one.

    It lies across the middle, unlike the find bar, and clear of the edges, unlike a full-screen toolbar.
    A sheet is the browser's own.
    """
    return (
        frame.is_inside(main.grown(-1))
        and frame.left < main.centre[0] < frame.right
        and _attribute(element, HIServices.kAXRoleAttribute) != HIServices.kAXSheetRole
    )


def _focused_application(listed: list[Listed]) -> Any:
    system = HIServices.AXUIElementCreateSystemWide()
    HIServices.AXUIElementSetMessagingTimeout(system, _ANSWER_SECONDS)  # This holds for every element.
    if (application := _attribute(system, HIServices.kAXFocusedApplicationAttribute)) is not None:
        return application
    # The system gives no answer for Chromium, nor to some programs that are not in a bundle. So the owners
    # of the front windows are asked in turn. Spotlight takes the keys and leaves their answers as they were.
    if _is_spotlight_open(listed):
        return None
    for each in visible_windows(listed):
        application = HIServices.AXUIElementCreateApplication(each.pid)
        if _attribute(application, HIServices.kAXFrontmostAttribute):
            return application
        if each.level == 0:
            break
    return None


def _is_spotlight_open(listed: list[Listed]) -> bool:
    return any("Spotlight" in each.names for each in listed)


def _attribute(element: Any, name: str) -> Any:
    """None if there is no element, or no answer."""
    if element is None:
        return None
    error, value = HIServices.AXUIElementCopyAttributeValue(element, name, None)
    return None if error else value


def _frame(window: Any) -> Rect | None:
    position = _attribute(window, HIServices.kAXPositionAttribute)
    size = _attribute(window, HIServices.kAXSizeAttribute)
    if position is None or size is None:
        return None
    is_point, position = HIServices.AXValueGetValue(position, HIServices.kAXValueTypeCGPoint, None)
    is_size, size = HIServices.AXValueGetValue(size, HIServices.kAXValueTypeCGSize, None)
    return as_rect(position, size) if is_point and is_size else None


def _shared(one: Rect, other: Rect) -> float:
    both = one.clip(other).area
    return both and both / (one.area + other.area - both)
