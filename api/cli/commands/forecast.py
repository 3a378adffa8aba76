"""What is likely to be undone, and how well the forecasts do on this wiki."""

from pathlib import Path
from typing import Annotated

import typer

from api.cli.app import AsFormat, Format, Home, Limit, Until, app, open_graph
from api.cli.output import note, show
from api.plots.files import check_plot_file
from graphmodel.choices import PATROL_DAYS


@app.command()
def patrol(
    days: Annotated[
        float, typer.Option(min=0, metavar="N", help="How far back from the newest revision.")
    ] = PATROL_DAYS,
    least_risk: Annotated[
        float, typer.Option(min=0, max=1, metavar="P", help="Leave out those with less risk.")
    ] = 0,
    with_reverted: Annotated[
        bool, typer.Option("--with-reverted", help="Also list those already reverted.")
    ] = False,
    limit: Limit = 20,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """List recent revisions by their risk of being undone."""
    from api.cli.answers.forecast import patrol_rows
    from queries.forecast.forecasts import undo_model
    from queries.forecast.patrol import Beat, patrol_list
    from queries.listing import Window

    with open_graph(home) as graph:
        beat = Beat(days, least_risk, with_reverted)
        found = patrol_list(graph, Window(limit, descending=True), beat)
        show(patrol_rows(graph, found.nodes, output), output, empty="No revision is listed.")
        if unavailable := undo_model(graph).unavailable:
            note(unavailable)


@app.command()
def evaluate(
    plot: Annotated[
        Path, typer.Option(metavar="FILE", help="Where to draw the calibration: PNG, SVG or PDF.")
    ] = Path("calibration.png"),
    k: Annotated[
        int | None,
        typer.Option(min=1, max=10**6, metavar="N", help="Edits ahead; by default the wiki's K."),
    ] = None,
    until: Until = None,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Back-test the forecasts: train on the past, test on the future."""
    from api.cli.answers.forecast import evaluation_rows
    from api.plots.calibration import plot_calibration
    from loaders.scoring import evaluation

    check_plot_file(plot)
    with open_graph(home) as graph:
        results = evaluation.evaluate(graph, k, until)
    show(evaluation_rows(results), output)
    plot_calibration(plot, results)
    note(f"The calibration plot is in {plot}.")
