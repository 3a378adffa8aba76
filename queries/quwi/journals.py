"""Read journals, and withhold whatever a change since the last scoring may have made untrue."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import TypeVar

from graphmodel.arrays import batched
from graphmodel.database.connection import Graph
from graphmodel.errors import LimitError
from graphmodel.quwi.journal import Journal
from queries.browsing.wiki import read_wiki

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
CALL (key) {
  MATCH (:Author {key: key})<-[:SAME_AS*0..1]-()-[:WROTE]->()-[:OF]->(page)
  WITH DISTINCT page WHERE page.readers IS NOT NULL
  WITH page ORDER BY page.id
  RETURN collect(page.id) AS pages
}
RETURN collect([key, pages]) AS edited
"""

_SCORED_PAGES = "MATCH (page:Page)-[:JUDGED_IN]->() RETURN collect(page.id) AS pages"


@dataclass(frozen=True, slots=True)
class Shelf:
    """The packed journals of every page that some people edited."""

    _pages: Mapping[int, list[int]]
    _journals: Mapping[int, bytes]

    def journal_of(self, keys: Iterable[int], without: int | None = None) -> Journal:
        return self.journal_of_pages(p for key in keys for p in self._pages[key] if p != without)

    def journal_of_pages(self, pages: Iterable[int]) -> Journal:
        return Journal.from_pages(self._journals[p] for p in sorted(self._journals.keys() & pages))


def journals_of(graph: Graph, pages: Iterable[int]) -> dict[int, Journal]:
    """Pages that are not content, or have changed since the last scoring, are left out."""
    return {page: Journal.from_pages([data]) for page, data in _packed(graph, pages).items()}


def shelf_of(graph: Graph, keys: Iterable[int]) -> Shelf | None:
    """None while the scores are stale."""

    def read() -> Shelf:
        edited = dict(graph.read(_EDITED_PAGES, keys=list({*keys}))[0]["edited"])
        pages = set().union(*edited.values())
        if len(pages) > MOST_PAGES:
            raise LimitError(f"These people edited over {MOST_PAGES:,} pages. Ask about fewer.")
        return Shelf(edited, _packed(graph, pages))

    return unless_stale(graph, read)


def journal_of_wiki(graph: Graph) -> Journal | None:
    """None while the scores are stale."""
    packed = unless_stale(graph, lambda: _packed(graph, graph.read(_SCORED_PAGES)[0]["pages"]))
    return None if packed is None else Journal.from_pages([*packed.values()])


def unless_stale(graph: Graph, read: Callable[[], Value]) -> Value | None:
    """A read across pages, which adds up only if they are all of one finished scoring."""
    before = read_wiki(graph)
    if before.wiki.scores_stale:
        return None
    value = read()
    return value if read_wiki(graph) == before else None


def _packed(graph: Graph, pages: Iterable[int]) -> dict[int, bytes]:
    ids, found = sorted({*pages}), []
    for some in batched(ids, _PAGES_AT_ONCE):
        found += graph.read(_JOURNALS, pages=some)[0]["journals"]
    return {page: data for page, data in sorted(found) if data}
