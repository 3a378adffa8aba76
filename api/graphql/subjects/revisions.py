"""Revisions and their order."""

from typing import Annotated

from api.graphql.budget import SEARCH
from api.graphql.connections import FILTER, ORDER_BY, After, Descending, First, connection, ordered
from api.graphql.context import Info
from api.graphql.declaring import about, argument, choice, costs, field_of, given, optional, output
from api.graphql.nodes import (
    Author,
    AuthorRoot,
    Page,
    PageRoot,
    Query,
    Revision,
    RevisionRoot,
    link,
)
from api.graphql.scalars import Long
from queries import records
from queries.browsing import revisions as queries
from queries.browsing.revisions import RevisionOrder, neighbours_of, revisions_by_id
from queries.listing import Listing
from queries.records import Timestamp

choice(RevisionOrder, "The orders of a list of revisions.")

link(Revision, "page", Page, "page_id", "The page that it belongs to.")
link(Revision, "author", Author, "author_key", "Who saved it; null if hidden or unknown.")


@given
class RevisionFilter:
    """Conditions that every listed revision meets."""

    since: Timestamp | None = optional("It was saved at this moment or later.")
    until: Timestamp | None = optional("It was saved before this moment.")
    reverted: bool | None = optional("An exact revert undid it, or none did.")


@output
class Timeline:
    """All of a page's revisions, oldest first, as parallel lists."""

    ids: list[Long] = about("Each revision's id.")
    timestamps: list[Timestamp] = about("When each was saved.")
    readable: list[bool] = about("Whether each has a text.")


def _only(conditions: RevisionFilter | None) -> queries.RevisionFilter:
    return queries.RevisionFilter(**vars(conditions or RevisionFilter()))


@field_of(Query, Revision | None)
async def revision(
    info: Info, id: Annotated[Long, argument("The wiki's revision id.")]
) -> records.Revision | None:
    """One revision; null if there is none."""
    return await info.context.load(revisions_by_id, id)


@field_of(Query, connection(Revision))
async def revisions(
    info: Info,
    filter: Annotated[RevisionFilter | None, FILTER] = None,
    order_by: Annotated[RevisionOrder, ORDER_BY] = RevisionOrder.TIMESTAMP,
    descending: Descending = None,
    first: First = 20,
    after: After = None,
) -> Listing[records.Revision]:
    """The revisions of all pages."""
    window = ordered(first, after, order_by, descending)
    return await info.context.ask(queries.list_revisions, window, order_by, _only(filter))


@field_of(Page, connection(Revision), "revisions")
async def page_revisions(
    page: PageRoot,
    info: Info,
    filter: Annotated[RevisionFilter | None, FILTER] = None,
    order_by: Annotated[RevisionOrder, ORDER_BY] = RevisionOrder.TIMESTAMP,
    descending: Descending = None,
    first: First = 20,
    after: After = None,
) -> Listing[records.Revision] | None:
    """Its history."""
    window = ordered(first, after, order_by, descending)
    return await info.context.load(
        queries.revisions_of_pages, page.id, window, order_by, _only(filter)
    )


@field_of(Author, connection(Revision), "revisions")
async def author_revisions(
    author: AuthorRoot,
    info: Info,
    filter: Annotated[RevisionFilter | None, FILTER] = None,
    order_by: Annotated[RevisionOrder, ORDER_BY] = RevisionOrder.TIMESTAMP,
    descending: Descending = None,
    first: First = 20,
    after: After = None,
) -> Listing[records.Revision] | None:
    """The revisions that this account saved."""
    window = ordered(first, after, order_by, descending)
    return await info.context.load(
        queries.revisions_of_authors, author.key, window, order_by, _only(filter)
    )


@field_of(Page, Revision | None)
async def current(page: PageRoot, info: Info) -> records.Revision | None:
    """Its newest revision."""
    return await info.context.load(queries.current_revisions, page.id)


@field_of(Page, Timeline | None)
@costs(SEARCH)
async def timeline(page: PageRoot, info: Info) -> queries.Timeline | None:
    """Its whole history in brief, for a slider or a chart."""
    return await info.context.load(queries.timelines_of, page.id)


@field_of(Revision, Revision | None)
async def previous(revision: RevisionRoot, info: Info) -> records.Revision | None:
    """The one before it on the page."""
    linked = await info.context.load(neighbours_of, revision.id)
    return await info.context.load(revisions_by_id, linked.previous if linked else None)


@field_of(Revision, Revision | None, "next")
async def following(revision: RevisionRoot, info: Info) -> records.Revision | None:
    """The one after it on the page."""
    linked = await info.context.load(neighbours_of, revision.id)
    return await info.context.load(revisions_by_id, linked.next if linked else None)


@field_of(Revision, list[Revision])
async def reverted(revision: RevisionRoot, info: Info) -> list[records.Revision]:
    """Those that it undid by restoring an earlier text exactly, oldest first."""
    linked = await info.context.load(neighbours_of, revision.id)
    return await info.context.load_all(revisions_by_id, linked.reverted if linked else [])


@field_of(Revision, list[Revision])
async def reverted_by(revision: RevisionRoot, info: Info) -> list[records.Revision]:
    """Those that undid it in that way, oldest first."""
    linked = await info.context.load(neighbours_of, revision.id)
    return await info.context.load_all(revisions_by_id, linked.reverted_by if linked else [])
