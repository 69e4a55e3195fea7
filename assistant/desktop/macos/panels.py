"""macOS: our own windows, in AppKit: the overlay, its prompt, and the region picker.

Tk would take the keyboard at each show, and Tk 9 is not see-through.
"""

import math
from collections.abc import Callable
from typing import Any

import AppKit
import cv2
import objc

from assistant.desktop import own_windows
from assistant.desktop.clock import Clock
from assistant.desktop.interface import ENTER, ESCAPE
from assistant.desktop.macos.layout import KEY_CODES, KEYPAD_ENTER
from assistant.desktop.macos.screen import displays, place_of
from assistant.frame import Frame
from assistant.geometry import Point, Rect

# The prompt's panel, and within it the question, the text field and the line of help.
_PROMPT = Rect(0, 0, 250, 104)
_PROMPT_ROWS = (Rect(12, 10, 226, 18), Rect(65, 34, 120, 32), Rect(12, 74, 226, 18))
# The picker's line of help lies below the notch of a MacBook's display.
_HELP_PLACE = Rect(24, 48, 480, 30)
_TYPE_SIZE, _LINE_WIDTH = 20.0, 3.0
# Python sees Ctrl-C only between two waits for an event, so none is longer than this.
_LONGEST_WAIT = 0.1

CocoaRect = tuple[tuple[int, int], tuple[int, int]]


class BoggleAssistKeyPanel(AppKit.NSPanel):  # type: ignore[misc]
    """It takes the keys even with no title bar. Its name must be unique among all Objective-C classes."""

    def canBecomeKeyWindow(self) -> bool:
        return True


class PanelOverlay:
    """An `OverlayWindow` that lets light and clicks through."""

    def __init__(self) -> None:
        _stay_in_the_background()
        self._panel = _new_panel(Rect(0, 0, 1, 1))
        self._panel.setOpaque_(False)
        self._panel.setBackgroundColor_(AppKit.NSColor.clearColor())
        self._panel.setHasShadow_(False)
        self._panel.setIgnoresMouseEvents_(True)
        # While this lasts, App Nap does not slow our polling when the panel is hidden.
        self._activity = AppKit.NSProcessInfo.processInfo().beginActivityWithOptions_reason_(
            AppKit.NSActivityUserInitiatedAllowingIdleSystemSleep, "showing hints"
        )

    def show(self, png: bytes, area: Rect) -> None:
        with objc.autorelease_pool():
            self._panel.setFrame_display_(_on_desktop(area), False)
            _show_picture(self._panel, png)
            self._panel.orderFrontRegardless()
        _await_screen()

    def hide(self) -> None:
        self._panel.orderOut_(None)
        _await_screen()

    def ask(self, question: str, answer: str, corner: Point) -> str | None:
        """The game has the keys again as soon as the prompt closes."""
        panel = _new_panel(_prompt_place(corner), takes_keys=True, title=own_windows.PROMPT_TITLE)
        field = AppKit.NSTextField.textFieldWithString_(answer)
        field.setFont_(AppKit.NSFont.systemFontOfSize_(_TYPE_SIZE))
        above, below = (
            AppKit.NSTextField.labelWithString_(text) for text in (question, own_windows.PROMPT_HELP)
        )
        for view, row in zip((above, field, below), _PROMPT_ROWS, strict=True):
            _add_view(panel, view, _within(_PROMPT, row))
        answers: list[str] = []

        def is_last(event: Any) -> bool:
            key = _pressed_key(event)
            if key in (KEY_CODES[ENTER], KEYPAD_ENTER):
                answers.append(str(field.stringValue()))
            elif key != KEY_CODES[ESCAPE]:
                _pass_on(event)
                return False
            return True

        panel.makeKeyAndOrderFront_(None)
        panel.makeFirstResponder_(field)  # This also selects its text, so that typing replaces it.
        _handle_events(own_windows.PROMPT_SECONDS, is_last)
        panel.orderOut_(None)
        _await_screen()
        return answers[0] if answers else None

    def idle(self, seconds: float) -> None:
        _handle_events(seconds)


def _prompt_place(corner: Point) -> Rect:
    """At the corner, unless the prompt would then hang off that display."""
    screens, (left, top) = displays(), corner
    screen = next((each for each in screens if each.holds((left - 1, top - 1))), screens[0])
    return _PROMPT.moved(min(left, screen.right - _PROMPT.width), min(top, screen.bottom - _PROMPT.height))


