"""What was entered, and why play ended."""

from dataclasses import dataclass, field
from enum import StrEnum, auto

from assistant.errors import UnavailableError
from assistant.play.calibration import Calibration, Way
from solver import Word


class EndReason(StrEnum):
    """Why play ended, or did not start. The values are part of the JSON that we offer."""

    DONE = auto()
    LIMIT = auto()
    TIME = auto()
    POINTS = auto()
    DOUBT = auto()  # Too many tiles are doubtful.
    CUT_OFF = auto()  # The board may go on beyond an edge of its window.
    CANCELLED = auto()
    STOP_KEY = auto()
    INTERRUPTED = auto()  # Ctrl-C
    TERMINATED = auto()  # any other signal
    CORNER = auto()
    MOUSE = auto()
    PLAYER = auto()  # The player pressed a key or clicked.
    MODIFIER = auto()
    FOCUS = auto()
    NOT_IN_FOCUS = auto()
    BOX_NOT_EMPTY = auto()  # The text box holds text that we did not type.
    KEYS_ELSEWHERE = auto()  # The game's box no longer gets the keys.
    DIALOG = auto()  # One that is not ours to answer stayed open.
    BOARD_GONE = auto()
    BOARD_CHANGED = auto()
    NO_EFFECT = auto()  # No way in was found, and the player showed none.
    NO_CLEARING = auto()  # The same, for a way to clear a word that stays chosen.
    ROUND_OVER = auto()
    BUTTON = auto()  # The submit button is outside the window.
    BUSY = auto()  # Another copy is playing.
    FAILED = auto()  # The screen or a device failed.

    @property
    def is_stop(self) -> bool:
        """Whether something cut play short, rather than play running out of words or time."""
        is_normal = self in (EndReason.DONE, EndReason.LIMIT, EndReason.TIME, EndReason.POINTS)
        return not (is_normal or self.is_doubt)

    @property
    def is_doubt(self) -> bool:
        return self in (EndReason.DOUBT, EndReason.CUT_OFF)


@dataclass(frozen=True)
class Outcome:
    """The result of one play."""

    end: EndReason
    entered: list[Word] = field(default_factory=list)
    seconds: float = 0.0
    # These three split `entered` by what the game did.
    accepted: list[Word] = field(default_factory=list)
    refused: list[Word] = field(default_factory=list)
    unverified: list[Word] = field(default_factory=list)
    # The refusals that no accepted word followed. The round may have been over by then.
    last_refused: list[Word] = field(default_factory=list)
    # They were left out, since this game refuses them or their kind.
    held_back: list[Word] = field(default_factory=list)
    shown: list[Word] = field(default_factory=list)  # The player entered them, to show the way.
    not_reached: list[Word] = field(default_factory=list)  # Play ended before their turn.
    untypable: list[Word] = field(default_factory=list)  # The keyboard lacks one of their letters.
    missed: list[Word] = field(default_factory=list)  # They did not reach the game, even at a second try.
    game_points: int | None = None  # how far the game's own score rose, if one was read
    # The number that rises with a word, as play found it and as it left it.
    first_score: int | None = None
    last_score: int | None = None
    tried: tuple[Way, ...] = ()  # the ways that were tried, if none worked
    strayed: bool = False  # Letters may have gone to something other than the game.
    error: UnavailableError | None = None  # the cause, if `end` is FAILED
    input_method: str | None = None  # None if play found no way in
    calibration: Calibration | None = None  # what play has learnt, if any words reached the game

    @property
    def points_to_show(self) -> int:
        """The game's own where they were read, and otherwise ours."""
        return self.points if self.game_points is None else self.game_points

    @property
    def points(self) -> int:
        return sum(word.score for word in (*self.accepted, *self.unverified))
