"""Lets a request in only with a token, and only as our own pages would send it."""

import secrets
from collections.abc import Callable

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from assistant.server import LOOPBACK

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Referrer-Policy": "same-origin",  # The token is in the address, and words link to Wiktionary.
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = "This address is not valid, or no longer. Open the one that boggle-assist shows.\n"


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Gate:
    """The token is the first part of the path. A cookie would go to every other port of this machine."""

    def __init__(
        self, token: str, page: ASGIApp, phone_token: Callable[[], str | None], phone: ASGIApp
    ) -> None:
        self._token, self._page, self._phone_token, self._phone = token, page, phone_token, phone

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        token = scope["path"].removeprefix("/").partition("/")[0]
        app = self._app_for(scope, token) or PlainTextResponse(_REFUSAL, 403)
        await app({**scope, "root_path": f"/{token}"}, receive, send_with_headers)

    def _app_for(self, scope: Scope, token: str) -> ASGIApp | None:
        headers, (address, port) = Headers(scope=scope), scope["server"]
        is_local = address == LOOPBACK
        # A web page can point a name of its own at this address, or simply post to it.
        names = [address, "localhost"] if is_local else [address]
        if (host := headers.get("host")) not in [name if port == 80 else f"{name}:{port}" for name in names]:
            return None
        if headers.get("origin", f"http://{host}") != f"http://{host}":
            return None
        if is_local and _is_same(token, self._token):
            return self._page
        return self._phone if (wanted := self._phone_token()) and _is_same(token, wanted) else None


def _is_same(given: str, token: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), token.encode())
