"""Runs of phrases: a page's, and those that a revision introduced or was the last to remove."""

from collections.abc import Mapping, Sequence
from enum import Enum

from graphmodel.database.connection import Graph
from queries.listing import Listing, ListQuery, Window
from queries.records import PHRASE_FIELDS, Phrase


class PhraseSource(Enum):
    PAGE = "MATCH (:Page {id: parent})<-[:OF]-()-[:INTRODUCED]->(n)"
    INTRODUCED = "MATCH (:Revision {id: parent})-[:INTRODUCED]->(n)"
    REMOVED = "MATCH (:Revision {id: parent})-[:REMOVED]->(n)"


class PhraseOrder(Enum):
    BIRTH = "n.offset"
    SIZE = "n.size"
    LIFETIME = "n.lifetime"


def phrases_of(
    graph: Graph,
    ids: Sequence[int],
    source: PhraseSource,
    window: Window,
    order: PhraseOrder,
    alive: bool | None,
) -> Mapping[int, Listing[Phrase]]:
    match = f"{source.value} WHERE $alive IS NULL OR n.alive = $alive"
    query = ListQuery(match, PHRASE_FIELDS, Phrase, "n.offset")
    return query.windows(graph, ids, window, order.value, alive=alive)
