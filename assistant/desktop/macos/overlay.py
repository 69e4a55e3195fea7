"""macOS: a window that lets light and clicks through."""

import tkinter

import AppKit

from assistant.desktop.tk_window import ClickThrough


class TransparentWindow(ClickThrough):
    """It has no shadow and no icon in the Dock."""

    clear_colour = "systemTransparent"

    def __init__(self, window: tkinter.Tk) -> None:
        super().__init__(window)
        window.attributes("-transparent", True)
        AppKit.NSApp.setActivationPolicy_(AppKit.NSApplicationActivationPolicyAccessory)
        for each in AppKit.NSApp.windows():
            each.setIgnoresMouseEvents_(True)
            each.setHasShadow_(False)
