"""The types that subjects add their fields to, and the links that many types have to them."""

from operator import attrgetter
from typing import Any

from strawberry import Parent

from api.graphql.context import Info
from api.graphql.declaring import about, field_of, output, stored_as
from api.graphql.scalars import Long
from graphmodel.schema import pages as graph
from queries import records
from queries.browsing.authors import authors_by_key
from queries.browsing.pages import pages_by_id
from queries.browsing.revisions import revisions_by_id
from queries.records import Timestamp


@output
class Query:
    """Who wrote what in one wiki, and how far to trust it."""


@output
class Mutation:
    """The one thing that a client can change: its reader's ratings."""


@output
class Wiki:
    """The one wiki that the graph holds."""

    scored_at: Timestamp | None = about("When the wiki-wide scores were last computed.")
    survival_k: int | None = about("The K of every edit survival rate that does not name one.")


@stored_as(graph.PAGE)
class Page:
    id: Long
    title: str
    namespace: int
    model: str
    redirect: str | None
    revision_count: int
    edit_count: int
    words: int
    created: Timestamp
    updated: Timestamp
    history_complete: bool = about(
        "False if revisions are visibly absent. Words may then be credited to a later editor."
    )
    views: float | None


@stored_as(graph.REVISION)
class Revision:
    id: Long
    position: int
    timestamp: Timestamp
    parent_id: Long | None
    comment: str | None
    minor: bool = about("Whether it was marked minor.")
    hidden: list[str]
    unreadable: str | None
    uncertain: bool
    bytes: int
    words: int | None
    words_added: int | None
    words_removed: int | None
    words_restored: int | None
    words_moved: int | None
    views: float | None


@stored_as(graph.AUTHOR)
class Author:
    name: str
    kind: str
    bot: bool
    left: bool
    last_active: Timestamp | None
    revision_count: int = about("The revisions that this account saved, in any namespace.")


@stored_as(graph.CATEGORY)
class Category:
    name: str


PageRoot = Parent[records.Page]
RevisionRoot = Parent[records.Revision]
AuthorRoot = Parent[records.Author]
CategoryRoot = Parent[records.Category]

_BY_KEY: dict[type, Any] = {Page: pages_by_id, Revision: revisions_by_id, Author: authors_by_key}


@field_of(Author, str | None)
def contact(author: AuthorRoot, info: Info) -> str | None:
    """How to reach her, from the people file. Null for the public."""
    return None if info.context.stranger else author.contact


def link(owner: type, name: str, target: type, key: str, description: str) -> None:
    """Add a field that leads to the page, revision or author whose key the record has."""
    key_of = attrgetter(key)

    async def resolve(record: Parent[Any], info: Info) -> Any:
        return await info.context.load(_BY_KEY[target], key_of(record))

    resolve.__doc__ = description
    field_of(owner, target | None, name)(resolve)
