"""X11: windows and focus."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import cached_property
from typing import Any

from Xlib import X
from Xlib.error import XError

from assistant.desktop.backend import Backend
from assistant.desktop.interface import Desktop, Hotkeys, Keyboard, PlayerInput, Pointer, Window
from assistant.desktop.mss_screen import MssScreen
from assistant.desktop.x11.display import close_display, failing_cleanly, import_pyautogui, open_display
from assistant.desktop.x11.hotkeys import X11Hotkeys
from assistant.desktop.x11.listener import listening
from assistant.desktop.x11.sending import X11Keyboard, X11Pointer
from assistant.geometry import Rect


class X11Desktop(Desktop):
    """It can hold the server, so that the focus cannot move between a check and a key."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._display = open_display()
        self._cleanup.callback(close_display, self._display)
        self.screen = self._cleanup.enter_context(closing(MssScreen()))
        self._last_focus: tuple[int, int | None] = (0, None)

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        self._display.grab_server()
        try:
            yield
        finally:
            self._display.ungrab_server()
            self._display.flush()

    def listening(self, on_input: Callable[[PlayerInput], None]) -> AbstractContextManager[None]:
        return listening(on_input)

    def _open_keyboard(self) -> Keyboard:
        self._share_connection()
        return X11Keyboard(self._display)

    def _open_pointer(self) -> Pointer:
        self._share_connection()
        return X11Pointer(self._display)

    def _share_connection(self) -> None:
        """A server that is held answers one connection only, so from now on we use pyautogui's."""
        self._display = failing_cleanly(import_pyautogui().platformModule._display)

    def _open_hotkeys(self) -> Hotkeys:
        return self._cleanup.enter_context(closing(X11Hotkeys()))

    def windows(self) -> list[Window]:
        root = self._display.screen().root
        stack = self._property(root, "_NET_CLIENT_LIST_STACKING")
        # With no window manager, the root's children are the windows.
        ids = stack if stack is not None else [child.id for child in root.query_tree().children]
        return [window for each in reversed(ids) if (window := self._describe(each))]

    def focus(self) -> int | None:
        # We ask the server, because the window manager's _NET_ACTIVE_WINDOW lags behind it.
        focused = self._display.get_input_focus().focus
        if focused == X.PointerRoot:
            focused = self._display.screen().root.query_pointer().child
        if isinstance(focused, int):
            return None
        if focused.id != self._last_focus[0]:
            self._last_focus = focused.id, self._top_level(focused)
        return self._last_focus[1]

    def has_closed(self, window: Window) -> bool:
        try:
            self._display.create_resource_object("window", window.id).get_attributes()
        except XError:
            return True
        return False

    def _top_level(self, window: Any) -> int | None:
        try:
            while self._property(window, "WM_STATE") is None:
                tree = window.query_tree()
                if not tree.parent or tree.parent.id == tree.root.id:
                    break
                window = tree.parent
        except XError:
            return None
        return int(window.id)

    def _describe(self, window_id: int) -> Window | None:
        window = self._display.create_resource_object("window", window_id)
        try:
            attributes = window.get_attributes()
            if attributes.map_state != X.IsViewable or attributes.win_class == X.InputOnly:
                return None
            size, corner = window.get_geometry(), self._display.screen().root.translate_coords(window, 0, 0)
            pid = self._property(window, "_NET_WM_PID")
            states = self._property(window, "_NET_WM_STATE") or ()
            full = self._display.get_atom("_NET_WM_STATE_FULLSCREEN") in states
            return Window(
                window_id,
                Rect(corner.x, corner.y, size.width, size.height),
                # The instance name is left out, since it can be a profile's path or a page's address.
                (self._text(window, "WM_CLASS").strip("\0").split("\0")[-1],),
                pid[0] if pid else None,
                bare=full or self._text(window, "WM_WINDOW_ROLE") == "pop-up",
                zoom=self._zoom,
            )
        except XError:  # The window has closed meanwhile.
            return None

    @cached_property
    def _zoom(self) -> float:
        dpi = re.search(r"Xft\.dpi:\s*(\d+)", self._text(self._display.screen().root, "RESOURCE_MANAGER"))
        return max(1.0, int(dpi[1]) / 96) if dpi else 1.0

    def _property(self, window: Any, name: str) -> Any:
        found = window.get_property(self._display.get_atom(name), X.AnyPropertyType, 0, 20_000)
        return None if found is None else found.value

    def _text(self, window: Any, name: str) -> str:
        value = self._property(window, name) or ""
        return value.decode("latin-1") if isinstance(value, bytes) else str(value)
