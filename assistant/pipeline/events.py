"""How the use cases report progress. Play's events are here, so that showing them need not load play."""

from collections.abc import Callable
from dataclasses import dataclass

from assistant.errors import AssistError
from assistant.geometry import Rect
from solver import Word


class Event:
    """Something that happened during a use case. Every subclass is a frozen dataclass."""


OnEvent = Callable[[Event], None]


def ignore(_event: Event) -> None:
    """For a caller that shows no progress."""


@dataclass(frozen=True)
class PlayStarted(Event):
    """Keys or clicks may be sent from now on. `PlayEnded` always follows."""

    words: int
    seconds: float | None  # the time limit
    has_stop_key: bool = True


@dataclass(frozen=True)
class WordEntered(Event):
    """A word has reached the game, and has its verdict: accepted, refused or unverified."""

    word: Word
    verdict: str


@dataclass(frozen=True)
class PlayerAsked(Event):
    """Play waits for the player to do what `wording.REQUESTS` says. `PlayerAnswered` always follows."""

    what: str
    seconds: float
    window: Rect  # the game's


@dataclass(frozen=True)
class PlayerAnswered(Event):
    """The request is over, whether it was met or not."""


@dataclass(frozen=True)
class PlayEnded(Event):
    """Nothing more is sent, and no key or button is down."""


@dataclass(frozen=True)
class NotSaved(Event):
    """The trace or the game's profile could not be written. The play itself is not affected."""

    error: AssistError
