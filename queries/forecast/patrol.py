"""The patroller's list: recent revisions, those most likely to be undone first."""

from dataclasses import asdict, dataclass

from graphmodel.database.connection import Graph
from graphmodel.times import DAY
from queries.browsing.wiki import newest_time
from queries.listing import Listing, ListQuery, Window
from queries.records import REVISION_FIELDS, Revision

# By way of the pages, since most have no recent revision.
_RECENT = ListQuery(
    """
MATCH (page:Page) WHERE page.updated.epochSeconds >= $since
WITH page
MATCH (page)<-[:OF]-(n)
WHERE n.timestamp.epochSeconds >= $since AND n.undo_risk >= $least_risk
  AND ($with_reverted OR NOT EXISTS { (n)<-[:REVERTED]-() })
""",
    REVISION_FIELDS,
    Revision,
    "n.id",
)


@dataclass(frozen=True, slots=True)
class Beat:
    days: float
    """Back from the wiki's newest revision."""
    least_risk: float
    with_reverted: bool


def patrol_list(graph: Graph, window: Window, beat: Beat) -> Listing[Revision]:
    since = newest_time(graph) - beat.days * DAY
    return _RECENT.window(graph, window, "n.undo_risk", since=since, **asdict(beat))
