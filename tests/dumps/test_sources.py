import bz2
import gzip
import io
import lzma
import random
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import py7zr
import pytest
import zstandard

from graphmodel.errors import InputError
from loaders.dumps.reading import read_dump
from tests.dumps.writing import TWO_PAGES, TWO_PAGES_TEXTS, dump, outcome, page, revision, texts_of

XML = TWO_PAGES.encode()


def archive(members, password=None):
    file = io.BytesIO()
    filters = None if password else [{"id": py7zr.FILTER_LZMA2, "preset": 1}]
    with py7zr.SevenZipFile(file, "w", password=password, filters=filters) as writer:
        for name, content in members.items():
            writer.writestr(content, name)
    return file.getvalue()


def in_streams(compress):
    return lambda data: compress(data[:300]) + compress(data[300:])


FORMATS = {
    "plain": bytes,
    "bz2": in_streams(lambda data: bz2.compress(data, 1)),
    "gz": in_streams(gzip.compress),
    "xz": in_streams(lambda data: lzma.compress(data, preset=1)),
    "lzma": lambda data: lzma.compress(data, lzma.FORMAT_ALONE, preset=1),
    "zst": in_streams(zstandard.ZstdCompressor(write_checksum=True).compress),
    "7z": lambda data: archive({"wiki": data}),
}
formats = pytest.mark.parametrize("compress", FORMATS.values(), ids=FORMATS)


@pytest.fixture(scope="module")
def long_dump():
    rng = random.Random(1)
    return dump(*(page(n, revision(n, rng.randbytes(2000).hex())) for n in range(1, 101))).encode()


@pytest.fixture
def web():
    """Serves `body` at /dump, and a redirect to it at /latest."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            served.agent = self.headers["User-Agent"]
            self.send_response({"/dump": 200, "/latest": 302}.get(self.path, 404))
            self.send_header("Location", "/dump")
            body = served.body if self.path == "/dump" else b""
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body[: served.cut])

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        served = SimpleNamespace(url=f"http://127.0.0.1:{server.server_port}", body=XML, cut=None)
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield served
        server.shutdown()


@formats
def test_files_are_known_by_their_bytes_not_their_names(read, compress):
    assert texts_of(read(compress(XML))) == TWO_PAGES_TEXTS


@formats
def test_standard_input(monkeypatch, compress):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data := compress(XML))))
    [batch] = read_dump("-")
    assert (texts_of(batch.pages), batch.size) == (TWO_PAGES_TEXTS, None)
    assert batch.position <= len(data)


@formats
def test_urls(web, monkeypatch, compress):
    monkeypatch.setenv("PHRASEGRAPH_CONTACT", "ops@moor.example")
    web.body = compress(XML)
    [batch] = read_dump(f"{web.url}/latest")
    assert (texts_of(batch.pages), batch.size) == (TWO_PAGES_TEXTS, len(web.body))
    assert "(ops@moor.example)" in web.agent


def test_failed_downloads(web, long_dump):
    _, error = outcome(web.url.replace("//", "//anna:secret@") + "/absent")
    assert str(error).startswith(f"{web.url}/absent: the download failed (HTTP 404 Not Found).")
    web.body, web.cut = long_dump, len(long_dump) // 2
    pages, error = outcome(f"{web.url}/dump")
    assert "the download broke off" in str(error)
    assert 30 < len(pages) < 50


@formats
@pytest.mark.parametrize("damage", ["cut", "zeros"])
def test_damaged_files(saved, read, long_dump, compress, damage, capfd):
    data = compress(long_dump)
    at = len(data) * 3 // 4
    damaged = data[:at] if damage == "cut" else data[:at] + bytes(50) + data[at + 50 :]
    pages, error = outcome(saved(damaged))
    assert isinstance(error, InputError)
    assert capfd.readouterr().err == ""
    if damage == "cut":
        assert pages == read(long_dump)[: len(pages)]
        assert pages or compress in (FORMATS["7z"], FORMATS["bz2"])


def test_archives_give_their_dumps_and_nothing_else(read):
    members = {
        "titles.txt": "Page 1",
        "a-history.xml": XML,
        "sitemap.xml": "<urlset/>",
        "images/Fen.png.desc": dump(page(4, revision(41))),
        "more/B.XML": dump(page(3, revision(31))),
    }
    assert texts_of(read(archive(members))) == [*TWO_PAGES_TEXTS, (3, ["reeds"])]


def test_archives_that_cannot_be_used(saved):
    assert "no member" in str(outcome(saved(archive({"a.txt": "a", "b.txt": "b"})))[1])
    assert "password" in str(outcome(saved(archive({"wiki.xml": XML}, "secret")))[1])
