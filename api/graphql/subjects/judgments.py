"""QuWi's contributions, and who judged them."""

from typing import Annotated, Any

from strawberry import Parent

from api.graphql.budget import SEARCH, TEXT
from api.graphql.connections import ORDER_BY, After, Descending, First, connection, ordered
from api.graphql.context import Info
from api.graphql.declaring import about, argument, choice, costs, field_of, output, stored_as
from api.graphql.nodes import Author, Page, Query, Revision, link
from api.graphql.scalars import Long
from api.graphql.subjects.quwi import (
    AuthorQuwi,
    PageQuwi,
    RevisionQuwi,
    ScoredEdit,
    ScoredPage,
    ScoredPerson,
    Term,
)
from graphmodel.schema.quwi import CONTRIBUTION
from queries.listing import Listing, Window
from queries.quwi import contributions as made
from queries.quwi import judgments as judged
from queries.quwi.contributions import ContributionOrder

choice(ContributionOrder, "The orders of a list of contributions.")

Order = Annotated[ContributionOrder, ORDER_BY]
Deletion = Annotated[bool | None, argument("Only deletions, or only additions.")]


@stored_as(CONTRIBUTION)
class Contribution:
    id: Long
    deletion: bool
    size: int
    surviving: int
    score: float | None
    steadiness: float
    readers: int
    word_score: float | None


@output
class Judgment:
    """What a person's last edit of a page says of someone else's contribution there."""

    value: float = about("The share of the contribution that she left standing.")
    weight: float = about("Her attention: 1 at or near her change, else the wiki's `attention`.")
    changed: bool = about("Whether she cut or restored it. If not, the judgment is implied.")
    reader_score: float = about("Her score just before the edit.")
    share: float = about("Its part in the contribution's score, the sum of share times value.")
    goodness: float = about("How close the value is to that score, from 0 to 1.")


@output
class Reading:
    """A person's last edit of a page, which judged all others' contributions up to then."""

    reader_score: float = about("Her score just before it.")
    goodness: float | None = about("The weighted mean goodness of its judgments, if it has any.")
    steadiness: float = about("The summed steadiness of what it judged.")


def link_contribution(owner: type, description: str) -> None:
    """For a type whose records have a `contribution_id`."""

    async def contribution(record: Parent[Any], info: Info) -> made.Contribution | None:
        return await info.context.load(made.contributions_by_id, record.contribution_id)

    contribution.__doc__ = description
    field_of(owner, Contribution | None)(contribution)


link(Contribution, "revision", Revision, "revision_id", "The last revision of its edit.")
link(Contribution, "page", Page, "page_id", "Its page.")
link(Contribution, "author", Author, "author_key", "Who made it; null if hidden or unknown.")
link(Judgment, "reader", Author, "reader_key", "Who judged; null if hidden or unknown.")
link(Judgment, "revision", Revision, "revision_id", "The last revision of her edit.")
link(Reading, "reader", Author, "reader_key", "Who edited.")
link(Reading, "page", Page, "page_id", "The page.")
link(Reading, "revision", Revision, "revision_id", "The last revision of her edit.")
link_contribution(Judgment, "What she judged.")
link_contribution(Term, "The contribution that it comes from; null in a reader's score.")


@field_of(Query, Contribution | None)
async def contribution(
    info: Info, id: Annotated[Long, argument("Its edit's last revision; negated for a deletion.")]
) -> made.Contribution | None:
    """One contribution, as it was at the last scoring; null if there is none."""
    return await info.context.load(made.contributions_by_id, id)


@field_of(RevisionQuwi, list[Contribution], "contributions")
async def edit_contributions(edit: ScoredEdit, info: Info) -> list[made.Contribution]:
    """What the edit added and what it deleted: at most two."""
    return await info.context.load_all(made.contributions_by_id, edit.contribution_ids)


@field_of(PageQuwi, connection(Contribution), "contributions")
@costs(SEARCH)
async def page_contributions(
    page: ScoredPage,
    info: Info,
    deletion: Deletion = None,
    order_by: Order = ContributionOrder.TIMESTAMP,
    descending: Descending = None,
    first: First = 20,
    after: After = None,
) -> Listing[made.Contribution] | None:
    """All that it has had."""
    window = ordered(first, after, order_by, descending)
    return await info.context.load(made.contributions_to_pages, page.id, window, order_by, deletion)


@field_of(AuthorQuwi, connection(Contribution), "contributions")
@costs(SEARCH)
async def person_contributions(
    person: ScoredPerson,
    info: Info,
    deletion: Deletion = None,
    order_by: Order = ContributionOrder.TIMESTAMP,
    descending: Descending = None,
    first: First = 20,
    after: After = None,
) -> Listing[made.Contribution] | None:
    """Hers, on any page."""
    window = ordered(first, after, order_by, descending)
    return await info.context.load(
        made.contributions_of_people, person.key, window, order_by, deletion
    )


@field_of(Contribution, connection(Judgment) | None, "judgments")
@costs(TEXT)
async def contribution_judgments(
    judged_one: Parent[made.Contribution], info: Info, first: First = 20, after: After = None
) -> Listing[judged.Judgment] | None:
    """Who judged it: cuts and restores first, then implied ones. Null if its page has no `quwi`."""
    window = Window(first, after)
    return await info.context.load(judged.judgments_of_contributions, judged_one, window)


@field_of(Reading, connection(Judgment) | None, "judgments")
@costs(TEXT)
async def reading_judgments(
    reading: Parent[judged.Reading], info: Info, first: First = 20, after: After = None
) -> Listing[judged.Judgment] | None:
    """Cuts and restores first, then implied judgments. Null if its page has no `quwi`."""
    return await info.context.load(judged.judgments_of_readings, reading, Window(first, after))


@field_of(AuthorQuwi, connection(Judgment))
@costs(SEARCH)
async def cuts_and_restores(
    person: ScoredPerson, info: Info, first: First = 20, after: After = None
) -> Listing[judged.Judgment] | None:
    """Her judgments that changed a contribution, latest first. `readings` has implied ones too."""
    window = Window(first, after, descending=True)
    return await info.context.load(judged.cuts_and_restores, person.key, window)


@field_of(AuthorQuwi, connection(Reading), "readings")
async def person_readings(
    person: ScoredPerson, info: Info, first: First = 20, after: After = None
) -> Listing[judged.Reading] | None:
    """What she judged, page by page, latest first."""
    window = Window(first, after, descending=True)
    return await info.context.load(judged.readings_of_people, person.key, window)


@field_of(PageQuwi, connection(Reading), "readings")
async def page_readings(
    page: ScoredPage, info: Info, first: First = 20, after: After = None
) -> Listing[judged.Reading] | None:
    """Each known person's last edit of it, latest first."""
    window = Window(first, after, descending=True)
    return await info.context.load(judged.readings_of_pages, page.id, window)
