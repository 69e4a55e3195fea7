"""A desktop with the simulated game in a browser window, and perhaps other windows over it."""

from contextlib import contextmanager
from dataclasses import replace

import numpy as np

from assistant.desktop.backend import Backend
from assistant.desktop.interface import Desktop, Keyboard, PlayerInput, Pointer, Window
from assistant.frame import Frame
from assistant.geometry import Placement, Rect
from tests.simulation import page
from tests.simulation.clock import SimulatedClock
from tests.simulation.game import SimulatedGame

SCREEN = Rect(0, 0, 1140, 600)
GAME = 1  # the id of the game's window
# About what these take on X11, in seconds.
_GRAB_SECONDS, _EVENT_SECONDS = 0.003, 0.0005


class SimulatedBackend(Backend):
    name, capture_advice, input_advice = "simulated", "", ""

    def __init__(self, desktop, lacking):
        self._desktop, self.unsupported = desktop, dict.fromkeys(lacking, "not in this simulation")

    def suits(self):
        return True

    def how_to_install(self, program):
        return f"get {program}"

    def connect(self):
        return self._desktop

    def read_clipboard(self):
        return ""

    add_launcher = remove_launcher = None


class SimulatedDesktop(Desktop):
    """`sent` lists each key, each place that the pointer moved to, and "press" and "release"."""

    def __init__(self, lacking=(), **game):
        super().__init__(SimulatedBackend(self, lacking))
        self.screen, self.clock = self, SimulatedClock()
        self.game = SimulatedGame(self.clock, **game)
        self.focused, self.sent, self.keys_elsewhere = GAME, [], []
        self.pointer_at, self.modifier_down, self.grab_error, self.actions = (1000, 580), False, None, {}
        self.on_send = lambda: None
        self._windows = {GAME: Window(GAME, Rect(20, 20, page.WIDTH, page.HEIGHT), ("chromium",))}
        self._pictures, self._listeners, self.is_deaf = {}, [], False

    def open_window(self, picture, left, top, name="viewer"):
        """Put a window with this picture on top, and return its id."""
        window = Window(max(self._windows) + 1, Rect(left, top, *picture.shape[1::-1]), (name,))
        self._windows[window.id], self._pictures[window.id] = window, picture
        return window.id

    def close_window(self, window):
        del self._windows[window]

    def change_window(self, window, **changes):
        self._windows[window] = replace(self._windows[window], **changes)
        if window == GAME and "bounds" in changes:
            # A page that moves under the pointer sees the pointer move.
            left, top = changes["bounds"][:2]
            self.game.receive("move", (self.pointer_at[0] - left, self.pointer_at[1] - top))

    def hit(self, key):
        """The user presses a hotkey."""
        self.actions[key]()

    def user_does(self, kind, value=None):
        """A "key", or a "move", "press" or "release" at a place in the game's window."""
        if kind != "key":
            self.pointer_at = self.in_game(value)
        self.game.receive(kind, value)
        self.tell_listeners(kind, value)

    def tell_listeners(self, kind, value=None):
        for listener in self._listeners:
            listener(PlayerInput(kind, key=value) if kind == "key" else PlayerInput(kind, self.pointer_at))

    def user_clicks(self, point):
        for kind in ("move", "press", "release"):
            self.user_does(kind, point)

    def in_game(self, point):
        """A place in the game's window, on the screen."""
        bounds = self._windows[GAME].bounds
        return bounds.left + point[0], bounds.top + point[1]

    def send(self, event, kind, value=None):
        self.sent.append(event)
        self.tell_listeners(kind, value)
        if kind != "key":
            bounds = self._windows[GAME].bounds
            self.game.receive(kind, (self.pointer_at[0] - bounds.left, self.pointer_at[1] - bounds.top))
        elif self.focused == GAME:
            self.game.receive(kind, value)
        else:
            self.keys_elsewhere.append(value)
        self.clock.sleep(_EVENT_SECONDS)
        self.on_send()

    # What follows is the interface of a desktop, a screen and hotkeys.

    def windows(self):
        return list(reversed(self._windows.values()))

    def focus(self):
        return self.focused

    def has_closed(self, window):
        return window.id not in self._windows

    def monitors(self):
        return [SCREEN]

    def grab(self, area):
        self.clock.sleep(_GRAB_SECONDS)
        if self.grab_error:
            raise self.grab_error
        shot = np.full((area.height, area.width, 3), 60, np.uint8)
        for window in self._windows.values():
            picture = page.draw(self.game.view) if window.id == GAME else self._pictures[window.id]
            if (part := window.bounds.clip(area)).area:
                shown = picture[part.moved(-window.bounds.left, -window.bounds.top).slices]
                shot[part.moved(-area.left, -area.top).slices] = shown
        return Frame(shot, Placement((area.left, area.top)))

    @contextmanager
    def bound(self, key, action, with_modifiers=False):
        self.actions[key] = action
        try:
            yield
        finally:
            del self.actions[key]

    @contextmanager
    def listening(self, on_input):
        if self.is_deaf:
            super().listening(on_input)
        self._listeners.append(on_input)
        try:
            yield
        finally:
            self._listeners.remove(on_input)

    def held(self):
        return False

    def _open_keyboard(self):
        return _Keyboard(self)

    def _open_pointer(self):
        return _Pointer(self)

    def _open_hotkeys(self):
        return self


class _Keyboard(Keyboard):
    def __init__(self, desktop):
        self._desktop, self.lacks = desktop, set()

    @contextmanager
    def prepared_for(self, letters):
        yield letters & self.lacks

    def tap(self, keys):
        for key in keys:
            self._desktop.send(key, "key", key)

    def modifiers_held(self):
        return self._desktop.modifier_down


class _Pointer(Pointer):
    def __init__(self, desktop):
        self._desktop = desktop

    def position(self):
        return self._desktop.pointer_at

    def move(self, point):
        self._desktop.pointer_at = point
        self._desktop.send(point, "move")

    def press(self):
        self.is_pressed = True
        self._desktop.send("press", "press")

    def release(self):
        self.is_pressed = False
        self._desktop.send("release", "release")
