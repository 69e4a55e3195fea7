"""What every Wayland pointer has in common."""

from abc import abstractmethod

from assistant.desktop.interface import Pointer
from assistant.geometry import Point

# This is Linux's code for the button.
LEFT_BUTTON = 272


class BlindPointer(Pointer):
    """Wayland tells no program where the pointer is, so this knows only where we have put it."""

    sees_the_player = False
    _place: Point | None = None

    def position(self) -> Point | None:
        return self._place

    def move(self, point: Point) -> None:
        self._move(point)
        self._place = point

    def press(self) -> None:
        if self._place:
            self._move(self._place)  # The player may have moved it since.
        self.is_pressed = True
        self._set_button(True)

    def release(self) -> None:
        if self.is_pressed:
            self.is_pressed = False
            self._set_button(False)

    @abstractmethod
    def _move(self, point: Point) -> None: ...

    @abstractmethod
    def _set_button(self, is_down: bool) -> None: ...
