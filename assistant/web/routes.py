"""The routes of this computer's page. Each does one thing, and answers with all that the page shows."""

import threading
from collections.abc import Callable
from dataclasses import asdict
from typing import Annotated, Literal

from msgspec import Meta, Struct
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import RedirectResponse
from starlette.routing import Route

from assistant.doctor.launcher import add_launcher
from assistant.errors import BadInputError
from assistant.live.current_round import CurrentRound
from assistant.live.round import DONE, Round
from assistant.pipeline.hints import Clue, hint, worth_a_clue
from assistant.web import handlers, messages, records
from assistant.web.choices import Choices
from assistant.web.handlers import fields
from assistant.web.phone_link import PhoneLink
from assistant.web.records import Record
from assistant.web.screen import Screen
from solver import Tile, Word
from solver.board import with_line, without_line
from solver.notation.parse import read_board

# A page with more words than this is slow to draw, and nobody reads so far.
_MOST_WORDS = 3000
Index = Annotated[int, Meta(ge=0)]


class _Correction(Struct):
    row: Index
    column: Index
    tile: str


class _Line(Struct):
    change: Literal["add", "remove"]
    kind: Literal["row", "column"]
    index: Index


class _Mark(Struct):
    word: str
    mark: Literal["done", "blocked"] | None


class PageRoutes:
    """The page asks again several times a second, so a board is sent only if the page lacks it."""

    def __init__(
        self,
        current: CurrentRound,
        screen: Screen,
        choices: Choices,
        phone: PhoneLink,
        new_practice: Callable[[], str],
        quit: threading.Event,
    ) -> None:
        self._current, self._screen, self._choices = current, screen, choices
        self._phone, self._new_practice, self._quit = phone, new_practice, quit
        self._last: tuple[Round | None, int] = (None, 0)
        self._revealed: set[tuple[int, str]] = set()  # the words that hints gave away whole, by round
        self._presses = ("", 0)  # the word that hints are about, and how many were asked for

    def site(self) -> Starlette:
        screen = self._screen
        actions: dict[str, Callable[[bytes], object]] = {
            "read": lambda _: screen.request("read"),
            "play": lambda _: screen.request("play later"),
            "stop": lambda _: screen.stop(),
            "check": lambda _: screen.start(),
            "letters": self._letters,
            "tile": self._tile,
            "line": self._line,
            "mark": self._mark,
            "hint": self._hint,
            "found": self._found,
            "over": lambda _: self._current.start_over(),
            "choices": lambda body: self._choices.choose(fields(body, dict[str, str | bool | None])),
            "phone": self._switch_phone,
            "launcher": lambda _: add_launcher(),
            "quit": lambda _: self._quit.set(),
        }
        return handlers.site(
            "index.html",
            [
                Route("/state", handlers.action(self._state)),
                Route("/practice", lambda _: RedirectResponse(self._new_practice())),
                self._route("picture", self._picture, handlers.LARGEST_PICTURE),
                *(self._route(name, work) for name, work in actions.items()),
            ],
        )

    def _route(self, name: str, work: Callable[[bytes], object], limit: int = handlers.LONGEST_TEXT) -> Route:
        def handle(request: Request, body: bytes) -> Record:
            done = work(body)
            return self._state(request, body, done if isinstance(done, Round) else None)

        return Route(f"/{name}", handlers.action(handle, limit), methods=["POST"])

    def _picture(self, body: bytes) -> Round:
        self._require_idle()
        opened = handlers.with_picture(body, lambda frame: self._current.open_picture(frame, "the picture"))
        self._screen.clear()
        return opened

    def _letters(self, body: bytes) -> Round:
        self._require_idle()
        board, warnings = read_board(fields(body, str), self._current.sessions.get().rules.language)
        opened = self._current.open_board(handlers.fitting(board), warnings)
        self._screen.clear()
        return opened

    def _tile(self, body: bytes) -> None:
        self._require_idle()
        asked, language = fields(body, _Correction), self._current.required().solution.session.rules.language
        self._current.correct(
            {(asked.row, asked.column): Tile.parse(language.capitals(asked.tile))}, whole=True
        )

    def _line(self, body: bytes) -> None:
        self._require_idle()
        asked, board = fields(body, _Line), self._current.required().solution.board
        change = with_line if asked.change == "add" else without_line
        self._current.reshape(handlers.fitting(change(board, asked.index, is_row=asked.kind == "row")))

    def _mark(self, body: bytes) -> None:
        asked = fields(body, _Mark)
        self._current.mark(asked.word, asked.mark)

    def _hint(self, _body: bytes) -> None:
        """Once a word is given away whole, the next press begins on another."""
        now = self._current.required()
        if (word := self._hinted(now)) and self._presses_for(word.word) > len(word.letters):
            self._revealed.add((now.number, word.word))
        if word := self._hinted(now):
            self._presses = word.word, self._presses_for(word.word) + 1

    def _found(self, _body: bytes) -> None:
        if word := self._hinted(self._current.required()):
            self._current.mark(word.word, DONE)

    def _hinted(self, now: Round) -> Word | None:
        return worth_a_clue([word for word in now.to_enter if (now.number, word.word) not in self._revealed])

    def _switch_phone(self, body: bytes) -> None:
        wanted = fields(body, str)
        self._phone.close()
        if wanted != "off":
            self._phone.open(reset=wanted == "reset")

    def _require_idle(self) -> None:
        if self._screen.status.activity == "playing":
            raise BadInputError("words are being entered; stop that first")

    def _presses_for(self, word: str) -> int:
        return self._presses[1] if self._presses[0] == word else 0

    def _state(self, request: Request, _body: bytes, own: Round | None = None) -> Record:
        """`own` is the round that this request has opened, which a later one may have replaced by now."""
        session, error = self._current.refresh_or_explain()
        error, now = error or self._choices.error, own or self._current.round
        problems = [
            {"name": each.name, "detail": messages.sentence(each.detail), "fix": messages.fix_for(each)}
            for each in self._screen.problems
        ]
        state = {
            "menus": records.menus(session),
            "choices": self._choices.record(session),
            "screen": asdict(self._screen.status),
            "has_overlay": self._screen.has_overlay,
            "hinted_word": self._screen.hinted_word,
            "problems": problems,
            "is_serious": any(each.essential for each in self._screen.problems),
            "settings_error": error and messages.describe(error),
            "phone": self._phone.record,
            "revision": self._revision(now),
        }
        if not now:
            return state
        is_secret = now.solution.session.hint
        if request.query_params.get("has") != str(state["revision"]) or own:
            words = [] if is_secret else now.solution.words[:_MOST_WORDS]
            state["board"] = records.board(now.solution, now.reading, words) | {"number": now.number}
        return state | {"marks": now.marks, "hints": self._hints(now) if is_secret else None}

    def _hints(self, now: Round) -> Record:
        word = self._hinted(now)
        presses = self._presses_for(word.word) if word else 0
        clue = asdict(Clue.of(word, presses)) if word and presses else None
        return {"lengths": list(hint("lengths", now.to_enter).items()), "clue": clue}

    def _revision(self, now: Round | None) -> int:
        """A new mark changes the round, but not what is sent of its board."""
        last, number = self._last
        is_same = now is last or bool(
            now and last and now.solution is last.solution and now.source is last.source
        )
        self._last = now, number + (not is_same)
        return self._last[1]
