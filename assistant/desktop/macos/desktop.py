"""macOS: joins the screen, the windows and the devices into one desktop."""

from collections.abc import Callable
from contextlib import AbstractContextManager, closing

from assistant.desktop.backend import Backend
from assistant.desktop.interface import Desktop, Hotkeys, Keyboard, PlayerInput, Pointer, Window
from assistant.desktop.macos.focus import Focus, focused_window
from assistant.desktop.macos.hearing import MacHotkeys, listening
from assistant.desktop.macos.permissions import Permissions
from assistant.desktop.macos.screen import MacScreen
from assistant.desktop.macos.sending import MacKeyboard, MacPointer
from assistant.desktop.macos.window_list import all_windows, visible_windows


class MacDesktop(Desktop):
    """Asks for each permission before it is needed, since macOS refuses without an error."""

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self._last_focus: Focus | None = None
        self._permissions = Permissions()
        self._permissions.require_capture()
        self.screen = self._cleanup.enter_context(closing(MacScreen(self.clock)))

    def windows(self) -> list[Window]:
        listed = all_windows()
        focus = focused_window(listed)
        in_full_screen = focus.id if focus and focus.is_full_screen() else None
        return list(visible_windows(listed, in_full_screen))

    def focus(self) -> int | None:
        focus = self._last_focus = focused_window(all_windows())
        return focus.id if focus else None

    def check_permissions(self) -> str:
        self._permissions.require_input()
        return "Screen Recording and Accessibility are granted"

    def listening(self, on_input: Callable[[PlayerInput], None]) -> AbstractContextManager[None]:
        self._permissions.require_input()
        return listening(on_input)

    def _open_keyboard(self) -> Keyboard:
        self._permissions.require_input()
        # Play asks for the focus just before each key, so that answer is fresh.
        return MacKeyboard(lambda: bool(self._last_focus and self._last_focus.has_dialog))

    def _open_pointer(self) -> Pointer:
        self._permissions.require_input()
        return MacPointer(self.clock)

    def _open_hotkeys(self) -> Hotkeys:
        self._permissions.require_input()
        return self._cleanup.enter_context(closing(MacHotkeys()))
