"""The stewards' lists."""

from typing import Annotated

import typer

from api.cli.app import AsFormat, Format, Home, Limit, app, open_graph
from graphmodel.choices import LEAST_READERS, STALE_DAYS, StewardsList


@app.command()
def quality(
    lists: Annotated[
        list[StewardsList] | None, typer.Option("--list", help="Only this list. Repeatable.")
    ] = None,
    category: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only this category and its subcategories.")
    ] = None,
    least_readers: Annotated[
        int, typer.Option(min=1, max=10**6, metavar="N", help="With fewer, a page is unreviewed.")
    ] = LEAST_READERS,
    stale_days: Annotated[
        int, typer.Option(min=0, max=10**6, metavar="N", help="Unedited so long, a page is stale.")
    ] = STALE_DAYS,
    limit: Limit = 10,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """List the best, weakest, least reviewed, stale and contested pages, and rival editors."""
    from api.cli.answers.quwi.stewardship import show_lists
    from queries.quwi.stewardship import Criteria

    with open_graph(home) as graph:
        criteria = Criteria(category, least_readers, stale_days)
        show_lists(graph, lists or list(StewardsList), criteria, limit, output)
