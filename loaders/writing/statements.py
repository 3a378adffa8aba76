"""Cypher derived from the schema. Only declared names enter it; values are always parameters."""

from collections.abc import Iterable
from functools import cache
from typing import Any

from graphmodel.database.connection import Transaction
from graphmodel.schema.declaration import (
    Element,
    Link,
    Node,
    Property,
    Relationship,
    Scores,
    Table,
    TextIndex,
    Type,
)

# A load changes the statistics fast, and each new plan would cost more than a batch does.
_EACH_ROW = "CYPHER replan=skip UNWIND range(0, $rows - 1) AS i"


def write(transaction: Transaction, tables: Iterable[Table], *, reuse: bool = False) -> None:
    """Create each row. With `reuse`, a node whose key exists is updated, and keeps its links."""
    for table in tables:
        if len(table):
            statement = _statement(table.element, frozenset(table.columns), reuse)
            transaction.run(statement, rows=len(table), **table.columns)


def keys_with(transaction: Transaction, scores: Scores) -> list[Any]:
    """The keys of the nodes that have any of these properties."""
    node = scores.node
    present = " OR ".join(f"n.{each.name} IS NOT NULL" for each in scores.properties)
    query = f"MATCH (n:{node.label}) WHERE {present} RETURN collect(n.{node.key}) AS keys"
    return list(transaction.run(query)[0]["keys"])


def index_statements(elements: Iterable[Element]) -> dict[str, str]:
    """By the name of the index."""
    statements = {}
    for element in elements:
        if isinstance(element, TextIndex):
            fields = ", ".join(f"n.{name}" for name in element.properties)
            statements[element.name] = (
                f"CREATE FULLTEXT INDEX {element.name} IF NOT EXISTS FOR (n:{element.node.label}) "
                f"ON EACH [{fields}] "
                f"OPTIONS {{indexConfig: {{`fulltext.analyzer`: '{element.analyzer}'}}}}"
            )
        elif not isinstance(element, Relationship):
            node = element if isinstance(element, Node) else element.node
            for each in element.properties:
                name = f"{node.label.lower()}_{each.name}"
                head = f"{name} IF NOT EXISTS FOR (n:{node.label})"
                if each.name == node.key:
                    statements[name] = f"CREATE CONSTRAINT {head} REQUIRE n.{each.name} IS UNIQUE"
                elif each.indexed:
                    statements[name] = f"CREATE INDEX {head} ON (n.{each.name})"
    return statements


@cache
def _statement(element: Node | Relationship | Scores, columns: frozenset[str], reuse: bool) -> str:
    values = _map(each for each in element.properties if each.name in columns)
    if isinstance(element, Scores):
        clauses = [_match("n", element.node, str(element.node.key)), f"SET n += {values}"]
    elif isinstance(element, Relationship):
        clauses = [
            _match("a", element.start, "start"),
            "WITH i, a",  # or the planner may join two scans
            _match("b", element.end, "end"),
            f"CREATE (a)-[:{element.type} {values}]->(b)",
        ]
    else:
        clauses = _node_clauses(element, values, reuse)
    return "\n".join([_EACH_ROW, *clauses])


def _node_clauses(node: Node, values: str, reuse: bool) -> list[str]:
    clauses = []
    for link in node.links:
        optional = "OPTIONAL " if link.optional else ""
        clauses += [optional + _match(link.column, link.other, link.column), "WITH *"]
    if node.shared or (reuse and node.key):
        change = "ON CREATE SET" if node.shared else "SET"
        clauses += [f"MERGE (n:{node.label} {{{node.key}: ${node.key}[i]}}) {change} n += {values}"]
    else:
        clauses += [f"CREATE (n:{node.label} {values})"]
    return clauses + [_create_link(link) for link in node.links]


def _match(variable: str, node: Node, column: str) -> str:
    # The hint holds even for a plan that is made while the graph is empty.
    label, key = node.label, node.key
    return (
        f"MATCH ({variable}:{label} {{{key}: ${column}[i]}}) "
        f"USING INDEX SEEK {variable}:{label}({key})"
    )


def _create_link(link: Link) -> str:
    start, end = ("n", link.column) if link.outgoing else (link.column, "n")
    create = f"CREATE ({start})-[:{link.type}]->({end})"
    if link.optional:
        return f"FOREACH (_ IN CASE WHEN {link.column} IS NULL THEN [] ELSE [1] END | {create})"
    return create


def _map(properties: Iterable[Property]) -> str:
    return "{" + ", ".join(f"{each.name}: {_value(each)}" for each in properties) + "}"


def _value(declared: Property) -> str:
    cell = f"${declared.name}[i]"
    if declared.type is Type.DATETIME:
        return f"CASE WHEN {cell} IS NOT NULL THEN datetime.fromepoch({cell}, 0) END"
    if declared.type in (Type.INTEGERS, Type.FLOATS, Type.STRINGS):
        return f"nullIf({cell}, [])"  # as the bulk importer does
    return cell
