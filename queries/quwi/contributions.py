"""Contributions: by id, and in lists."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from graphmodel.database.connection import Graph
from graphmodel.schema.quwi import CONTRIBUTION
from queries.listing import Listing, ListQuery, Window
from queries.records import projection


@dataclass(frozen=True, slots=True)
class Contribution:
    id: int
    deletion: bool
    size: int
    surviving: int
    score: float | None
    steadiness: float
    readers: int
    word_score: float | None
    revision_id: int
    page_id: int
    author_key: int | None


class ContributionOrder(Enum):
    TIMESTAMP = "revision.timestamp.epochSeconds"
    SIZE = "n.size"
    SURVIVING = "n.surviving"
    SCORE = "coalesce(n.score, -1)"
    STEADINESS = "n.steadiness"


OF_PAGE = "MATCH (page:Page {id: parent})<-[:OF]-(revision)-[:MADE]->(n)"
OF_PERSON = """
MATCH (person:Author {key: parent})<-[:SAME_AS*0..1]-()-[:WROTE]->(revision)-[:MADE]->(n)
"""

_FIELDS = projection(
    Contribution,
    CONTRIBUTION,
    revision_id="revision.id",
    page_id="[(revision)-[:OF]->(its_page) | its_page.id][0]",
    author_key="[(revision)<-[:WROTE]-(its_author) | its_author.key][0]",
)

_BY_ID = f"""
UNWIND $ids AS id
MATCH (n:Contribution {{id: id}})<-[:MADE]-(revision)
RETURN collect({_FIELDS}) AS contributions
"""

_ON_PAGE, _BY_PERSON = (
    ListQuery(
        f"{match} WHERE $deletion IS NULL OR n.deletion = $deletion", _FIELDS, Contribution, "n.id"
    )
    for match in (OF_PAGE, OF_PERSON)
)


def contributions_by_id(graph: Graph, ids: Sequence[int]) -> dict[int, Contribution]:
    [row] = graph.read(_BY_ID, ids=ids)
    return {each["id"]: Contribution(**each) for each in row["contributions"]}


def contributions_to_pages(
    graph: Graph,
    pages: Sequence[int],
    window: Window,
    order: ContributionOrder,
    deletion: bool | None,
) -> Mapping[int, Listing[Contribution]]:
    return _ON_PAGE.windows(graph, pages, window, order.value, deletion=deletion)


def contributions_of_people(
    graph: Graph,
    keys: Sequence[int],
    window: Window,
    order: ContributionOrder,
    deletion: bool | None,
) -> Mapping[int, Listing[Contribution]]:
    return _BY_PERSON.windows(graph, keys, window, order.value, deletion=deletion)
