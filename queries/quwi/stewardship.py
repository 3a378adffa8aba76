"""The stewards' lists: pages that deserve attention, and editors who undo each other."""

from dataclasses import dataclass, replace

from graphmodel.choices import LEAST_READERS, STALE_DAYS, PageList
from graphmodel.database.connection import Graph
from graphmodel.errors import InputError
from graphmodel.times import DAY
from queries.browsing.categories import IN_CATEGORY, category_named
from queries.browsing.wiki import newest_time
from queries.listing import Listing, ListQuery, Window
from queries.quwi.journals import IS_SCORED
from queries.records import PAGE_FIELDS, Page

ONE_AUTHOR_SHARE = 0.9

_ANY_PAGE = "MATCH (page:Page)"
_REVIEWED = "n.readers >= $least_readers"
_ONE_AUTHOR = f"n.main_author_share >= {ONE_AUTHOR_SHARE}"
# What each list asks of a page, and what puts one first.
_LISTS = {
    PageList.BEST: (f"{_REVIEWED} AND n.quwi_score IS NOT NULL", "n.quwi_score"),
    PageList.WEAKEST: (f"{_REVIEWED} AND NOT {_ONE_AUTHOR}", "-n.quwi_score"),
    PageList.ONE_AUTHOR: (_ONE_AUTHOR, "n.words"),
    PageList.UNREVIEWED: (f"NOT {_REVIEWED}", "n.words"),
    PageList.STALE: ("n.updated.epochSeconds < $stale_before", "-n.updated.epochSeconds"),
    PageList.CONTESTED: ("n.disputes > 0", "n.disputes"),
}

_RIVALRIES = """
{pages}
WITH page WHERE page.readers IS NOT NULL
MATCH (page)<-[:OF]-(revert)-[:REVERTED]->(undone)
MATCH (undoer)-[:WROTE]->(revert), (loser)-[:WROTE]->(undone)
WITH DISTINCT page, revert,
  coalesce([(undoer)-[:SAME_AS]->(main) | main.key][0], undoer.key) AS undoer,
  coalesce([(loser)-[:SAME_AS]->(main) | main.key][0], loser.key) AS loser
WITH page, undoer < loser AS forward, undoer, loser WHERE undoer <> loser
WITH CASE WHEN forward THEN [undoer, loser] ELSE [loser, undoer] END AS pair,
  count(DISTINCT page) AS pages, sum(toInteger(forward)) AS forth, count(*) AS reverts
WITH pair, pages, forth, reverts - forth AS back WHERE forth > 0 AND back > 0
"""
_RIVALRY = """{one_key: pair[0], other_key: pair[1], reverts_by_one: forth, reverts_by_other: back,
  pages: pages}"""
# The harmonic mean is high only if each undoes the other, so a patroller and a vandal rank low.
_MUTUAL = "2.0 * forth * back / (forth + back)"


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
    match = f"{pages} WITH page, page AS n WHERE {condition} AND {IS_SCORED}"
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
    match = _RIVALRIES.format(pages=_ANY_PAGE if category is None else IN_CATEGORY)
    return ListQuery(match, _RIVALRY, Rivalry, "pair[0] + ' ' + pair[1]").window(
        graph, replace(window, descending=True), _MUTUAL, category=category_named(graph, category)
    )
