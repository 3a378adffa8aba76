"""The dashboard's files, and a first run of its queries so that Neo4j has their plans ready."""

import gc
from pathlib import Path
from threading import Event

from api.graphql.context import Context
from api.graphql.running import run_query
from graphmodel.database.connection import Graph

STATIC = Path(__file__).with_name("static")

# The shortest history is quick whatever the wiki.
_SAMPLE = """{
  pages(filter: {redirects: false, namespaces: [0]}, orderBy: REVISION_COUNT, descending: false,
        first: 1) {
    nodes { title current { id author { name } } }
  }
}"""


def operations() -> dict[str, str]:
    """The dashboard's GraphQL, by name."""
    return {path.stem: path.read_text("utf-8") for path in sorted(STATIC.glob("*/*.graphql"))}


def warm_up(graph: Graph, stopping: Event) -> None:
    data = run_query(Context(graph), _SAMPLE)["data"]
    for page in data["pages"]["nodes"] if data else ():
        revision = page["current"]
        name = (revision["author"] or {}).get("name", "")
        variables = {
            "title": page["title"],
            "keywords": page["title"],
            "revision": revision["id"],
            "name": name,
            "reader": name,
            "index": 0,
        }
        for query in operations().values():
            if query.startswith("query") and not stopping.is_set():
                run_query(Context(graph), query, variables)
    # Each full collection would stop all requests to look through the libraries just imported.
    gc.freeze()
