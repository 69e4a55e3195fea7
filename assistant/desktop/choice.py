"""The one place that chooses a back end."""

from assistant.desktop.backend import Backend
from assistant.desktop.macos.backend import MacBackend
from assistant.desktop.wayland.backend import SwayBackend, WaylandBackend
from assistant.desktop.windows.backend import WindowsBackend
from assistant.desktop.x11.backend import X11Backend

# The first that suits is taken. Under Wayland DISPLAY is usually set too, but X11 sees few of the windows.
BACKENDS = (WindowsBackend(), MacBackend(), SwayBackend(), WaylandBackend(), X11Backend())


def choose_backend() -> Backend:
    return next(backend for backend in BACKENDS if backend.suits())
