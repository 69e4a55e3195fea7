"""The routes of this computer's page. Each does one thing, and answers with all that the page shows."""

import itertools
import re
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct
from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse
from starlette.routing import Route

from assistant.doctor.launcher import add_launcher
from assistant.errors import BadInputError
from assistant.live.current_round import CurrentRound
from assistant.live.kept_board import KeptBoard, with_its_value
from assistant.live.round import BLOCKED, DONE, Round
from assistant.web import handlers, memory, remembered
from assistant.web.choices import Choices
from assistant.web.handlers import fields
from assistant.web.page_state import PageState
from assistant.web.phone_link import PhoneLink
from assistant.web.records import Record
from assistant.web.report import Report
from assistant.web.saved_round import SavedRound
from assistant.web.screen import Screen
from solver import SolverError
from solver.board import Position
from solver.notation.parse import read_board

# No game has a board of fewer rows or columns, so pasted text that gives one was not meant as a board.
_FEWEST_A_SIDE = 3
_NO_BOARD = "that text does not look like a board. Words go under My words, and letters in the box at the top"
_HOW_TO_TYPE = "Type each row's letters, with a space between rows"


class _Mark(Struct):
    word: str
    mark: Literal["done", "blocked"] | None


class _Wanted(Struct):
    """The word that a hint should be about. With neither, it goes on with the last."""

    length: int | None = None
    tile: Position | None = None


