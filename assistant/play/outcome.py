"""What was entered, and why play ended."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from assistant.errors import UnavailableError
from solver import Word


class EndReason(StrEnum):
    """Why play ended, or did not start. The values are part of the JSON that we offer."""

    DONE = auto()
    LIMIT = auto()
    TIME = auto()
    DOUBT = auto()  # Too many tiles are doubtful.
    CANCELLED = auto()
    STOP_KEY = auto()
    INTERRUPTED = auto()  # Ctrl-C
    TERMINATED = auto()  # any other signal
    CORNER = auto()
    MOUSE = auto()
    MODIFIER = auto()
    FOCUS = auto()
    NOT_IN_FOCUS = auto()
    ADDRESS_BAR = auto()
    BOARD_GONE = auto()
    BOARD_CHANGED = auto()
    NO_EFFECT = auto()
    BUTTON = auto()  # The submit button is outside the window.
    BUSY = auto()  # Another copy is playing.
    FAILED = auto()  # The screen or a device failed.

    @property
    def is_stop(self) -> bool:
        """Whether something cut play short, rather than play running out of words or time."""
        return self not in (EndReason.DONE, EndReason.LIMIT, EndReason.TIME, EndReason.DOUBT)


@dataclass(frozen=True)
class Outcome:
    """The result of one play."""

    end: EndReason
    entered: list[Word] = field(default_factory=list)
    seconds: float = 0.0
    # The last words of `entered`, if they were sent when the board may already have been covered.
    unconfirmed: list[Word] = field(default_factory=list)
    untypable: list[Word] = field(default_factory=list)  # The keyboard lacks one of their letters.
    missed: list[Word] = field(default_factory=list)  # Their tiles would not light.
    error: UnavailableError | None = None  # the cause, if `end` is FAILED

    @property
    def points(self) -> int:
        return sum(word.score for word in self.entered)
