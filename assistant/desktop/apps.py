"""Tells terminals and browsers from other windows, by their names."""

import os
import re
from dataclasses import dataclass
from functools import cache

from assistant.desktop.interface import Window
from assistant.geometry import Rect

# A browser's tabs and toolbar end this far below its top. They are low if they share one row.
TOOLBAR_BOTTOM, LOW_TOOLBAR_BOTTOM = 84, 52

# Words that say which edition of a program it is, or who makes it, but not what it is.
_QUALIFIERS = frozenset(
    "air beta browser canary dev developer edition emulator gx microsoft nightly preview technology".split()
)
# A name with one of these is a game's, whatever everyday words it has besides.
_GAME_WORDS = frozenset("boggle game games letter letters puzzle quest word words".split())


@dataclass(frozen=True)
class _Kind:
    """The names of one kind of program.

    In doubt a window is taken to be of the kind, since a guard that is missed costs more than a refused game.
    """

    # A name that contains one of these is of this kind, because no game has such a name.
    distinctive: re.Pattern[str]
    # These are everyday words too, so the rest of the name decides.
    everyday: frozenset[str]

    def includes(self, name: str) -> bool:
        name = name.lower().removesuffix(".exe")
        if self.distinctive.search(name):
            return True
        words = set(re.findall(r"[^\W\d_]+", name)) - _QUALIFIERS
        if not words & self.everyday or words & _GAME_WORDS:
            return False
        # An identifier, such as kitty-dropdown, may have any suffix. A title, such as Time Warp, may not.
        return " " not in name or words <= self.everyday


# Any terminal counts, not only ours: a word and Enter in a shell runs a command, and under tmux or ssh
# our own terminal is not among our ancestors.
_TERMINAL = _Kind(
    re.compile(
        r"(?:term2?|terminal|console[2z]?)$|xterm|wezterm|konsole|rxvt|alacritty|ghostty|tilix|guake|yakuake"
        r"|ptyxis|mintty|putty|conemu|footclient|cascadia_hosting|console(?:window)?class"
    ),
    frozenset(
        "console foot hyper iterm kgx kitty sakura st tabby term terminal terminator terminology termite "
        "termius tilda warp".split()
    ),
)
_BROWSER = _Kind(
    re.compile(r"chromium|firefox|msedge|librewolf|google.chrome"),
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


def toolbar_height(window: Window) -> float:
    return (LOW_TOOLBAR_BOTTOM if window.low_toolbar else TOOLBAR_BOTTOM) * window.zoom


def _program_name(pid: int | None) -> str:
    """Empty for a process that may not be asked."""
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


def page_bounds(window: Window, board: Rect, screen: Rect) -> Rect:
    """The part of the window that is on the screen, below a browser's toolbar."""
    area = window.bounds
    if has_address_bar(window):
        top = min(board.top, area.top + toolbar_height(window))
        area = Rect.between(area.left, top, area.right, area.bottom)
    return area.clip(screen)
