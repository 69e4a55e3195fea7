import http.client
import json
from urllib.parse import urlsplit

import pytest

from assistant.cli import options
from assistant.web import phone_link
from assistant.web.app import App
from assistant.web.screen import Screen


@pytest.fixture
def new_app(monkeypatch):
    """The phone's server is on loopback too. The screen is left alone."""
    monkeypatch.setattr(phone_link, "home_address", lambda: "127.0.0.1")
    monkeypatch.setattr(Screen, "start", lambda _: None)
    return lambda **flags: App(lambda chosen: options.session_from(flags | chosen), flags)


@pytest.fixture
def app(new_app):
    with (app := new_app()).serving():
        yield app


@pytest.fixture
def call():
    """Gives the status, and the JSON or the text. Anything but bytes is posted as JSON."""

    def send(url, *body, **headers):
        parts = urlsplit(url)
        data = (body[0] if isinstance(body[0], bytes) else json.dumps(body[0])) if body else None
        connection = http.client.HTTPConnection(parts.hostname, parts.port, timeout=60)
        try:
            names = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request("POST" if body else "GET", url.partition(parts.netloc)[2], data, names)
            answer = connection.getresponse()
            text, is_json = answer.read().decode(), answer.getheader("Content-Type") == "application/json"
            send.headers = answer.headers
            return answer.status, json.loads(text) if is_json else text
        finally:
            connection.close()

    return send
