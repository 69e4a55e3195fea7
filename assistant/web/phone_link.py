"""Serves the phone's page on the home network, for as long as the player wants that."""

import threading
from collections.abc import Callable
from contextlib import ExitStack

import segno

from assistant.desktop.network import home_addresses
from assistant.errors import BadInputError, Remedy
from assistant.server import LOOPBACK, Server
from assistant.web import memory
from assistant.web.phone import Phone
from assistant.web.records import Record

_NO_NETWORK = "This computer is on no home network. Join the Wi-Fi that the phone is on."


class PhoneLink:
    """While it is open, `record` holds the phone's address and its QR code."""

    def __init__(self, phone: Phone, serve: Callable[[str, int], Server]) -> None:
        self._phone, self._serve = phone, serve
        self._lock, self._server = threading.RLock(), ExitStack()
        self.port: int | None = None  # The user may ask for one, which the app's own page has too.
        self.record: Record | None = None

    def open(self, reset: bool = False) -> Record:
        with self._lock:
            port, token = memory.phone_address(reset)
            port = self.port or port
            offered, chosen = home_addresses(), memory.APP.read().get("phone_host")
            address = chosen if chosen in offered else next(iter(offered), LOOPBACK)
            warning = None if offered else _NO_NETWORK
            try:
                if (address, port) != (LOOPBACK, self.port):  # Otherwise the app's own server is there.
                    self._server.callback(self._serve(address, port).close)
            except BadInputError as error:
                raise BadInputError(
                    f"{error}, perhaps by another copy of the app", Remedy.RESET_THE_PHONE
                ) from error
            url = f"http://{address}:{port}/{token}/"
            code = segno.make(url, error="m").svg_data_uri(scale=6, light="white")
            self.record = {"url": url, "code": code, "warning": warning, "host": address, "hosts": offered}
            return self.record

    def switch(self, wanted: str) -> None:
        """The page asks for "on", "off", "reset", or one of the addresses that it was offered."""
        if self.record and wanted in self.record["hosts"]:
            memory.remember({"phone_host": wanted})
        with self._lock:
            self.close()
            if wanted != "off":
                self.open(reset=wanted == "reset")

    def close(self) -> None:
        with self._lock:
            self.record = None
            self._server.close()
            self._phone.forget()

    def token(self) -> str | None:
        """It is read for each request, so that a reset by another copy counts at once."""
        return memory.phone_token() if self.record else None
