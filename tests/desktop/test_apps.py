import shutil
import subprocess

import pytest

from assistant.desktop.apps import has_address_bar, is_terminal
from assistant.desktop.interface import Window
from assistant.geometry import Rect

# A window with several names has a + between them.
TERMINALS = """
    XTerm, UXTerm, org.gnome.Terminal, Gnome-terminal, gnome-terminal-server, Xfce4-terminal, Terminal,
    iTerm2, WindowsTerminal.exe+CASCADIA_HOSTING_WINDOW_CLASS, conhost.exe+ConsoleWindowClass,
    cmd.exe+ConsoleWindowClass, ConEmu64.exe+VirtualConsoleClass, MobaXterm.exe, putty.exe+PuTTY,
    mintty.exe, kitty, Hyper, Tabby, Warp, dev.warp.Warp, dev.warp.WarpPreview, foot, footclient, st,
    st-256color, URxvt, Alacritty, org.wezfurlong.wezterm, wezterm-gui.exe, com.mitchellh.ghostty,
    org.kde.konsole, org.gnome.Console, kgx, org.gnome.Ptyxis, app.devsuite.Ptyxis, com.gexperts.Tilix,
    Terminator, terminology, Termius, Tilda, Guake, yakuake, Sakura, qterminal, Lxterminal,
    io.elementary.terminal, com.system76.CosmicTerm, cool-retro-term, deepin-terminal, X-terminal-emulator,
    kitty-dropdown, foot-float, st-float, terminal-dropdown, deepin-terminal-gtk, PuTTYNG.exe, ConsoleZ.exe,
    .kitty-wrapped, Wave Terminal
"""
BROWSERS = """
    Chromium, Chromium-browser, Google-chrome, Google Chrome, Google Chrome Canary, chrome.exe+WidgetWin_1,
    com.google.Chrome, msedge.exe+WidgetWin_1, Microsoft-edge, Microsoft Edge, com.microsoft.Edge,
    firefox-esr, Navigator, org.mozilla.firefox, Firefox Developer Edition, firefoxdeveloperedition, Safari,
    Safari Technology Preview, Brave-browser, Brave Browser, brave.exe, com.brave.Browser, Opera, Opera GX,
    Vivaldi-stable, librewolf, org.gnome.Epiphany, Arc, zen, app.zen_browser.zen,
    zen-alpha, zen-twilight, Opera Air, vivaldi-flatpak
"""
OTHERS = """
    hello kitty words, Hello Kitty, hyper words, hyper-words.exe, knowledge quest, Word Safari, Brave Words,
    Zen Words, Edge of Words, Terminal Velocity, Time Warp, St. Patrick's Words, Foot Notes, monochrome,
    Operation Words, com.example.hyperwords, lettermaster, discord.exe+WidgetWin_1, scrcpy, Tanglet,
    iPhone Mirroring, Preview
"""


def kinds(names, pid=None):
    window = Window(1, Rect(0, 0, 9, 9), tuple(names.strip().split("+")), pid)
    return is_terminal(window), has_address_bar(window)


@pytest.mark.parametrize(
    ("apps", "expected"),
    [(TERMINALS, (True, False)), (BROWSERS, (False, True)), (OTHERS, (False, False))],
    ids=["terminals", "browsers", "others"],
)
def test_kinds_of_window(apps, expected):
    assert [names.strip() for names in apps.split(",") if kinds(names) != expected] == []


def test_a_terminal_is_known_by_its_program_whatever_class_its_user_gave_it(tmp_path):
    (tmp_path / "kitty").symlink_to(shutil.which("cat"))
    with subprocess.Popen(tmp_path / "kitty", stdin=subprocess.PIPE) as terminal:
        assert kinds("scratchpad", terminal.pid) == (True, False)
    assert kinds("scratchpad") == (False, False)
