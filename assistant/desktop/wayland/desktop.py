"""GNOME, KDE and any other compositor, through the portals."""

from collections.abc import Mapping
from contextlib import ExitStack, closing, suppress
from functools import cached_property
from typing import TYPE_CHECKING

from assistant.desktop.backend import Backend
from assistant.desktop.interface import Desktop, Hotkeys, Keyboard, Pointer, Window
from assistant.desktop.linux import APP_ID
from assistant.desktop.wayland.portal import Portal
from assistant.desktop.wayland.screenshot import WholeScreen
from assistant.desktop.wayland.shared_input import SharedKeyboard, SharedPointer
from assistant.desktop.wayland.sharing import HOW_TO_ALLOW, Sharing
from assistant.desktop.wayland.shortcuts import PortalHotkeys
from assistant.errors import DeviceError, NotAllowedError, UnavailableError, UnsupportedError
from assistant.frame import Frame
from assistant.geometry import Point, Rect

if TYPE_CHECKING:
    from assistant.desktop.wayland.shared_screen import SharedScreen

_BY_HAND = "Enter the words yourself"
_DISPLAYS = "org.gnome.Mutter.DisplayConfig"


class WaylandDesktop(Desktop):
    """No portal reports windows or the focus, so each monitor stands for one window.

    The screen is asked for when it is first used. Where it cannot be shared, single screenshots are taken.
    """

    # A busy stream is this late. With it, a wait for the game also outlasts the renewal of a stream.
    picture_delay = 0.3

    def __init__(self, backend: Backend) -> None:
        super().__init__(backend)
        self.screen = self
        self._hotkeys = self._cleanup.enter_context(closing(PortalHotkeys(self._dialog)))
        self._screenshots, self._session = WholeScreen(self._dialog), ExitStack()
        self._shared: SharedScreen | None = None
        self._obstacle: UnavailableError | None = None  # why the screen cannot be shared here

    def monitors(self) -> list[Rect]:
        return (self._share() or self._screenshots).monitors()

    def grab(self, area: Rect) -> Frame:
        return (self._share() or self._screenshots).grab(area)

    def windows(self) -> list[Window]:
        if not (shared := self._share()):
            return []
        return [
            Window(number, each.bounds, zoom=self._gnome_scales.get(each.bounds[:2], scale) / scale)
            for number, (each, scale) in enumerate(shared.scales.items(), 1)
        ]

    def focus(self) -> int | None:
        return None

    def resume(self) -> None:
        """GNOME ends the sharing whenever the screen blanks or locks."""
        if self._shared and self._shared.sharing.has_ended:
            self._stop_sharing()

    def require_polling(self) -> None:
        if self._screenshots.has_used_portal and not self._shared:
            raise UnsupportedError(
                f"{self._obstacle and self._obstacle.problem}, and each screenshot may flash the screen, "
                "so it is not watched",
                advice="Read each board when you need it",
            )

    def check_permissions(self) -> str:
        self._input()
        return "the screen, the keyboard and the pointer are shared"

    def ask_for_input(self) -> None:
        if self._shared and not self._shared.sharing.has_input:
            self._stop_sharing()
        self._obstacle = None  # Whatever kept us from sharing before may have gone.
        self._share(needs_input=True)

    def open_input(self) -> None:
        super().open_input()
        self._hotkeys.ask_for_stop_key()

    def expect_hotkeys(self, uses: Mapping[str, str], stop_key: str) -> None:
        self._hotkeys.expect(uses, stop_key)

    def _open_keyboard(self) -> Keyboard:
        return SharedKeyboard(self._input().sharing)

    def _open_pointer(self) -> Pointer:
        shared = self._input()
        # GNOME takes places in pixels, and KDE in the desktop's units.
        scales = shared.scales if self._gnome_scales else dict.fromkeys(shared.scales, 1.0)
        return SharedPointer(shared.sharing, scales)

    def _open_hotkeys(self) -> Hotkeys:
        return self._hotkeys

    def _stop_sharing(self) -> None:
        self._session.close()
        self._shared = None
        for device in ("keyboard", "pointer"):
            vars(self).pop(device, None)

    def _dialog(self, advice: str) -> None:
        self.on_dialog(advice)

    def _input(self) -> "SharedScreen":
        if not (shared := self._share(needs_input=True)):
            assert self._obstacle
            raise UnsupportedError(
                f"{self._obstacle.problem}, so no keys or clicks can be sent",
                advice=self._obstacle.advice or _BY_HAND,
            )
        if not shared.sharing.has_input:
            raise NotAllowedError(
                "the screen is shared, but not the keyboard and the pointer",
                advice=f"The next play asks again. {HOW_TO_ALLOW}",
            )
        return shared

    @cached_property
    def _portal(self) -> Portal:
        portal = self._cleanup.enter_context(closing(Portal(APP_ID)))
        self._cleanup.callback(self._session.close)
        return portal

    def _share(self, needs_input: bool = False) -> "SharedScreen | None":
        if self._shared or self._obstacle:
            return self._shared
        try:
            if not self._portal.has("RemoteDesktop"):
                raise DeviceError("this desktop has no portal for remote control")
            from assistant.desktop.wayland.shared_screen import SharedScreen

            sharing = self._session.enter_context(closing(Sharing(self._portal, needs_input, self._dialog)))
            self._shared = self._session.enter_context(closing(SharedScreen(sharing)))
        except ImportError as error:
            advice = f"Install it: {self.backend.how_to_install('pipewire')}"
            self._obstacle = DeviceError(f"PipeWire cannot be loaded ({error})", advice=advice)
        except DeviceError as error:
            self._session.close()
            self._obstacle = error
        return self._shared

    @cached_property
    def _gnome_scales(self) -> dict[Point, float]:
        """Each monitor's scale, by its corner. Empty on another desktop."""
        with suppress(DeviceError):
            state = self._portal.call_another(_DISPLAYS, "/" + _DISPLAYS.replace(".", "/"), "GetCurrentState")
            return {(left, top): scale for left, top, scale, *_ in state[2]}
        return {}
