"""Tells terminals and browsers from other windows, by their names."""

import os
import re
from dataclasses import dataclass
from functools import cache

from assistant.desktop.interface import Window

# Words that say which build of a program it is, or who makes it, but not what it is.
_QUALIFIERS = frozenset(
    "app beta bin browser canary color com desktop dev developer edition emulator esr exe google gui gx io "
    "microsoft mozilla netscape next nightly org portable preview server snapshot stable technology unstable "
    "x".split()
)


@dataclass(frozen=True)
class _Kind:
    """The names of one kind of program."""

    # These settle it wherever they stand in a name, because no game is called so.
    distinctive: re.Pattern[str]
    # These are everyday words too. They count only as the whole name, so "Hyper Words" is no terminal.
    everyday: frozenset[str]

    def includes(self, name: str) -> bool:
        name = name.lower().removesuffix(".exe")
        # An id such as org.kde.konsole starts with its maker's domain.
        own_name = re.sub(r"\A(?:[a-z]{2,3}|app|page)\.[\w-]+\.", "", name)
        words = [word for word in re.findall(r"[^\W\d_]+", own_name) if word not in _QUALIFIERS]
        whole_name = bool(words) and self.everyday.issuperset(words)
        return whole_name or any(self.distinctive.search(text) for text in (name, " ".join(words)))


# Any terminal counts, not only ours: a word and Enter in a shell runs a command, and under tmux or ssh
# our own terminal is not among our ancestors.
_TERMINAL = _Kind(
    re.compile(
        r"(?:term|terminal|console)$|xterm|wezterm|konsole|rxvt|alacritty|ghostty|tilix|guake|yakuake|ptyxis"
        r"|mintty|conemu|footclient|cascadia_hosting|console(?:window)?class|(?:gnome|xfce4|mate)-terminal"
        r"|dev\.warp\."
    ),
    frozenset(
        "foot hyper kgx kitty putty sakura st tabby terminator terminology termite termius tilda warp".split()
    ),
)
_BROWSER = _Kind(
    re.compile(r"\b(?:chromium|firefox|msedge|librewolf|google.chrome|brave.browser)"),
    frozenset("arc brave chrome edge epiphany navigator opera safari vivaldi zen".split()),
)


def is_terminal(window: Window) -> bool:
    # A terminal's window class is the user's to choose, so its program's name is tried too.
    return (
        any(map(_TERMINAL.includes, (*window.names, _program_name(window.pid))))
        or window.pid in _ancestors()
        or os.environ.get("WINDOWID") == str(window.id)
    )


def has_address_bar(window: Window) -> bool:
    return any(map(_BROWSER.includes, window.names)) and not window.bare


def _program_name(pid: int | None) -> str:
    import psutil  # It is slow to import, and reading an image does not need it.

    try:
        return psutil.Process(pid).name() if pid else ""
    except (psutil.Error, OSError):
        return ""


@cache
def _ancestors() -> frozenset[int]:
    """The processes that started ours. One of them may be an editor with a terminal inside."""
    import psutil

    try:
        return frozenset(process.pid for process in psutil.Process().parents() if process.pid > 1)
    except (psutil.Error, OSError):
        return frozenset()
