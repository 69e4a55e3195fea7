"""A private, headless GNOME with the real portals. It runs from a Debian 13 in a folder, and needs root."""

import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from typing import Any

from jeepney import DBusAddress, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from assistant.desktop.wayland.pointer import LEFT_BUTTON
from tools.sandbox.browser import BrowserSandbox, PracticeGame
from tools.sandbox.processes import wait_for

SYSTEM = Path.home() / ".cache" / "boggle-assist-gnome" / "trixie"
_PROJECT = Path(__file__).resolve().parents[2]
_PACKAGES = (
    "gnome-shell gnome-control-center xdg-desktop-portal xdg-desktop-portal-gnome dbus pipewire wireplumber "
    "libgl1-mesa-dri libegl1 libgles2 fonts-dejavu-core at-spi2-core chromium libglib2.0-bin foot"
).split()
_SETTINGS = (
    "org.gnome.shell welcome-dialog-last-shown-version '999'",
    "org.gnome.desktop.interface enable-animations false",
    "org.gnome.desktop.interface enable-hot-corners false",
    "org.gnome.desktop.session idle-delay 0",
    "org.gnome.desktop.wm.keybindings move-to-corner-se ['F12']",
    "org.gnome.desktop.wm.keybindings move-to-monitor-right ['F11']",
    "org.gnome.desktop.wm.keybindings move-to-corner-sw ['F3']",
    "org.gnome.desktop.wm.keybindings move-to-corner-nw ['F4']",
)
_KEYSYMS = {"Return": 0xFF0D, "Escape": 0xFF1B, "Alt": 0xFFE9, "Tab": 0xFF09, "Super": 0xFFEB, "Ctrl": 0xFFE3}
_KEYSYMS |= {f"F{number}": 0xFFBD + number for number in range(1, 13)}
_REMOTE = "org.gnome.Mutter.RemoteDesktop"


def install() -> None:
    """Once: about 1.6 GB."""
    if not SYSTEM.exists():
        partial = SYSTEM.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.parent.mkdir(parents=True, exist_ok=True)
        include = f"--include={','.join(_PACKAGES)}"
        subprocess.run(["mmdebstrap", "--quiet", "--variant=apt", include, "trixie", partial], check=True)
        partial.rename(SYSTEM)


