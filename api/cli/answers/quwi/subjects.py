"""Find what a command names, and name what it finds."""

from collections.abc import Sequence
from typing import TypeVar

from api.cli.output import Row, note
from graphmodel.database.connection import Graph
from graphmodel.errors import NotFoundError
from queries.browsing.authors import author_named, names_of
from queries.browsing.pages import page_titled, pages_by_id
from queries.listing import Listing
from queries.quwi.contributions import contributions_by_id
from queries.quwi.edits import Edit, edits_of_revisions
from queries.quwi.scores import PageQuwi, scores_of_pages

Value = TypeVar("Value")

STALE = "The wiki has changed since it was scored. Run `phrasegraph score`."
UNSCORED_PAGE = (
    "The page is not a content page, or has changed since it was scored. "
    "Run `phrasegraph score`, with --namespace if need be."
)


def required(value: Value | None, otherwise: str) -> Value:
    if value is None:
        raise NotFoundError(otherwise)
    return value


def scored_page(graph: Graph, title: str) -> PageQuwi:
    page = page_titled(graph, title).id
    return required(scores_of_pages(graph, [page]).get(page), UNSCORED_PAGE)


def person_key(graph: Graph, name: str) -> int:
    return author_named(graph, name).main_key


def scored_edit(graph: Graph, revision: int) -> Edit:
    return required(
        edits_of_revisions(graph, [revision]).get(revision),
        f"No scored content page has a readable revision {revision}. "
        "Check the id, or run `phrasegraph score`.",
    )


def shown(listing: Listing[Value], what: str) -> list[Value]:
    """A window's items, with a note if there are more."""
    if listing.has_next_page:
        count = len(listing.nodes)
        note(f"These are {count} of {listing.total_count:,} {what}. Raise --limit for more.")
    return listing.nodes


def names(graph: Graph, keys: Sequence[int | None]) -> list[str | None]:
    found = names_of(graph, [key for key in keys if key])
    return [found.get(key or 0) for key in keys]


def titles(graph: Graph, ids: Sequence[int]) -> list[str]:
    found = pages_by_id(graph, ids)
    return [required(found.get(page), STALE).title for page in ids]


def contribution_rows(graph: Graph, ids: Sequence[int]) -> list[Row]:
    found = contributions_by_id(graph, ids)
    made = [required(found.get(each), STALE) for each in ids]
    pages = titles(graph, [each.page_id for each in made])
    authors = names(graph, [each.author_key for each in made])
    return [
        {
            "page": page,
            "revision": each.revision_id,
            "author": author,
            "kind": "deletion" if each.deletion else "addition",
            "size": each.size,
        }
        for each, page, author in zip(made, pages, authors, strict=True)
    ]
