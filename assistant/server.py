"""The HTTP server of the app and of the practice game."""

import asyncio
import socket
import threading
from pathlib import Path

import uvicorn
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import ASGIApp

from assistant.errors import BadInputError
from solver.files import MEGABYTE

LOOPBACK = "127.0.0.1"
# A browser opens six connections at most. This is room for a family's phones, but not for a flood.
_MOST_CONNECTIONS = 64
# Named here, since the registry of some Windows machines calls a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}


class Server:
    """It takes connections on a thread of its own, from the moment that it is made until it is closed."""

    def __init__(self, app: ASGIApp, address: str, port: int) -> None:
        try:
            self._socket = socket.create_server((address, port))
        except OSError as error:
            cause = (error.strerror or str(error)).partition(" (")[0]
            raise BadInputError(f"cannot serve on port {port}: {cause}") from error
        self.url = "http://{}:{}/".format(*self._socket.getsockname())
        config = uvicorn.Config(
            app,
            http="h11",
            ws="none",
            lifespan="off",
            log_config=None,
            log_level="error",
            access_log=False,  # It would hold the token.
            proxy_headers=False,
            server_header=False,
            headers=[("Cache-Control", "no-store")],
            limit_concurrency=_MOST_CONNECTIONS,
            timeout_graceful_shutdown=1,
        )
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def _run(self) -> None:
        # The loop that uvicorn picks on Windows stops listening for good if a client hangs up too early.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(self._server.serve([self._socket]))

    def close(self) -> None:
        self._server.should_exit = True
        self._thread.join()
        self._socket.close()


def page_files(folder: Path, index: str) -> list[Route]:
    """A route for the page `index`, and one for each script, style sheet and icon in its folder."""

    def route(path: str, file: Path) -> Route:
        return Route(path, lambda _: Response(file.read_bytes(), media_type=_TYPES[file.suffix]))

    parts = [file for file in folder.iterdir() if file.suffix in _TYPES.keys() - {".html"}]
    return [route("/", folder / index), *(route(f"/{file.name}", file) for file in parts)]


async def read_body(request: Request, limit: int) -> bytes:
    size = f"{limit // MEGABYTE} MB" if limit >= MEGABYTE else f"{limit // 1000} kB"
    too_large, body = HTTPException(413, f"that is larger than {size}"), bytearray()
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    async for part in request.stream():
        body += part
        if len(body) > limit:
            raise too_large
    return bytes(body)
