"""The managed server's life: started when first needed, it runs until it is told to stop."""

import json
import shutil
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass

import psutil

from graphmodel.database import java
from graphmodel.database.driver import open_driver, translated_errors
from graphmodel.database.home import DATABASE, USERNAME, Home, write_privately
from graphmodel.errors import DatabaseError

_LOOPBACK = "127.0.0.1"
_POLL_SECONDS = 0.05
# Recovery after a crash, and the last checkpoint before a stop, take minutes on a large graph.
_PATIENCE_SECONDS = 900
# Once its port is open, Neo4j has finished starting the database or has given up.
_ANSWER_SECONDS = 20


@dataclass(frozen=True)
class Server:
    """A server that has answered. The record stays when it stops, to keep the port."""

    pid: int
    port: int

    @property
    def uri(self) -> str:
        return f"bolt://{_LOOPBACK}:{self.port}"


def status(home: Home) -> Server | None:
    """The home's server, if it is running."""
    server = _recorded(home)
    # Until a replacement is final, whatever is written to it may be undone.
    settled = not home.replaced_data.exists()
    return server if server and settled and _serves(server.pid, home) else None


def start(home: Home) -> Server:
    """The home's server, which is installed and started if it is not running."""
    if server := status(home):
        return server
    with home.locked():
        return status(home) or _start(home)


def stop(home: Home) -> bool:
    """Stop the home's server, and say whether it was running."""
    if not home.neo4j.is_dir():
        return _stop(home)
    with home.locked():
        return _stop(home)


@contextmanager
def stopped(home: Home, *, recovered: bool = False) -> Iterator[None]:
    """Keep the server down while the block works on its files, then start it if it was up.

    The files of a server that crashed can be read only once they are `recovered`, by running it.
    """
    with home.locked():
        was_running = status(home) is not None
        if recovered and not was_running:
            _start(home)
        _settle(home)
        try:
            yield
        finally:
            if was_running and not status(home):
                _start(home)


@contextmanager
def replacing_graph(home: Home) -> Iterator[Home]:
    """Yield an empty home for the admin tool to fill, then serve its graph from this one.

    If the block raises, the new graph does not start or this process dies, the old graph stays.
    """
    scratch = Home(home.neo4j / "scratch")
    with stopped(home):
        try:
            shutil.rmtree(scratch.path, ignore_errors=True)
            java.configure(scratch, port=0)
            yield scratch
            home.data.mkdir(exist_ok=True)
            home.data.rename(home.replaced_data)
            scratch.data.rename(home.data)
            _launch(home)
            home.replaced_data.rename(scratch.data)
        except BaseException:
            _settle(home)
            raise
        finally:
            shutil.rmtree(scratch.path, ignore_errors=True)


def _start(home: Home) -> Server:
    _settle(home)
    return _launch(home)


def _settle(home: Home) -> None:
    """Leave no server running, and no replacement of the graph half done."""
    _stop(home)
    if home.replaced_data.exists():
        shutil.rmtree(home.data, ignore_errors=True)
        home.replaced_data.rename(home.data)


def _launch(home: Home) -> Server:
    previous = _recorded(home)
    port = _free_port(previous.port if previous else 0)
    java.configure(home, port)
    home.create_password()
    if not (home.data / "dbms" / "auth.ini").exists():
        # Other users can read a command line, so the tool reads the password from its file.
        java.admin(home, "dbms", "set-initial-password", f"@{home.password_file.name}")
    process = java.spawn_server(home)
    server = Server(process.pid, port)
    try:
        _await_answer(server, home, process)
        write_privately(home.record, json.dumps(asdict(server)))
    except BaseException:
        _end(process, gently=False)
        raise
    return server


def _stop(home: Home) -> bool:
    recorded = status(home)
    # A server has no record if the command that started it was killed, or its home was deleted.
    # Given time to stop, it would write into whatever is in that folder now.
    pids = [pid for pid in psutil.pids() if _serves(pid, home)]
    for pid in pids:
        with suppress(psutil.NoSuchProcess):
            _end(psutil.Process(pid), gently=recorded is not None and pid == recorded.pid)
    return bool(pids)


def _recorded(home: Home) -> Server | None:
    try:
        record = json.loads(home.record.read_text())
        return Server(int(record["pid"]), int(record["port"]))
    except (OSError, ValueError, LookupError, TypeError):
        return None


def _serves(pid: int, home: Home) -> bool:
    """Process ids are used again and homes are copied, so only the command line tells."""
    arguments = java.server_arguments(home)
    try:
        return psutil.Process(pid).cmdline()[-len(arguments) :] == arguments
    except (psutil.Error, ValueError):
        return False


def _free_port(preferred: int) -> int:
    try:
        listener = socket.create_server((_LOOPBACK, preferred))
    except OSError:
        listener = socket.create_server((_LOOPBACK, 0))
    with listener:
        return int(listener.getsockname()[1])


def _await_answer(server: Server, home: Home, process: psutil.Process) -> None:
    for _ in _polls(_PATIENCE_SECONDS):
        with socket.socket() as probe:
            if _has_ended(process) or probe.connect_ex((_LOOPBACK, server.port)) == 0:
                break
    with open_driver(server.uri, (USERNAME, home.password())) as driver:
        for _ in _polls(_ANSWER_SECONDS):
            if _has_ended(process):
                break
            with (
                suppress(DatabaseError),
                translated_errors(server.uri, managed=True),
                driver.session(database=DATABASE) as session,
            ):
                session.run("RETURN 1").consume()
                return
    raise DatabaseError(
        f"Neo4j did not start: {java.last_reason(home.log.read_bytes())}. "
        f"Check that the disk is not full, and see {home.log}."
    )


def _end(process: psutil.Process, *, gently: bool) -> None:
    with suppress(psutil.NoSuchProcess):
        for send in (process.terminate, process.kill) if gently else (process.kill,):
            send()
            if any(_has_ended(process) for _ in _polls(_PATIENCE_SECONDS)):
                return


def _has_ended(process: psutil.Process) -> bool:
    # A container may have nobody to reap an orphan. Its files are closed with its last thread.
    with suppress(psutil.NoSuchProcess):
        if process.status() != psutil.STATUS_ZOMBIE or (psutil.LINUX and process.num_threads() > 1):
            return False
    with suppress(psutil.TimeoutExpired):
        process.wait(timeout=0)
    return True


def _polls(seconds: float) -> Iterator[None]:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        yield
        time.sleep(_POLL_SECONDS)
