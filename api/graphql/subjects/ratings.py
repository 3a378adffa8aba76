"""Readers' ratings, which age as the text changes."""

from typing import Annotated

from strawberry import Parent

from api.graphql.budget import SEARCH
from api.graphql.connections import After, First, connection
from api.graphql.context import Info
from api.graphql.declaring import about, argument, costs, field_of, output
from api.graphql.nodes import Mutation, Page, PageRoot, Query, Revision, link
from api.graphql.scalars import Long
from api.graphql.texts import TextRoot, field_of_text
from graphmodel.errors import ForbiddenError
from graphmodel.ratings import OVERALL, AgedRating
from loaders.audience.ratings import rate
from queries import records
from queries.browsing.revisions import current_revisions, revisions_by_id
from queries.listing import Listing, Window
from queries.reputation.ratings import CastVote, ratings_of, votes_on


@output
class Rating:
    """The votes on one aspect, each weighted by how much of the text that it rated is left."""

    aspect: str = about("What was rated.")
    mean: float | None = about("From 1 to 5; null if nothing that was rated is left.")
    effective_votes: float = about("The weight behind the mean. Always show it beside the mean.")
    effective_votes_by_star: list[float] = about("That weight, for one star up to five.")
    votes: int = about("How many readers voted.")


@output
class Vote:
    """A reader's standing vote on one aspect of a page."""

    aspect: str = about("What she rated.")
    stars: int = about("From 1 to 5.")


link(Vote, "revision", Revision, "revision_id", "The revision that she read.")


@field_of(Vote, str | None, "reader")
def voter(vote: Parent[CastVote], info: Info) -> str | None:
    """Her name. Null for the public."""
    return None if info.context.stranger else vote.reader


@field_of_text(list[Rating])
@costs(SEARCH)
async def ratings(record: TextRoot, info: Info) -> list[AgedRating]:
    """By aspect, from the votes on this text and on earlier ones."""
    is_page = isinstance(record, records.Page)
    revision = await info.context.load(current_revisions, record.id) if is_page else record
    return await info.context.load(ratings_of, revision.id if revision else None) or []


@field_of(Page, connection(Vote))
async def votes(
    page: PageRoot,
    info: Info,
    reader: Annotated[str | None, argument("Only this reader's.")] = None,
    first: First = 20,
    after: After = None,
) -> Listing[CastVote] | None:
    """The standing votes, from the newest revision back."""
    if reader is not None and info.context.stranger:
        raise ForbiddenError("Who voted is not public. Sign in with a token.")
    return await info.context.load(votes_on, page.id, Window(first, after, descending=True), reader)


@field_of(Query, str | None)
def me(info: Info) -> str | None:
    """The reader that `ratePage` votes as; null if this client cannot vote."""
    return info.context.reader


@field_of(Mutation, Revision | None)
async def rate_page(
    info: Info,
    revision: Annotated[Long, argument("The id of the revision that was read.")],
    stars: Annotated[int | None, argument("From 1 to 5; null withdraws the vote.")],
    aspect: Annotated[str, argument("What is rated, such as `accuracy`.")] = OVERALL,
) -> records.Revision | None:
    """Cast, change or withdraw the reader's one vote on an aspect of a page."""
    if info.context.reader is None:
        raise ForbiddenError("Only a known reader can vote. Sign in with a personal token.")
    await info.context.ask(rate, info.context.reader, revision, aspect, stars)
    info.context.forget()
    return await info.context.load(revisions_by_id, revision)
