"""The patroller's list: recent revisions, those most likely to be undone first."""

from dataclasses import asdict, dataclass
from math import ceil

from graphmodel.database.connection import Graph
from graphmodel.errors import InputError
from graphmodel.times import DAY
from queries.browsing.wiki import newest_time
from queries.listing import Listing, ListQuery, Window
from queries.records import REVISION_FIELDS, Revision

_RECENT = ListQuery(
    """
MATCH (n:Revision) WHERE n.timestamp >= datetime.fromepoch($since, 0) AND n.undo_risk >= $least_risk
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

    def __post_init__(self) -> None:
        if not self.days >= 0:
            raise InputError("The days to look back cannot be negative. Give 0 or more.")


def patrol_list(graph: Graph, window: Window, beat: Beat) -> Listing[Revision]:
    since = ceil(max(newest_time(graph) - beat.days * DAY, 0))
    return _RECENT.window(graph, window, "n.undo_risk", since=since, **asdict(beat))
