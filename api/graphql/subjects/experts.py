"""The expert finder."""

from typing import Annotated

from strawberry import Parent

from api.graphql.budget import SEARCH, TEXT
from api.graphql.context import Info
from api.graphql.declaring import about, argument, attribute, choice, costs, field_of, output
from api.graphql.nodes import Author, Page, Query, link
from graphmodel.search.relevance import Match
from queries import experts as queries
from queries.experts import MOST_EVIDENCE, MOST_EXPERTS

choice(Match, "Where the keywords were found. With `TEXT`, only the matching sections count.")


@output
class Expert:
    """Someone who wrote on a subject."""

    score: float = about("The sum of her scores on all matching pages.")
    page_count: int = about("How many matching pages she has words in.")


@output
class Evidence:
    """An expert's part in one matching page."""

    score: float = about("Relevance × share × the square root of the words that match.")
    words: int = about("Her words in the part that matches.")
    share: float = about("Their share of that part.")
    headings: list[str] = about("Of the sections that match; none if the whole page does.")


link(Expert, "author", Author, "author_key", "Her main account, which has her reputation.")
link(Evidence, "page", Page, "page_id", "The page.")
attribute(Evidence, "relevance", float, "relevance.value", "How well it matches, from 0 to 1.")
attribute(Evidence, "match", Match, "relevance.match", "Where the keywords were found.")


@field_of(Query, list[Expert])
@costs(SEARCH)
async def experts(
    info: Info,
    keywords: Annotated[str, argument("Plain words. Case, accents and signs do not matter.")],
    first: Annotated[int, argument(f"How many to return, at most {MOST_EXPERTS}.")] = 10,
    active_days: Annotated[
        int | None, argument("Only those who edited within so many days of the newest revision.")
    ] = None,
    everyone: Annotated[bool, argument("Also list bots, IPs and those who have left.")] = False,
    namespaces: Annotated[
        list[int] | None, argument("Where to look; by default, in content pages.")
    ] = None,
) -> list[queries.Expert]:
    """Who to ask about a subject, the best first."""
    scope = queries.Scope(namespaces, everyone, active_days)
    return await info.context.ask(queries.find_experts, keywords, scope, first)


@field_of(Expert, list[Evidence])
def evidence(
    expert: Parent[queries.Expert],
    first: Annotated[int, argument(f"How many pages to return, at most {MOST_EVIDENCE}.")] = 3,
) -> list[queries.Evidence]:
    """The pages that add most to her score."""
    return expert.evidence(first)


@field_of(Evidence, str | None)
@costs(TEXT)
async def passage(evidence: Parent[queries.Evidence], info: Info) -> str | None:
    """Words that she wrote there, without link markup. Prose with the keywords is preferred."""
    return await info.context.load(queries.quotations_of, evidence)
