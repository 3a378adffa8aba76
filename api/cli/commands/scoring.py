"""What scores depend on besides the history: settings, views, ratings and people."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer

from api.cli.app import AsFormat, Format, Home, app, open_graph
from api.cli.output import show_record

Files = Annotated[list[Path], typer.Argument(metavar="FILE...", help="The files to load.")]

_EXAMPLES = 10


@app.command()
def score(
    k: Annotated[
        int | None,
        typer.Option(min=0, max=10**6, metavar="N", help="Edits that text must survive; 0 picks."),
    ] = None,
    namespaces: Annotated[
        list[int] | None,
        typer.Option(
            "--namespace",
            min=0,
            max=2**31 - 1,
            metavar="N",
            help="A content namespace. Repeatable.",
        ),
    ] = None,
    bots: Annotated[
        bool | None,
        typer.Option("--bots/--no-bots", help="Whether bots' edits age and judge text."),
    ] = None,
    attention: Annotated[
        float | None,
        typer.Option(min=0.01, max=1, help="QuWi's weight for text far from an edit."),
    ] = None,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Score again, with settings that the graph remembers."""
    from loaders.scoring.scoring import score
    from loaders.writing.writer import writing
    from queries.browsing.wiki import read_wiki

    with open_graph(home) as graph:
        with writing(graph) as writer:
            old = writer.wiki.settings
            settings = replace(
                old,
                k=old.k if k is None else k or None,
                namespaces=tuple(sorted({*(namespaces or old.namespaces)})),
                count_bots=old.count_bots if bots is None else bots,
                attention=attention or old.attention,
            )
            writer.mark(settings=settings)
            score(writer)
        show_record({**vars(settings), "k": read_wiki(graph).survival_k}, output)


@app.command()
def views(
    files: Files,
    project: Annotated[
        str | None, typer.Option(help="The wiki's name in Wikimedia's files, like en.wikipedia.")
    ] = None,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Load page views: Wikimedia's files, or title,date,views."""
    from loaders.audience.views import load_views

    with open_graph(home) as graph:
        report = load_views(graph, files, project)
    unmatched = _unmatched(report.unmatched.total(), (t for t, _ in report.unmatched.most_common()))
    show_record({"rows": report.rows, "views": report.views, **unmatched}, output)


@app.command()
def ratings(files: Files, output: AsFormat = Format.TABLE, home: Home = None) -> None:
    """Load readers' votes from CSV or .xlsx."""
    from loaders.audience.ratings import load_ratings

    with open_graph(home) as graph:
        report = load_ratings(graph, files)
    named = (f"revision {b.revision}" if b.revision else str(b.title) for b in report.unmatched)
    show_record({"votes": report.votes, **_unmatched(len(report.unmatched), named)}, output)


@app.command()
def people(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="It replaces the last one.")],
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Load contacts, bots, leavers and joined accounts."""
    from loaders.audience.people import load_people

    with open_graph(home) as graph:
        report = load_people(graph, file)
    unmatched = _unmatched(len(report.unmatched), report.unmatched)
    show_record({"people": report.people, **unmatched}, output)


def _unmatched(rows: int, names: Iterable[str]) -> dict[str, object]:
    examples = list(islice(dict.fromkeys(names), _EXAMPLES))
    return {"unmatched_rows": rows, "unmatched_examples": examples}
