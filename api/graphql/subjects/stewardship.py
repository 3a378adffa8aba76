"""The stewards' lists."""

from typing import Annotated

from api.graphql.budget import SEARCH
from api.graphql.connections import After, First, connection
from api.graphql.context import Info
from api.graphql.declaring import about, argument, choice, costs, field_of, output
from api.graphql.nodes import Author, Page, Query, link
from graphmodel.choices import LEAST_READERS, STALE_DAYS, PageList
from queries import records
from queries.listing import Listing, Window
from queries.quwi import stewardship as queries

choice(
    PageList,
    "`BEST` and `WEAKEST`: reviewed pages, by QuWi score. `ONE_AUTHOR` (nine tenths by one person) "
    "and `UNREVIEWED`: longest first, and never among the weakest. `STALE`: oldest first. "
    "`CONTESTED`: by reverts that were themselves reverted.",
)

InCategory = Annotated[str | None, argument("Only pages in this category or its subcategories.")]


@output
class Rivalry:
    """Two people who have each reverted the other on content pages."""

    reverts_by_one: int = about("Her reverts of the other's revisions.")
    reverts_by_other: int = about("The other's reverts of hers.")
    pages: int = about("The pages where any of those happened.")


link(Rivalry, "one", Author, "one_key", "One of them.")
link(Rivalry, "other", Author, "other_key", "The other.")


@field_of(Query, connection(Page))
@costs(SEARCH)
async def quality(
    info: Info,
    list: Annotated[PageList, argument("Which list.")],
    category: InCategory = None,
    least_readers: Annotated[int, argument("With fewer, a page is unreviewed.")] = LEAST_READERS,
    stale_days: Annotated[
        int, argument("Unedited so long before the wiki's newest revision, a page is stale.")
    ] = STALE_DAYS,
    first: First = 20,
    after: After = None,
) -> Listing[records.Page]:
    """Content pages that deserve a steward's attention. Each has its figures in `quwi`."""
    criteria = queries.Criteria(category, least_readers, stale_days)
    return await info.context.ask(queries.page_list, list, Window(first, after), criteria)


@field_of(Query, connection(Rivalry))
@costs(SEARCH)
async def rivalries(
    info: Info, category: InCategory = None, first: First = 20, after: After = None
) -> Listing[queries.Rivalry]:
    """The pairs who most undo each other, by the harmonic mean of their two counts."""
    return await info.context.ask(queries.rivalries, Window(first, after), category)
