"""Shares of the current text of many pages: a category's, the wiki's, or an author's own."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from graphmodel.arrays import batched
from graphmodel.choices import Method
from graphmodel.database.connection import Graph
from graphmodel.errors import LimitError
from graphmodel.history.contributors import NOBODY
from queries.attribution.words import Attribution, Share, shares_of
from queries.listing import Listing, ListQuery, Window
from queries.texts import texts_of

MOST_PAGES_BY_PHRASE = 20_000
_PAGES_AT_ONCE = 500

_CONTENT = """
MATCH (wiki:Wiki)
WITH * WHERE page.namespace IN coalesce($namespaces, wiki.content_namespaces)
  AND page.redirect IS NULL
"""
_IN_WIKI = "UNWIND $scopes AS scope MATCH (page:Page)" + _CONTENT
_IN_CATEGORY = (
    """
    UNWIND $scopes AS scope
    MATCH (:Category {name: scope})<-[:IN_CATEGORY*]-(page:Page)
    WITH DISTINCT scope, page
    """
    + _CONTENT
)

_TRACKED = """
WITH scope, collect(page) AS pages, sum(page.words) AS total
CALL (pages) {
  UNWIND pages AS page
  MATCH (page)<-[hers:AUTHORED]-(author)
  WITH author.key AS key, sum(hers.words) AS words
  RETURN collect(key) AS keys, collect(words) AS words
}
RETURN scope, total, keys, words
"""

# Scoring has the same sums, unless it is stale or has added up the accounts of one person.
_AS_SCORED = """
MATCH (wiki:Wiki {scores_stale: false}) WHERE NOT EXISTS { ()-[:SAME_AS]->() }
CALL (wiki) {
  MATCH (page:Page) WHERE page.namespace IN wiki.content_namespaces AND page.redirect IS NULL
  RETURN sum(page.words) AS total
}
CALL () {
  MATCH (author:Author) WHERE author.words > 0
  RETURN collect(author.key) AS keys, collect(author.words) AS words
}
RETURN total, keys, words
"""
_REVISIONS = "RETURN scope, collect(page.readable_revision) AS revisions"


@dataclass(frozen=True, slots=True)
class PageShare:
    page_id: int
    words: int
    share: float


_HER_PAGES = ListQuery(
    "MATCH (:Author {key: parent})-[hers:AUTHORED]->(page)",
    "{page_id: page.id, words: hers.words, share: hers.share}",
    PageShare,
    "page.id",
)


def wiki_shares(graph: Graph, method: Method, namespaces: Sequence[int] | None) -> list[Share]:
    """Over the pages of these namespaces, by default the content ones, that are not redirects."""
    if method is Method.TRACKED and namespaces is None and (scored := graph.read(_AS_SCORED)):
        return _tracked_shares(**scored[0])
    return _shares(graph, _IN_WIKI, [""], method, namespaces).get("", [])


def category_shares(
    graph: Graph, names: Sequence[str], method: Method, namespaces: Sequence[int] | None
) -> dict[str, list[Share]]:
    """Likewise, with subcategories. A page counts once."""
    return _shares(graph, _IN_CATEGORY, names, method, namespaces)


def pages_of_authors(
    graph: Graph, keys: Sequence[int], window: Window
) -> Mapping[int, Listing[PageShare]]:
    return _HER_PAGES.windows(graph, keys, window, "hers.words")


def _shares(
    graph: Graph,
    pages: str,
    scopes: Sequence[str],
    method: Method,
    namespaces: Sequence[int] | None,
) -> dict[str, list[Share]]:
    if method is Method.PHRASE:
        rows = graph.read(pages + _REVISIONS, scopes=scopes, namespaces=namespaces)
        return {row["scope"]: _shares_by_phrase(graph, row["revisions"]) for row in rows}
    rows = graph.read(pages + _TRACKED, scopes=scopes, namespaces=namespaces)
    return {row.pop("scope"): _tracked_shares(**row) for row in rows}


def _tracked_shares(total: int, keys: list[int], words: list[int]) -> list[Share]:
    return shares_of(np.array([*keys, NOBODY]), np.array([*words, total - sum(words)]))


def _shares_by_phrase(graph: Graph, revisions: list[int]) -> list[Share]:
    """The graph stores no totals by this method, so each page is unpacked."""
    if len(revisions) > MOST_PAGES_BY_PHRASE:
        raise LimitError(
            f"Shares by the phrase method cover at most {MOST_PAGES_BY_PHRASE:,} pages. "
            "Use the tracked method, or a smaller category."
        )
    keys, counts = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    for some in batched(revisions, _PAGES_AT_ONCE):
        for text in texts_of(graph, some).values():
            people, words = np.unique(
                Attribution(text, Method.PHRASE).author_keys, return_counts=True
            )
            keys.append(people)
            counts.append(words)
    return shares_of(np.concatenate(keys), np.concatenate(counts))
