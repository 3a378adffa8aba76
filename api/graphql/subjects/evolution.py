"""How pages change: paths, distances, diffs and history flow."""

from typing import Annotated, Any

from strawberry import Parent
from strawberry.utils.str_converters import to_camel_case

from api.graphql.budget import SLOW, TEXT
from api.graphql.connections import Since, Until
from api.graphql.context import Info
from api.graphql.declaring import about, argument, choice, costs, field_of, output
from api.graphql.nodes import Page, PageRoot, Revision, RevisionRoot, link
from api.graphql.scalars import Long
from graphmodel.choices import Metric
from graphmodel.evolution import diff as diffs
from graphmodel.evolution.flow import COLUMNS, DEFAULT_COLUMNS
from graphmodel.evolution.steps import StepKind
from queries.evolution import comparison
from queries.evolution import paths as queries
from queries.records import Period, Timestamp

choice(Metric, "`CITY_BLOCK` counts the phrases that differ. `JACCARD` scales that from 0 to 1.")
choice(StepKind, "What an edit mostly did. In an `EDIT_WAR`, reverts are themselves reverted.")
choice(diffs.Change, "What became of some text between two revisions.")

ByMetric = Annotated[Metric, argument("How distance is measured.")]


@output
class PathPoint:
    """An edit's place on the path, and the step that led there from the edit before."""

    edit: int = about("The edit's number in the page's history, from 1.")
    revision_id: Long = about("The id of the edit's last revision, whose text it has.")
    previous_revision_id: Long | None = about("That of the edit before; null for the first.")
    timestamp: Timestamp = about("When the edit was finished.")
    author_name: str | None = about("Who made it; null if hidden or unknown.")
    coordinates: list[float] = about("One for each dimension, in the metric's units.")
    length: float = about("The true distance from the edit before, or from the empty text.")
    angle: float | None = about(
        "Degrees between this step and the last: 180 is straight on, and 0 is straight back. "
        "Null if either has no length."
    )
    kind: StepKind = about("What the edit mostly did.")
    words_added: int = about("Words that it wrote or restored.")
    words_removed: int = about("Words that it deleted.")


@output
class Evolution:
    """A page's edits as points, as far apart as their texts are. The lists are parallel."""

    stress: float = about("The relative error of the distances as drawn; 0 is a perfect fit.")
    landmarks: int = about("How many edits were scaled together. Others are placed among them.")
    points: list[PathPoint] = about("Oldest first. The plain lists are quicker on a long page.")


@output
class DistanceMatrix:
    """The distance between each two edits of a page."""

    revision_ids: list[Long] = about("The last revision of each edit, oldest first.")
    distances: list[list[float]] = about("A row and a column for each.")


@output
class HistoryFlow:
    """Edits as columns, and passages as bands. On a long page, bands follow a sample of words."""

    revision_ids: list[Long] = about("For each column, the last revision of its edit.")
    timestamps: list[Timestamp] = about("For each column, when that was saved.")
    words: list[int] = about("For each column, the words in its text.")
    author_names: list[str | None] = about("The largest area first; null if hidden or unknown.")
    band_columns: list[int] = about("For each band, its column, from 0.")
    band_starts: list[int] = about("For each band, how many words are above it.")
    band_sizes: list[int] = about("For each band, how many words it has.")
    band_earlier_starts: list[int | None] = about("Its start in the column before, if it is there.")
    band_authors: list[int] = about("For each band, its author's index in `authorNames`.")


@output
class DiffSegment:
    """A stretch of wikitext."""

    change: diffs.Change = about("What became of it.")
    text: str = about("The text, with its spaces and signs.")


@output
class Diff:
    """Two revisions of one page, compared."""

    shared_phrases: int = about("Phrases that both have.")
    city_block_distance: int = about("Phrases that only one of them has.")
    jaccard_distance: float = about("Those over the phrases that either has.")


def _add_list(name: str, item: Any, field: str) -> None:
    def resolve(path: Parent[queries.Evolution]) -> list[Any]:
        return [getattr(point, field) for point in path.points]

    resolve.__doc__ = f"The `{to_camel_case(field)}` of each point."
    field_of(Evolution, list[item], name)(resolve)


for _name, _item in PathPoint.__annotations__.items():
    _add_list(_name if _name.endswith(("s", "ed")) else f"{_name}s", _item, _name)

link(PathPoint, "revision", Revision, "revision_id", "The edit's last revision.")
link(Diff, "old", Revision, "old_id", "The revision before; null for the empty text.")
link(Diff, "new", Revision, "new.id", "The revision after.")


@field_of(Page, Evolution | None)
@costs(SLOW)
async def evolution(
    page: PageRoot,
    info: Info,
    dimensions: Annotated[int, argument("1, 2 or 3.")] = 2,
    metric: ByMetric = Metric.CITY_BLOCK,
    since: Since = None,
    until: Until = None,
) -> queries.Evolution | None:
    """The path of its edits, by multidimensional scaling."""
    period = Period(since, until)
    return await info.context.load(queries.evolutions_of, page.id, period, dimensions, metric)


@field_of(Page, DistanceMatrix | None)
@costs(SLOW)
async def distance_matrix(
    page: PageRoot,
    info: Info,
    metric: ByMetric = Metric.CITY_BLOCK,
    since: Since = None,
    until: Until = None,
) -> queries.DistanceMatrix | None:
    """The distances between the edits of a period, which has at most 1,000."""
    return await info.context.load(queries.distance_matrices, page.id, Period(since, until), metric)


@field_of(Page, HistoryFlow | None)
@costs(SLOW)
async def history_flow(
    page: PageRoot,
    info: Info,
    columns: Annotated[
        int, argument(f"The most edits to draw, up to {COLUMNS[-1]}.")
    ] = DEFAULT_COLUMNS,
    since: Since = None,
    until: Until = None,
) -> queries.HistoryFlow | None:
    """The data for a history-flow chart; null if the period has no edit."""
    return await info.context.load(queries.history_flows, page.id, Period(since, until), columns)


@field_of(Revision, Diff | None, "diff")
@costs(TEXT)
async def revision_diff(
    revision: RevisionRoot,
    info: Info,
    against: Annotated[
        Long | None, argument("Another revision of the page; by default the last readable before.")
    ] = None,
) -> comparison.Comparison | None:
    """The changes from another revision to this; null if either cannot be read."""
    old: int | None = against
    if old is None:
        old = await info.context.load(comparison.readable_predecessors, revision.id)
    return await info.context.load(comparison.comparisons_of, (old, revision.id))


@field_of(PathPoint, Diff | None, "diff")
@costs(TEXT)
async def step_diff(point: Parent[queries.Point], info: Info) -> comparison.Comparison | None:
    """What the edit changed."""
    pair = point.previous_revision_id, point.revision_id
    return await info.context.load(comparison.comparisons_of, pair)


@field_of(Diff, list[DiffSegment])
def segments(compared: Parent[comparison.Comparison]) -> list[diffs.Segment]:
    """Both texts, merged. `KEPT`, `REMOVED` and `MOVED_OUT` together spell the old one."""
    return compared.segments()
