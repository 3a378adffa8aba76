"""Pages: by id, by title, and in lists."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from enum import Enum

from graphmodel.database.connection import Graph
from graphmodel.errors import NotFoundError
from graphmodel.schema.titles import PAGE_WITH_TITLE
from queries.browsing.wiki import read_wiki
from queries.listing import Listing, ListQuery, Window
from queries.records import PAGE_FIELDS, Page

_BY_ID = f"""
UNWIND $ids AS id
MATCH (n:Page {{id: id}})
RETURN collect({PAGE_FIELDS}) AS pages
"""

_BY_TITLE = f"""
UNWIND $titles AS title
{PAGE_WITH_TITLE}
OPTIONAL MATCH (page)-[:REDIRECTS_TO]->(target) WHERE $follow
WITH title, coalesce(target, page) AS n
RETURN title, {PAGE_FIELDS} AS page
"""

_FILTER = """
WHERE ($namespaces IS NULL OR n.namespace IN $namespaces)
  AND ($redirects IS NULL OR (n.redirect IS NOT NULL) = $redirects)
  AND ($history_complete IS NULL OR n.history_complete = $history_complete)
  AND ($search IS NULL OR toLower(n.title) CONTAINS toLower($search))
"""

# Naming the title lets its index give the pages in order.
_ALL = ListQuery(f"MATCH (n:Page) {_FILTER} AND n.title IS NOT NULL", PAGE_FIELDS, Page, "n.id")
_IN_CATEGORY = ListQuery(
    "MATCH (:Category {name: parent})<-[:IN_CATEGORY]-(n:Page)" + _FILTER, PAGE_FIELDS, Page, "n.id"
)
_REDIRECTS = ListQuery("MATCH (:Page {id: parent})<-[:REDIRECTS_TO]-(n)", PAGE_FIELDS, Page, "n.id")


class PageOrder(Enum):
    TITLE = "n.title"
    CREATED = "n.created.epochSeconds"
    UPDATED = "n.updated.epochSeconds"
    REVISION_COUNT = "n.revision_count"
    WORDS = "n.words"
    VIEWS = "coalesce(n.views, -1)"
    QUALITY = "coalesce(n.quality, -1)"


@dataclass(frozen=True)
class PageFilter:
    search: str | None = None
    namespaces: Sequence[int] | None = None
    redirects: bool | None = None
    history_complete: bool | None = None


def pages_by_id(graph: Graph, ids: Sequence[int]) -> dict[int, Page]:
    return {page["id"]: Page(**page) for page in graph.read(_BY_ID, ids=ids)[0]["pages"]}


def pages_by_title(graph: Graph, titles: Sequence[str], follow: bool = True) -> dict[str, Page]:
    """Titles may be as people type them. With `follow`, a redirect leads to its target."""

    def look_up(spellings: Mapping[str, str]) -> dict[str, Page]:
        rows = graph.read(_BY_TITLE, titles=list({*spellings.values()}), follow=follow)
        found = {row["title"]: Page(**row["page"]) for row in rows}
        return {typed: found[title] for typed, title in spellings.items() if title in found}

    pages = look_up({title: title for title in titles})
    if others := [title for title in titles if title not in pages]:
        site = read_wiki(graph).wiki.site
        pages |= look_up({title: site.normal_title(title) for title in others})
    return pages


def page_titled(graph: Graph, title: str) -> Page:
    if page := pages_by_title(graph, [title]).get(title):
        return page
    similar = list_pages(graph, Window(3), PageOrder.WORDS, PageFilter(search=title)).nodes
    hint = " or ".join(f"“{page.title}”" for page in similar)
    raise NotFoundError(
        f"There is no page “{title}”. " + (f"Try {hint}." if hint else "Check its spelling.")
    )


def list_pages(graph: Graph, window: Window, order: PageOrder, only: PageFilter) -> Listing[Page]:
    return _ALL.window(graph, window, order.value, **asdict(only))


def pages_in_categories(
    graph: Graph, names: Sequence[str], window: Window, order: PageOrder, only: PageFilter
) -> Mapping[str, Listing[Page]]:
    return _IN_CATEGORY.windows(graph, names, window, order.value, **asdict(only))


def redirects_to(graph: Graph, ids: Sequence[int], window: Window) -> Mapping[int, Listing[Page]]:
    return _REDIRECTS.windows(graph, ids, window, PageOrder.TITLE.value)
