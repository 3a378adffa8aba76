"""For analysts: their own Cypher, and the graph as flat tables."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from api.cli.app import AsFormat, Format, Home, app, json_object, open_graph
from api.cli.output import note, show
from graphmodel.choices import ExportTable


@app.command()
def cypher(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="The query, or - to pipe it in.")],
    parameters: Annotated[str, typer.Option(metavar="JSON", help="An object of values.")] = "{}",
    write: Annotated[bool, typer.Option("--write", help="Let it change the graph.")] = False,
    output: AsFormat = Format.TABLE,
    home: Home = None,
) -> None:
    """Run one Cypher query, which can only read unless you add --write."""
    from queries.analysts.cypher import plain, read_cypher

    values = json_object("--parameters", parameters)
    query = sys.stdin.read() if query == "-" else query
    with open_graph(home) as graph:
        if write:
            from loaders.writing.writer import write_cypher

            rows = plain(write_cypher(graph, query, values))
        else:
            rows = read_cypher(graph, query, values)
    show(rows, output, empty="The query returned no rows.")


@app.command()
def export(
    table: Annotated[ExportTable, typer.Argument(help="What each row is.")],
    file: Annotated[
        Path | None, typer.Argument(help="A .csv or .parquet file. Without one, CSV is printed.")
    ] = None,
    title: Annotated[
        str | None, typer.Option("--page", metavar="TITLE", help="Only this page's rows.")
    ] = None,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
    home: Home = None,
) -> None:
    """Write a table as CSV or Parquet."""
    from api.cli.answers.export import check_target, write_csv, write_file
    from queries.analysts.export import EXPORTS
    from queries.browsing.pages import page_titled

    if file:
        check_target(file, replace=replace)
    with open_graph(home) as graph:
        columns = EXPORTS[table].columns
        batches = EXPORTS[table].batches(graph, page_titled(graph, title).id if title else None)
        if file:
            note(f"{file} has {write_file(file, columns, batches):,} {table}.")
        else:
            write_csv(sys.stdout, columns, batches)
