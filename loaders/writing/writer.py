"""The right to change a graph, and the Wiki node that says what state it is in."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from graphmodel.database.connection import Graph, Transaction
from graphmodel.errors import InputError, NotFoundError
from graphmodel.schema import catalogue
from graphmodel.schema.declaration import Scores, Table
from graphmodel.schema.pages import LEASE, WIKI
from graphmodel.wiki import NO_WIKI, Wiki
from loaders.writing.lease import Lease, leased
from loaders.writing.statements import index_statements, keys_with, write

_ROWS_AT_ONCE = 50_000

_WIKI = """
MATCH (wiki:Wiki) WHERE wiki.format_version IS NOT NULL
RETURN properties(wiki) AS wiki
"""

_INDEXES = "SHOW INDEXES YIELD name, state WHERE state = 'ONLINE'"

_OUR_LABELS = "|".join(node.label for node in catalogue.NODES if node != LEASE)
_ANY_WITH_OUR_LABELS = f"MATCH (n:{_OUR_LABELS}) RETURN labels(n) AS labels LIMIT 1"


class Writer:
    def __init__(self, graph: Graph, lease: Lease) -> None:
        self.graph = graph
        self._lease = lease
        self._stored = _stored_wiki(graph)
        self.wiki = self._stored or Wiki()
        """As it is stored, or will be by the next transaction."""

    @property
    def is_first(self) -> bool:
        """Whether the graph holds no wiki yet."""
        return self._stored is None

    def mark(self, **changes: Any) -> None:
        """Change the Wiki node, together with whatever the next transaction writes."""
        self.wiki = replace(self.wiki, **changes)

    @contextmanager
    def transaction(self) -> Iterator[Transaction]:
        with self.graph.transaction() as transaction:
            yield transaction
            if self.wiki != self._stored:
                write(transaction, [self._wiki_table()], reuse=True)
            self._lease.renew(transaction)
        self._stored = self.wiki

    def run(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """One statement as a transaction of its own, with no time limit."""
        with self.transaction() as transaction:
            return transaction.run(query, **parameters)

    def write(self, table: Table, *, reuse: bool = False) -> None:
        """A table of any length, in as many transactions as it takes."""
        for part in table.slices(_ROWS_AT_ONCE):
            with self.transaction() as transaction:
                write(transaction, [part], reuse=reuse)

    def replace_scores(self, table: Table) -> None:
        """Set scores on the nodes in the table, and take them off all others."""
        scores = table.element
        assert isinstance(scores, Scores)
        key = str(scores.node.key)
        with self.transaction() as transaction:
            others = list({*keys_with(transaction, scores)} - {*table.columns[key]})
        cleared = {each.name: [None] * len(others) for each in scores.properties}
        self.write(Table(scores, {key: others, **cleared}))
        self.write(table)

    def own_tables(self) -> list[Table]:
        """The Wiki node and the lease, for a graph that is to replace this one."""
        return [self._wiki_table(), self._lease.table()]

    def reread(self) -> None:
        """After the graph has been replaced."""
        self._stored = _stored_wiki(self.graph)

    def _wiki_table(self) -> Table:
        return Table(WIKI, {name: [value] for name, value in self.wiki.properties().items()})


@contextmanager
def writing(graph: Graph, *, create: bool = False) -> Iterator[Writer]:
    """Wait until no other command is writing. Only with `create` may the graph be empty."""
    wiki = _stored_wiki(graph) if create else existing_wiki(graph)
    if wiki is None:
        _refuse_foreign_nodes(graph)
    # A bulk import may have been killed before it could add them, and a release may add one.
    if wiki is None or _lacks_indexes(graph):
        create_indexes(graph)
    with leased(graph) as lease:
        yield Writer(graph, lease)


def write_cypher(graph: Graph, query: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
    """A user's own statement, run while no load is writing. It may be one that makes an index."""
    with leased(graph):
        return graph.write(query, **parameters)


def existing_wiki(graph: Graph) -> Wiki:
    if (wiki := _stored_wiki(graph)) is None:
        raise NotFoundError(NO_WIKI)
    return wiki


def create_indexes(graph: Graph) -> None:
    with graph.transaction() as transaction:
        for statement in index_statements(catalogue.ELEMENTS).values():
            transaction.run(statement)
    graph.write("CALL db.awaitIndexes(86400)")


def _lacks_indexes(graph: Graph) -> bool:
    online = {row["name"] for row in graph.read(_INDEXES)}
    return not online.issuperset(index_statements(catalogue.ELEMENTS))


def _stored_wiki(graph: Graph) -> Wiki | None:
    rows = graph.read(_WIKI)
    return Wiki.from_properties(rows[0]["wiki"]) if rows else None


def _refuse_foreign_nodes(graph: Graph) -> None:
    found = graph.read(_ANY_WITH_OUR_LABELS)
    # Another load may have begun since the first look.
    if found and _stored_wiki(graph) is None:
        raise InputError(
            f"The database at {graph.uri} has {':'.join(found[0]['labels'])} nodes that "
            "Phrasegraph did not create. Use an empty database, or unset NEO4J_URI."
        )
