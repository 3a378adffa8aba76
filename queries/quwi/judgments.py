"""Who judged what, and how. Journals supply the judgments that the graph only implies."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import Ints
from graphmodel.database.connection import Graph
from graphmodel.quwi.journal import Journal
from graphmodel.quwi.judgments import Judgments, goodness_of, judgments_in, spans_of
from graphmodel.quwi.scores import Rated, tally_of
from queries.listing import Listing, ListQuery, Window, window_of
from queries.quwi.contributions import Contribution
from queries.quwi.journals import journals_of


@dataclass(frozen=True, slots=True)
class Reading:
    """A person's last edit of a page."""

    reader_key: int
    page_id: int
    revision_id: int
    reader_score: float
    goodness: float | None
    steadiness: float


@dataclass(frozen=True, slots=True)
class Judgment:
    reader_key: int | None
    revision_id: int
    contribution_id: int
    value: float
    weight: float
    changed: bool
    reader_score: float
    goodness: float
    steadiness: float
    """Of the contribution."""

    @property
    def share(self) -> float:
        """Its part in the contribution's score, which is the sum of share times value."""
        return self.reader_score * self.weight / self.steadiness


_READING = """{reader_key: person.key, page_id: page.id, revision_id: n.revision,
  reader_score: n.reader_score, goodness: n.goodness, steadiness: n.steadiness}"""
_OF_PERSON, _OF_PAGE = (
    ListQuery(match, _READING, Reading, "n.revision")
    for match in (
        "MATCH (person:Author {key: parent})-[n:READ]->(page)",
        "MATCH (page:Page {id: parent})<-[n:READ]-(person)",
    )
)

_ONE_READING = f"""
MATCH (person:Author {{key: $key}})-[n:READ]->(page:Page {{id: $page}})
RETURN {_READING} AS reading
"""

_CHANGES = ListQuery(
    """
    MATCH (person:Author {key: parent})-[n:JUDGED]->(contribution)<-[:MADE]-()-[:OF]->(page)
    MATCH (person)-[read:READ]->(page)
    """,
    """n {.value, .weight, .goodness, reader_key: parent, revision_id: read.revision,
      contribution_id: contribution.id, changed: true, reader_score: read.reader_score,
      steadiness: contribution.steadiness}""",
    Judgment,
    "contribution.id",
)


def readings_of_people(
    graph: Graph, keys: Sequence[int], window: Window
) -> Mapping[int, Listing[Reading]]:
    return _OF_PERSON.windows(graph, keys, window, "n.revision")


def readings_of_pages(
    graph: Graph, pages: Sequence[int], window: Window
) -> Mapping[int, Listing[Reading]]:
    return _OF_PAGE.windows(graph, pages, window, "n.position")


def reading_of(graph: Graph, key: int, page: int) -> Reading | None:
    rows = graph.read(_ONE_READING, key=key, page=page)
    return Reading(**rows[0]["reading"]) if rows else None


def cuts_and_restores(
    graph: Graph, keys: Sequence[int], window: Window
) -> Mapping[int, Listing[Judgment]]:
    """Each person's standing judgments that changed a contribution, on any page."""
    return _CHANGES.windows(graph, keys, window, "read.revision")


def judgments_of_contributions(
    graph: Graph, contributions: Sequence[Contribution], window: Window
) -> dict[Contribution, Listing[Judgment]]:
    """Those that cut or restored it, those that were near it, then the rest; newest first."""
    found = {}
    for page, journal in journals_of(graph, [each.page_id for each in contributions]).items():
        activity, tally = journal.activity, tally_of(journal)
        ids, readings = activity.contribution_ids(), tally.spans.readings
        for each in (each for each in contributions if each.page_id == page):
            for number in np.flatnonzero(ids == each.id).tolist():
                judgments = judgments_in(journal, spans_of(activity, readings, number))
                found[each] = _listed(journal, judgments, ids, tally.rated, window)
    return found


def judgments_of_readings(
    graph: Graph, readings: Sequence[Reading], window: Window
) -> dict[Reading, Listing[Judgment]]:
    """What she cut or restored, what was near her edit, then the rest; newest first."""
    found = {}
    for page, journal in journals_of(graph, [each.page_id for each in readings]).items():
        activity, tally = journal.activity, tally_of(journal)
        ids, standing = activity.contribution_ids(), tally.spans.readings
        for each in (each for each in readings if each.page_id == page):
            edit = standing[activity.edits["revision"][standing] == each.revision_id]
            if len(edit):
                judgments = judgments_in(journal, spans_of(activity, edit))
                found[each] = _listed(journal, judgments, ids, tally.rated, window)
    return found


def _listed(
    journal: Journal, judgments: Judgments, ids: Ints, rated: Rated, window: Window
) -> Listing[Judgment]:
    listing = window_of(judgments.most_telling_first().tolist(), window)
    rows = np.array(listing.nodes, np.int64)
    edits, judged, values = judgments.edits[rows], judgments.contributions[rows], judgments.values
    columns = (
        journal.activity.edits["revision"][edits],
        ids[judged],
        values[rows],
        judgments.weights[rows],
        judgments.changed[rows],
        journal.standings["reader_score"][edits],
        goodness_of(values[rows], rated.scores[judged]),
        rated.steadiness[judged],
    )
    readers = (key or None for key in journal.activity.edits["person"][edits].tolist())
    return listing.showing(map(Judgment, readers, *(column.tolist() for column in columns)))
