"""Windows: the shortcut in the Start menu. The shell writes its file, through COM."""

import ctypes
import subprocess
import sys
import uuid
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from ctypes import wintypes
from pathlib import Path

from assistant.desktop.backend import APP_NAME, icon_as
from assistant.desktop.windows.api import windows_ctypes
from assistant.errors import NotInstalledError
from assistant.settings.folders import config_dir
from solver.files import write_atomically

# A call through either raises OSError when it fails.
_ole32, _shell32 = windows_ctypes.OleDLL("ole32"), windows_ctypes.OleDLL("shell32")

_SHELL_LINK_CLASS = uuid.UUID("00021401-0000-0000-c000-000000000046").bytes_le
_SHELL_LINK = uuid.UUID("000214f9-0000-0000-c000-000000000046").bytes_le
_PERSIST_FILE = uuid.UUID("0000010b-0000-0000-c000-000000000046").bytes_le
# COM knows a method by its place in its interface: those of every one, IShellLinkW's, and IPersistFile's.
_QUERY_INTERFACE, _RELEASE = 0, 2
_SET_DESCRIPTION, _SET_FOLDER, _SET_ARGUMENTS, _SET_ICON, _SET_PATH = 7, 9, 11, 17, 20
_SAVE = 6
_IN_PROCESS = 1
_PROGRAMS_FOLDER, _CREATE_IF_MISSING = 0x2, 0x8000


def add(command: Sequence[str]) -> Path:
    # Our environment's own pythonw.exe goes when the folder is moved, and an old uv gave it a console.
    python = Path(sys._base_executable).with_name("pythonw.exe")  # type: ignore[attr-defined]
    if not python.exists():
        raise NotInstalledError(f"{python} is missing", advice="Install Python again")
    write_atomically(_icon(), icon_as("ICO"))
    write_atomically(_starter(), Path(__file__).with_name("starter.py").read_bytes())
    with _new_link() as (link, file):
        _call(link, _SET_PATH, str(python))
        _call(link, _SET_ARGUMENTS, subprocess.list2cmdline(["-P", _starter(), APP_NAME, *command]))
        _call(link, _SET_FOLDER, str(Path.home()))
        _call(link, _SET_DESCRIPTION, "Find the words of a word-grid game")
        _call(link, _SET_ICON, str(_icon()), 0)
        _call(file, _SAVE, str(_shortcut()), True)
    return _shortcut()


def remove() -> bool:
    was_there = _shortcut().exists()
    for path in (_shortcut(), _icon(), _starter()):
        path.unlink(missing_ok=True)
    return was_there


def _starter() -> Path:
    """It is a copy, so that it is still there to report that the program has been moved."""
    return config_dir().absolute() / "launcher.py"


def _shortcut() -> Path:
    """Windows is asked, since an organisation may have moved the Start menu."""
    folder = ctypes.create_unicode_buffer(wintypes.MAX_PATH)
    _shell32.SHGetFolderPathW(None, _PROGRAMS_FOLDER | _CREATE_IF_MISSING, None, 0, folder)
    return Path(folder.value, f"{APP_NAME}.lnk")


def _icon() -> Path:
    """A shortcut cannot show a PNG."""
    return config_dir().absolute() / "launcher.ico"


@contextmanager
def _new_link() -> Iterator[tuple[ctypes.c_void_p, ctypes.c_void_p]]:
    """One object by two of its interfaces: as a link, and as a file."""
    link, file = ctypes.c_void_p(), ctypes.c_void_p()
    with ExitStack() as cleanup:
        # This fails only where the thread has started COM in another mode, which serves as well.
        if windows_ctypes.WinDLL("ole32").CoInitialize(None) >= 0:
            cleanup.callback(windows_ctypes.WinDLL("ole32").CoUninitialize)
        _ole32.CoCreateInstance(_SHELL_LINK_CLASS, None, _IN_PROCESS, _SHELL_LINK, ctypes.byref(link))
        cleanup.callback(_call, link, _RELEASE)
        _call(link, _QUERY_INTERFACE, _PERSIST_FILE, ctypes.byref(file))
        cleanup.callback(_call, file, _RELEASE)
        yield link, file


def _call(interface: ctypes.c_void_p, method: int, *arguments: object) -> None:
    """Each argument is a number, or is passed as a pointer."""
    kinds = (ctypes.c_int if isinstance(each, int) else ctypes.c_void_p for each in arguments)
    windows_ctypes.WINFUNCTYPE(windows_ctypes.HRESULT, *kinds)(method, "IShellLink")(interface, *arguments)
