"""Loading dumps, and attributing them with no database."""

import sys
import time
from contextlib import nullcontext
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.app import PHRASE_LENGTH, AsFormat, ByMethod, Format, Home, app
from api.cli.output import note, show_record
from api.cli.progress import reading_progress
from graphmodel.choices import DEFAULT_PHRASE_LENGTH, Method
from loaders.dumps.background import read_in_background
from loaders.dumps.observing import observed

if TYPE_CHECKING:
    from loaders.pipeline.summary import Summary

Dumps = Annotated[
    list[str],
    typer.Argument(
        metavar="DUMP...",
        help="Full-history XML, plain or compressed: files, URLs, or - for a pipe.",
    ),
]
Namespaces = Annotated[
    list[int] | None,
    typer.Option("--namespace", min=0, metavar="N", help="Read only this namespace. Repeatable."),
]


@app.command()
def load(
    dumps: Dumps,
    namespaces: Namespaces = None,
    complete: Annotated[
        bool, typer.Option("--complete", help="These are the whole wiki: delete what they lack.")
    ] = False,
    phrase_length: Annotated[int | None, PHRASE_LENGTH] = None,
    bulk: Annotated[
        bool | None,
        typer.Option("--bulk/--no-bulk", help="Import a first load in bulk; by default, if large."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Read and analyse on this Dask cluster.")
    ] = None,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Load or update the graph from dumps, then score it."""
    started = time.monotonic()
    with nullcontext(()) if scheduler else read_in_background(dumps, namespaces) as batches:
        from graphmodel.database.connection import connect
        from loaders.pipeline.cluster import load_on_cluster
        from loaders.pipeline.load import LoadOptions, load_batches

        options = LoadOptions(complete, namespaces, phrase_length, bulk, len(dumps))
        with connect(home) as graph, reading_progress() as progress:
            if scheduler:
                summary = load_on_cluster(graph, scheduler, dumps, options, progress)
            else:
                summary = load_batches(graph, batches, options, progress)
    show_record({**asdict(summary), "seconds": round(time.monotonic() - started, 1)}, output)
    _warn(summary, complete)


@app.command()
def attribute(
    dumps: Dumps,
    method: ByMethod = Method.TRACKED,
    namespaces: Namespaces = None,
    title: Annotated[str | None, typer.Option(help="Only the page with this title.")] = None,
    revision: Annotated[
        int | None, typer.Option(min=1, metavar="ID", help="Only this revision, of any page.")
    ] = None,
    phrase_length: Annotated[int, PHRASE_LENGTH] = DEFAULT_PHRASE_LENGTH,
) -> None:
    """Credit every word, with no database: JSON, a line a page."""
    with read_in_background(dumps, namespaces) as batches, reading_progress() as progress:
        from loaders.attributing import Attributor, only_titled

        attributor = Attributor(method, phrase_length, revision)
        pages = observed(batches, progress)
        sys.stdout.buffer.writelines(
            attributor.lines(only_titled(pages, title) if title else pages)
        )
    _warn_of_incomplete(len(attributor.incomplete_pages))


def _warn(summary: "Summary", complete: bool) -> None:
    _warn_of_incomplete(summary.incomplete_histories)
    if summary.revisions_absent and not complete:
        note(
            "The graph has pages or revisions that these dumps lack, and keeps them. "
            "If the dumps are the whole wiki, load them with --complete."
        )


def _warn_of_incomplete(pages: int) -> None:
    if pages:
        note(
            f"Warning: the history of {pages:,} {'page' if pages == 1 else 'pages'} is incomplete "
            "(history_complete is false). Words there may be credited to a later editor. "
            "Use a full-history dump if there is one."
        )
