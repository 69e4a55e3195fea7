"""Keys and the pointer, through the session that shares the screen."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager

from assistant.desktop.interface import Keyboard
from assistant.desktop.linux import KEYSYMS
from assistant.desktop.wayland.keymap import keysyms_on_the_keyboard
from assistant.desktop.wayland.pointer import LEFT_BUTTON, BlindPointer
from assistant.desktop.wayland.sharing import Monitor, Sharing
from assistant.errors import DeviceError
from assistant.geometry import Point


class SharedKeyboard(Keyboard):
    """It can type only what is on the user's layout. The desktop drops any other letter without a word."""

    def __init__(self, sharing: Sharing) -> None:
        self._sharing, self._keysyms = sharing, KEYSYMS

    @contextmanager
    def prepared_for(self, letters: set[str]) -> Iterator[set[str]]:
        self._keysyms = keysyms_on_the_keyboard() | KEYSYMS
        yield letters - self._keysyms.keys()

    def tap(self, keys: Sequence[str]) -> None:
        for keysym in filter(None, map(self._keysyms.get, keys)):
            try:
                self._sharing.send("NotifyKeyboardKeysym", "iu", keysym, 1)
            finally:
                self._sharing.send("NotifyKeyboardKeysym", "iu", keysym, 0)

    def modifiers_held(self) -> bool:
        return False  # No portal tells.


class SharedPointer(BlindPointer):
    """`scales` has, for each monitor, the number by which the desktop divides the places that it is sent."""

    keeps_time = False  # The portal passes moves on when it can, and the compositor merges those of a frame.

    def __init__(self, sharing: Sharing, scales: Mapping[Monitor, float]) -> None:
        self._sharing, self._scales = sharing, scales

    def _move(self, point: Point) -> None:
        monitor = next((each for each in self._scales if each.bounds.holds(point)), None)
        if not monitor:
            raise DeviceError("the pointer would have to leave the monitors that are shared")
        bounds, scale = monitor.bounds, self._scales[monitor]
        x, y = (point[0] - bounds.left) * scale, (point[1] - bounds.top) * scale
        # A scaled GNOME wants pixels, but its portal refuses numbers beyond the monitor's size in units.
        near_x, near_y = min(x, bounds.width - 1), min(y, bounds.height - 1)
        if (near_x, near_y) != (x, y) and self.is_pressed and (last := self.position()):
            # A detour would drag over other tiles.
            self._sharing.send("NotifyPointerMotion", "dd", point[0] - last[0], point[1] - last[1])
            return
        self._sharing.send("NotifyPointerMotionAbsolute", "udd", monitor.node, near_x, near_y)
        if (near_x, near_y) != (x, y):
            self._sharing.send("NotifyPointerMotion", "dd", (x - near_x) / scale, (y - near_y) / scale)

    def _set_button(self, is_down: bool) -> None:
        self._sharing.send("NotifyPointerButton", "iu", LEFT_BUTTON, int(is_down))
