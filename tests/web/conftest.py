import http.client
import json
import os
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from assistant.cli import options
from assistant.web import phone_link
from assistant.web.app import App
from assistant.web.screen import Screen
from tests.support import picture
from tests.web.browsing import serious_faults
from tools.programs import chromium
from tools.sandbox.processes import ASSIST, ProcessSandbox

SCREENS = {
    "desktop": {"viewport": {"width": 1366, "height": 680}, "color_scheme": "light"},
    "tablet": {"viewport": {"width": 768, "height": 1000}, "color_scheme": "light"},
    "phone": {"viewport": {"width": 320, "height": 640}, "color_scheme": "dark", "has_touch": True},
}
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=chromium(), args=["--no-proxy-server"]) as browser,
    ):
        yield browser


@pytest.fixture(params=["desktop", "phone", pytest.param("tablet", marks=pytest.mark.full)])
def page(request, browser):
    """It fails on a script's error, on a request to another server, and on a page wider than its window."""
    with browser.new_context(**SCREENS[request.param]) as context:
        page, errors, hosts = context.new_page(), [], set()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("request", lambda request: hosts.add(request.url.split("/")[2].partition(":")[0]))

        def seen(state, is_checked=False):
            assert not is_checked or serious_faults(page) == []
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
            if folder := os.environ.get("PAGE_SHOTS"):
                page.screenshot(path=Path(folder, f"{request.param}-{state}.png"), full_page=False)

        page.seen = seen
        yield page
        assert not errors and hosts == {"127.0.0.1"}


@pytest.fixture
def command():
    with ProcessSandbox() as sandbox:
        process = sandbox.start(*ASSIST, "app", "--no-open", "--json", stdout=subprocess.PIPE)
        process.url, process.home = json.loads(process.stdout.readline())["url"], sandbox.home
        yield process


@pytest.fixture
def shot(tmp_path):
    def save(rows):
        picture(rows).save(path := tmp_path / f"shot-{''.join(rows)}.png")
        return path

    return save


@pytest.fixture
def new_app(monkeypatch):
    """The phone's server is on loopback too. The screen is left alone."""
    monkeypatch.setattr(phone_link, "home_addresses", lambda: ["127.0.0.1"])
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
