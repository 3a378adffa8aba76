"""Manners and failures, against a scripted server: a real wiki cannot be made to lag."""

import json
import socket
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest

from graphmodel.errors import InputError, LimitError, WikiUnavailableError
from loaders.live import client as client_module
from loaders.live.address import login_for, parse_address, title_in
from loaders.live.client import open_client
from loaders.live.manners import ATTEMPTS, Pace
from loaders.live.wiki import LiveWiki

FINE = 200, {}, {"query": {"pages": [1]}}
HANG_UP = None


class Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        parameters = dict(parse_qsl(urlsplit(self.path).query))
        if parameters.get("action") == "rsd":
            reply = 200, {}, b"<rsd/>"
        else:
            self.server.seen.append(parameters | {"agent": self.headers["User-Agent"]})
            reply = self.server.replies.pop(0)
        if reply is not HANG_UP:
            status, headers, body = reply
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body if isinstance(body, bytes) else json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def server():
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.seen, server.url = [], httpx.URL(f"http://127.0.0.1:{server.server_port}/api.php")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture
def waits(monkeypatch):
    waits = []
    monkeypatch.setattr(time, "sleep", waits.append)
    return waits


def pages(server, *replies):
    server.replies = list(replies)
    with open_client(server.url) as client:
        return list(client.items("pages"))


def test_every_request_names_the_operator_and_a_lag(server, monkeypatch):
    monkeypatch.setenv("PHRASEGRAPH_CONTACT", "anna@example.org")
    pages(server, FINE)
    assert " (anna@example.org) httpx/" in server.seen[0]["agent"]
    assert server.seen[0]["maxlag"] == "5"


def test_it_waits_as_long_as_it_is_asked(server, waits):
    lagging = 200, {"Retry-After": "7"}, {"error": {"code": "maxlag", "info": "9 s lagged"}}
    dated = 503, {"Retry-After": formatdate(time.time() + 600, usegmt=True)}, b""
    assert pages(server, lagging, (429, {"Retry-After": "30"}, b""), HANG_UP, dated, FINE) == [1]
    assert waits == [7, 30, 4, pytest.approx(600, abs=60)]


def test_it_gives_up_in_one_line(server, waits):
    with pytest.raises(WikiUnavailableError, match=r"HTTP 502\. Run the same command later"):
        pages(server, *[(502, {"Retry-After": "soon"}, b"")] * ATTEMPTS)
    assert waits == [1, 2, 4, 8, 16]


def test_every_key_of_a_continuation_goes_back(server):
    first = 200, {}, {"continue": {"a": "1|2", "continue": "||"}, "query": {"pages": [0]}}
    second = 200, {}, {"continue": {"b": "3", "continue": "-||"}}
    assert pages(server, first, second, FINE) == [0, 1]
    assert [(seen.get("a"), seen.get("b")) for seen in server.seen[1:]] == [
        ("1|2", None),
        (None, "3"),
    ]


def test_byte_order_marks_are_ignored(server):
    assert pages(server, (200, {}, '\ufeff{"query": {"pages": [1]}}\ufeff'.encode())) == [1]


@pytest.mark.parametrize(
    ("replies", "error", "message"),
    [
        ([(403, {}, b"<h1>No robots</h1>")], InputError, "HTTP 403 with b'<h1>No robots"),
        ([(200, {}, {"error": "no"})], InputError, "not from MediaWiki's API"),
        ([(200, {}, {"error": {"code": "x", "info": "Not\nso."}})], InputError, ": Not so. Check"),
        ([(200, {}, {"continue": {"a": "1"}})] * 2, LimitError, "wgAPIMaxResultSize"),
        ([(200, {}, b" " * (2 << 20))], LimitError, "more than 1 MiB"),
    ],
)
def test_refusals(server, monkeypatch, replies, error, message):
    monkeypatch.setattr(client_module, "REPLY_BYTES", 1 << 20)
    with pytest.raises(error, match=message):
        pages(server, *replies)


def test_an_old_wiki_is_refused(server):
    server.replies = [(200, {}, {"query": {"general": {"generator": "MediaWiki 1.27.4"}}})]
    with open_client(server.url) as client, pytest.raises(InputError, match=r"1\.32 or later"):
        LiveWiki(client)


def test_a_site_that_is_no_wiki_is_refused(server):
    server.url = server.url.copy_with(path="/blog")
    with pytest.raises(InputError, match="not a page of a MediaWiki wiki"):
        pages(server, (200, {}, b"<html><body>My holiday</body></html>"))


def test_an_address_that_never_answers_is_refused_at_once(waits):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = httpx.URL(f"http://127.0.0.1:{deaf.getsockname()[1]}/")
        with pytest.raises(InputError, match="Check the address"), open_client(url):
            pass
    assert waits == []


def test_the_pace_of_wikimedias_robot_policy(monkeypatch, waits):
    clock = iter([10, 10, 10.1, 10.1, 10.3, 12, 12, 17, 17])
    pace = Pace("en.wikipedia.org")
    with monkeypatch.context() as patch:
        patch.setattr(time, "monotonic", lambda: next(clock))
        for _ in range(3):
            with pace.turn():
                pass
    assert waits == pytest.approx([0.2, 5])


# The rest only judge addresses, and send nothing.


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("wiki.example", "starting with https://"),
        ("https://", "starting with https://"),
        ("https://anna:secret@wiki.example/", r"^https://wiki\.example/: other users can read"),
        ("https://en.wikipedia.org/wiki/Fen", "Set PHRASEGRAPH_CONTACT"),
    ],
)
def test_unusable_addresses(monkeypatch, typed, message):
    monkeypatch.delenv("PHRASEGRAPH_CONTACT", raising=False)
    with pytest.raises(InputError, match=message):
        parse_address(typed)


@pytest.mark.parametrize(
    ("path", "title"),
    [
        ("/wiki/AC/DC#History", "AC/DC"),
        ("/wiki/Per%C3%BA_100%25", "Perú_100%"),
        ("/w/index.php?title=Fen&action=history", "Fen"),
        ("/w/api.php", None),
        ("/wiki/", None),
        ("", None),
    ],
)
def test_the_title_in_an_address(path, title):
    assert title_in(httpx.URL(f"https://wiki.example{path}"), "/wiki/$1") == title


def test_a_password_goes_only_where_it_is_safe(monkeypatch):
    def login(typed, api, allow_http=False):
        return login_for(httpx.URL(typed), httpx.URL(api), allow_http=allow_http)

    monkeypatch.setenv("PHRASEGRAPH_WIKI_USERNAME", "Anna@sync")
    with pytest.raises(InputError, match="Set both"):
        login("https://wiki.example", "https://wiki.example/api.php")
    monkeypatch.setenv("PHRASEGRAPH_WIKI_PASSWORD", "reed")
    with pytest.raises(InputError, match="password was not sent"):
        login("https://wiki.example", "https://other.example/api.php")
    with pytest.raises(InputError, match="unencrypted"):
        login("https://wiki.example", "http://wiki.example/api.php")
    assert login("http://wiki.example", "https://wiki.example/api.php") == ("Anna@sync", "reed")
    assert login("http://wiki.example", "http://wiki.example/api.php", True) == (
        "Anna@sync",
        "reed",
    )