@dataclass
class PageRoutes:
    """An action may return more for the page to show, or the round that it has opened."""

    current: CurrentRound
    screen: Screen
    choices: Choices
    phone: PhoneLink
    saved: SavedRound
    report: Report
    new_practice: Callable[[], str]
    quit: threading.Event

    def __post_init__(self) -> None:
        self._state = PageState(self.current, self.screen, self.choices, self.phone, self.saved)
        self._tickets, self._last_opened, self._opening = itertools.count(1), 0, threading.Lock()

    def site(self) -> Starlette:
        screen, current = self.screen, self.current
        changes: dict[str, Callable[[bytes], object]] = {
            "letters": self._letters,
            "paste": lambda body: self._letters(body, is_pasted=True),
            "tile": self._tile,
            "line": lambda body: current.reshape(
                fields(body, handlers.Line).applied_to(current.required().as_kept)
            ),
            "undo": lambda _: current.undo(),
        }
        actions: dict[str, Callable[[bytes], object]] = {
            "read": lambda _: screen.request("read"),
            "play": lambda _: screen.request("play later"),
            "teach": lambda _: screen.request("teach"),
            "point": lambda _: self.choices.choose({"region": screen.point_out_the_board()}),
            "stop": lambda _: screen.stop(),
            "check": lambda _: screen.start(),
            "mark": self._mark,
            "mine": lambda body: {"strays": current.have(re.findall(r"[^\W\d_]+", fields(body, str)))},
            "place": lambda body: setattr(self.saved, "place", fields(body, str)),
            "hint": self._hint,
            "found": self._found,
            "over": lambda _: current.start_over(),
            "choices": lambda body: self.choices.choose(fields(body, dict[str, str | int | bool | None])),
            "remembered": self._remembered,
            "phone": self._switch_phone,
            "launcher": lambda _: add_launcher(),
            "quit": lambda _: self.quit.set(),
        }
        return handlers.site(
            "index.html",
            [
                Route(
                    "/state",
                    handlers.action(lambda request, _: self._state.record(request.query_params.get("has"))),
                ),
                Route("/practice", lambda _: RedirectResponse(self.new_practice())),
                Route("/report", lambda _: PlainTextResponse(self.report.text(screen, current.round))),
                self._route("picture", self._picture, needs_rest=True, limit=handlers.LARGEST_PICTURE),
                *(self._route(name, work, needs_rest=True) for name, work in changes.items()),
                *(self._route(name, work) for name, work in actions.items()),
            ],
        )

    def _route(
        self,
        name: str,
        work: Callable[[bytes], object],
        needs_rest: bool = False,
        limit: int = handlers.LONGEST_TEXT,
    ) -> Route:
        def handle(request: Request, body: bytes) -> Record:
            if needs_rest and self.screen.status.activity == "playing":
                raise BadInputError("words are being entered; stop that first")
            done = work(body)
            self.saved.sync()
            state = self._state.record(
                request.query_params.get("has"), done if isinstance(done, Round) else None
            )
            return state | done if isinstance(done, dict) else state

        return Route(f"/{name}", handlers.action(handle, limit), methods=["POST"])

    def _picture(self, body: bytes) -> Round:
        ticket, before = next(self._tickets), self.current.round
        new = self.current.round_of(handlers.read_upload(body, self.current.sessions.get()))
        now = self.current.round
        was_overtaken = now and now.is_on_screen and not (before and before.number == now.number)
        return new if was_overtaken else self._open(ticket, new)

    def _letters(self, body: bytes, is_pasted: bool = False) -> Round:
        ticket, text, rules = (
            next(self._tickets),
            fields(body, str).strip(),
            self.current.sessions.get().rules,
        )
        try:
            board, warnings = read_board(text, rules.language)
        except SolverError as error:
            raise BadInputError(_NO_BOARD if is_pasted else f"{error}. {_HOW_TO_TYPE}") from error
        is_small = min(board.height, board.width) < _FEWEST_A_SIDE
        if is_small and text.isalpha():
            raise BadInputError("that is too short for a board; a word that you have goes under My words")
        are_words = all("".join(tile.text for tile in row) in rules.dictionary for row in board.rows)
        if is_pasted and (is_small or warnings or are_words):
            raise BadInputError(_NO_BOARD)
        return self._open(ticket, self.current.round_of(handlers.fitting(KeptBoard.of(board)), warnings))

    def _open(self, ticket: int, new: Round) -> Round:
        """If a board that was asked for later is open, that stays, and this one only answers its request."""
        with self._opening:
            if ticket > self._last_opened:
                self._last_opened, new = ticket, self.current.open(new)
        self.screen.clear()
        return new

    def _tile(self, body: bytes) -> None:
        solution = self.current.required().solution
        position, tile = fields(body, handlers.Correction).parsed(solution.session)
        self.current.correct({position: with_its_value(solution.board, position, tile)}, whole=True)

    def _mark(self, body: bytes) -> None:
        asked = fields(body, _Mark)
        self.current.mark(asked.word, asked.mark)

    def _hint(self, body: bytes) -> None:
        wanted, now = fields(body, _Wanted), self.current.required()
        clues, words = now.clues, now.to_enter
        if wanted.tile:
            clues = clues.begun([word for word in words if word.path[0] == wanted.tile], presses=2)
        elif wanted.length:
            clues = clues.begun([word for word in words if len(word.letters) == wanted.length])
        else:
            clues = clues.further(words)
        self.current.note_clues(clues)

    def _found(self, _body: bytes) -> None:
        now = self.current.required()
        if word := now.clues.about(now.to_enter):
            self.current.mark(word.word, DONE)

    def _remembered(self, body: bytes) -> Record:
        """An entry that is not empty is taken back first."""
        if (entry := fields(body, remembered.Entry)) != remembered.Entry():
            if (now := self.current.round) and now.marks.get(entry.word) == BLOCKED:
                self.current.mark(entry.word, None)
            remembered.take_back(entry)
        return {"remembered": remembered.listed()}

    def _switch_phone(self, body: bytes) -> None:
        """The page asks for "on", "off", "reset", or one of the addresses that it was offered."""
        wanted = fields(body, str)
        if self.phone.record and wanted in self.phone.record["hosts"]:
            memory.remember({"phone_host": wanted})
        self.phone.close()
        if wanted != "off":
            self.phone.open(reset=wanted == "reset")
