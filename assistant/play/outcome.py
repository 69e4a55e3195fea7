"""What was entered, and why play ended."""

from dataclasses import dataclass, field
from enum import Enum

from solver import Word


class End(Enum):
    DONE = "every word was entered"
    LIMIT = "the word limit was reached"
    TIME = "the time was up"
    DOUBT = "too many tiles are doubtful"
    STOP_KEY = "the stop key was pressed"
    INTERRUPTED = "Ctrl-C was pressed"
    TERMINATED = "the program was told to stop"
    CORNER = "the pointer is in a screen corner"
    MOUSE = "the mouse was moved"
    MODIFIER = "a modifier key stayed down"
    FOCUS = "the focus went to another window"
    NOT_IN_FOCUS = "the game's window is not in focus, or is partly hidden; click it and try again"
    ADDRESS_BAR = (
        "the focus is in the browser's address bar; click the game's text box or page, and try again"
    )
    BOARD_GONE = "the board is gone or stayed covered"
    BOARD_CHANGED = "the board has other letters"
    NO_EFFECT = "the words change nothing on the screen; click the game's text box, or try another --input"
    BUTTON = "the --submit position is outside the game's window"
    BUSY = "another boggle-assist is playing"

    @property
    def is_guard(self) -> bool:
        return self not in (End.DONE, End.LIMIT, End.TIME, End.DOUBT)


class Stop:
    """A request to stop, which signal handlers and the hotkey thread can make without a lock."""

    def __init__(self) -> None:
        self.end: End | None = None

    def request(self, end: End) -> None:
        if self.end in (None, End.STOP_KEY):  # a signal must also end `watch`
            self.end = end


class Halt(Exception):
    """Ends play at once."""

    def __init__(self, end: End) -> None:
        self.end = end


class Disturbed(Exception):
    """The board is not where it was. Play can go on if it is found again."""


@dataclass(frozen=True)
class Outcome:
    end: End
    entered: list[Word] = field(default_factory=list)
    seconds: float = 0.0
    # The last of `entered`, sent when the board may already have been covered.
    unconfirmed: list[Word] = field(default_factory=list)
    untypable: list[Word] = field(default_factory=list)
    missed: list[Word] = field(default_factory=list)  # their tiles would not light

    @property
    def points(self) -> int:
        return sum(word.score for word in self.entered)
