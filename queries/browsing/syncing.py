"""How closely the graph follows a live wiki."""

from dataclasses import dataclass

from graphmodel.database.connection import Graph
from queries.records import Timestamp

_SYNC = """
MATCH (sync:Sync) WHERE sync.whole_wiki IS NOT NULL
RETURN sync.whole_wiki AS whole_wiki, sync.titles AS titles, sync.categories AS categories,
  sync.synced_at.epochSeconds AS synced_at, sync.rechecked_at.epochSeconds AS rechecked_at
"""


@dataclass(frozen=True, slots=True)
class SyncState:
    whole_wiki: bool
    titles: list[str]
    categories: list[str]
    synced_at: Timestamp | None
    rechecked_at: Timestamp | None


def sync_state(graph: Graph) -> SyncState | None:
    return next((SyncState(**row) for row in graph.read(_SYNC)), None)
