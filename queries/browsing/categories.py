"""Categories, and their places among one another."""

from collections.abc import Mapping, Sequence

from graphmodel.database.connection import Graph
from graphmodel.errors import NotFoundError
from graphmodel.history.site import CATEGORY
from queries.browsing.wiki import read_wiki
from queries.listing import Listing, ListQuery, Window
from queries.records import CATEGORY_FIELDS, Category

# Binds each `page` of a category or of its subcategories, once.
IN_CATEGORY = """
MATCH (:Category {name: $category})<-[:IN_CATEGORY*1..]-(page:Page) WITH DISTINCT page
"""

_EXISTING = """
UNWIND $names AS name
MATCH (:Category {name: name})
RETURN collect(name) AS names
"""

_ALL, _OF_PAGE, _PARENTS, _CHILDREN = (
    ListQuery(match, CATEGORY_FIELDS, Category, "n.name")
    for match in (
        "MATCH (n:Category) WHERE $search IS NULL OR toLower(n.name) CONTAINS toLower($search)",
        "MATCH (:Page {id: parent})-[:IN_CATEGORY]->(n)",
        "MATCH (:Category {name: parent})-[:IN_CATEGORY]->(n)",
        "MATCH (:Category {name: parent})<-[:IN_CATEGORY]-(n:Category)",
    )
)


def categories_by_name(graph: Graph, names: Sequence[str]) -> dict[str, Category]:
    """Names may be as people type them, with their prefix or without."""
    site = read_wiki(graph).wiki.site

    def spelled(name: str) -> str:
        namespace, rest = site.split_title(name)
        return rest if namespace == CATEGORY else site.split_title(f"Category:{name}")[1]

    existing = set(graph.read(_EXISTING, names=list(map(spelled, names)))[0]["names"])
    return {name: Category(spelled(name)) for name in names if spelled(name) in existing}


def category_named(graph: Graph, name: str | None) -> str | None:
    """As the graph spells it."""
    if name is None:
        return None
    if category := categories_by_name(graph, [name]).get(name):
        return category.name
    raise NotFoundError(f"No page names the category “{name}”. Check its spelling.")


def list_categories(graph: Graph, window: Window, search: str | None) -> Listing[Category]:
    return _ALL.window(graph, window, "n.name", search=search)


def categories_of(
    graph: Graph, pages: Sequence[int], window: Window
) -> Mapping[int, Listing[Category]]:
    return _OF_PAGE.windows(graph, pages, window, "n.name")


def parents_of(
    graph: Graph, names: Sequence[str], window: Window
) -> Mapping[str, Listing[Category]]:
    return _PARENTS.windows(graph, names, window, "n.name")


def subcategories_of(
    graph: Graph, names: Sequence[str], window: Window
) -> Mapping[str, Listing[Category]]:
    return _CHILDREN.windows(graph, names, window, "n.name")
