"""What the routes of both pages share: their files, limits on what is sent, and errors as JSON."""

import io
import json
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Annotated, Any, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Route

from assistant.errors import AssistError, BadInputError
from assistant.live.kept_board import KeptBoard
from assistant.pipeline.scan import read_picture
from assistant.pipeline.session import Session
from assistant.server import page_files, read_body
from assistant.vision.imagefile import decode_image
from assistant.vision.reading import Reading
from assistant.web import messages
from solver import SolverError, Tile
from solver.board import Position
from solver.files import MEGABYTE

# A photo of 50 megapixels is smaller, and so is a screenshot of three 4K monitors.
LARGEST_PICTURE = 30 * MEGABYTE
LONGEST_TEXT = MEGABYTE // 50
# These routes take a picture, and all others take text.
_UPLOADS = ("picture", "upload")
# A larger board has no room on a page.
_MOST_A_SIDE = 20
_PAGE = Path(__file__).with_name("page")
# A large picture takes hundreds of megabytes, and a thread keeps some of that, so one reads them all.
_PICTURES = ThreadPoolExecutor(1)

Index = Annotated[int, Meta(ge=0)]
T = TypeVar("T")


def site(index: str, routes: Sequence[Route]) -> Starlette:
    """`index` is the file of its one page."""
    errors = dict.fromkeys((AssistError, SolverError, HTTPException, ClientDisconnect), _failure)
    return Starlette(routes=[*routes, *page_files(_PAGE, index)], exception_handlers=errors)


def route(name: str, work: Callable[[Request, bytes], Any], method: str = "POST") -> Route:
    """`work` runs on a worker thread with the request's body, and returns what is sent as JSON."""
    limit = LARGEST_PICTURE if name in _UPLOADS else LONGEST_TEXT

    async def handle(request: Request) -> Response:
        return _json(await run_in_threadpool(work, request, await read_body(request, limit)))

    return Route(f"/{name}", handle, methods=[method])


def fields(body: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=kind)
    except (msgspec.DecodeError, RecursionError, UnicodeDecodeError) as error:
        raise BadInputError(f"the request cannot be read: {error}") from error


def read_upload(body: bytes, session: Session) -> Reading:
    """The picture stays in memory, and only until it has been read."""
    return _PICTURES.submit(
        lambda: read_picture(session, decode_image(io.BytesIO(body), "that file"), "the picture")
    ).result()


def fitting(kept: KeptBoard) -> KeptBoard:
    if max(kept.board.height, kept.board.width) > _MOST_A_SIDE:
        raise BadInputError(f"the page shows boards of up to {_MOST_A_SIDE} tiles a side")
    return kept


class Correction(Struct):
    """`tile` is in the notation of `Tile.parse`."""

    row: Index
    column: Index
    tile: str

    def parsed(self, session: Session) -> tuple[Position, Tile]:
        return (self.row, self.column), Tile.parse(session.rules.language.capitals(self.tile))


class Line(Struct):
    """A row or a column to add before this one, or to remove."""

    change: Literal["add", "remove"]
    kind: Literal["row", "column"]
    index: Index

    def applied_to(self, kept: KeptBoard) -> KeptBoard:
        return fitting(kept.reshaped(self.index, self.kind == "row", adds=self.change == "add"))


def _failure(_request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return _json({"error": messages.sentence(error.detail)}, error.status_code)
    return _json({"error": messages.describe(error)}, 400)


def _json(content: Any, status: int = 200) -> Response:
    return Response(json.dumps(content), status, media_type="application/json")