def pick_rectangle(backdrop: Frame) -> Rect | None:
    """Each display gets a panel, since by default no window can span two."""
    _stay_in_the_background()
    area = backdrop.screen_bounds
    red, green, blue = (part / 255 for part in bytes.fromhex(own_windows.PICKER_COLOUR.removeprefix("#")))
    ink = AppKit.NSColor.colorWithCalibratedRed_green_blue_alpha_(red, green, blue, 1.0)
    covers = [_Cover(backdrop.crop(display), ink) for display in displays() if display.overlaps(area)]
    selection = own_windows.Selection(area)

    def is_last(event: Any) -> bool:
        kind = event.type()
        if kind == AppKit.NSEventTypeRightMouseDown or _pressed_key(event) == KEY_CODES[ESCAPE]:
            return True
        # These are not passed on, because a view that sees a press may keep the drag that follows.
        if kind in (AppKit.NSEventTypeLeftMouseDown, AppKit.NSEventTypeLeftMouseDragged):
            outline = selection.drag(place_of(event.CGEvent()))
            for cover in covers:
                cover.draw(outline)
        elif kind == AppKit.NSEventTypeLeftMouseUp:
            selection.release(place_of(event.CGEvent()))
        else:
            _pass_on(event)
        return bool(selection.picked)

    try:
        _handle_events(math.inf, is_last)
    finally:
        for cover in covers:
            cover.close()
        _await_screen()
    return selection.picked


class _Cover:
    """One display's part of the picture, and of the outline."""

    def __init__(self, part: Frame, ink: Any) -> None:
        self._area = part.screen_bounds
        self._panel = _new_panel(self._area, takes_keys=True)
        _show_picture(self._panel, cv2.imencode(".bmp", part.pixels)[1].tobytes())
        label = AppKit.NSTextField.labelWithString_(own_windows.PICKER_HELP)
        label.setFont_(AppKit.NSFont.systemFontOfSize_(_TYPE_SIZE))
        label.setTextColor_(ink)
        help_place = _HELP_PLACE.moved(self._area.left, self._area.top)
        _add_view(self._panel, label, _within(self._area, help_place))
        self._outline = AppKit.NSBox.alloc().init()
        self._outline.setBoxType_(AppKit.NSBoxCustom)
        self._outline.setTitlePosition_(AppKit.NSNoTitle)
        self._outline.setBorderColor_(ink)
        self._outline.setBorderWidth_(_LINE_WIDTH)
        _add_view(self._panel, self._outline, ((0, 0), (0, 0)))
        self._panel.makeKeyAndOrderFront_(None)

    def draw(self, outline: Rect) -> None:
        self._outline.setFrame_(_within(self._area, outline))

    def close(self) -> None:
        self._panel.orderOut_(None)


def _stay_in_the_background() -> None:
    """Our process then has no icon in the Dock, and never becomes the active application."""
    application = AppKit.NSApplication.sharedApplication()
    application.setActivationPolicy_(AppKit.NSApplicationActivationPolicyAccessory)


def _new_panel(area: Rect, takes_keys: bool = False, title: str = "") -> Any:
    """It is hidden. Showing it leaves the game's application active, on any Space and in full screen too."""
    frame_style = AppKit.NSWindowStyleMaskTitled if title else AppKit.NSWindowStyleMaskBorderless
    kind = BoggleAssistKeyPanel if takes_keys else AppKit.NSPanel
    panel = kind.alloc().initWithContentRect_styleMask_backing_defer_(
        _on_desktop(area),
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


def _on_desktop(area: Rect) -> CocoaRect:
    return _within(displays()[0], area)


def _within(outer: Rect, area: Rect) -> CocoaRect:
    """AppKit measures upwards, from the bottom left corner of a window or of the main display."""
    return (area.left - outer.left, outer.bottom - area.bottom), (area.width, area.height)


def _show_picture(panel: Any, encoded: bytes) -> None:
    """It fills the panel, in place of what was there."""
    data = AppKit.NSData.dataWithBytes_length_(encoded, len(encoded))
    view = AppKit.NSImageView.imageViewWithImage_(AppKit.NSImage.alloc().initWithData_(data))
    view.setImageScaling_(AppKit.NSImageScaleAxesIndependently)
    panel.setContentView_(view)


def _add_view(panel: Any, view: Any, frame: CocoaRect) -> None:
    view.setFrame_(frame)
    panel.contentView().addSubview_(view)


def _handle_events(seconds: float, is_last: Callable[[Any], bool] | None = None) -> None:
    """Keep the windows drawn. `is_last` gets each event in place of AppKit, and ends the wait if true."""

    def handle_next() -> bool:
        with objc.autorelease_pool():
            until = AppKit.NSDate.dateWithTimeIntervalSinceNow_(min(seconds, _LONGEST_WAIT))
            event = AppKit.NSApplication.sharedApplication().nextEventMatchingMask_untilDate_inMode_dequeue_(
                AppKit.NSEventMaskAny, until, AppKit.NSDefaultRunLoopMode, True
            )
            return event is not None and bool((is_last or _pass_on)(event))

    # AppKit does the waiting, so there is no pause of ours.
    Clock().wait_until(handle_next, seconds, pause=0)


def _pass_on(event: Any) -> None:
    """Let AppKit deal with it."""
    AppKit.NSApplication.sharedApplication().sendEvent_(event)


def _await_screen() -> None:
    """AppKit hands changes to the window server only as its run loop turns. One frame is enough for that."""
    _handle_events(1 / 60)


def _pressed_key(event: Any) -> int | None:
    return int(event.keyCode()) if event.type() == AppKit.NSEventTypeKeyDown else None
