"""Read journals, and withhold whatever a change since the last scoring may have made untrue."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from graphmodel.database.connection import Graph
from graphmodel.errors import LimitError
from graphmodel.quwi.journal import Journal
from queries.wiki import read_wiki

MOST_PAGES = 100_000
_PAGES_AT_ONCE = 5_000

Value = TypeVar("Value")

# Any change but an append deletes the journal, so the count of revisions tells the rest.
IS_SCORED = "EXISTS { (page)-[:JUDGED_IN]->(its) WHERE its.revisions = page.revision_count }"

_JOURNALS = """
UNWIND $pages AS id
MATCH (page:Page {id: id})-[:JUDGED_IN]->(journal) WHERE journal.revisions = page.revision_count
RETURN collect([id, journal.data]) AS journals
"""

_EDITED_PAGES = """
UNWIND $keys AS key
MATCH (:Author {key: key})<-[:SAME_AS*0..1]-()-[:WROTE]->()-[:OF]->(page)
WITH DISTINCT page WHERE page.readers IS NOT NULL
WITH page LIMIT $limit
RETURN collect(page.id) AS pages
"""

_SCORED_PAGES = "MATCH (page:Page)-[:JUDGED_IN]->() RETURN collect(page.id) AS pages"


def journals_of(graph: Graph, pages: Sequence[int]) -> dict[int, Journal]:
    """Pages that are not content, or have changed since the last scoring, are left out."""
    return {page: Journal.from_pages([data]) for page, data in _packed(graph, pages)}


def journal_of_people(graph: Graph, keys: Sequence[int]) -> Journal:
    """One journal of every page that they edited. Read it within `unless_stale`."""
    pages = graph.read(_EDITED_PAGES, keys=keys, limit=MOST_PAGES + 1)[0]["pages"]
    if len(pages) > MOST_PAGES:
        raise LimitError(f"These people edited over {MOST_PAGES:,} pages. Ask about fewer people.")
    return _joined(graph, pages)


def journal_of_wiki(graph: Graph) -> Journal:
    """Read it within `unless_stale`."""
    return _joined(graph, graph.read(_SCORED_PAGES)[0]["pages"])


def unless_stale(graph: Graph, read: Callable[[], Value]) -> Value | None:
    """A read across pages, which adds up only if they are all of one finished scoring."""
    before = read_wiki(graph)
    if before.wiki.scores_stale:
        return None
    value = read()
    return value if read_wiki(graph) == before else None


def _joined(graph: Graph, pages: Sequence[int]) -> Journal:
    return Journal.from_pages([data for _, data in _packed(graph, pages)])


def _packed(graph: Graph, pages: Sequence[int]) -> list[tuple[int, bytes]]:
    ids, found = sorted({*pages}), []
    for start in range(0, len(ids), _PAGES_AT_ONCE):
        found += graph.read(_JOURNALS, pages=ids[start : start + _PAGES_AT_ONCE])[0]["journals"]
    return sorted((page, data) for page, data in found if data)
