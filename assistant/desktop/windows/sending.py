"""Windows: sends keys and pointer events, by SendInput."""

import ctypes
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from ctypes import wintypes
from pathlib import Path

from assistant.desktop.interface import Keyboard, Pointer
from assistant.desktop.windows.api import user32
from assistant.desktop.windows.keys import (
    CAPS_LOCK,
    MODIFIERS,
    NAMED_CODES,
    FocusedLayout,
    focused_control,
    has_caps_lock,
    input_method_off,
    is_down,
)
from assistant.desktop.windows.processes import require_input_to_arrive
from assistant.errors import DeviceError
from assistant.geometry import Point

_MOUSE, _KEYBOARD = 0, 1
_KEY_UP, _UNICODE = 0x2, 0x4
_MOVE, _NOT_MERGED, _ALL_MONITORS, _ABSOLUTE = 0x1, 0x2000, 0x4000, 0x8000
_JUMP = _MOVE | _NOT_MERGED | _ALL_MONITORS | _ABSOLUTE
# The flags that press each button, and release it.
_LEFT_BUTTON, _RIGHT_BUTTON = (0x2, 0x4), (0x8, 0x10)
_BUTTONS_ARE_SWAPPED = 23
_DESKTOP_LEFT_TOP_WIDTH_HEIGHT = (76, 77, 78, 79)
# An absolute move counts this many steps across all the monitors together.
_STEPS = 65536
# This file says that Caps Lock is to be turned on again, even if the program is killed.
_NOTE = Path(tempfile.gettempdir(), "boggle-assist-caps-lock")


class WindowsKeyboard(Keyboard):
    """Types by the game window's own layout, and sends as Unicode the letters that it has no key for.

    It turns Caps Lock and any input method off while it types.
    """

    def __init__(self) -> None:
        self._layout: FocusedLayout | None = None
        self._keys_give_letters = True

    def modifiers_held(self) -> bool:
        return any(map(is_down, MODIFIERS))

    @contextmanager
    def prepared_for(self, letters: set[str]) -> Iterator[set[str]]:
        require_input_to_arrive(focused_control())  # Every play begins here, even one that only drags.
        with ExitStack() as undo:
            undo.callback(self._forget)
            # The layout is looked up once, so that no time passes between a check of the focus and a key.
            layout = self._layout = FocusedLayout()
            if has_caps_lock():
                with suppress(OSError):
                    _NOTE.touch()
                send_key(CAPS_LOCK, layout.scan_code(CAPS_LOCK))
                undo.callback(_restore_caps_lock, layout)
            self._keys_give_letters = undo.enter_context(input_method_off(focused_control()))
            yield set()

    def tap(self, keys: Sequence[str]) -> None:
        layout = self._layout or FocusedLayout()
        for key in keys:
            if code := NAMED_CODES.get(key) or (self._keys_give_letters and layout.code_for(key)):
                send_key(code, layout.scan_code(code))
            else:
                _send_character(key)

    def restore(self) -> None:
        if _NOTE.exists() and not has_caps_lock():
            _restore_caps_lock(FocusedLayout())
        _NOTE.unlink(missing_ok=True)

    def _forget(self) -> None:
        self._layout, self._keys_give_letters = None, True


def _restore_caps_lock(layout: FocusedLayout) -> None:
    with suppress(DeviceError, OSError):  # If the screen was locked, what ended play is the thing to report.
        send_key(CAPS_LOCK, layout.scan_code(CAPS_LOCK))
        _NOTE.unlink(missing_ok=True)


class WindowsPointer(Pointer):
    """It moves in one jump. That is a mouse event, since some apps do not notice a cursor that is placed."""

    def __init__(self) -> None:
        self._button = _main_button()
        self._aim: tuple[int, int] | None = None  # of our last move, in steps

    def position(self) -> Point:
        point = wintypes.POINT()
        if not user32.GetCursorPos(ctypes.byref(point)):
            raise DeviceError("Windows does not say where the pointer is", advice="Unlock the screen")
        return point.x, point.y

    def move(self, point: Point) -> None:
        left, top, width, height = map(user32.GetSystemMetrics, _DESKTOP_LEFT_TOP_WIDTH_HEIGHT)
        self._aim = _steps(point[0] - left, width), _steps(point[1] - top, height)
        _send_mouse(_JUMP, *self._aim)

    def press(self) -> None:
        self.is_pressed, self._button = True, _main_button()
        # The press names its place, so that a move that comes between cannot put it on another tile.
        if self._aim:
            _send_mouse(self._button[0] | _JUMP, *self._aim)
        else:
            _send_mouse(self._button[0])

    def release(self) -> None:
        _send_mouse(self._button[1])
        self.is_pressed = False


def _main_button() -> tuple[int, int]:
    """Our events name a physical button, and Windows swaps them as it does the mouse's own."""
    return _RIGHT_BUTTON if user32.GetSystemMetrics(_BUTTONS_ARE_SWAPPED) else _LEFT_BUTTON


def _steps(pixel: int, length: int) -> int:
    """It aims at the pixel's middle. Windows rounds down, so the edge could come out as the pixel before."""
    return int((pixel + 0.5) * _STEPS / length)


class _MouseEvent(ctypes.Structure):
    _fields_ = (
        ("dx", wintypes.LONG),
        ("dy", wintypes.LONG),
        ("mouseData", wintypes.DWORD),
        ("dwFlags", wintypes.DWORD),
        ("time", wintypes.DWORD),
        ("dwExtraInfo", ctypes.c_size_t),
    )


class _KeyEvent(ctypes.Structure):
    _fields_ = (
        ("wVk", wintypes.WORD),
        ("wScan", wintypes.WORD),
        ("dwFlags", wintypes.DWORD),
        ("time", wintypes.DWORD),
        ("dwExtraInfo", ctypes.c_size_t),
    )


class _Details(ctypes.Union):
    _fields_ = (("mouse", _MouseEvent), ("key", _KeyEvent))


class _Input(ctypes.Structure):
    _fields_ = (("type", wintypes.DWORD), ("details", _Details))


def _send_mouse(flags: int, x: int = 0, y: int = 0) -> None:
    _send(_Input(_MOUSE, _Details(mouse=_MouseEvent(x, y, dwFlags=flags))))


def send_key(code: int, scan_code: int) -> None:
    """Press and release a virtual key. A web page gets its `event.code` from the scan code alone."""
    _tap(code, scan_code, 0)


def _send_character(letter: str) -> None:
    """As Unicode, which needs no key on the layout and passes by an input method."""
    for unit in memoryview(letter.encode("utf-16-le")).cast("H"):
        _tap(0, unit, _UNICODE)


def _tap(code: int, scan_code: int, flags: int) -> None:
    # In one call, so that nothing can come between the two and leave the key down.
    events = (_KeyEvent(code, scan_code, each) for each in (flags, flags | _KEY_UP))
    _send(*(_Input(_KEYBOARD, _Details(key=event)) for event in events))


def _send(*events: _Input) -> None:
    if user32.SendInput(len(events), (_Input * len(events))(*events), ctypes.sizeof(_Input)) != len(events):
        raise DeviceError(
            "Windows refused a key or a move of the pointer",
            advice="Unlock the screen. If the game runs as administrator, start this as administrator too",
        )
