"""The forecasts: which words will last, and which revisions will be undone."""

from typing import Annotated

from strawberry import Parent

from api.graphql.budget import SEARCH, SLOW, TEXT
from api.graphql.connections import After, First, connection
from api.graphql.context import Info
from api.graphql.declaring import about, argument, attribute, costs, field_of, output
from api.graphql.nodes import Query, Revision, RevisionRoot, Wiki
from api.graphql.texts import ByLevel, TextRoot, add_passage_fields, field_of_text, text_of
from graphmodel.choices import PATROL_DAYS
from queries import records
from queries.forecast import forecasts as queries
from queries.forecast.patrol import Beat, patrol_list
from queries.listing import Listing, Window


@output
class Forecast:
    """Which words of a text will last. The lists are parallel to `Attribution.words`."""

    horizon: int = about("How many edits ahead it looks: the wiki's K.")
    probabilities: list[float] = about("That each word is on the page after so many more edits.")
    reasons: list[list[str]] = about(
        "For each word, up to three facts that most set it apart from the average, strongest first."
    )


@output
class ForecastPart:
    """A sentence, paragraph, section or page that has words, and how much of it will last."""

    expected_share: float = about("The mean of its words' probabilities.")
    reasons: list[str] = about("Those of its word that is least likely to last.")


@output
class ForecastModel:
    """A model that scoring trains on this wiki."""

    unavailable: str | None = about("Why there is no model; null if there is one.")
    horizon: int | None = about("For words, how many edits ahead it looks.")
    examples: int = about("The edits with a known outcome that it had to learn from.")
    signals: list[str] = about("The names of what it goes by.")


add_passage_fields(ForecastPart)
attribute(
    Revision,
    "undo_risk",
    float | None,
    "undo_risk",
    "The probability that it is undone, from what was known when it was saved. Null if it is not "
    "a scored, readable revision of a content page, or `Wiki.undoModel` is unavailable.",
)


@field_of_text(Forecast | None)
@costs(SLOW)
async def forecast(record: TextRoot, info: Info) -> queries.Forecast | None:
    """Which words of `text` will last, from what was known then. See `forecastUnavailable`."""
    found = await info.context.load(queries.forecasts_of, await text_of(record, info))
    return None if isinstance(found, str) else found


@field_of_text(str | None)
@costs(TEXT)
async def forecast_unavailable(record: TextRoot, info: Info) -> str | None:
    """Why a text has no `forecast`; null if it has one, or there is no text."""
    found = await info.context.load(queries.forecasts_of, await text_of(record, info))
    return found if isinstance(found, str) else None


@field_of(Forecast, list[ForecastPart])
def parts(found: Parent[queries.Forecast], level: ByLevel) -> list[queries.ForecastPassage]:
    """The forecast for each part, in order."""
    return found.parts(level)


@field_of(Revision, list[str] | None)
@costs(SEARCH)
async def undo_reasons(revision: RevisionRoot, info: Info) -> list[str] | None:
    """Up to three facts that most set `undoRisk` apart from the average, strongest first."""
    return await info.context.load(queries.undo_reasons_of, revision.id)


@field_of(Query, connection(Revision))
@costs(SEARCH)
async def patrol(
    info: Info,
    days: Annotated[float, argument("How far back from the wiki's newest revision.")] = PATROL_DAYS,
    least_risk: Annotated[float, argument("Leave out revisions with less risk.")] = 0,
    with_reverted: Annotated[bool, argument("Also list those already reverted.")] = False,
    first: First = 20,
    after: After = None,
) -> Listing[records.Revision]:
    """Recent revisions, those most likely to be undone first."""
    window = Window(first, after, descending=True)
    return await info.context.ask(patrol_list, window, Beat(days, least_risk, with_reverted))


@field_of(Wiki, ForecastModel)
async def word_model(info: Info) -> queries.Model:
    """The model behind `forecast`."""
    return await info.context.once(queries.word_model)


@field_of(Wiki, ForecastModel)
async def undo_model(info: Info) -> queries.Model:
    """The model behind `undoRisk`."""
    return await info.context.once(queries.undo_model)
