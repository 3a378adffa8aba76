"""How one edit's judgments spread through QuWi's scores."""

from strawberry import Parent

from api.graphql.budget import SLOW
from api.graphql.connections import After, First, connection
from api.graphql.context import Info
from api.graphql.declaring import about, costs, field_of, output
from api.graphql.nodes import Author, link
from api.graphql.subjects.judgments import link_contribution
from api.graphql.subjects.quwi import RevisionQuwi, ScoredEdit, Standing
from queries.listing import Listing, Window
from queries.quwi import propagation as queries
from queries.quwi.scores import PersonScores

Spread = Parent[queries.Propagation]
Affected = Parent[queries.Affected]


@output
class ContributionState:
    """A contribution at one moment."""

    score: float | None = about("Null until it has been judged.")
    steadiness: float = about("The sum of its judgments' weights.")
    surviving: int = about("Its characters that were there or, for a deletion, absent.")


@output
class ContributionChange:
    """An edit's judgment of a contribution, and its effect."""

    value: float = about("The share of the contribution that the edit left standing.")
    weight: float = about("The editor's attention.")
    changed: bool = about("Whether the edit cut or restored it.")
    before: ContributionState = about("Just before the edit.")
    after: ContributionState = about("Just after it.")


@output
class PersonChange:
    """An edit's effect on a person."""


@output
class Propagation:
    """What an edit changed, as things stood at its moment."""

    page_score_before: float | None = about("Null if the page had no words.")
    page_score_after: float | None = about("Null if it left the page with no words.")
    editor: PersonChange | None = about("Null if she is hidden or unknown.")


link_contribution(ContributionChange, "The contribution, as it is now.")
link(PersonChange, "author", Author, "key", "Her main account.")


@field_of(RevisionQuwi, Propagation)
@costs(SLOW)
async def propagation(edit: ScoredEdit, info: Info) -> queries.Propagation | None:
    """What the edit changed: contributions, their authors, the editor and earlier readers."""
    return await info.context.load(queries.propagations_of, edit)


@field_of(Propagation, connection(ContributionChange))
def contributions(
    spread: Spread, first: First = 20, after: After = None
) -> Listing[queries.ContributionChange]:
    """Those that it cut or restored, those near it, then the rest; newest first."""
    return spread.contributions(Window(first, after))


@field_of(Propagation, connection(PersonChange))
def authors(spread: Spread, first: First = 20, after: After = None) -> Listing[queries.Affected]:
    """The known authors of those contributions, in the same order."""
    return spread.authors(Window(first, after))


@field_of(Propagation, connection(PersonChange))
def readers(spread: Spread, first: First = 20, after: After = None) -> Listing[queries.Affected]:
    """The other known people who had judged any of them, latest first."""
    return spread.readers(Window(first, after))


@field_of(PersonChange, Standing | None, "before")
async def standing_before(person: Affected, info: Info) -> PersonScores | None:
    """Her scores just before the edit. Null while `scoresStale`."""
    change = await info.context.load(queries.changes_to, person)
    return change.before if change else None


@field_of(PersonChange, Standing | None, "after")
async def standing_after(person: Affected, info: Info) -> PersonScores | None:
    """Her scores just after it. Null while `scoresStale`."""
    change = await info.context.load(queries.changes_to, person)
    return change.after if change else None
