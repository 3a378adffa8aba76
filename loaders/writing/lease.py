"""One writer at a time, by a lease in the graph that expires if its holder falls silent."""

import logging
import os
import secrets
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Event, Thread

import psutil

from graphmodel.database.connection import Graph, Transaction
from graphmodel.errors import BusyError, PhrasegraphError
from graphmodel.schema.declaration import Table
from graphmodel.schema.pages import LEASE

LEASE_SECONDS = 30
_IMPORT_SECONDS = 24 * 3600
_RENEW_SECONDS = 5
_POLL_SECONDS = 0.2

_log = logging.getLogger(__name__)

# Setting the name takes the node's lock, so that two commands cannot both find it free.
_TAKE = """
MERGE (lease:Lease {name: 'writer'})
SET lease.name = 'writer'
WITH lease
FOREACH (_ IN CASE
    WHEN lease.holder IS NULL OR lease.holder = $dead OR lease.expires < datetime() THEN [1]
    ELSE [] END |
  SET lease.holder = $holder, lease.expires = datetime() + duration({seconds: $seconds}))
RETURN lease.holder AS holder
"""

_RENEW = """
MATCH (lease:Lease {name: 'writer'})
SET lease.name = 'writer'
WITH lease WHERE lease.holder = $holder
SET lease.expires = datetime() + duration({seconds: $seconds})
RETURN lease.holder AS holder
"""

_RELEASE = "MATCH (lease:Lease {name: 'writer', holder: $holder}) DELETE lease"


class Lease:
    def __init__(self) -> None:
        self.holder = f"{_machine()} {os.getpid()} {secrets.token_hex(4)}"

    def table(self) -> Table:
        """To be imported, which may take hours in which nothing can renew it."""
        row = "writer", self.holder, int(time.time()) + _IMPORT_SECONDS
        return Table.of_rows(LEASE, "name holder expires", [row])

    def renew(self, transaction: Transaction) -> None:
        """Raises if the lease has passed to another, so that the transaction is not committed."""
        if not transaction.run(_RENEW, holder=self.holder, seconds=LEASE_SECONDS):
            raise BusyError(
                "Another command began to write while this one was stalled. Run this one again."
            )


@contextmanager
def leased(graph: Graph) -> Iterator[Lease]:
    """Wait for the lease, and keep it until the block ends."""
    lease, ended = Lease(), Event()
    _wait_for(lease, graph)
    Thread(target=_keep, args=(lease, graph, ended), daemon=True).start()
    try:
        yield lease
    finally:
        ended.set()
        with suppress(PhrasegraphError):
            graph.write(_RELEASE, holder=lease.holder)


def _wait_for(lease: Lease, graph: Graph) -> None:
    holder = dead = None
    while True:
        [row] = graph.write(_TAKE, holder=lease.holder, dead=dead, seconds=LEASE_SECONDS)
        if row["holder"] == lease.holder:
            return
        machine, pid, _ = row["holder"].rsplit(" ", 2)
        if machine == _machine() and not psutil.pid_exists(int(pid)):
            dead = row["holder"]
            continue
        if row["holder"] != holder:
            _log.info("Waiting for process %s, which is writing to the graph.", pid)
        holder = row["holder"]
        time.sleep(_POLL_SECONDS)


def _keep(lease: Lease, graph: Graph, ended: Event) -> None:
    while not ended.wait(_RENEW_SECONDS):
        # The writer's own next transaction reports whatever is wrong.
        with suppress(PhrasegraphError), graph.transaction() as transaction:
            lease.renew(transaction)


def _machine() -> str:
    return socket.gethostname()
