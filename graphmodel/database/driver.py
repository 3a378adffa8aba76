"""Neo4j's driver, imported without the data-frame libraries, and its failures in our terms."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from graphmodel.errors import (
    TOO_SLOW,
    BusyError,
    DatabaseError,
    InputError,
    LimitError,
    PhrasegraphError,
)


@contextmanager
def _hidden(*modules: str) -> Iterator[None]:
    """Make modules that are not yet imported look as if they were not installed."""
    absent = [name for name in modules if name not in sys.modules]
    sys.modules.update(dict.fromkeys(absent))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in absent:
            del sys.modules[name]


# The driver imports these in case a parameter is a data frame, which triples its import time.
with _hidden("pandas", "pyarrow"):
    import neo4j
    from neo4j.exceptions import BrokenRecordError, DriverError, Neo4jError

__all__ = ["HaltedError", "neo4j", "open_driver", "translated_errors"]

# The driver logs each failure that it raises, and Python would print that beside our message.
logging.getLogger("neo4j").addHandler(logging.NullHandler())

_SIGNS_OF_HALT = ("Could not append transaction", "needs to be restarted")
_OWN_SERVER_SETTINGS = "NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE"


class HaltedError(DatabaseError):
    """After a failed write, as to a full disk, Neo4j answers nothing until it is restarted."""


def open_driver(uri: str, login: tuple[str, str] | None) -> neo4j.Driver:
    """A pool of connections, each made when it is first needed."""
    try:
        return neo4j.GraphDatabase.driver(
            uri,
            auth=login,
            connection_timeout=10,
            # A restart takes longer than this, so no query is sent on a connection from before it.
            liveness_check_timeout=1,
            notifications_min_severity="OFF",
            telemetry_disabled=True,
        )
    except (DriverError, ValueError) as error:
        # The address is left out of the message, since it may hold a password.
        raise DatabaseError(
            "NEO4J_URI is not a Bolt address. Write it as bolt://HOST:PORT, and give the login "
            "in NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error


@contextmanager
def translated_errors(uri: str, *, managed: bool) -> Iterator[None]:
    try:
        yield
    except Neo4jError as error:
        raise _refusal(error, uri, managed) from error
    except BrokenRecordError as error:
        raise InputError(
            f"The query returned a value that Python cannot hold ({error.__cause__}). "
            "Return it with toString()."
        ) from error
    except DriverError as error:
        step = "Run `phrasegraph db start`" if managed else "Check NEO4J_URI and that it is running"
        raise DatabaseError(f"Neo4j cannot be reached at {uri}. {step}, then try again.") from error


def _refusal(error: Neo4jError, uri: str, managed: bool) -> PhrasegraphError:
    code = error.code or ""
    reason = (error.message or code).partition("\n")[0].rstrip(".")
    restart = "run `phrasegraph db stop`" if managed else "restart Neo4j"
    if "TransactionTimedOut" in code or code.endswith("LockClientStopped"):
        return LimitError(TOO_SLOW)
    if "Memory" in code:
        setting = "PHRASEGRAPH_NEO4J_MEMORY" if managed else "server.memory.heap.max_size"
        return DatabaseError(f"Neo4j ran out of memory. Raise {setting}, {restart} and try again.")
    if code.endswith("AccessMode"):
        return InputError("The query would change the graph. Only reading is allowed here.")
    if code.startswith(("Neo.ClientError.Statement.", "Neo.ClientError.Procedure.")):
        return InputError(f"Neo4j refused the query: {reason}. Correct it and try again.")
    if code.endswith("DeadlockDetected"):
        return BusyError("Another command is writing to the graph. Try again when it has ended.")
    if ".Security." in code or code.endswith("DatabaseNotFound"):
        step = "Run `phrasegraph db stop`" if managed else f"Check {_OWN_SERVER_SETTINGS}"
        return DatabaseError(f"Neo4j at {uri} refused access: {reason}. {step}, then try again.")
    # A full disk has no code of its own: it shows as a failed commit, or as a database gone away.
    if managed and any(sign in reason for sign in _SIGNS_OF_HALT):
        return HaltedError(
            f"Neo4j at {uri} has halted after a failed write. Check that its disk is not full, "
            "and run the command again."
        )
    return DatabaseError(
        f"Neo4j at {uri} failed: {reason}. Check that its disk is not full, {restart} "
        "and try again."
    )
