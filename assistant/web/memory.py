"""What the app remembers: the choices made on its page, and the phone's address."""

import secrets
from typing import Any

from assistant.errors import BadInputError
from assistant.settings.store import Store
from assistant.web.gate import new_token

APP = Store("app", is_secret=True)
CHOICES = (
    "game",
    "language",
    "overlay",
    "hint",
    "words",
    "swaps",
    "gems",
    "input",
    "points",
    "seconds",
    "region",
)
# Systems take the ports for outgoing connections from above these, so ours is likely to be free next time.
_PORTS = range(20_000, 32_000)


def choices() -> dict[str, Any]:
    return {name: value for name, value in APP.read().items() if name in CHOICES}


def remember(changes: dict[str, Any]) -> None:
    """A choice whose value is None is forgotten."""
    with APP.editing() as stored:
        for name in changes:
            stored.pop(name, None)
        stored |= {name: value for name, value in changes.items() if value is not None}


def phone_token() -> str | None:
    try:
        token = APP.read().get("phone_token")
    except BadInputError:
        return None
    return token if isinstance(token, str) and len(token) >= len(new_token()) else None


def phone_address(reset: bool = False) -> tuple[int, str]:
    """Its port and its token, which last so that a saved shortcut keeps working."""
    port, token = APP.read().get("phone_port"), phone_token()
    if reset or not (token and isinstance(port, int) and 0 < port < 2**16):
        port, token = secrets.choice(_PORTS), new_token()
        remember({"phone_port": port, "phone_token": token})
    return port, token
