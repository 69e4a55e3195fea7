"""macOS: typing and drags."""

from collections.abc import Sequence

import Quartz

from assistant.desktop.autogui import AutoGuiPointer
from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE, Keyboard
from assistant.geometry import Point


class MacKeyboard(Keyboard):
    """Types through pynput, because pyautogui presses US key positions, which are other letters on AZERTY."""

    def __init__(self) -> None:
        from pynput import keyboard

        self._keyboard = keyboard.Controller()
        self._special = {
            ENTER: keyboard.Key.enter,
            BACKSPACE: keyboard.Key.backspace,
            ESCAPE: keyboard.Key.esc,
        }

    def tap(self, keys: Sequence[str]) -> None:
        for key in keys:
            self._keyboard.tap(self._special.get(key, key))

    def modifiers_held(self) -> bool:
        flags = Quartz.CGEventSourceFlagsState(Quartz.kCGEventSourceStateHIDSystemState)
        masks = ("Shift", "Control", "Alternate", "Command")
        return any(flags & getattr(Quartz, f"kCGEventFlagMask{name}") for name in masks)


class MacPointer(AutoGuiPointer):
    """Sends drag events while the button is down, because macOS does not take plain moves as a drag."""

    def __init__(self) -> None:
        super().__init__()
        self._gui.DARWIN_CATCH_UP_TIME = 0.002

    def move(self, point: Point) -> None:
        if self.is_pressed:
            self._gui.dragTo(*point, button="left", mouseDownUp=False)
        else:
            super().move(point)
