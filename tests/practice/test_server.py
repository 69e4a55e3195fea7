import json
import socket
import urllib.request
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest

from tools.sandbox.browser import BrowserSandbox
from tools.sandbox.processes import wait_for


@pytest.fixture
def server():
    with BrowserSandbox() as sandbox:
        yield sandbox.serve()


def get(server, path):
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(server.url + path) as answer:
        return json.load(answer)


def connect(server):
    return socket.create_connection(("127.0.0.1", urlsplit(server.url).port))


def test_a_fault_of_ours_is_logged_and_the_game_goes_on(server, caplog, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(server, "board", lambda number: 1 / number)
        with pytest.raises(HTTPError, match="500") as failure:
            get(server, "round?number=0")
        failure.value.close()
    wait_for(lambda: "ZeroDivisionError" in caplog.text, "the log")
    assert get(server, "round")["rows"][0] == list("PERS")


def test_a_browser_that_closes_in_mid_request_is_no_error(server, caplog):
    with connect(server) as connection:
        connection.sendall(
            b"PUT /record HTTP/1.1\r\nHost: a\r\nExpect: 100-continue\r\nContent-Length: 9\r\n\r\n"
        )
        assert b"100" in connection.recv(100)  # Now the server is waiting for the body.
    server.close()
    assert (caplog.text, server.record) == ("", {})


def test_a_port_that_is_taken_is_refused_with_the_way_out(server, assist):
    done = assist("practice", "--no-open", "--port", urlsplit(server.url).port, code=2)
    assert "Address already in use; leave --port out" in done.stderr


@pytest.mark.parametrize(
    ("request_line", "body", "status"),
    [
        (f"GET /round?number={'9' * 5000}", "", 404),
        ("GET http://[", "", 404),
        ("PUT /record", "[" * 100_000, 400),
    ],
    ids=range(3),
)
def test_an_odd_request_gets_a_reply(server, request_line, body, status):
    with connect(server) as connection:
        connection.sendall(f"{request_line} HTTP/1.0\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode())
        assert connection.makefile().readline().split()[1] == str(status)
