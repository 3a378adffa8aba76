"""Delete nodes last. Neo4j copies the set of a transaction's deleted nodes at every index seek."""

from collections.abc import Iterator
from contextlib import contextmanager

from graphmodel.database.connection import Transaction

_DELETE = """
UNWIND $nodes AS id
MATCH (node) WHERE elementId(node) = id
DETACH DELETE node
"""


@contextmanager
def deleting_last(transaction: Transaction) -> Iterator[list[str]]:
    """Gives a list for the element ids of the nodes that the block replaces.

    The block must remove their unique keys, or their replacements could not be created.
    """
    nodes: list[str] = []
    yield nodes
    if nodes:
        transaction.run(_DELETE, nodes=nodes)
