"""Neo4j lets a query see a commit half applied, so a read of a page's parts checks its version."""

import time
from collections.abc import Callable
from typing import Any

from graphmodel.database.connection import Graph
from graphmodel.errors import BusyError

Rows = list[dict[str, Any]]

_ATTEMPTS = 8
_FIRST_PAUSE_SECONDS = 0.02

_VERSIONS = """
UNWIND $pages AS id
MATCH (page:Page {id: id})
RETURN collect([id, page.version]) AS versions
"""


def read_whole(
    graph: Graph, query: str, is_whole: Callable[[Any], bool], **parameters: Any
) -> Rows:
    """Rows with a `page` id and its `version`, read again while any is changed or in pieces."""
    for attempt in range(_ATTEMPTS):
        rows = graph.read(query, **parameters)
        if not rows:
            return rows
        seen = {row["page"]: row["version"] for row in rows}
        now = dict(graph.read(_VERSIONS, pages=list(seen))[0]["versions"])
        if seen == now and all(map(is_whole, rows)):
            return rows
        time.sleep(_FIRST_PAUSE_SECONDS * 2**attempt)
    raise BusyError("The page is being rewritten. Ask again in a moment.")
