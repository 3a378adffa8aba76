"""The Sync node: what is kept current, and how far it has come."""

from dataclasses import dataclass

from graphmodel.database.connection import Graph
from loaders.live.scope import Scope
from loaders.writing.writer import Writer

_READ = """
MATCH (sync:Sync) WHERE sync.whole_wiki IS NOT NULL
RETURN sync.whole_wiki AS whole_wiki, [sync.titles, sync.categories, sync.page_ids] AS names,
  sync.synced_at.epochSeconds AS synced_at, sync.rechecked_at.epochSeconds AS rechecked_at
"""

_SET_SCOPE = """
MERGE (sync:Sync)
SET sync.api = $api, sync.whole_wiki = $whole_wiki, sync.titles = $titles,
  sync.categories = $categories, sync.page_ids = $page_ids
"""

_FORGET_TIMES = "MATCH (sync:Sync) REMOVE sync.synced_at, sync.rechecked_at"

_ADVANCE = """
MATCH (sync:Sync)
WITH sync, datetime.fromepoch($time, 0) AS time
SET sync.synced_at = time,
  sync.rechecked_at = CASE WHEN $rechecked THEN time ELSE sync.rechecked_at END
"""


@dataclass(frozen=True)
class Bookmark:
    scope: Scope
    synced_at: int | None
    """None, as is `rechecked_at`, until the whole scope has been loaded."""
    rechecked_at: int | None


def read_bookmark(graph: Graph) -> Bookmark | None:
    for row in graph.read(_READ):
        scope = Scope(row["whole_wiki"], *map(frozenset, row["names"]))
        return Bookmark(scope, row["synced_at"], row["rechecked_at"])
    return None


def save_scope(writer: Writer, api: str, scope: Scope, *, start_over: bool = False) -> None:
    with writer.transaction() as transaction:
        transaction.run(
            _SET_SCOPE,
            api=api,
            whole_wiki=scope.whole_wiki,
            titles=sorted(scope.titles),
            categories=sorted(scope.categories),
            page_ids=sorted(scope.page_ids),
        )
        if start_over:
            transaction.run(_FORGET_TIMES)


def advance(graph: Graph, time: int, *, rechecked: bool) -> None:
    """It takes no lease, so that following a quiet wiki keeps no other command waiting."""
    graph.write(_ADVANCE, time=time, rechecked=rechecked)
