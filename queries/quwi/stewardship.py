"""The stewards' lists: pages that deserve attention, and editors who undo each other."""

from dataclasses import dataclass, replace

from graphmodel.choices import LEAST_READERS, STALE_DAYS, PageList
from graphmodel.database.connection import Graph
from graphmodel.errors import InputError
from graphmodel.times import DAY
from queries.browsing.categories import IN_CATEGORY, category_named
from queries.browsing.wiki import newest_time, read_wiki
from queries.listing import Listing, ListQuery, Window, window_of
from queries.quwi.journals import IS_SCORED
from queries.records import PAGE_FIELDS, Page

ONE_AUTHOR_SHARE = 0.9

_ANY_PAGE = "MATCH (page:Page)"
_REVIEWED = "page.readers >= $least_readers"
_ONE_AUTHOR = f"page.main_author_share >= {ONE_AUTHOR_SHARE}"
# What each list asks of a page, and what puts one first.
_LISTS = {
    PageList.BEST: (f"{_REVIEWED} AND page.quwi_score IS NOT NULL", "n.quwi_score"),
    PageList.WEAKEST: (f"{_REVIEWED} AND NOT {_ONE_AUTHOR}", "-n.quwi_score"),
    PageList.ONE_AUTHOR: (_ONE_AUTHOR, "n.words"),
    PageList.UNREVIEWED: ("page.readers < $least_readers", "n.words"),
    PageList.STALE: (
        "page.readers >= 0 AND page.updated.epochSeconds < $stale_before",
        "-n.updated.epochSeconds",
    ),
    PageList.CONTESTED: ("page.disputes > 0", "n.disputes"),
}

_ANY_REVERT = "MATCH (revert)-[:REVERTED]->(undone)"
_REVERT_IN_CATEGORY = f"{IN_CATEGORY} MATCH (page)<-[:OF]-(revert)-[:REVERTED]->(undone)"
_RIVALRIES = """
CALL () { MATCH (other)-[:SAME_AS]->() RETURN collect(other) AS others }
CALL () { %s RETURN revert, undone }
MATCH (undoer)-[:WROTE]->(revert), (loser)-[:WROTE]->(undone)
WITH DISTINCT revert,
  CASE WHEN undoer IN others THEN [(undoer)-[:SAME_AS]->(main) | main.key][0]
    ELSE undoer.key END AS undoer,
  CASE WHEN loser IN others THEN [(loser)-[:SAME_AS]->(main) | main.key][0]
    ELSE loser.key END AS loser
MATCH (revert)-[:OF]->(page) WHERE page.readers IS NOT NULL
WITH page, undoer < loser AS forward, undoer, loser WHERE undoer <> loser
WITH CASE WHEN forward THEN [undoer, loser] ELSE [loser, undoer] END AS pair,
  count(DISTINCT page) AS pages, sum(toInteger(forward)) AS forth, count(*) AS reverts
WITH pair, pages, forth, reverts - forth AS back WHERE forth > 0 AND back > 0
// The harmonic mean is high only if each undoes the other, so a patroller and a vandal rank low.
WITH * ORDER BY 2.0 * forth * back / (forth + back) DESC, pair
RETURN collect(pair + [forth, back, pages]) AS rivalries
"""


@dataclass(frozen=True, slots=True)
class Criteria:
    category: str | None = None
    """With its subcategories."""
    least_readers: int = LEAST_READERS
    stale_days: int = STALE_DAYS
    """Back from the wiki's newest revision."""

    def __post_init__(self) -> None:
        if self.least_readers < 1 or self.stale_days < 0:
            raise InputError("Ask for at least 1 reader, and for 0 days or more.")


@dataclass(frozen=True, slots=True)
class Rivalry:
    one_key: int
    other_key: int
    reverts_by_one: int
    reverts_by_other: int
    pages: int


def page_list(graph: Graph, which: PageList, window: Window, criteria: Criteria) -> Listing[Page]:
    condition, rank = _LISTS[which]
    pages = _ANY_PAGE if criteria.category is None else IN_CATEGORY
    # Only while the scores are stale can a page have changed since it was scored.
    if read_wiki(graph).wiki.scores_stale:
        condition += f" AND {IS_SCORED}"
    match = f"{pages} WHERE {condition} WITH page AS n"
    stale = which is PageList.STALE
    return ListQuery(match, PAGE_FIELDS, Page, "n.id").window(
        graph,
        replace(window, descending=True),
        rank,
        category=category_named(graph, criteria.category),
        least_readers=criteria.least_readers,
        stale_before=newest_time(graph) - criteria.stale_days * DAY if stale else None,
    )


def rivalries(graph: Graph, window: Window, category: str | None) -> Listing[Rivalry]:
    query = _RIVALRIES % (_ANY_REVERT if category is None else _REVERT_IN_CATEGORY)
    [row] = graph.read(query, category=category_named(graph, category))
    listing = window_of(row["rivalries"], window)
    return listing.showing(Rivalry(*each) for each in listing.nodes)
