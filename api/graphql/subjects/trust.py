"""Imputed text quality."""

from strawberry import Parent

from api.graphql.budget import TEXT
from api.graphql.context import Info
from api.graphql.declaring import about, costs, field_of, output
from api.graphql.nodes import Page, PageRoot
from api.graphql.texts import ByLevel, TextRoot, add_passage_fields, field_of_text, text_of
from queries.reputation import trust as queries

Trusted = Parent[queries.Trust]


@output
class Quality:
    """The quality that a text inherits from its authors."""

    score: float | None = about("The mean edit survival rate over the words of rated authors.")
    stars: int | None = about("From 1 to 5; null if under half the words are covered.")
    coverage: float = about("The share of the words whose authors are rated.")


@output
class Trust:
    """The imputed quality of a text. The lists are parallel to `Attribution.words`."""

    quality: Quality = about("Of the whole text.")
    scores: list[float | None] = about("Its author's edit survival rate; null if she is unrated.")
    stars: list[int | None] = about("That rate's stars, among all the wiki's current words.")
    ages: list[int] = about("The edits that each word has survived.")


@output
class RatedPart:
    """A sentence, paragraph, section or page, and its quality."""

    quality: Quality = about("Its imputed quality.")


add_passage_fields(RatedPart)


@field_of_text(Trust | None)
@costs(TEXT)
async def trust(record: TextRoot, info: Info) -> queries.Trust | None:
    """How far to trust each word of `text`, by its author's present reputation."""
    return await info.context.load(queries.trust_of, await text_of(record, info))


@field_of(Trust, list[float | None])
@costs(TEXT)
async def life_expectancies(trusted: Trusted, info: Info) -> list[float | None] | None:
    """The further edits that each word can expect to last; null where no model fits."""
    return await info.context.load(queries.word_life_expectancies, trusted)


@field_of(Trust, list[RatedPart])
def parts(trusted: Trusted, level: ByLevel) -> list[queries.RatedPassage]:
    """The quality of each part, in order."""
    return trusted.parts(level)


@field_of(Page, Quality | None)
async def quality(page: PageRoot, info: Info) -> queries.Quality | None:
    """Its imputed quality at the last scoring; null if it is not a content page."""
    return await info.context.load(queries.page_qualities, page.id)
