"""The expert finder."""

from typing import Annotated

import typer

from api.cli.app import AsFormat, Format, Home, app, open_graph


@app.command()
def experts(
    keywords: Annotated[list[str], typer.Argument(metavar="KEYWORD...", help="Plain words.")],
    active_days: Annotated[
        int | None,
        typer.Option(
            min=0, max=10**6, metavar="N", help="Only those who edited in the last N days."
        ),
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--everyone", help="Also list bots, IPs and those who have left.")
    ] = False,
    namespaces: Annotated[
        list[int] | None,
        typer.Option(
            "--namespace", min=0, max=2**31 - 1, metavar="N", help="Look here instead. Repeatable."
        ),
    ] = None,
    evidence: Annotated[int, typer.Option(metavar="N", help="Pages to show for each.")] = 2,
    limit: Annotated[int, typer.Option(metavar="N", help="The most people to show.")] = 10,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Find who to ask about a subject."""
    from api.cli.answers.experts import show_experts
    from queries.experts import Scope, find_experts

    with open_graph(home) as graph:
        scope = Scope(namespaces, everyone, active_days)
        show_experts(graph, find_experts(graph, " ".join(keywords), scope, limit), evidence, output)
