"""A user's own Cypher, and what it returns as values that JSON can hold."""

import base64
import math
from collections.abc import Mapping
from typing import Any

from graphmodel.database.connection import Graph
from graphmodel.database.driver import neo4j
from graphmodel.schema import catalogue

_INTERNAL = {
    node.label: {name for name, each in catalogue.properties_of(node).items() if each.internal}
    for node in catalogue.NODES
}


def read_cypher(graph: Graph, query: str, parameters: Mapping[str, Any]) -> list[Any]:
    """Neo4j refuses the query if it would change anything."""
    return [*plain(graph.read(query, **parameters))]


def plain(value: Any) -> Any:
    """A node or relationship becomes its properties, less the internal ones; a path, a list."""
    match value:
        case neo4j.graph.Node():
            hidden = set().union(*(_INTERNAL.get(label, ()) for label in value.labels))
            return {name: plain(each) for name, each in sorted(value.items()) if name not in hidden}
        case neo4j.graph.Relationship() | dict():
            return {name: plain(each) for name, each in value.items()}
        case neo4j.graph.Path():
            steps = zip(value.relationships, value.nodes[1:], strict=True)
            return plain(
                [value.start_node, *(part for r, node in steps for part in (r.type, node))]
            )
        case neo4j.time.DateTime():
            return value.to_native().isoformat().replace("+00:00", "Z")
        case neo4j.time.Date() | neo4j.time.Time() | neo4j.time.Duration():
            return value.iso_format()
        case list() | tuple():
            return [plain(each) for each in value]
        case bytes() | bytearray():
            return base64.b64encode(value).decode()
        case float() if not math.isfinite(value):
            return None
    return value
