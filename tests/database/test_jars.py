import hashlib
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from threading import Thread

import pytest

from graphmodel.database import jars
from graphmodel.errors import DatabaseError

CONTENT = b"the classes"
JAR = jars.Jar(hashlib.sha256(CONTENT).hexdigest(), "org.fen", "reed", "1.0", "linux")
PLACE = "org/fen/reed/1.0/reed-1.0-linux.jar"


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return path


@pytest.fixture
def published(tmp_path, monkeypatch):
    """The jar's file on a mirror of our own."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path / "mirror")
    with HTTPServer(("127.0.0.1", 0), handler) as mirror:
        Thread(target=mirror.serve_forever, args=(0.01,)).start()
        monkeypatch.setenv(jars.MIRROR_SETTING, f"http://127.0.0.1:{mirror.server_port}/")
        yield put(tmp_path / "mirror" / PLACE, CONTENT)
        mirror.shutdown()


def test_the_pins_are_of_the_stated_version():
    pinned = jars.pinned()

    assert [jar.version for jar in pinned if jar.artifact == "neo4j"] == [jars.VERSION]
    assert len({jar.filename for jar in pinned}) == len(pinned)


def test_a_jar_is_fetched_once_with_progress_on_standard_error(published, tmp_path, capsys):
    [path] = jars.install([JAR], tmp_path / "cache")
    published.unlink()
    printed = capsys.readouterr()

    assert jars.install([JAR], tmp_path / "cache") == [path]
    assert path.read_bytes() == CONTENT
    assert printed.out == ""
    assert "Installing Neo4j" in printed.err


@pytest.mark.usefixtures("published")
@pytest.mark.parametrize("leftover", [f"downloads/{PLACE}", JAR.filename])
def test_half_a_file_is_fetched_again(tmp_path, leftover):
    put(tmp_path / "cache" / leftover, CONTENT[:4])

    assert [path.read_bytes() for path in jars.install([JAR], tmp_path / "cache")] == [CONTENT]


def test_a_jar_that_is_not_the_pinned_one_is_not_installed(published, tmp_path):
    published.write_bytes(b"other classes")

    with pytest.raises(DatabaseError, match="does not match its pinned SHA-256"):
        jars.install([JAR], tmp_path / "cache")
    assert not (tmp_path / "cache" / JAR.filename).exists()


def test_a_failed_download_names_the_ways_round_it(published, tmp_path):
    published.unlink()

    with pytest.raises(DatabaseError, match=f"{JAR.filename}.*{jars.MIRROR_SETTING}.*NEO4J_URI"):
        jars.install([JAR], tmp_path / "cache")
