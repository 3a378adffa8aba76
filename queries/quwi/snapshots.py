"""Scores over time, at moments that are the same number of edits apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import repeat

from graphmodel.arrays import Records, unpack, with_nulls
from graphmodel.choices import MOST_SNAPSHOTS
from graphmodel.database.connection import Graph
from graphmodel.errors import LimitError
from graphmodel.quwi import snapshots
from graphmodel.quwi.journal import Journal
from queries.quwi.journals import journals_of, shelf_of
from queries.quwi.scores import PersonScores, person_rows
from queries.records import Timestamp

_OF_WIKI = """
MATCH (wiki:Wiki) WHERE wiki.format_version IS NOT NULL AND wiki.quwi_snapshots IS NOT NULL
RETURN wiki.quwi_snapshots AS packed
"""


@dataclass(frozen=True, slots=True)
class WikiSnapshot:
    timestamp: Timestamp
    edits: int
    pages: int
    score: float | None
    first_pages_score: float | None


@dataclass(frozen=True, slots=True)
class PageSnapshot:
    timestamp: Timestamp
    revision_id: int
    score: float | None


@dataclass(frozen=True, slots=True)
class PersonSnapshot:
    timestamp: Timestamp
    scores: PersonScores


def snapshots_of_wiki(graph: Graph) -> list[WikiSnapshot]:
    """As the last scoring stored them, since they take every page's journal."""
    rows = graph.read(_OF_WIKI)
    return wiki_rows(*unpack(rows[0]["packed"], [snapshots.WIKI_SNAPSHOT])) if rows else []


def wiki_rows(taken: Records) -> list[WikiSnapshot]:
    counts = (taken[name].tolist() for name in ("time", "edits", "pages"))
    means = (with_nulls(taken[name]) for name in ("score", "first_pages_score"))
    return list(map(WikiSnapshot, *counts, *means))


def snapshots_of_pages(
    graph: Graph, pages: Sequence[int], count: int
) -> dict[int, list[PageSnapshot]]:
    _check(count)
    found = {}
    for page, journal in journals_of(graph, pages).items():
        moments, scores = snapshots.page_snapshots(journal, count)
        edits = journal.activity.edits[moments]
        times, revisions = edits["time"].tolist(), edits["revision"].tolist()
        found[page] = list(map(PageSnapshot, times, revisions, with_nulls(scores[:, 0])))
    return found


def snapshots_of_people(
    graph: Graph, keys: Sequence[int], count: int
) -> dict[int, list[PersonSnapshot]]:
    """From her first edit on, evenly among the edits of the pages that she edited."""
    _check(count)
    shelf = shelf_of(graph, keys)
    return {key: _of_person(shelf.journal_of([key]), key, count) for key in keys} if shelf else {}


def _of_person(journal: Journal, key: int, count: int) -> list[PersonSnapshot]:
    taken = snapshots.person_snapshots(journal, key, count)
    scores = person_rows(repeat(key), taken.as_author, taken.as_reader)
    return list(map(PersonSnapshot, journal.activity.edits["time"][taken.edits].tolist(), scores))


def _check(count: int) -> None:
    if not 1 <= count <= MOST_SNAPSHOTS:
        raise LimitError(f"Ask for 1 to {MOST_SNAPSHOTS} snapshots.")
