"""Authors, their accounts and their pages."""

from typing import Annotated

from api.graphql.connections import (
    FILTER,
    ORDER_BY,
    After,
    Descending,
    First,
    Since,
    Until,
    connection,
    ordered,
)
from api.graphql.context import Info
from api.graphql.declaring import about, argument, choice, field_of, given, optional, output
from api.graphql.nodes import Author, AuthorRoot, Page, Query, link
from graphmodel.choices import AuthorKind, AuthorOrder
from queries import records
from queries.attribution import shares
from queries.browsing import authors as queries
from queries.listing import Listing, Window
from queries.records import Period, Timestamp

choice(AuthorKind, "The kinds of author. A bot is of that kind alone, whatever its account.")
choice(AuthorOrder, "The orders of a list of authors. `WORDS_ADDED` is over `since` and `until`.")


@given
class AuthorFilter:
    """Conditions that every listed author meets."""

    search: str | None = optional("One of her names has this in it, in any case.")
    kinds: list[AuthorKind] | None = optional("She is of one of these kinds.")
    active_since: Timestamp | None = optional("She has edited at this moment or later.")


@output
class PageShare:
    """An author's part of one page's text."""

    words: int = about("Words that are hers.")
    share: float = about("Their share of the page's words.")


link(PageShare, "page", Page, "page_id", "The page.")


@field_of(Query, Author | None)
async def author(
    info: Info, name: Annotated[str, argument("A user name or an IP address.")]
) -> records.Author | None:
    """One author; null if there is none."""
    return await info.context.load(queries.authors_by_name, name)


@field_of(Query, connection(Author))
async def authors(
    info: Info,
    filter: Annotated[AuthorFilter | None, FILTER] = None,
    order_by: Annotated[AuthorOrder, ORDER_BY] = AuthorOrder.WORDS,
    descending: Descending = None,
    since: Since = None,
    until: Until = None,
    first: First = 20,
    after: After = None,
) -> Listing[records.Author]:
    """The wiki's authors, each person under her main account."""
    window = ordered(first, after, order_by, descending)
    only = queries.AuthorFilter(**vars(filter or AuthorFilter()))
    return await info.context.ask(
        queries.list_authors, window, order_by, only, Period(since, until)
    )


@field_of(Author, Author | None)
async def main_account(author: AuthorRoot, info: Info) -> records.Author | None:
    """Itself, unless the people file names another. The public always gets itself."""
    key = author.key if info.context.stranger else author.main_key
    return await info.context.load(queries.authors_by_key, key)


@field_of(Author, list[Author])
async def other_accounts(author: AuthorRoot, info: Info) -> list[records.Author]:
    """The accounts that the people file joins to this one; none for the public."""
    if info.context.stranger:
        return []
    return await info.context.load(queries.other_accounts, author.key) or []


@field_of(Author, connection(PageShare))
async def pages(
    author: AuthorRoot, info: Info, first: First = 20, after: After = None
) -> Listing[shares.PageShare] | None:
    """The pages that now have words by this account, the most words first."""
    window = Window(first, after, descending=True)
    return await info.context.load(shares.pages_of_authors, author.key, window)
