"""The programs that the tests need. Standard library only: it runs before anything is installed."""

import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

# A program or a file -> its Debian package.
NEEDED = {
    "Xvfb": "xvfb",
    "openbox": "openbox",
    "chromium": "chromium",
    "firefox-esr": "firefox-esr",
    "tesseract": "tesseract-ocr",
    "xdotool": "xdotool",
    "xterm": "xterm",
    "xclip": "xclip",
    "xrandr": "x11-xserver-utils",
    "xmodmap": "x11-xserver-utils",
    "setxkbmap": "x11-xkb-utils",
    "git": "git",
    "npm": "npm",
    "gio": "libglib2.0-bin",
    "sway": "sway",
    "grim": "grim",
    "wtype": "wtype",
    "wl-paste": "wl-clipboard",
    "dbus-daemon": "dbus-daemon",
    "/usr/games/tanglet": "tanglet",
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf": "fonts-dejavu-core",
    "/usr/share/fonts/truetype/liberation": "fonts-liberation",
    "/usr/share/dict/american-english": "wamerican",
}

# The tests on these desktops run only when they are asked for, and need more.
FOR_DESKTOPS = {
    "gnome": {"mmdebstrap": "mmdebstrap", "bwrap": "bubblewrap", "pw-cli": "pipewire-bin"},
    "wine": {"wine": "wine", "/usr/lib/wine/wine64": "wine64", "/usr/share/doc/libxinerama1": "libxinerama1"},
}


def chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def is_installed(name: str) -> bool:
    if name == "chromium":
        return bool(chromium())
    return Path(name).exists() if name.startswith("/") else bool(shutil.which(name))


def install_missing(desktops: Sequence[str] = ()) -> None:
    """On Debian and Ubuntu. Elsewhere, the tests that need a missing program skip and name it."""
    wanted = [
        each for programs in (NEEDED, *map(FOR_DESKTOPS.__getitem__, desktops)) for each in programs.items()
    ]
    missing = [package for name, package in wanted if not is_installed(name)]
    if not missing or not shutil.which("apt-get"):
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if sudo and not shutil.which("sudo"):
        print("These are missing, and installing them needs root:", *missing, flush=True)
        return
    print("Installing with apt-get, for the tests:", *missing, flush=True)
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq", "-o", "Acquire::Retries=3"]
    install = [*apt, "install", "--yes", "--no-install-recommends"]
    subprocess.run([*apt, "update"], check=False)
    if subprocess.run([*install, *missing], stdout=subprocess.DEVNULL).returncode:
        for package in missing:  # one that this release lacks must not hold back the rest
            subprocess.run([*install, package], stdout=subprocess.DEVNULL, check=False)
