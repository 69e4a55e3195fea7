"""macOS: our own windows, in AppKit. Tk would take the keyboard at each show, and Tk 9 is not see-through."""

from collections.abc import Callable

import AppKit
import objc

from assistant.desktop.macos import panels, picker, prompt
from assistant.desktop.own_windows import POLL_SECONDS, OverlayWindow
from assistant.frame import Frame
from assistant.geometry import Point, Rect


class PanelOverlay:
    """An `OverlayWindow` that lets light and clicks through."""

    def __init__(self) -> None:
        self._panel = panels.new_panel(Rect(0, 0, 1, 1))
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
            self._panel.setFrame_display_(panels.on_desktop(area), False)
            panels.show_picture(self._panel, png)
            self._panel.orderFrontRegardless()
        panels.await_screen()

    def hide(self) -> None:
        self._panel.orderOut_(None)
        panels.await_screen()

    def ask(self, question: str, answer: str, corner: Point) -> str | None:
        return prompt.ask(question, answer, corner)

    def run(self, poll: Callable[[], bool]) -> None:
        while poll():
            panels.handle_events(POLL_SECONDS)


class AppKitWindows:
    """`OwnWindows` for a process that has no icon in the Dock and never becomes the active application."""

    def __init__(self) -> None:
        application = AppKit.NSApplication.sharedApplication()
        application.setActivationPolicy_(AppKit.NSApplicationActivationPolicyAccessory)

    def open_overlay(self) -> OverlayWindow:
        return PanelOverlay()

    def pick_rectangle(self, backdrop: Frame, colour: str) -> Rect | None:
        return picker.pick_rectangle(backdrop, colour)
