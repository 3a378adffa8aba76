"""Revisions: by id, beside one another, and in lists."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from enum import Enum

from graphmodel.database.connection import Graph
from queries.listing import Listing, ListQuery, Window
from queries.records import REVISION_FIELDS, Revision

_BY_ID = f"""
UNWIND $ids AS id
MATCH (n:Revision {{id: id}})
RETURN collect({REVISION_FIELDS}) AS revisions
"""

_CURRENT = f"""
UNWIND $ids AS id
MATCH (:Page {{id: id}})-[:CURRENT]->(n)
RETURN collect({REVISION_FIELDS}) AS revisions
"""

_NEIGHBOURS = """
UNWIND $ids AS id
MATCH (n:Revision {id: id})
RETURN id,
  [(n)-[:FOLLOWS]->(other) | other.id][0] AS previous,
  [(n)<-[:FOLLOWS]-(other) | other.id][0] AS next,
  COLLECT { MATCH (n)-[:REVERTED]->(other) RETURN other.id ORDER BY other.position } AS reverted,
  COLLECT { MATCH (n)<-[:REVERTED]-(other) RETURN other.id ORDER BY other.position } AS reverted_by
"""

_TIMELINES = """
UNWIND $ids AS id
MATCH (:Page {id: id})<-[:OF]-(n)
WITH id, n ORDER BY n.position
RETURN id, collect(n.id) AS ids, collect(n.timestamp.epochSeconds) AS timestamps,
  collect(n.unreadable IS NULL) AS readable
"""

_FOREVER = 10**12  # seconds
_REVERTED = "($reverted IS NULL OR EXISTS { (n)<-[:REVERTED]-() } = $reverted)"
_FILTER = f"""
WHERE datetime.fromepoch(coalesce($since, -{_FOREVER}), 0) <= n.timestamp
  AND n.timestamp < datetime.fromepoch(coalesce($until, {_FOREVER}), 0) AND {_REVERTED}
"""

_ALL, _OF_PAGE, _OF_AUTHOR = (
    ListQuery(match + _FILTER, REVISION_FIELDS, Revision, "n.id")
    for match in (
        "MATCH (n:Revision)",
        "MATCH (:Page {id: parent})<-[:OF]-(n)",
        "MATCH (:Author {key: parent})-[:WROTE]->(n)",
    )
)
_ALL_BY_TIME = replace(_ALL, sort="n.timestamp")


class RevisionOrder(Enum):
    TIMESTAMP = "n.timestamp.epochSeconds"
    WORDS_ADDED = "coalesce(n.words_added, -1)"
    WORDS_REMOVED = "coalesce(n.words_removed, -1)"
    VIEWS = "coalesce(n.views, -1)"
    UNDO_RISK = "coalesce(n.undo_risk, -1)"


@dataclass(frozen=True)
class RevisionFilter:
    since: int | None = None
    until: int | None = None
    reverted: bool | None = None


@dataclass(frozen=True, slots=True)
class Neighbours:
    """The ids of the revisions that one is linked to."""

    previous: int | None
    next: int | None
    reverted: list[int]
    reverted_by: list[int]


@dataclass(frozen=True, slots=True)
class Timeline:
    ids: list[int]
    timestamps: list[int]
    readable: list[bool]


def revisions_by_id(graph: Graph, ids: Sequence[int]) -> dict[int, Revision]:
    return {each["id"]: Revision(**each) for each in graph.read(_BY_ID, ids=ids)[0]["revisions"]}


def current_revisions(graph: Graph, pages: Sequence[int]) -> dict[int, Revision]:
    [row] = graph.read(_CURRENT, ids=pages)
    return {each["page_id"]: Revision(**each) for each in row["revisions"]}


def neighbours_of(graph: Graph, ids: Sequence[int]) -> dict[int, Neighbours]:
    return {row.pop("id"): Neighbours(**row) for row in graph.read(_NEIGHBOURS, ids=ids)}


def timelines_of(graph: Graph, pages: Sequence[int]) -> dict[int, Timeline]:
    return {row.pop("id"): Timeline(**row) for row in graph.read(_TIMELINES, ids=pages)}


def list_revisions(
    graph: Graph, window: Window, order: RevisionOrder, only: RevisionFilter
) -> Listing[Revision]:
    query = _ALL_BY_TIME if order is RevisionOrder.TIMESTAMP else _ALL
    return query.window(graph, window, order.value, **asdict(only))


def revisions_of_pages(
    graph: Graph, ids: Sequence[int], window: Window, order: RevisionOrder, only: RevisionFilter
) -> Mapping[int, Listing[Revision]]:
    return _OF_PAGE.windows(graph, ids, window, order.value, **asdict(only))


def revisions_of_authors(
    graph: Graph, keys: Sequence[int], window: Window, order: RevisionOrder, only: RevisionFilter
) -> Mapping[int, Listing[Revision]]:
    return _OF_AUTHOR.windows(graph, keys, window, order.value, **asdict(only))
