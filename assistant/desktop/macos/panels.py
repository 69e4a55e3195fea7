"""macOS: what our AppKit windows share. All of it is for the main thread alone."""

from collections.abc import Callable
from typing import Any

import AppKit
import objc

from assistant.desktop.clock import Clock
from assistant.desktop.macos.displays import displays
from assistant.geometry import Rect

# Python sees Ctrl-C only between two waits for an event, so none is longer than this.
_LONGEST_WAIT = 0.1

CocoaRect = tuple[tuple[int, int], tuple[int, int]]


class BoggleAssistKeyPanel(AppKit.NSPanel):  # type: ignore[misc]
    """It takes the keys even with no title bar. Its name must be unique among all Objective-C classes."""

    def canBecomeKeyWindow(self) -> bool:
        return True


def new_panel(area: Rect, takes_keys: bool = False, title: str = "") -> Any:
    """It is hidden. Showing it leaves the game's application active, on any Space and in full screen too."""
    frame_style = AppKit.NSWindowStyleMaskTitled if title else AppKit.NSWindowStyleMaskBorderless
    kind = BoggleAssistKeyPanel if takes_keys else AppKit.NSPanel
    panel = kind.alloc().initWithContentRect_styleMask_backing_defer_(
        on_desktop(area),
        frame_style | AppKit.NSWindowStyleMaskNonactivatingPanel,
        AppKit.NSBackingStoreBuffered,
        False,
    )
    panel.setTitle_(title)
    panel.setLevel_(AppKit.NSPopUpMenuWindowLevel)
    panel.setCollectionBehavior_(
        AppKit.NSWindowCollectionBehaviorCanJoinAllSpaces
        | AppKit.NSWindowCollectionBehaviorFullScreenAuxiliary
    )
    # By default a panel shows only while its application is active, and ours never is.
    panel.setHidesOnDeactivate_(False)
    # A panel that fades out would still be in the next capture.
    panel.setAnimationBehavior_(AppKit.NSWindowAnimationBehaviorNone)
    return panel


def on_desktop(area: Rect) -> CocoaRect:
    return within(displays()[0], area)


def within(outer: Rect, area: Rect) -> CocoaRect:
    """AppKit measures upwards, from the bottom left corner of a window or of the main display."""
    return (area.left - outer.left, outer.bottom - area.bottom), (area.width, area.height)


def show_picture(panel: Any, encoded: bytes) -> None:
    """It fills the panel, in place of what was there."""
    data = AppKit.NSData.dataWithBytes_length_(encoded, len(encoded))
    view = AppKit.NSImageView.imageViewWithImage_(AppKit.NSImage.alloc().initWithData_(data))
    view.setImageScaling_(AppKit.NSImageScaleAxesIndependently)
    panel.setContentView_(view)


def add_view(panel: Any, view: Any, frame: CocoaRect) -> None:
    view.setFrame_(frame)
    panel.contentView().addSubview_(view)


def handle_events(seconds: float, is_last: Callable[[Any], bool] | None = None) -> None:
    """Keep the windows drawn for so long. `is_last` gets each event in place of AppKit, and may end it."""

    def handle_next() -> bool:
        with objc.autorelease_pool():
            until = AppKit.NSDate.dateWithTimeIntervalSinceNow_(min(seconds, _LONGEST_WAIT))
            event = AppKit.NSApplication.sharedApplication().nextEventMatchingMask_untilDate_inMode_dequeue_(
                AppKit.NSEventMaskAny, until, AppKit.NSDefaultRunLoopMode, True
            )
            return event is not None and bool((is_last or pass_on)(event))

    # AppKit does the waiting, so there is no pause of ours.
    Clock().wait_until(handle_next, seconds, pause=0)


def pass_on(event: Any) -> None:
    """Let AppKit deal with it."""
    AppKit.NSApplication.sharedApplication().sendEvent_(event)


def await_screen() -> None:
    """AppKit hands changes to the window server only as its run loop turns. One frame is enough for that."""
    handle_events(1 / 60)


def pressed_key(event: Any) -> int | None:
    return int(event.keyCode()) if event.type() == AppKit.NSEventTypeKeyDown else None