class Gnome(BrowserSandbox):
    """`start` and `run` are for programs outside, such as ours. They share its bus and its home."""

    def __init__(self, scale: int = 1, logical_layout: bool = False, monitors: int = 1) -> None:
        """With `logical_layout`, as for fractional scales, the desktop is not measured in pixels."""
        super().__init__()
        install()
        with ExitStack() as on_failure:
            on_failure.push(self)
            self._start_buses()
            features = "['scale-monitor-framebuffer']" if logical_layout else "[]"
            for setting in (*_SETTINGS, f"org.gnome.mutter experimental-features {features}"):
                self.run(*self.inside("gsettings", "set", *setting.split()), check=True)
            self.start(*self.inside("pipewire"))
            wait_for((self.home / "run" / "pipewire-0").exists, "PipeWire")
            self.start(*self.inside("wireplumber"))
            screens = ["--virtual-monitor", f"{1280 * scale}x{800 * scale}"] * monitors
            self.start(*self.inside("gnome-shell", "--headless", "--wayland", "--no-x11", *screens))
            wait_for(lambda: self._has("org.gnome.Shell.Screenshot"), "GNOME Shell", 120)
            wait_for(self._shows_overview, "the overview, with which it starts")
            self._arrange(scale, monitors)
            self.take_the_keyboard()
            on_failure.pop_all()

    def inside(self, *command: str) -> list[str]:
        """Our Python is there too, since the desktop starts our launcher."""
        shared = [self.home, _PROJECT, sys.prefix, *[sys.base_prefix] * (sys.base_prefix != "/usr")]
        binds = [str(part) for path in shared for part in ("--bind", path, path)]
        mounts = "--dev /dev --proc /proc --tmpfs /run --tmpfs /tmp --setenv PATH /usr/bin".split()
        return ["bwrap", "--bind", str(SYSTEM), "/", *mounts, *binds, *command]

    def browser_command(self) -> list[str]:
        return self.inside("chromium", "--ozone-platform=wayland")

    def press(self, *keys: str) -> None:
        """As a person would: all down, and then all up. It goes to Mutter itself, and not by the portal."""
        for key, is_down in [*((key, True) for key in keys), *((key, False) for key in reversed(keys))]:
            self._call(self._remote, "NotifyKeyboardKeysym", "ub", _KEYSYMS.get(key) or ord(key), is_down)
            time.sleep(0.03)

    def click(self, x: int, y: int) -> None:
        """In the desktop's units. The pointer can only be moved by steps, so it first goes to the corner."""
        for step in ((-9999.0, -9999.0), (float(x), float(y))):
            self._call(self._remote, "NotifyPointerMotionRelative", "dd", *step)
            time.sleep(0.2)
        for is_down in (True, False):
            self._call(self._remote, "NotifyPointerButton", "ib", LEFT_BUTTON, is_down)
            time.sleep(0.1)

    def practice(self, **game: Any) -> PracticeGame:
        server = self.serve(**game)
        browser = self.browse("--start-maximized", server.url)
        wait_for(lambda: server.record, "the page", 90)
        self.leave_overview()
        wait_for(lambda: server.record["focused"], "the page's focus")
        time.sleep(1)
        return PracticeGame(server, browser, "")

    def leave_overview(self) -> None:
        while self._shows_overview():
            self.press("Escape")
            time.sleep(0.5)

    def _shows_overview(self) -> bool:
        shell = DBusAddress("/org/gnome/Shell", "org.gnome.Shell", "org.freedesktop.DBus.Properties")
        return bool(self._call(shell, "Get", "ss", "org.gnome.Shell", "OverviewActive")[0][1])

    def _start_buses(self) -> None:
        runtime = self.home / "run"
        runtime.mkdir(0o700)
        self.env |= {
            "XDG_RUNTIME_DIR": str(runtime),
            "XDG_CURRENT_DESKTOP": "GNOME",
            "XDG_SESSION_TYPE": "wayland",
            "WAYLAND_DISPLAY": "wayland-0",
            "LIBGL_ALWAYS_SOFTWARE": "1",
            "GSK_RENDERER": "cairo",
        }
        # The shell wants a system bus, and an empty one will do.
        for kind in ("SYSTEM", "SESSION"):
            address = self.env[f"DBUS_{kind}_BUS_ADDRESS"] = f"unix:path={runtime / kind}"
            daemon = self.inside("dbus-daemon", "--session", f"--address={address}", "--print-address")
            printed = self.start(*daemon, stdout=subprocess.PIPE).stdout
            # Its socket is there before it listens. The address comes after.
            assert printed and printed.readline(), "the bus did not start"
        self.bus = self.cleanup.enter_context(open_dbus_connection(address))

    def _has(self, name: str) -> bool:
        return bool(self.bus.send_and_get_reply(message_bus.NameHasOwner(name)).body[0])

    def _arrange(self, scale: int, monitors: int) -> None:
        layout = []
        for number in range(monitors):
            place = ["--right-of", f"Meta-{number - 1}"] if number else ["--primary"]
            layout += ["--logical-monitor", "--monitor", f"Meta-{number}", "--scale", str(scale), *place]
        self.run(*self.inside("gdctl", "set", *layout), check=True)

    def take_the_keyboard(self) -> None:
        remote = DBusAddress("/org/gnome/Mutter/RemoteDesktop", _REMOTE, _REMOTE)
        [path] = self._call(remote, "CreateSession")
        self._remote = DBusAddress(path, _REMOTE, f"{_REMOTE}.Session")
        self._call(self._remote, "Start")
        self.press("Ctrl")  # The seat has no keyboard until then.

    def _call(self, address: DBusAddress, method: str, signature: str | None = None, *body: Any) -> Any:
        return unwrap_msg(self.bus.send_and_get_reply(new_method_call(address, method, signature, body)))
