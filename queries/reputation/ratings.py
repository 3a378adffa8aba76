"""Readers' votes, and the aged ratings that they give a revision."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from graphmodel.database.connection import Graph
from graphmodel.ledgers.ledger import Ledger
from graphmodel.ratings import AgedRating, Vote, age_ratings
from graphmodel.reputation.people import normal_name
from queries.consistency import read_whole
from queries.listing import Listing, ListQuery, Window

_VOTES = """
UNWIND $revisions AS id
MATCH (:Revision {id: id})-[:OF]->(page)
WITH page, page.version AS version, collect(id) AS revisions
WITH *, [(page)<-[:OF]-(read)<-[vote:RATED]-() | [read.id, vote.aspect, vote.stars]] AS votes
WHERE size(votes) > 0
RETURN page.id AS page, version, revisions, votes,
  [(page)-[:RECORDED_IN]->(ledger) | ledger.data][0] AS ledger
"""


@dataclass(frozen=True, slots=True)
class CastVote:
    reader: str | None
    revision_id: int
    aspect: str
    stars: int


_CAST = ListQuery(
    """
    MATCH (:Page {id: parent})<-[:OF]-(read)<-[vote:RATED]-(reader)
    WHERE $reader IS NULL OR reader.name = $reader
      OR EXISTS { (reader)<-[:SAME_AS]-({name: $reader}) }
    """,
    "{reader: reader.name, revision_id: read.id, aspect: vote.aspect, stars: vote.stars}",
    CastVote,
    "toString(reader.key) + ' ' + vote.aspect",
)


def ratings_of(graph: Graph, revisions: Sequence[int]) -> dict[int, list[AgedRating]]:
    """Revisions of pages that nobody has rated are left out."""
    ratings = {}
    for row in read_whole(graph, _VOTES, lambda row: bool(row["ledger"]), revisions=revisions):
        ledger, votes = Ledger.from_bytes(row["ledger"]), [Vote(*vote) for vote in row["votes"]]
        ids = ledger.revisions["id"]
        for position in np.flatnonzero(np.isin(ids, row["revisions"])).tolist():
            ratings[int(ids[position])] = age_ratings(ledger, votes, position)
    return ratings


def votes_on(
    graph: Graph, pages: Sequence[int], window: Window, reader: str | None
) -> Mapping[int, Listing[CastVote]]:
    return _CAST.windows(
        graph, pages, window, "read.position", reader=reader and normal_name(reader)
    )
