"""The one way into Neo4j, whether it is the managed server or the user's own."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any, Self

from graphmodel.database import server
from graphmodel.database.driver import HaltedError, neo4j, open_driver, translated_errors
from graphmodel.database.home import DATABASE, USERNAME, Home
from graphmodel.errors import DatabaseError, NotFoundError

DEFAULT_TIMEOUT = 30.0
_NOTHING = "RETURN 1"


class Transaction:
    """Statements that take effect together or not at all. It belongs to one thread."""

    def __init__(self, transaction: neo4j.Transaction) -> None:
        self._transaction = transaction

    def run(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        return _rows(self._transaction.run(query, parameters))


class Graph:
    """A pool of connections that threads may share. It outlives a restart of the server."""

    def __init__(
        self, uri: str, login: tuple[str, str] | None, database: str | None, home: Path | None
    ) -> None:
        self.uri = uri
        self.home = home
        """The folder of the managed server; None for the user's own."""
        self.timeout: float | None = DEFAULT_TIMEOUT
        """The seconds that a read may take; None for no limit."""
        self.round_trips = 0
        """The reads made so far."""
        self._counting = Lock()
        self._database = database
        self._driver = open_driver(uri, login)
        # In a cluster, bookmarks make a read wait for our own writes.
        self._bookmarks = None if home else neo4j.GraphDatabase.bookmark_manager()

    def read(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        with self._counting:
            self.round_trips += 1
        with self._session(neo4j.READ_ACCESS) as session:
            return _rows(session.run(neo4j.Query(query, timeout=self.timeout or 0), parameters))

    def last_commit(self, known: str | None = None) -> str:
        """A mark that every write changes. Reads that follow see all that it stands for.

        Passing the mark from before saves a round trip when nothing has changed.
        """
        with self._session(neo4j.READ_ACCESS) as session:
            session.run(_NOTHING).consume()
            mark = " ".join(sorted(session.last_bookmarks().raw_values))
            if mark != known:
                # A commit is numbered before it is applied. A session waits for its own bookmark.
                session.run(_NOTHING).consume()
            return mark

    def write(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        with self.transaction() as transaction:
            return transaction.run(query, **parameters)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        """Commits when the block ends, and rolls back if it raises."""
        with (
            self._session(neo4j.WRITE_ACCESS) as session,
            session.begin_transaction(timeout=0) as transaction,
        ):
            yield Transaction(transaction)

    def has_halted(self) -> bool:
        try:
            with self._session(neo4j.READ_ACCESS) as session:
                session.run(_NOTHING).consume()
        except DatabaseError as error:
            return isinstance(error, HaltedError)
        return False

    def close(self) -> None:
        self._driver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _session(self, access: str) -> Iterator[neo4j.Session]:
        with (
            translated_errors(self.uri, managed=self.home is not None),
            self._driver.session(
                database=self._database,
                default_access_mode=access,
                bookmark_manager=self._bookmarks,
                fetch_size=-1,
            ) as session,
        ):
            yield session


def connect(home: Path | None = None, *, create: bool = True) -> Graph:
    """The server that NEO4J_URI names, or else the one in `home`, installed and started."""
    if uri := os.environ.get("NEO4J_URI"):
        password = os.environ.get("NEO4J_PASSWORD")
        login = (os.environ.get("NEO4J_USERNAME") or USERNAME, password) if password else None
        return Graph(uri, login, os.environ.get("NEO4J_DATABASE") or None, home=None)
    managed = Home.at(home)
    if not (create or managed.has_graph()):
        raise NotFoundError(
            f"{managed.path} holds no wiki. Run `phrasegraph load DUMP`, or name another --home."
        )
    graph = _managed_graph(managed)
    if not graph.has_halted():
        return graph
    graph.close()
    server.stop(managed)
    return _managed_graph(managed)


def _managed_graph(home: Home) -> Graph:
    running = server.start(home)
    return Graph(running.uri, (USERNAME, home.password()), DATABASE, home.path)


def _rows(result: neo4j.Result) -> list[dict[str, Any]]:
    # `Result.data` would visit every item of every list.
    keys = result.keys()
    return [dict(zip(keys, record, strict=True)) for record in result]
