"""Serves the practice game on loopback. The page checks words itself, and reports its record back."""

import json
import re
from collections.abc import Collection
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from assistant.practice.dealing import deal, describe
from assistant.server import LOOPBACK, Server, page_files, read_body
from assistant.settings.rules import Rules
from solver import Board

# Habits of real games that make a careless program lose words.
QUIRKS = {
    "slow": "draws a frame, and reads the pointer, only every 50 ms",
    "lag": "shows everything 150 ms late, like a mirrored phone",
    "hover": "lights the tile under the pointer",
    "fade": "changes a tile's colour over 150 ms",
    "unlit": "never lights a tile",
    "sticky": "leaves a word in the text box",
    "banner": "pushes the board down by a row, now and then",
    "popup": "covers the board, now and then",
    "penalty": "takes a point off for a wrong word, and greys the board",
    "alert": "opens an alert after a wrong word",
    "stuck": "keeps a wrong word chosen until Clear is clicked",
    "late": "lets go of a word's tiles 450 ms late, which wipes the next word's",
    "sparks": "throws sparks and a toast over the board",
    "faint": "lights only a tile's border, one pixel wide",
    "blurred": "gives the focus to New board, and none to the text box until it is clicked",
    "boxless": "has no text box: it takes keys anywhere, and shows them only on its tiles",
    "clicks": "takes only clicks, and then its Submit button",
    "icons": "has no words on its Submit and Clear buttons",
}

# The record of the richest board, with every word entered, is far smaller than this many bytes.
_LARGEST_RECORD = 5_000_000


class PracticeServer(Server):
    """Deals the rounds, and keeps the page's latest record of what it was sent."""

    def __init__(
        self,
        rules: Rules,
        seed: int,
        dice: str = "new",
        quirks: Collection[str] = (),
        port: int = 0,
        board: Board | None = None,
    ) -> None:
        self._rules, self._seed, self._dice, self._quirks, self._board = rules, seed, dice, quirks, board
        self.record: dict[str, Any] = {}
        routes = [
            Route("/round", self._round),
            # The record comes by PUT, because a browser lets no other site send one here.
            Route("/record", self._take_record, methods=["PUT"]),
            *page_files(Path(__file__).with_name("page"), "index.html"),
        ]
        super().__init__(Starlette(routes=routes), LOOPBACK, port)

    def board(self, number: int) -> Board:
        """In a language that has no dice, the given board is dealt again."""
        if self._board and not (number and self._rules.language.dice):
            return self._board
        return deal(self._seed + number, self._dice, self._rules)

    def _round(self, request: Request) -> Response:
        if not re.fullmatch("[0-9]{1,9}", number := request.query_params.get("number", "0")):
            raise HTTPException(404)
        described = describe(self.board(int(number)), self._rules)
        return JSONResponse({"seed": self._seed + int(number), **described, "quirks": list(self._quirks)})

    async def _take_record(self, request: Request) -> Response:
        try:
            record = json.loads(await read_body(request, _LARGEST_RECORD))
        except (ValueError, RecursionError, ClientDisconnect):
            record = None
        if not isinstance(record, dict):
            raise HTTPException(400)
        self.record = record
        return JSONResponse({})
