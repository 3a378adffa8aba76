"""Pages and categories."""

from typing import Annotated

from api.graphql.connections import (
    FILTER,
    ORDER_BY,
    After,
    Descending,
    First,
    Search,
    connection,
    ordered,
)
from api.graphql.context import Info
from api.graphql.declaring import argument, choice, field_of, given, optional
from api.graphql.nodes import Category, CategoryRoot, Page, PageRoot, Query
from api.graphql.scalars import Long
from graphmodel.errors import InputError
from queries import records
from queries.browsing import categories as category_queries
from queries.browsing import pages as page_queries
from queries.browsing.pages import PageOrder
from queries.listing import Listing, Window

choice(PageOrder, "The orders of a list of pages.")


@given
class PageFilter:
    """Conditions that every listed page meets."""

    search: str | None = optional("Its title has this in it, in any case.")
    namespaces: list[int] | None = optional("It is in one of these.")
    redirects: bool | None = optional("It is a redirect, or it is not.")
    history_complete: bool | None = optional("Its history is complete, or it is not.")


def _only(conditions: PageFilter | None) -> page_queries.PageFilter:
    return page_queries.PageFilter(**vars(conditions or PageFilter()))


@field_of(Query, Page | None)
async def page(
    info: Info,
    title: Annotated[str | None, argument("Its title, spelled as a link to it may be.")] = None,
    id: Annotated[Long | None, argument("Its id, in place of a title.")] = None,
    follow_redirect: Annotated[
        bool, argument("Whether a redirect's title gives its target.")
    ] = True,
) -> records.Page | None:
    """One page; null if there is none."""
    if (title is None) == (id is None):
        raise InputError("Give either `title` or `id`.")
    if title is None:
        return await info.context.load(page_queries.pages_by_id, id)
    return await info.context.load(page_queries.pages_by_title, title, follow_redirect)


@field_of(Query, connection(Page))
async def pages(
    info: Info,
    filter: Annotated[PageFilter | None, FILTER] = None,
    order_by: Annotated[PageOrder, ORDER_BY] = PageOrder.TITLE,
    descending: Descending = None,
    first: First = 20,
    after: After = None,
) -> Listing[records.Page]:
    """The wiki's pages."""
    window = ordered(first, after, order_by, descending)
    return await info.context.ask(page_queries.list_pages, window, order_by, _only(filter))


@field_of(Category, connection(Page), "pages")
async def category_pages(
    category: CategoryRoot,
    info: Info,
    filter: Annotated[PageFilter | None, FILTER] = None,
    order_by: Annotated[PageOrder, ORDER_BY] = PageOrder.TITLE,
    descending: Descending = None,
    first: First = 20,
    after: After = None,
) -> Listing[records.Page] | None:
    """The pages whose own text names it."""
    window = ordered(first, after, order_by, descending)
    return await info.context.load(
        page_queries.pages_in_categories, category.name, window, order_by, _only(filter)
    )


@field_of(Page, Page | None)
async def redirects_to(page: PageRoot, info: Info) -> records.Page | None:
    """On a redirect, its target, if that is loaded."""
    return await info.context.load(page_queries.pages_by_title, page.redirect or None, False)


@field_of(Page, connection(Page))
async def redirects(
    page: PageRoot, info: Info, first: First = 20, after: After = None
) -> Listing[records.Page] | None:
    """The redirects that lead to it, by title."""
    return await info.context.load(page_queries.redirects_to, page.id, Window(first, after))


@field_of(Query, Category | None)
async def category(
    info: Info, name: Annotated[str, argument("Its name, with its prefix or without.")]
) -> records.Category | None:
    """One category; null if no page names it."""
    return await info.context.load(category_queries.categories_by_name, name)


@field_of(Query, connection(Category))
async def categories(
    info: Info, search: Search = None, first: First = 20, after: After = None
) -> Listing[records.Category]:
    """The wiki's categories, by name."""
    return await info.context.ask(category_queries.list_categories, Window(first, after), search)


@field_of(Page, connection(Category), "categories")
async def page_categories(
    page: PageRoot, info: Info, first: First = 20, after: After = None
) -> Listing[records.Category] | None:
    """The categories that its text names, by name."""
    return await info.context.load(category_queries.categories_of, page.id, Window(first, after))


@field_of(Category, connection(Category))
async def parents(
    category: CategoryRoot, info: Info, first: First = 20, after: After = None
) -> Listing[records.Category] | None:
    """The categories that it is in, by name."""
    return await info.context.load(category_queries.parents_of, category.name, Window(first, after))


@field_of(Category, connection(Category))
async def subcategories(
    category: CategoryRoot, info: Info, first: First = 20, after: After = None
) -> Listing[records.Category] | None:
    """The categories that are in it, by name."""
    window = Window(first, after)
    return await info.context.load(category_queries.subcategories_of, category.name, window)
