"""The phone's routes. They can read a picture or letters and give their words, and nothing else.

Each phone keeps its own board, and sends it along with what it asks for.
"""

import secrets
from collections.abc import Callable, Sequence
from functools import lru_cache

import msgspec
from starlette.requests import Request

from assistant.errors import AssistError, BadInputError
from assistant.live.kept_board import KeptBoard
from assistant.live.live_session import LiveSession
from assistant.pipeline.session import Session
from assistant.pipeline.solve import solve_board
from assistant.vision.reading import Reading
from assistant.web import handlers, messages, records
from assistant.web.records import Record
from solver import SolverError
from solver.notation.parse import read_board

# No finger gets through more in one round.
_MOST_CARDS = 300


class _Asked(msgspec.Struct):
    """A phone's board, and what to change in it."""

    kept: KeptBoard | None = None
    seen: str = ""  # the name of the last post that it has been given
    text: str = ""
    tile: handlers.Correction | None = None
    line: handlers.Line | None = None


class Phone:
    """What a shortcut has posted waits here, without its picture, until that phone's page has seen it."""

    def __init__(self, sessions_for: Callable[[str | None, str | None], LiveSession]) -> None:
        """`sessions_for` takes a game and a language. With None, the app's own choice counts."""
        self._sessions_for = lru_cache(maxsize=8)(sessions_for)
        # For each phone's address, a random name for its last post, and the reading or why there is none.
        self._posted: dict[str, tuple[str, Reading | str]] = {}
        actions = {
            "cards": self._cards,
            "letters": self._letters,
            "picture": self._post,
            "upload": self._upload,
        }
        self.site = handlers.site("phone.html", [handlers.route(*action) for action in actions.items()])

    def forget(self) -> None:
        self._posted.clear()

    def _post(self, request: Request, body: bytes) -> Record:
        session, name = self._session(request), secrets.token_hex(8)
        try:
            reading = handlers.read_upload(body, session)
        except AssistError as error:
            self._posted[_address(request)] = name, messages.describe(error)
            raise
        self._posted[_address(request)] = name, reading
        return _record(session, KeptBoard.of(reading), reading)

    def _upload(self, request: Request, body: bytes) -> Record:
        self._posted.pop(_address(request), None)
        reading = handlers.read_upload(body, session := self._session(request))
        return _record(session, KeptBoard.of(reading), reading)

    def _letters(self, request: Request, body: bytes) -> Record:
        self._posted.pop(_address(request), None)
        session, asked = self._session(request), handlers.fields(body, _Asked)
        board, warnings = read_board(asked.text, session.rules.language)
        kept = asked.kept.retyped(board) if asked.kept else KeptBoard.of(board)
        return _record(session, kept, None, warnings)

    def _cards(self, request: Request, body: bytes) -> Record:
        session, asked = self._session(request), handlers.fields(body, _Asked)
        # An answer can be lost on its way, so a post stays until the page names it.
        name, posted = self._posted.get(_address(request), (asked.seen, None))
        if name == asked.seen:
            self._posted.pop(_address(request), None)
        elif isinstance(posted, Reading):
            return _record(session, KeptBoard.of(posted), posted) | {"seen": name}
        else:
            return _record(session, asked.kept, None) | {"seen": name, "error": posted}
        kept = asked.kept
        if kept and asked.tile:
            kept = kept.corrected(*asked.tile.parsed(session))
        if kept and asked.line:
            kept = asked.line.applied_to(kept)
        return _record(session, kept, None)

    def _session(self, request: Request) -> Session:
        game, language = (request.query_params.get(name) or None for name in ("game", "language"))
        try:
            return self._sessions_for(game, language).get()
        except (AssistError, SolverError) as error:
            # The cause may name one of the user's files.
            raise BadInputError(
                "that game or language cannot be used. Choose another, or check the computer's settings"
            ) from error


def _record(
    session: Session, kept: KeptBoard | None, reading: Reading | None, warnings: Sequence[str] = ()
) -> Record:
    record: Record = {"menus": records.menus(session), "kept": msgspec.to_builtins(kept), "board": None}
    if kept:
        solution = solve_board(session, handlers.fitting(kept).board, warnings=warnings, reading=kept)
        # A turn of one word is no race, so its best word comes first.
        order = "score" if solution.session.rules.game.words_a_turn else "finger"
        words = solution.in_order(solution.remaining, order)
        record["board"] = records.board(solution, kept, reading, words[:_MOST_CARDS])
    return record


def _address(request: Request) -> str:
    return request.client.host if request.client else ""
