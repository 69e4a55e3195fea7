"""What a back end provides once it is connected."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol, Self

from assistant.desktop.capabilities import Capabilities, Capability
from assistant.desktop.clock import Clock
from assistant.errors import UnsupportedError
from assistant.frame import Frame
from assistant.geometry import Point, Rect

ENTER = "enter"
BACKSPACE = "backspace"
ESCAPE = "esc"
UNKNOWN_LETTER = "\ufffd"


@dataclass(frozen=True)
class Window:
    """A visible window. Its title is never read."""

    id: int
    bounds: Rect
    names: tuple[str, ...] = ()  # its class, its program's name, or both
    pid: int | None = None
    bare: bool = False  # A full-screen or app window has no toolbar, even if it is a browser's.
    zoom: float = 1.0  # pointer units in one unit of its interface
    low_toolbar: bool = field(default=False, compare=False)  # Only a scan sets this, by sight.


@dataclass(frozen=True)
class PlayerInput:
    """A "move" of the pointer, a "press" or "release" of its left button, a "key", or any "other" key."""

    kind: str
    point: Point = (0, 0)
    key: str = ""  # a character, or one of the names above


class Screen(Protocol):
    """Takes screenshots."""

    def monitors(self) -> list[Rect]: ...

    def grab(self, area: Rect) -> Frame: ...


class Hotkeys(Protocol):
    """Hears keys whichever window has the focus."""

    def bound(
        self, key: str, action: Callable[[], None], with_modifiers: bool = False
    ) -> AbstractContextManager[None]:
        """Call `action` once for each press. It runs on another thread, so it must only pass a message.

        `with_modifiers` lets the key work while Shift or the like is down too, where the system allows that.
        """

    def held(self) -> bool:
        """Whether a bound key is down."""


class Keyboard(ABC):
    """Sends keys to the window that has the focus."""

    # How many keys one call of `tap` may send. The guards are checked between calls.
    keys_per_call = 1

    @contextmanager
    def prepared_for(self, letters: set[str]) -> Iterator[set[str]]:
        """Get ready to type these lower-case letters, and yield those that cannot be typed."""
        yield set()

    def restore(self) -> None:
        """Undo what a copy of this program had changed when it was killed."""
        return

    @abstractmethod
    def tap(self, keys: Sequence[str]) -> None:
        """Press and release each: a letter or a key named above. No key stays down, even after an error."""

    @abstractmethod
    def modifiers_held(self) -> bool:
        """Whether the user holds a key, such as Ctrl, that would change the meaning of ours."""


class Pointer(ABC):
    """Moves the mouse pointer and works its left button."""

    is_pressed = False
    # Whether its position shows the player's moves too, and not only ours.
    sees_the_player = True
    # Whether moves arrive as far apart as they are sent. If not, a timed drag may skip a tile.
    keeps_time = True

    @abstractmethod
    def position(self) -> Point | None:
        """None if that is not known."""

    @abstractmethod
    def move(self, point: Point) -> None: ...

    @abstractmethod
    def press(self) -> None: ...

    @abstractmethod
    def release(self) -> None: ...


class Desktop(ABC):
    """A connection to a desktop, for use by one thread.

    The keyboard, the pointer and the hotkeys are opened on first use, so that merely looking needs no
    permission for them. A subclass overrides the `_open` method of each one that its back end supports.
    """

    screen: Screen
    clock = Clock()
    # How many seconds its pictures may be behind the screen.
    picture_delay = 0.0

    def __init__(self, backend: Capabilities) -> None:
        self.backend = backend
        # A subclass adds to this whatever must be closed with the desktop.
        self._cleanup = ExitStack()
        # Called again and again, with what to answer, while the system asks the user. It may raise.
        self.on_dialog: Callable[[str], None] = lambda advice: None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._cleanup.close()

    @abstractmethod
    def windows(self) -> list[Window]:
        """The visible windows, topmost first."""

    @abstractmethod
    def focus(self) -> int | None:
        """The id of the window that gets the keys. It is called before each key, so it must be quick."""

    def has_closed(self, window: Window) -> bool:
        """Whether it is gone, and not merely hidden. False where the system cannot tell."""
        return False

    def exclusive(self) -> AbstractContextManager[None]:
        """Where the system allows it, keep the focus from moving between a check and a key."""
        return nullcontext()

    def listening(self, on_input: Callable[[PlayerInput], None]) -> AbstractContextManager[None]:
        """Call `on_input` on another thread with what the player does."""
        raise UnsupportedError("this desktop lets no program hear the player's keys and pointer")

    def watching(self, on_input: Callable[[PlayerInput], None]) -> AbstractContextManager[None]:
        """The same while we send input ourselves. Any of the player's keys and clicks may come as "other"."""
        return self.listening(on_input)

    def check_permissions(self) -> str:
        """Say which permissions are granted, or raise `NotAllowedError`."""
        return "none to ask for on this system"

    def require_polling(self) -> None:
        """Raise if the screen that was just captured must not be captured every few seconds."""
        return

    def resume(self) -> None:
        """The user has asked for a board. Where the system has stopped showing us the screen, begin again."""
        return

    def ask_for_input(self) -> None:
        """The user wants to play. Where they have allowed only looking, ask them again."""
        return

    def expect_hotkeys(self, uses: Mapping[str, str], stop_key: str) -> None:
        """Some systems ask the user about all keys at once. `uses` says what each is for."""
        return

    def open_input(self) -> None:
        """Open the keyboard and the pointer now rather than on first use."""
        _ = self.keyboard, self.pointer

    @cached_property
    def keyboard(self) -> Keyboard:
        self.backend.require(Capability.KEYBOARD)
        return self._open_keyboard()

    @cached_property
    def pointer(self) -> Pointer:
        return self._open_pointer()

    @cached_property
    def hotkeys(self) -> Hotkeys:
        self.backend.require(Capability.HOTKEYS)
        return self._open_hotkeys()

    def _open_keyboard(self) -> Keyboard:
        raise NotImplementedError

    def _open_pointer(self) -> Pointer:
        raise NotImplementedError

    def _open_hotkeys(self) -> Hotkeys:
        raise NotImplementedError
