"""What every system's module provides."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol

from assistant.frame import Frame
from assistant.geometry import Point, Rect

ENTER = "enter"
BACKSPACE = "backspace"


@dataclass(frozen=True)
class Window:
    id: int
    bounds: Rect
    app: str = ""  # its class or program name, in lower case
    pid: int | None = None
    bare: bool = False  # full screen, or an app window: it has no toolbar even if it is a browser's
    zoom: float = 1.0  # pointer units in one unit of its interface


class Screen(Protocol):
    def monitors(self) -> list[Rect]: ...

    def grab(self, area: Rect) -> Frame: ...


class Hotkeys(Protocol):
    def bound(self, key: str, action: Callable[[], None]) -> AbstractContextManager[None]:
        """Call `action` once for each press. It runs on another thread, so it must only set an event."""

    def held(self) -> bool:
        """Whether a bound key is down."""


class Hands(ABC):
    """The keyboard and the pointer."""

    # How many keys one call sends. Guards are checked between calls.
    keys_a_call = 1

    @contextmanager
    def keyboard(self, letters: set[str]) -> Iterator[set[str]]:
        """Get ready to type these small letters, and yield those that cannot be typed."""
        yield set()

    def exclusive(self) -> AbstractContextManager[None]:
        """Where the system allows it, keep the focus from moving between a check and a key."""
        return nullcontext()

    def require_pointer(self) -> None:  # noqa: B027 (most systems have nothing to check)
        """Raise `Missing` if the pointer cannot be moved."""

    @abstractmethod
    def tap(self, keys: Sequence[str]) -> None:
        """Press and release each: a letter, ENTER or BACKSPACE."""

    @abstractmethod
    def modifiers_held(self) -> bool: ...

    @abstractmethod
    def position(self) -> Point | None: ...

    @abstractmethod
    def move(self, point: Point) -> None: ...

    @abstractmethod
    def button(self, down: bool) -> None: ...

    @abstractmethod
    def release_all(self) -> None:
        """Let go of whatever we hold. It must work in any state."""


class Desktop(ABC):
    """Input and hotkeys are opened on first use, so that merely looking needs no permission for them."""

    screen: Screen

    @abstractmethod
    def windows(self) -> list[Window]:
        """The visible windows, topmost first."""

    @abstractmethod
    def focus(self) -> int | None:
        """The id of the window that gets the keys. Called before each key, so it must be quick."""

    @abstractmethod
    def open_hands(self) -> Hands: ...

    @abstractmethod
    def open_hotkeys(self) -> Hotkeys: ...

    @cached_property
    def hands(self) -> Hands:
        return self.open_hands()

    @cached_property
    def hotkeys(self) -> Hotkeys:
        return self.open_hotkeys()

    def stop_key(self, key: str, action: Callable[[], None]) -> AbstractContextManager[None]:
        return self.hotkeys.bound(key, action)

    def keys_held(self) -> bool:
        """Whether a key is down that would change or swallow ours."""
        return self.hands.modifiers_held() or self.hotkeys.held()
