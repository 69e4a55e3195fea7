"""A desktop made of pictures, which records what it is sent."""

from contextlib import nullcontext

from assistant.desktop.base import Desktop, Hands, Window
from assistant.frame import Frame
from assistant.geometry import Rect


class FakeHands(Hands):
    def __init__(self):
        self.sent, self.at, self.down = [], (5, 50), False
        self.after = lambda: None

    def _record(self, event):
        self.sent.append(event)
        self.after()

    def tap(self, keys):
        for key in keys:
            self._record(key)

    def modifiers_held(self):
        return False

    def position(self):
        return self.at

    def move(self, point):
        self.at = point
        self._record(point)

    def button(self, down):
        self.down = down
        self._record(down)

    def release_all(self):
        self.down = False


class FakeDesktop(Desktop):
    def __init__(self, pixels):
        self.pixels, self.screen, self.app = pixels, self, "game"

    def monitors(self):
        return [Rect(0, 0, *self.pixels.shape[1::-1])]

    def grab(self, area):
        return Frame(self.pixels.copy()).crop(area)

    def windows(self):
        return [Window(1, self.monitors()[0], self.app)]

    def focus(self):
        return 1

    def open_hands(self):
        return FakeHands()

    def open_hotkeys(self):
        return self

    def bound(self, key, action):
        return nullcontext()

    def held(self):
        return False
