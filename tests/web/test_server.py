import asyncio
from contextlib import closing
from types import SimpleNamespace

from starlette.responses import PlainTextResponse
from uvicorn.loops import asyncio as uvicorns_choice

from assistant.server import LOOPBACK, Server


def test_on_windows_it_avoids_the_loop_that_stops_listening_when_a_client_hangs_up(call, monkeypatch):
    class ProactorEventLoop(asyncio.SelectorEventLoop):
        pass

    async def name_the_loop(scope, receive, send):
        await PlainTextResponse(type(asyncio.get_running_loop()).__name__)(scope, receive, send)

    monkeypatch.setattr(uvicorns_choice, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(asyncio, "ProactorEventLoop", ProactorEventLoop, raising=False)
    with closing(Server(name_the_loop, LOOPBACK, 0)) as server:
        assert call(server.url) == (200, asyncio.SelectorEventLoop.__name__)
