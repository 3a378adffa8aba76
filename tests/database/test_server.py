"""Starting Neo4j is slow, so these tests crash and restart the shared server, and leave it up."""

import json
import os
import shutil
import socket
import stat
import subprocess
import sys

import psutil
import pytest

from graphmodel.database import java, server
from graphmodel.database.home import Home
from graphmodel.errors import DatabaseError, InputError

START = """
import sys
from graphmodel.database import home, server
print(server.start(home.Home.at(sys.argv[1])).pid)
"""


def test_the_server_listens_on_one_loopback_port(home):
    running = server.status(Home.at(home))
    sockets = psutil.Process(running.pid).net_connections()
    listening = [each.laddr for each in sockets if each.status == psutil.CONN_LISTEN]

    assert [(ip.removeprefix("::ffff:"), port) for ip, port in listening] == [
        ("127.0.0.1", running.port)
    ]


def test_a_new_home_and_its_password_are_private(tmp_path):
    home = Home.at(tmp_path / "new")
    with home.locked():
        home.create_password()
    paths = (home.path, home.neo4j, home.password_file)

    assert [stat.S_IMODE(path.stat().st_mode) for path in paths] == [0o700, 0o700, 0o600]
    assert len(home.password()) >= 32


def test_after_a_crash_two_commands_start_one_server_and_old_connections_work(graph, home):
    managed = Home.at(home)
    graph.write("CREATE (:Bird {name: 'heron'})")
    crashed = server.status(managed)
    psutil.Process(crashed.pid).kill()
    with pytest.raises(DatabaseError, match="phrasegraph db start"):
        graph.read("RETURN 1")

    command = [sys.executable, "-c", START, home]
    starters = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(2)]
    pids = {int(starter.communicate()[0]) for starter in starters}

    assert pids == {server.status(managed).pid} != {crashed.pid}
    assert graph.read("MATCH (bird:Bird) RETURN bird.name AS name") == [{"name": "heron"}]


@pytest.mark.parametrize("record", [json.dumps({"pid": os.getpid(), "port": 1}), "", "[]", "{"])
def test_a_stale_record_stops_no_other_process(tmp_path, record):
    home = Home.at(tmp_path)
    home.neo4j.mkdir()
    home.record.write_text(record)

    assert server.status(home) is None
    assert not server.stop(home)


def test_a_copied_home_does_not_claim_the_server_of_the_original(home, tmp_path):
    copy = Home.at(tmp_path)
    copy.neo4j.mkdir()
    shutil.copy(Home.at(home).record, copy.record)

    assert not server.stop(copy)
    assert server.status(Home.at(home))


def test_a_server_with_no_record_can_be_stopped(tmp_path):
    home = Home.at(tmp_path)
    java.configure(home, port=0)
    orphan = java.spawn_server(home)

    assert server.status(home) is None
    assert server.stop(home)
    assert not orphan.is_running()


def test_a_port_is_kept_only_while_it_is_free():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert server._free_port(port) != port
    assert server._free_port(port) == port


def test_a_server_that_cannot_start_says_why(tmp_path, monkeypatch):
    monkeypatch.setenv(java.MEMORY_SETTING, str(psutil.virtual_memory().total * 2 >> 20))

    with pytest.raises(DatabaseError, match=r"did not start.*memory.*console\.log"):
        server.start(Home.at(tmp_path))
    assert not server.stop(Home.at(tmp_path))


@pytest.mark.parametrize("value", ["2g", "-1", "100"])
def test_memory_is_given_in_megabytes(monkeypatch, value):
    monkeypatch.setenv(java.MEMORY_SETTING, value)

    with pytest.raises(InputError, match="Give megabytes"):
        java.megabytes()


def test_a_home_that_is_a_file_is_refused(tmp_path):
    (tmp_path / "wiki.xml").touch()

    with pytest.raises(DatabaseError, match=r"wiki\.xml.*--home"):
        server.start(Home.at(tmp_path / "wiki.xml"))
