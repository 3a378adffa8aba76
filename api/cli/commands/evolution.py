"""How a page changed."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from api.cli.app import (
    AsFormat,
    Format,
    Home,
    RevisionId,
    Since,
    Title,
    Until,
    app,
    open_graph,
)
from api.cli.output import note, printable, show, show_json
from api.plots.files import check_plot_file
from graphmodel.choices import Metric
from graphmodel.errors import NotFoundError
from graphmodel.times import iso_time

_CONTEXT = 60  # characters of kept text on each side of a change
_MARKS = {"removed": "[-{}-]", "added": "{{+{}+}}", "moved out": "[<{}<]", "moved in": "{{>{}>}}"}

ByMetric = Annotated[Metric, typer.Option(help="How distance is measured.")]


@app.command()
def evolution(
    title: Title,
    dimensions: Annotated[int, typer.Option(min=1, max=3, metavar="N", help="1, 2 or 3.")] = 2,
    metric: ByMetric = Metric.CITY_BLOCK,
    since: Since = None,
    until: Until = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw it as .png, .svg or .pdf.")
    ] = None,
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="A table's latest edits.")] = 30,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Trace a page's path through its edits."""
    from queries.browsing.pages import page_titled
    from queries.evolution.paths import evolutions_of
    from queries.records import Period

    if plot:
        check_plot_file(plot)
    with open_graph(home) as graph:
        page = page_titled(graph, title)
        path = evolutions_of(graph, [page.id], Period(since, until), dimensions, metric)[page.id]
    if not path.points:
        raise NotFoundError(f"“{page.title}” has no readable edit in that period. Widen it.")
    if plot:
        from api.plots.evolution import plot_path

        plot_path(plot, f"{page.title} ({metric} distance, stress {path.stress:.2f})", path.points)
    rows = [
        {
            "edit": point.edit,
            "revision": point.revision_id,
            "time": iso_time(point.timestamp),
            "author": point.author_name,
            "kind": point.kind.value,
            "words_added": point.words_added,
            "words_removed": point.words_removed,
            "length": point.length,
            "angle": point.angle,
            **dict(zip("xyz", point.coordinates, strict=False)),
        }
        for point in path.points
    ]
    if output is Format.JSON:
        show_json({"title": page.title, "stress": path.stress, "points": rows})
    else:
        show(rows[-limit:] if output is Format.TABLE else rows, output)
    kinds = Counter(point.kind for point in path.points).most_common()
    counts = ", ".join(f"{count:,} {kind}" for kind, count in kinds)
    note(f"Edits: {len(rows):,} ({counts}). Stress: {path.stress:.3f}.")


@app.command()
def distances(
    title: Title,
    metric: ByMetric = Metric.CITY_BLOCK,
    since: Since = None,
    until: Until = None,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Give the distance between each two edits of a page."""
    from queries.browsing.pages import page_titled
    from queries.evolution.paths import distance_matrices
    from queries.records import Period

    with open_graph(home) as graph:
        page = page_titled(graph, title)
        matrix = distance_matrices(graph, [page.id], Period(since, until), metric)[page.id]
    rows = (
        {"revision": revision, **dict(zip(map(str, matrix.revision_ids), row, strict=True))}
        for revision, row in zip(matrix.revision_ids, matrix.distances, strict=True)
    )
    show(rows, output, empty="It has no readable edit in that period.")


@app.command()
def diff(
    title: Title,
    revision: RevisionId = None,
    against: Annotated[
        int | None,
        typer.Option(min=1, max=2**63 - 1, metavar="ID", help="By default, the revision before."),
    ] = None,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Compare two revisions of a page, word by word."""
    from queries.browsing.pages import page_titled
    from queries.evolution.comparison import comparison_on_page

    with open_graph(home) as graph:
        compared = comparison_on_page(graph, page_titled(graph, title), revision, against)
    segments = compared.segments()
    if output is Format.TABLE:
        print(printable("".join(_marked(*segment) for segment in segments)))
    else:
        show((segment._asdict() for segment in segments), output, empty="Both are empty.")
    note(
        f"From {compared.old_id or 'the empty text'} to {compared.new.id}: city-block distance "
        f"{compared.city_block_distance:,}, Jaccard distance {compared.jaccard_distance:.3f}."
    )


def _marked(change: str, text: str) -> str:
    if change in _MARKS:
        return _MARKS[change].format(text)
    return f"{text[:_CONTEXT]}\n…\n{text[-_CONTEXT:]}" if len(text) > 3 * _CONTEXT else text
