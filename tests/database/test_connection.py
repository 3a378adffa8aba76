import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from graphmodel.database.connection import connect
from graphmodel.database.home import Home
from graphmodel.errors import DatabaseError, InputError, LimitError

NAMES = "MATCH (bird:Bird) RETURN bird.name AS name ORDER BY name"
ADD = "CREATE (:Bird {name: $name})"


@pytest.fixture
def own_server(graph, home, monkeypatch):
    """The shared server, named as a user names their own."""
    monkeypatch.setenv("NEO4J_URI", graph.uri)
    monkeypatch.setenv("NEO4J_PASSWORD", Home.at(home).password())


def test_values_come_back_as_they_were_written(graph):
    values = {"query": "a\0'}) 🪶", "parameters": b"\0\xff", "self": [1, 2]}
    graph.write("CREATE ({query: $query, parameters: $parameters, self: $self})", **values)

    assert graph.read("MATCH (node) RETURN properties(node) AS found") == [{"found": values}]


def test_a_transaction_takes_effect_when_it_ends(graph):
    with graph.transaction() as transaction:
        transaction.run(ADD, name="heron")
        assert transaction.run(NAMES) == [{"name": "heron"}]
        assert graph.read(NAMES) == []

    assert graph.read(NAMES) == [{"name": "heron"}]


def test_a_transaction_that_raises_leaves_nothing(graph):
    def interrupted():
        with graph.transaction() as transaction:
            transaction.run(ADD, name="heron")
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        interrupted()
    assert graph.read(NAMES) == []


def test_threads_share_a_graph_and_reads_are_counted(graph):
    with ThreadPoolExecutor(8) as threads:
        replies = list(threads.map(lambda n: graph.read("RETURN $n AS n", n=n), range(100)))

    assert replies == [[{"n": n}] for n in range(100)]
    assert graph.round_trips == 100


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("CREATE (:Bird)", "Only reading"),
        ("RETRUN 1", "Invalid input 'RETRUN'"),
        ("RETURN 1 / 0", "by zero"),
    ],
)
def test_a_bad_read_is_refused_in_one_line(graph, query, message):
    with pytest.raises(InputError, match=message) as refusal:
        graph.read(query)

    assert "\n" not in str(refusal.value)
    assert graph.read(NAMES) == []


def test_a_read_is_stopped_at_its_time_limit(graph):
    graph.timeout = 0.1
    with pytest.raises(LimitError, match="time limit"):
        graph.read("UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b RETURN max(a + b)")


def test_cypher_reads_neither_files_nor_addresses(graph, tmp_path):
    (tmp_path / "birds.csv").write_text("heron\n")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        listener.setblocking(False)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/birds.csv"
        for url in ((tmp_path / "birds.csv").as_uri(), address):
            with pytest.raises(InputError, match="refused the query"):
                graph.read("LOAD CSV FROM $url AS row RETURN row", url=url)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.usefixtures("own_server")
def test_the_users_own_server_needs_no_home(graph, tmp_path):
    with connect(tmp_path) as own:
        own.write(ADD, name="egret")

        assert own.home is None
        assert own.read(NAMES) == graph.read(NAMES) == [{"name": "egret"}]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.usefixtures("own_server")
@pytest.mark.parametrize(
    ("setting", "value"),
    [
        ("NEO4J_PASSWORD", "secret"),
        ("NEO4J_PASSWORD", ""),
        ("NEO4J_USERNAME", "nobody"),
        ("NEO4J_DATABASE", "absent"),
        ("NEO4J_URI", "marsh.example"),
        ("NEO4J_URI", "bolt://me:secret@marsh.example"),
    ],
)
def test_a_wrong_setting_is_named(monkeypatch, setting, value):
    monkeypatch.setenv(setting, value)
    with pytest.raises(DatabaseError, match=setting) as refusal, connect() as graph:
        graph.read(NAMES)

    assert "secret" not in str(refusal.value)


def test_a_server_that_is_not_there_is_named(monkeypatch):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        monkeypatch.setenv("NEO4J_URI", uri := f"bolt://127.0.0.1:{silent.getsockname()[1]}")
        with pytest.raises(DatabaseError, match=f"reached at {uri}"), connect() as graph:
            graph.read(NAMES)


def test_connecting_imports_nothing_heavy_and_leaves_pandas_usable(home):
    program = """
import sys
from graphmodel.database.connection import connect
connect(sys.argv[1]).close()
print(sorted({"pandas", "pyarrow", "jgo", "rich", "numba"} & set(sys.modules)))
import pandas
"""
    assert subprocess.check_output([sys.executable, "-c", program, home], text=True) == "[]\n"
