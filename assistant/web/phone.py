"""The phone's routes. They can read a picture or letters and give their words, and nothing else."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from starlette.requests import Request
from starlette.routing import Route

from assistant.errors import AssistError, BadInputError
from assistant.live.live_session import LiveSession
from assistant.pipeline.scan import read_picture
from assistant.pipeline.session import Session
from assistant.pipeline.solve import solve_board
from assistant.vision.reading import Reading
from assistant.web import handlers, records
from assistant.web.records import Record
from solver import Board, SolverError
from solver.notation.parse import read_board

# No finger gets through more in one round.
_MOST_CARDS = 300


@dataclass(frozen=True)
class _Sent:
    number: int
    board: Board
    reading: Reading | None = None
    warnings: tuple[str, ...] = ()


class Phone:
    """It keeps the latest board, without its picture, so that a shortcut can post one and open the page."""

    def __init__(self, sessions_for: Callable[[str | None, str | None], LiveSession]) -> None:
        """`sessions_for` takes a game and a language. With None, the app's own choice counts."""
        self._sessions_for = lru_cache(maxsize=8)(sessions_for)
        self._numbers = itertools.count(1)
        self._sent: _Sent | None = None
        self.site = handlers.site(
            "phone.html",
            [
                Route("/cards", handlers.action(self._cards)),
                Route("/picture", handlers.action(self._picture, handlers.LARGEST_PICTURE), methods=["POST"]),
                Route("/letters", handlers.action(self._letters), methods=["POST"]),
            ],
        )

    def forget(self) -> None:
        self._sent = None

    def _picture(self, request: Request, body: bytes) -> Record:
        session = self._session(request)
        reading = handlers.with_picture(body, lambda frame: read_picture(session, frame, "the picture"))
        return self._take(session, _Sent(next(self._numbers), reading.board, reading))

    def _letters(self, request: Request, body: bytes) -> Record:
        session = self._session(request)
        board, warnings = read_board(handlers.fields(body, str), session.rules.language)
        return self._take(session, _Sent(next(self._numbers), handlers.fitting(board), None, tuple(warnings)))

    def _cards(self, request: Request, _body: bytes) -> Record:
        return self._show(self._session(request), self._sent)

    def _take(self, session: Session, sent: _Sent) -> Record:
        record, self._sent = self._show(session, sent), sent
        return record

    def _show(self, session: Session, sent: _Sent | None) -> Record:
        record = {"menus": records.menus(session), "board": None}
        if sent:
            solution = solve_board(session, sent.board, warnings=sent.warnings, reading=sent.reading)
            words = solution.in_order(solution.words, "finger")[:_MOST_CARDS]
            record["board"] = records.board(solution, sent.reading, words) | {"number": sent.number}
        return record

    def _session(self, request: Request) -> Session:
        game, language = (request.query_params.get(name) or None for name in ("game", "language"))
        try:
            return self._sessions_for(game, language).get()
        except (AssistError, SolverError) as error:
            # The cause may name one of the user's files.
            raise BadInputError(
                "that game and language cannot be used; choose others, or see the computer"
            ) from error
