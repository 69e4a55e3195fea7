"""Tells terminals and browsers from other windows."""

import os
import re
from functools import cache

from assistant.desktop.base import Window

# Any terminal counts, not only ours: a word and Enter in a shell runs a command, and under tmux or
# ssh our own terminal is no ancestor of ours.
_TERMINAL = re.compile(
    r"term(?:\b|inal|inator|inology|ius|ite|2)|konsole|console|rxvt|kitty|alacritty|ghostty|tilix|guake|tilda"
    r"|yakuake|ptyxis|sakura|mintty|putty|conemu|cascadia_hosting|\b(?:foot|footclient|st|st-256color|kgx|warp|hyper|tabby)\b"
)
_BROWSER = re.compile(
    r"chrom|firefox|navigator|edge|brave|opera|vivaldi|safari|librewolf|epiphany|\b(?:arc|zen)\b"
)


def is_terminal(window: Window) -> bool:
    return (
        bool(_TERMINAL.search(window.app))
        or window.pid in _ancestors()
        or os.environ.get("WINDOWID") == str(window.id)
    )


def has_address_bar(window: Window) -> bool:
    return bool(_BROWSER.search(window.app)) and not window.bare


@cache
def _ancestors() -> frozenset[int]:
    """These cover a terminal inside an editor, whatever its name."""
    import psutil  # slow to import, and reading an image does not need it

    try:
        return frozenset(process.pid for process in psutil.Process().parents() if process.pid > 1)
    except (psutil.Error, OSError):
        return frozenset()
