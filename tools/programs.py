"""The programs that the tests need. Standard library only: it runs before anything is installed."""

import os
import shutil
import subprocess
from pathlib import Path

# A program or a file -> its Debian package.
NEEDED = {
    "Xvfb": "xvfb",
    "openbox": "openbox",
    "chromium": "chromium",
    "tesseract": "tesseract-ocr",
    "xdotool": "xdotool",
    "xterm": "xterm",
    "xclip": "xclip",
    "xrandr": "x11-xserver-utils",
    "xmodmap": "x11-xserver-utils",
    "setxkbmap": "x11-xkb-utils",
    "git": "git",
    "sway": "sway",
    "grim": "grim",
    "wtype": "wtype",
    "wl-paste": "wl-clipboard",
    "dbus-daemon": "dbus-daemon",
    "/usr/games/tanglet": "tanglet",
    "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf": "fonts-dejavu-core",
    "/usr/share/fonts/truetype/liberation": "fonts-liberation",
    "/usr/share/dict/american-english": "wamerican",
    "/usr/share/dict/ngerman": "wngerman",
    "/usr/share/dict/french": "wfrench",
    "/usr/share/dict/spanish": "wspanish",
}


def chromium() -> str | None:
    return next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


def is_installed(name: str) -> bool:
    if name == "chromium":
        return bool(chromium())
    return Path(name).exists() if name.startswith("/") else bool(shutil.which(name))


def install_missing() -> None:
    """On Debian and Ubuntu. Elsewhere, the tests that need a missing program skip and name it."""
    missing = [package for name, package in NEEDED.items() if not is_installed(name)]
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
