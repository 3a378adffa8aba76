"""GraphQL: one query, or a server."""

import getpass
import shlex
import sys
from ipaddress import ip_network
from pathlib import Path
from socket import socket
from typing import Annotated

import typer

from api.cli.app import Home, app, json_object, open_graph
from api.cli.output import note, show_json
from api.graphql.budget import Budget
from api.web import tokens as token_file
from api.web.access import LOOPBACK, Access
from api.web.settings import DEFAULT_ADDRESS, DEFAULT_CACHE_MEGABYTES, Settings
from graphmodel.errors import InputError
from graphmodel.times import DAY

DEFAULT_PORT = 8000
_PORT = typer.Option(min=0, max=65535, metavar="N", help="The port; 0 picks a free one.")
MaxCost = Annotated[int, typer.Option(min=1, metavar="N", help="The most that a query may cost.")]
Timeout = Annotated[
    float, typer.Option(min=0.01, max=DAY, metavar="SECONDS", help="The most that it may take.")
]


@app.command()
def graphql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="The query, or - to pipe it in.")],
    variables: Annotated[str, typer.Option(metavar="JSON", help="An object of variables.")] = "{}",
    max_cost: MaxCost = Budget.cost,
    timeout: Timeout = Budget.seconds,
    home: Home = None,
) -> None:
    """Run one GraphQL query, with no web server."""
    from api.graphql.context import Context
    from api.graphql.running import run_query

    values = json_object("--variables", variables)
    text = sys.stdin.read() if query == "-" else query
    with open_graph(home) as graph:
        graph.timeout = timeout
        context = Context(graph, getpass.getuser())
        reply = run_query(context, text, values, Budget(max_cost, timeout))
    show_json(reply)
    raise typer.Exit("errors" in reply)


@app.command()
def graphql_schema() -> None:
    """Print the GraphQL schema, for a client's code generator."""
    from api.graphql.schema import schema

    print(schema)


@app.command()
def serve(
    port: Annotated[int, _PORT] = DEFAULT_PORT,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="The address to listen on.")
    ] = DEFAULT_ADDRESS,
    token: Annotated[
        str | None,
        typer.Option(envvar="PHRASEGRAPH_TOKEN", help="A shared secret whose holders may read."),
    ] = None,
    tokens: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Personal tokens, whose holders may read and vote."),
    ] = None,
    reader_header: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The header in which a proxy names who signed in."),
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="NETWORK", help="Where that proxy is, if not on loopback."),
    ] = None,
    public: Annotated[
        bool, typer.Option("--public", help="Let anyone read, but for contacts and who voted.")
    ] = False,
    allow_host: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A name that the server goes by.")
    ] = None,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="A site whose pages may use the API.")
    ] = None,
    max_cost: MaxCost = Budget.cost,
    timeout: Timeout = Budget.seconds,
    cache: Annotated[
        int,
        typer.Option(min=0, metavar="MB", help="Memory for replies that no write has outdated."),
    ] = DEFAULT_CACHE_MEGABYTES,
    home: Home = None,
) -> None:
    """Serve GraphQL at /graphql and the dashboard at /.

    To serve other machines, give a token, personal tokens, a proxy's header or --public.
    """
    try:
        proxies = [ip_network(proxy, strict=False) for proxy in trusted_proxy or ()]
    except ValueError as error:
        raise InputError(f"--trusted-proxy: {error}. Write it as 10.0.0.0/24.") from None
    settings = Settings(
        host,
        Access(token, tokens, reader_header, proxies or LOOPBACK, public),
        [name.lower() for name in allow_host or ()],
        [origin.lower().removesuffix("/") for origin in allow_origin or ()],
        Budget(max_cost, timeout),
        cache << 20,
    )
    from api.web.server import listen

    _serve(home, settings, listen(host, port))


@app.command("token")
def personal_token(
    reader: Annotated[str, typer.Argument(metavar="NAME", help="Her user name on the wiki.")],
    tokens: Annotated[Path, typer.Option(metavar="FILE", help="The file for `serve --tokens`.")],
    revoke: Annotated[bool, typer.Option("--revoke", help="Withdraw her token.")] = False,
) -> None:
    """Print a new personal token, which replaces any that the reader had."""
    name = " ".join(reader.split())
    if not name:
        raise InputError("The name is empty. Give the reader's user name.")
    if revoke:
        token_file.revoke(tokens, name)
    else:
        print(token_file.issue(tokens, name))


@app.command()
def demo(
    port: Annotated[int | None, _PORT] = None,
    serving: Annotated[
        bool, typer.Option("--serve/--no-serve", help="Serve it once loaded.")
    ] = True,
    home: Home = None,
) -> None:
    """Load a small bundled wiki and serve it, on port 8000 or else a free one.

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
        from api.web.server import listen

        wanted = DEFAULT_PORT if port is None else port
        _serve(home, Settings(), listen(DEFAULT_ADDRESS, wanted, or_any=port is None))


def _serve(home: Path | None, settings: Settings, listener: socket) -> None:
    from api.web import server

    with listener, open_graph(home) as graph:
        url = server.url_of(listener)
        note(f"The dashboard is at {url} and GraphQL at {url}graphql. Press Ctrl+C to stop.")
        server.serve(graph, settings, listener)
