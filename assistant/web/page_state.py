"""All that this computer's page shows, as one record."""

from dataclasses import asdict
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


class PageState:
    """The page asks again several times a second, so a board is sent only if the page lacks it."""

    def __init__(
        self, current: CurrentRound, screen: Screen, choices: Choices, phone: PhoneLink, saved: SavedRound
    ) -> None:
        self._current, self._screen, self._choices, self._phone, self._saved = (
            current,
            screen,
            choices,
            phone,
            saved,
        )
        self._last: tuple[Round | None, int] = (None, 0)
        self._version = version("boggle-assist")

    def record(self, has: str | None, own: Round | None = None) -> Record:
        """The page `has` a revision. `own` is the round that its request has opened."""
        session, error = self._current.refresh_or_explain()
        self._saved.save()
        error, now = error or self._choices.error, own or self._current.round
        problems = [
            {"name": each.name, "detail": messages.sentence(each.detail), "fix": messages.fix_for(each)}
            for each in self._screen.problems
        ]
        state = {
            "version": self._version,
            "menus": records.menus(session),
            "choices": self._choices.record(session),
            "screen": asdict(self._screen.status),
            "has_overlay": self._screen.has_overlay,
            "hinted_word": self._screen.hinted_word,
            "problems": problems,
            "is_serious": any(each.essential for each in self._screen.problems),
            "settings_error": error and messages.describe(error),
            "phone": self._phone.record,
            "can_undo": self._current.can_undo,
            "revision": self._revision(now),
        }
        if not now:
            return state
        is_secret = now.solution.session.hint
        if has != str(state["revision"]) or own:
            words = [] if is_secret else now.solution.words[:_MOST_WORDS]
            board = records.board(now.solution, now.as_kept, now.reading, words)
            state["board"] = board | {"number": now.number, "place": self._saved.place * (not is_secret)}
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
