"""Authors' reputations."""

from typing import Annotated

from strawberry import Parent

from api.graphql.budget import SEARCH
from api.graphql.connections import Since, Until
from api.graphql.context import Info
from api.graphql.declaring import about, argument, costs, field_of, output, stored_as
from api.graphql.nodes import Author, AuthorRoot
from api.graphql.scalars import Long
from graphmodel.schema.pages import AUTHOR
from queries.browsing.wiki import read_wiki
from queries.records import Period
from queries.reputation import authors as queries

Reputed = Parent[queries.Reputation]


@stored_as(AUTHOR)
class Reputation:
    """A person's quantity, value and quality, over the content pages. Unrated is null."""

    words: Long
    phrases: Long
    quantity_stars: int | None
    readership_stars: int | None
    quality_stars: int | None


@output
class Added:
    """What someone added to content pages in a period, whether or not it lasted."""

    words: Long = about("Words, copies included.")
    phrases: Long = about("Phrases that their page had never had.")


@output
class Survival:
    """The Kaplan-Meier curve of an author's phrases, as parallel lists with an entry a step."""

    ages: list[int] = about("In edits.")
    survival: list[float] = about("The share of her phrases that outlive each age.")
    lower: list[float] = about("Greenwood's 95% limit. Phrases die together, so it is optimistic.")
    upper: list[float] = about("The upper limit.")
    at_risk: list[Long] = about("The phrases that reached each age.")
    weibull_scale: float | None = about("Of the model fitted to the curve, if one can be.")
    weibull_shape: float | None = about("Below 1, the older a phrase is the safer it is.")


@field_of(Author, Reputation | None)
async def reputation(author: AuthorRoot, info: Info) -> queries.Reputation | None:
    """That of the person, over all her accounts."""
    return await info.context.load(queries.reputations_of, author.main_key)


@field_of(Reputation, int | None)
async def k(info: Info) -> int | None:
    """The K of `qualityStars`, and of `editSurvivalRate` unless that is given another."""
    return (await info.context.once(read_wiki)).survival_k


@field_of(Reputation, float | None)
async def edit_survival_rate(
    reputed: Reputed,
    info: Info,
    k: Annotated[int | None, argument("The number of edits; by default the wiki's K.")] = None,
) -> float | None:
    """Quality: the share of her phrases that survive K edits. A newcomer is unrated."""
    if k is None:
        return reputed.edit_survival_rate
    return await info.context.load(queries.survival_rates, reputed.key, k)


@field_of(Reputation, float | None)
@costs(SEARCH)
async def readership(
    reputed: Reputed, info: Info, since: Since = None, until: Until = None
) -> float | None:
    """Value: the views of each revision times her share of it. Null if no views are loaded."""
    if since is None and until is None:
        return reputed.readership
    return await info.context.load(queries.readership_in, reputed.key, Period(since, until))


@field_of(Reputation, Added | None)
@costs(SEARCH)
async def added(
    reputed: Reputed, info: Info, since: Since = None, until: Until = None
) -> queries.Added | None:
    """Quantity over a period."""
    return await info.context.load(queries.added_in, reputed.key, Period(since, until))


@field_of(Reputation, Survival | None)
@costs(SEARCH)
async def survival(reputed: Reputed, info: Info) -> queries.Survival | None:
    """How long her phrases last; null if she wrote none."""
    return await info.context.load(queries.survival_curves, reputed.key)


@field_of(Reputation, float | None)
@costs(SEARCH)
async def phrase_life_expectancy(
    reputed: Reputed,
    info: Info,
    age: Annotated[int, argument("The edits that the phrase has already survived.")] = 0,
) -> float | None:
    """The further edits that a phrase of hers can expect to last; null if no model fits."""
    return await info.context.load(queries.phrase_life_expectancies, reputed.key, age)
