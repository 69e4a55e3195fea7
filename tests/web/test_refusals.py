"""Who gets in, and to what. Every server here is on loopback."""

import socket
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from assistant.web import memory, phone_link
from assistant.web.handlers import LARGEST_PICTURE, LONGEST_TEXT
from tests.support import PLAIN, PLAIN_FILE

OF_THE_COMPUTER = "state read play stop check tile line mark hint found choices phone practice".split()
OF_THE_COMPUTER += "teach point undo mine paste place remembered report".split()


def root(url):
    return f"http://{urlsplit(url).netloc}/"


def listening():
    return [each.laddr.ip for each in psutil.Process().net_connections() if each.status == "LISTEN"]


def test_it_listens_on_loopback_alone_until_the_phone_is_asked_for(app, call):
    assert listening() == ["127.0.0.1"]
    assert call(f"{root(app.url)}{memory.phone_address()[1]}/cards")[0] == 403
    call(app.url + "phone", "on")
    assert len(listening()) == 2
    call(app.url + "phone", "off")
    assert len(listening()) == 1


@pytest.mark.parametrize("path", ["", "app.js", "state", "play", "x/state", "%00/", "%C3%A9/", "/"])
@pytest.mark.slow
def test_every_request_needs_the_token(app, call, path):
    for url in (app.url, app.phone.open()["url"]):
        assert call(root(url) + path)[0] == call(root(url) + path, None)[0] == 403
        assert call(f"{url[:-2]}/{path}")[0] == 403
        assert call(url)[0] == 200


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "game.example"},
        {"Host": "game.example:{port}", "Origin": "http://game.example:{port}"},
        {"Host": "127.0.0.1:1"},
        {"Origin": "http://game.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
    ids=str,
)
@pytest.mark.slow
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(app, call, headers):
    for url in (app.url, app.phone.open()["url"]):
        foreign = {name: value.format(port=urlsplit(url).port) for name, value in headers.items()}
        assert call(url + "picture", b"", **foreign)[0] == 403
        assert call(url + "picture", b"", Origin=root(url)[:-1])[0] == 400


def test_the_page_may_load_nothing_from_elsewhere_and_gives_its_address_to_nobody(app, call):
    call(app.url)
    assert "default-src 'self'" in call.headers["Content-Security-Policy"]
    assert "frame-ancestors 'none'" in call.headers["Content-Security-Policy"]
    assert call.headers["Referrer-Policy"] == "same-origin"


def test_the_phone_sees_its_own_words_and_nothing_of_the_computer(app, call):
    phone = app.phone.open()["url"]
    call(app.url + "letters", "PERS LATG SINE TERS")
    for server in (phone, root(app.url) + urlsplit(phone).path[1:]):
        assert call(server + "cards", {})[1]["board"] is None
        assert {call(server + name, *body)[0] for name in OF_THE_COMPUTER for body in ([], [None])} == {404}
    rows = call(phone + "picture", PLAIN_FILE.read_bytes())[1]["board"]["rows"]
    assert [[tile["text"] for tile in row] for row in rows] == PLAIN["rows"]
    assert call(app.url + "state")[1]["board"]["count"] == 1316


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a second loopback address")
def test_the_computers_token_is_refused_at_the_phones_address(app, call, monkeypatch):
    monkeypatch.setattr(phone_link, "home_addresses", lambda: ["127.0.0.2"])
    phone = app.phone.open()["url"]
    assert (call(phone)[0], call(root(phone) + urlsplit(app.url).path[1:] + "state")[0]) == (200, 403)


def test_the_phone_reads_no_file_and_learns_no_path(app, call, home):
    phone = app.phone.open()["url"]
    (home / "board.txt").write_text("SECR\nETXX\nABCD\nEFGH")
    (home / "config.yaml").write_text("games: {club: {dictionary: hidden.txt}}")
    answers = [call(phone + "letters", {"text": str(home / "board.txt")}), call(phone + "../config.yaml")]
    assert [status for status, _ in answers] == [400, 404] and "SECR" not in str(answers)
    status, answer = call(phone + "letters?game=club", {"text": "ABCD"})
    assert status == 400 and "hidden" not in answer["error"]


def test_the_phones_address_lasts_until_it_is_reset(new_app, call, home):
    urls = []
    for _ in range(2):
        with (app := new_app()).serving():
            urls.append((app.url, app.phone.open()["url"]))
    assert urls[0][1] == urls[1][1] and urlsplit(urls[0][0]).path != urlsplit(urls[1][0]).path
    assert sys.platform == "win32" or (home / "app.json").stat().st_mode & 0o077 == 0
    with (app := new_app()).serving():
        new = call(app.url + "phone", "reset")[1]["phone"]["url"]
        assert (call(new)[0], call(root(new) + urlsplit(urls[0][1]).path[1:])[0]) == (200, 403)
        memory.phone_address(reset=True)  # as another copy does
        assert call(new)[0] == 403


def test_an_upload_has_a_limit_whether_or_not_it_states_its_size(app, call):
    for url in (app.url, app.phone.open()["url"]):
        status, answer = call(url + "picture", b"", Content_Length=str(LARGEST_PICTURE + 1))
        assert (status, answer) == (413, {"error": "That is larger than 30 MB."})
        parts, chunk = urlsplit(url), b"a" * (LONGEST_TEXT + 1)
        with socket.create_connection((parts.hostname, parts.port)) as connection:
            head = f"POST {parts.path}letters HTTP/1.1\r\nHost: {parts.netloc}\r\nTransfer-Encoding: chunked"
            connection.sendall(f"{head}\r\n\r\n{len(chunk):x}\r\n".encode() + chunk + b"\r\n")
            assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_an_upload_is_not_stored(app, call, home):
    urls = app.url, app.phone.open()["url"]
    before = set(home.rglob("*"))
    assert [call(url + "picture", PLAIN_FILE.read_bytes())[0] for url in urls] == [200, 200]
    new = [path for path in set(home.rglob("*")) - before if path.is_file()]
    assert [path.name for path in new] == ["app-round.json"] and new[0].stat().st_size < 1000
