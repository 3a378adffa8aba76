"""Where the graph differs from what the wiki has listed."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from graphmodel.arrays import batched
from graphmodel.database.connection import Graph
from loaders.live.survey import Facts, Survey

_PAGES_AT_ONCE = 200

_ALL_PAGES = "MATCH (page:Page) WHERE page.version IS NOT NULL RETURN collect(page.id) AS ids"

_PAGES_AMONG = """
CALL () {
  UNWIND $ids AS id MATCH (page:Page {id: id}) RETURN page
  UNION
  UNWIND $titles AS title MATCH (page:Page {title: title}) RETURN page
}
WITH page WHERE page.version IS NOT NULL
RETURN collect(page.id) AS ids
"""

_FACTS = """
UNWIND $pages AS id
MATCH (page:Page {id: id})
RETURN id, page.title AS title, [(page)<-[:OF]-(r) | [
  r.id, r.timestamp.epochSeconds, r.parent_id,
  coalesce([(r)<-[:WROTE]-(author) | author.key][0], 0), coalesce(r.hidden, []), r.bytes > 0
]] AS revisions
"""


@dataclass
class Difference:
    wanted: dict[int, list[int]] = field(default_factory=dict)
    """By page, in its order: revisions that the graph lacks, or has otherwise than the wiki."""
    absent: dict[int, set[int]] = field(default_factory=dict)
    """By page: stored revisions that the wiki no longer has there."""

    def __bool__(self) -> bool:
        return bool(self.wanted or self.absent)


def all_stored_pages(graph: Graph) -> set[int]:
    return set(graph.read(_ALL_PAGES)[0]["ids"])


def stored_among(graph: Graph, ids: Iterable[int] = (), titles: Iterable[str] = ()) -> set[int]:
    return set(graph.read(_PAGES_AMONG, ids=list(ids), titles=list(titles))[0]["ids"])


def compare(graph: Graph, survey: Survey) -> Difference:
    difference = Difference()
    for page, title, stored in _stored(graph, survey.whole | survey.pages.keys()):
        listing = survey.pages.get(page)
        listed = listing.fingerprints() if listing else {}
        wanted = [revision for revision in listed if stored.get(revision) != listed[revision]]
        absent = stored.keys() - listed.keys() if page in survey.whole else set()
        if absent:
            difference.absent[page] = absent
        if listing and (wanted or absent or listing.title != title):
            # A page's title, target and model reach the graph only with a revision.
            difference.wanted[page] = wanted or [*listed][-1:]
    return difference


def _stored(graph: Graph, pages: Collection[int]) -> Iterator[tuple[int, Any, dict[int, int]]]:
    """Each page's title and its revisions' fingerprints; None and none if it is not stored."""
    for some in batched(sorted(pages), _PAGES_AT_ONCE):
        rows = {row["id"]: row for row in graph.read(_FACTS, pages=some)}
        for page in some:
            row = rows.get(page, {})
            facts = {key: Facts(*rest).fingerprint() for key, *rest in row.get("revisions", ())}
            yield page, row.get("title"), facts
