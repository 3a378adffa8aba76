"""GraphQL: one query, or a server."""

import getpass
import json
import shlex
import sys
from typing import Annotated

import typer

from api.cli.app import Home, app, open_graph
from api.cli.output import note, show_json
from graphmodel.errors import InputError

Port = Annotated[int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")]
DEFAULT_PORT = 8000


@app.command()
def graphql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="The query, or - to pipe it in.")],
    variables: Annotated[str, typer.Option(metavar="JSON", help="An object of variables.")] = "{}",
    home: Home = None,
) -> None:
    """Run one GraphQL query, with no web server."""
    from api.graphql.context import Context
    from api.graphql.running import run_query

    try:
        values = dict(json.loads(variables))
    except (ValueError, TypeError):
        raise InputError('--variables is not a JSON object. Write it as {"name": 1}.') from None
    with open_graph(home) as graph:
        context = Context(graph, getpass.getuser())
        reply = run_query(context, sys.stdin.read() if query == "-" else query, values)
    show_json(reply)
    raise typer.Exit("errors" in reply)


@app.command()
def serve(port: Port = DEFAULT_PORT, home: Home = None) -> None:
    """Serve GraphQL at /graphql and the dashboard at /."""
    from api.web.server import serve

    with open_graph(home) as graph:
        serve(graph, port)


@app.command()
def demo(
    port: Port = DEFAULT_PORT,
    serving: Annotated[
        bool, typer.Option("--serve/--no-serve", help="Serve it once loaded.")
    ] = True,
    home: Home = None,
) -> None:
    """Load a small bundled wiki and serve it.

    Unless a home is named, the demo has one of its own, apart from your wiki's.
    """
    from graphmodel.database.connection import connect
    from graphmodel.database.home import demo_home
    from loaders.demo.loading import load_demo

    home = home or demo_home()
    with connect(home) as graph:
        note("Loading the demo wiki.")
        load_demo(graph)
    if graph.home:
        note(f"Ask it questions with: phrasegraph --home {shlex.quote(str(home))} blame Marsh")
    if serving:
        serve(port, home)
