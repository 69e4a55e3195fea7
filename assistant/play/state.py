"""All that play knows between two steps."""

from dataclasses import dataclass, replace

from assistant.play.calibration import Timing, Way
from assistant.play.ledger import Ledger
from assistant.play.odds import Odds
from assistant.play.outcome import EndReason
from assistant.play.pace import Pace
from assistant.play.plan import Plan
from assistant.play.steps import Action, Pause, Sight
from solver import Word


@dataclass(frozen=True)
class Search:
    """The search for a way in."""

    untried: tuple[Way, ...] | None = None  # None until the page has been surveyed
    tried: tuple[Way, ...] = ()
    spent: frozenset[tuple[Way, Word]] = frozenset()  # Each of these words has failed by its way.
    on_trial: tuple[Word, ...] = ()  # the words that the way in hand has sent
    seen: frozenset[str] = frozenset()  # the methods whose every letter was seen
    unseen: frozenset[str] = frozenset()  # those to which the page did not react
    second_chances: tuple[Way, ...] = ()
    is_last_round: bool = False
    obstacle: EndReason | None = None
    asked: int = 0
    reserve: Way | None = None  # The game seemed to take its words, so play returns to it if all else fails.
    former: Way | None = None  # It has worked, but its words stopped counting, or a faster way is on trial.


@dataclass(frozen=True)
class State:
    """While there is a `search`, the `way` is only on trial."""

    plan: Plan
    ledger: Ledger
    odds: Odds
    timing: Timing
    way: Way | None = None
    pace: Pace = Pace()
    search: Search | None = Search()
    action: Action | None = None  # the one that the next observation answers, or that a pause has held up
    word: Word | None = None  # the last that was sent
    sight: Sight = Sight.NONE  # what was seen of it
    whole_words: int = 0  # how many in a row were seen whole before it
    run: tuple[tuple[Word, float], ...] = ()  # the latest misses in a row, each with the chance that it had
    failures: int = 0  # how many words in a row could not be sent
    pauses: int = 0  # how often the board was lost since the last word
    # For each word that missed twice, whether it was a likely one, and whether it was hasty.
    vain_retries: tuple[tuple[bool, bool], ...] = ()
    rises: tuple[tuple[int, int], ...] = ()  # our points for each accepted word, with the game's
    is_recovering: bool = False
    shows_a_score: bool = False
    clock_runs: bool | None = None
    has_waited: bool = False  # One word got the longest wait and did not count, so the game is not just late.
    points: int | None = None
    shown: tuple[Word, ...] = ()  # The player has entered these.
    untypable: frozenset[Word] = frozenset()  # The keyboard lacks one of their letters.

    @property
    def waiting(self) -> tuple[Word, ...]:
        """The words that the way in hand can still enter."""
        if self.untypable and self.way and self.way.method == "type":
            return self.ledger.without(self.untypable).waiting
        return self.ledger.waiting

    def phase_of(self, action: Action) -> str:
        """The state's name in the log and in a trace. Play calibrates until a way has worked."""
        if isinstance(action, Pause):
            return "paused"
        return "calibrate" if self.search else type(action).__name__.lower()

    def searching(self, **changes: object) -> "State":
        assert self.search
        return replace(self, search=replace(self.search, **changes))  # type: ignore[arg-type]
