"""What X11 and Wayland share: names of keys and packages, the clipboard, notifications, and the menu."""

import html
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote, urlparse

from platformdirs import user_data_path

from assistant.desktop import programs
from assistant.desktop.backend import APP_NAME, ICON, Backend
from assistant.desktop.interface import BACKSPACE, ENTER, ESCAPE
from assistant.errors import DeviceError
from solver.files import write_atomically

# The portals know a program by the name of its desktop entry.
APP_ID, STOP_KEY_APP_ID = "org.boggle_assist.App", "org.boggle_assist.StopKey"

KEYSYMS = {ENTER: 0xFF0D, BACKSPACE: 0xFF08, ESCAPE: 0xFF1B}
_KEYSYM_NAMES = {ESCAPE: "Escape", "pageup": "Page_Up", "pagedown": "Page_Down"}
_INSTALL = {"apt": "apt install", "dnf": "dnf install", "zypper": "zypper install", "pacman": "pacman -S"}
# A package has the same name as its program, except for these.
_PACKAGES = {
    "tesseract": {
        "apt": "tesseract-ocr",
        "zypper": "tesseract-ocr",
        "pacman": "tesseract tesseract-data-eng",
    },
    "tk": {"apt": "python3-tk", "dnf": "python3-tkinter", "zypper": "python3-tk"},
    "wl-paste": dict.fromkeys(_INSTALL, "wl-clipboard"),
    "xcb": {
        "apt": "libxcb1 libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0",
        "zypper": "libxcb1 libxcb-randr0 libxcb-render0 libxcb-shm0 libxcb-xfixes0",
        "dnf": "libxcb",
        "pacman": "libxcb",
    },
}
_IMAGE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/bmp")
_TEXT_TYPES = ("UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "STRING")
_NOTIFICATIONS = "org.freedesktop.Notifications"
# This runs its arguments, and shows the end of their errors if they fail. It is for the shell, because our
# Python may be what is broken. The quiet exit codes are those of success, and of being told to end.
_SHOW_FAILURE = """
errors=$("$@" 2>&1 >/dev/null); code=$?
case $code in 0|5|130|137|143) exit;; esac
text=$(echo "$0 could not run."; echo; printf '%s\\n' "$errors" | tail -n 5; echo "(exit code $code)")
if command -v zenity; then zenity --error --no-markup --title="$0" --text="$text"
elif command -v kdialog; then kdialog --title "$0" --error "$text"
else notify-send --urgency=critical "$0" "$text" || xmessage -center "$text"; fi
"""


class LinuxBackend(Backend):
    """Any Linux desktop."""

    def how_to_install(self, program: str) -> str:
        for manager, command in _INSTALL.items():
            if shutil.which(manager):
                return f"sudo {command} {_PACKAGES.get(program, {}).get(manager, program)}"
        return f"your system's package for {program}"

    def notify(self, text: str) -> None:
        from jeepney import DBusAddress, new_method_call
        from jeepney.io.blocking import open_dbus_connection

        service = DBusAddress("/org/freedesktop/Notifications", _NOTIFICATIONS, _NOTIFICATIONS)
        body = html.escape(text, quote=False)
        fields: tuple[object, ...] = (APP_NAME, 0, str(ICON), APP_NAME, body, [], {}, -1)
        with suppress(KeyError, OSError), open_dbus_connection("SESSION") as bus:
            bus.send_and_get_reply(new_method_call(service, "Notify", "susssasa{sv}i", fields), timeout=2)

    def add_launcher(self, command: Sequence[str]) -> Path:
        _write_entry(APP_ID, ["sh", "-c", _SHOW_FAILURE, APP_NAME, *command], in_menu=True)
        return _entry(APP_ID)

    def remove_launcher(self) -> bool:
        entry = _entry(APP_ID)
        was_in_menu = entry.exists() and b"NoDisplay=false" in entry.read_bytes()
        entry.unlink(missing_ok=True)
        return was_in_menu


def read_clipboard_by(list_types: Sequence[str], paste: Sequence[str]) -> bytes | Path | str:
    """`list_types` is the command that names what is on offer, and `paste` takes one such name."""
    try:
        offered = programs.output(*list_types).decode(errors="replace").split()
    except DeviceError:  # Both programs fail when the clipboard is empty.
        return ""
    if images := [kind for kind in _IMAGE_TYPES if kind in offered]:
        return programs.output(*paste, images[0])
    if "text/uri-list" in offered:
        addresses = programs.output(*paste, "text/uri-list").decode(errors="replace")
        address = urlparse(addresses.split("\n")[0].strip())
        if address.scheme == "file":
            return Path(unquote(address.path))
    texts = [kind for kind in _TEXT_TYPES if kind in offered]
    return programs.output(*paste, texts[0]).decode(errors="replace") if texts else ""


def keysym_name(key: str) -> str:
    """X11's name for a hotkey, which is given without its modifiers."""
    return _KEYSYM_NAMES.get(key) or (key.capitalize() if len(key) > 1 else key)


def ensure_desktop_entry(app_id: str) -> bool:
    """The portals need one, even if the user wants none in the menu. Returns whether it is new."""
    if not _entry(app_id).exists():
        with suppress(OSError):  # Then the portals guess who we are.
            _write_entry(app_id, ["true"], in_menu=False)
            return True
    return False


def _entry(app_id: str) -> Path:
    return user_data_path() / "applications" / f"{app_id}.desktop"


def _write_entry(app_id: str, command: Sequence[str], in_menu: bool) -> None:
    # The format quotes each argument as a shell would, and then escapes the whole line again.
    quoted = ('"{}"'.format(re.sub(r'["`$\\]', r"\\\g<0>", part).replace("%", "%%")) for part in command)
    fields = {
        "Type": "Application",
        "Name": APP_NAME,
        "Comment": "Find the words of a word-grid game",
        "Exec": " ".join(quoted),
        "Icon": str(ICON),
        "Categories": "Game;",
        "NoDisplay": str(not in_menu).lower(),
    }
    lines = [key + "=" + value.replace("\\", "\\\\").replace("\n", "\\n") for key, value in fields.items()]
    write_atomically(_entry(app_id), "\n".join(["[Desktop Entry]", *lines, ""]).encode())
