"""What `decide` may ask for, and what it hears back."""

from dataclasses import dataclass, fields
from enum import StrEnum, auto

from assistant.play.calibration import Timing, Way
from assistant.play.outcome import EndReason
from solver import Word


class Sight(StrEnum):
    """What was seen of a word's letters before it was ended."""

    WHOLE = auto()
    PART = auto()  # The page reacted, but not to each letter.
    NONE = auto()
    DROPPED = auto()  # The game let go of its first tiles, so another word may have counted.


class Change(StrEnum):
    """What the game's score did. It is UNKNOWN while none is in view."""

    ROSE = auto()
    SAME = auto()
    FELL = auto()
    UNKNOWN = auto()


@dataclass(frozen=True)
class _Step:
    def __str__(self) -> str:
        """For the log, without the fields that have their defaults."""
        values = {
            each.name: value for each in fields(self) if (value := getattr(self, each.name)) != each.default
        }
        return " ".join([type(self).__name__, *(f"{name}={_brief(value)}" for name, value in values.items())])


def _brief(value: object) -> str:
    match value:
        case Word():
            return value.word
        case Timing():
            return f"(lag {value.lag:.3f}, answer {value.answer:.3f}, care {value.care})"
        case tuple():
            return ", ".join(map(str, value))
    return f"{value:.3f}" if isinstance(value, float) else str(value)


@dataclass(frozen=True)
class Survey(_Step):
    """List the ways that the page offers. The answer is `Surveyed`."""


@dataclass(frozen=True)
class Send(_Step):
    """Spell a word and end it. The answer is `Sent` or `NotSent`."""

    word: Word
    way: Way
    timing: Timing
    is_trial: bool
    needs_sight: bool = False  # Give up if the page does not react to the first tiles.
    earliest: float = 0.0  # the time before which it must not begin


@dataclass(frozen=True)
class Judge(_Step):
    """Wait so long for the game's answer to the last word. The answer is `Judged`."""

    seconds: float


@dataclass(frozen=True)
class Recover(_Step):
    """Begin afresh: no tile chosen, the box in focus, the score sought anew. The answer is `Recovered`."""


@dataclass(frozen=True)
class Ask(_Step):
    """Have the player show a word. The answer is `Shown`."""


@dataclass(frozen=True)
class Pause(_Step):
    """Wait for the board. The answer is `Resumed`."""


@dataclass(frozen=True)
class End(_Step):
    """As an action, it is the last. As an observation, it says that a guard has tripped."""

    reason: EndReason


@dataclass(frozen=True)
class Surveyed(_Step):
    """The likeliest way comes first."""

    ways: tuple[Way, ...]


@dataclass(frozen=True)
class Sent(_Step):
    """The word was ended."""

    sight: Sight
    lag: float | None = None
    rose_late: bool = False  # The score had risen since the last word was judged.
    at: float = 0.0


@dataclass(frozen=True)
class NotSent(_Step):
    """The word was not ended, because its letters or its button did not show."""

    sight: Sight = Sight.NONE
    obstacle: EndReason | None = None  # something that the player can mend


@dataclass(frozen=True)
class Judged(_Step):
    """What the game did with a word."""

    change: Change
    seconds: float = 0.0
    rose_late: bool = False
    points: int | None = None  # the rise of the score in this play; None if it may only count words
    better_way: Way | None = None  # The chosen tiles' letters showed in a text box.
    was_taken: bool = False  # Its letters were seen, and then went away or were called wrong.
    is_answered: bool = False  # It has come to stand in a list, or a message says that it is no word.
    shows_a_score: bool = False
    had_points: bool = False  # The score stood above nought before play began.
    was_rolling: bool = False  # The score was still counting up for an earlier word.
    was_covered: bool = False  # Something that came up may have swallowed it.
    lost_its_enter: bool = False  # The player took the focus away, and the word still stands in the box.


@dataclass(frozen=True)
class Recovered(_Step):
    """`clock_runs` is None if the game shows no clock."""

    clock_runs: bool | None
    rose_late: bool = False


@dataclass(frozen=True)
class Shown(_Step):
    """The player has shown a way, and entered this word by it if it is one of ours."""

    way: Way
    word: Word | None = None
    typed: str = ""  # If these letters stay in the box, they may be taken back.


@dataclass(frozen=True)
class Interrupted(_Step):
    """The board is not in its place."""


@dataclass(frozen=True)
class Resumed(_Step):
    """The board is in view again."""


Action = Survey | Send | Judge | Recover | Ask | Pause | End
Observation = Surveyed | Sent | NotSent | Judged | Recovered | Shown | Interrupted | Resumed | End
