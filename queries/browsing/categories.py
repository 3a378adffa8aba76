"""Categories, and their places among one another."""

from collections.abc import Mapping, Sequence

from graphmodel.database.connection import Graph
from graphmodel.history.site import CATEGORY
from queries.browsing.wiki import read_wiki
from queries.listing import Listing, ListQuery, Window
from queries.records import CATEGORY_FIELDS, Category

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
