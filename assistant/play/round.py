"""One play of a board on the live screen, from the checks before it to the memory after it."""

from collections.abc import Callable

from assistant.desktop.base import Desktop
from assistant.lookout import Lookout
from assistant.play.memory import Memory
from assistant.play.outcome import End, Halt, Outcome, Stop
from assistant.play.plan import MOST_DOUBTFUL, make_plan
from assistant.play.player import Player
from assistant.play.turn import our_turn
from assistant.scan import Sighting
from assistant.settings.schema import Settings
from assistant.solution import Solution
from solver import Game, Word


def prepare(desktop: Desktop, game: Game) -> None:
    """Open the keyboard and pointer, so that a missing permission shows before the round."""
    hands = desktop.hands
    if game.input != "type":
        hands.require_pointer()


class Round:
    def __init__(
        self,
        desktop: Desktop,
        sighting: Sighting,
        solution: Solution,
        settings: Settings,
        found: frozenset[str],
        restart: bool,
    ) -> None:
        self._desktop, self._sighting, self._settings = desktop, sighting, settings
        self._memory = Memory(sighting.reading, solution.rules.game, sighting.window)
        self.entered_before = frozenset() if restart else self._memory.entered()
        self.plan = make_plan(solution, settings, sighting.reading.doubtful, found | self.entered_before)

    def play(self, progress: Callable[[Word], None]) -> Outcome:
        sighting, stop = self._sighting, Stop()
        if not sighting.in_focus or sighting.partly_hidden:
            return Outcome(End.NOT_IN_FOCUS)
        if len(sighting.reading.doubtful) > MOST_DOUBTFUL:
            return Outcome(End.DOUBT)
        stop_key = self._desktop.stop_key(self._settings.keys["stop"], lambda: stop.request(End.STOP_KEY))
        try:
            with our_turn(stop), stop_key:
                lookout = Lookout(self._desktop, sighting)
                outcome = Player(self._desktop, lookout, self.plan, self._settings, stop, progress).play()
        except Halt as halt:
            return Outcome(halt.end)
        if outcome.entered:
            confirmed = {word.word for word in outcome.entered if word not in outcome.unconfirmed}
            self._memory.keep(self.entered_before | confirmed)
        return outcome
