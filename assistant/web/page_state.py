"""All that this computer's page shows, as one record."""

from dataclasses import asdict, dataclass
from importlib.metadata import version

from assistant.live.current_round import CurrentRound
from assistant.live.round import Round
from assistant.pipeline.hints import Clue, hint
from assistant.web import messages, records
from assistant.web.choices import Choices
from assistant.web.phone_link import PhoneLink
from assistant.web.records import Record
from assistant.web.saved_round import SavedRound
from assistant.web.screen import Screen

# A page with more words than this is slow to draw, and nobody reads so far.
_MOST_WORDS = 3000
_VERSION = version("boggle-assist")


@dataclass
class PageState:
    """The page asks again several times a second, so a board is sent only if the page lacks it."""

    current: CurrentRound
    screen: Screen
    choices: Choices
    phone: PhoneLink
    saved: SavedRound
    _last: tuple[Round | None, int] = (None, 0)

    def record(self, has: str | None, own: Round | None = None) -> Record:
        """The page `has` a revision. `own` is the round that its request has opened."""
        session, error = self.current.refresh_or_explain()
        error, now = error or self.choices.error, own or self.current.round
        problems = [
            {"name": each.name, "detail": messages.sentence(each.detail), "fix": messages.fix_for(each)}
            for each in self.screen.problems
        ]
        state = {
            "version": _VERSION,
            "menus": records.menus(session),
            "choices": self.choices.record(session),
            "screen": asdict(self.screen.status),
            "has_overlay": self.screen.has_overlay,
            "hinted_word": self.screen.hinted_word,
            "problems": problems,
            "is_serious": any(each.essential for each in self.screen.problems),
            "settings_error": error and messages.describe(error),
            "phone": self.phone.record,
            "can_undo": self.current.can_undo,
            "revision": self._revision(now),
        }
        if not now:
            return state
        is_secret = now.solution.session.hint
        if has != str(state["revision"]) or own:
            words = [] if is_secret else now.solution.words[:_MOST_WORDS]
            board = records.board(now.solution, now.as_kept, now.reading, words)
            state["board"] = board | {"number": now.number, "place": self.saved.place * (not is_secret)}
        return state | {"marks": now.marks, "hints": _hints(now) if is_secret else None}

    def _revision(self, now: Round | None) -> int:
        """A new mark changes the round, but not what is sent of its board."""
        last, number = self._last
        is_same = now is last or bool(
            now and last and now.solution is last.solution and now.source is last.source
        )
        self._last = now, number + (not is_same)
        return self._last[1]


def _hints(now: Round) -> Record:
    word, left = now.clues.about(now.to_enter), now.clues.unrevealed(now.to_enter)
    return {
        "lengths": list(hint("lengths", now.to_enter).items()),
        "starts": hint("tiles", now.to_enter),
        "clue": asdict(Clue.of(word, now.clues.presses)) if word else None,
        "has_more": bool(left),
    }
