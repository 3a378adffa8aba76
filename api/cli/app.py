"""The program that commands are added to, and the options that many of them share."""

import json
import os
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from graphmodel.choices import DEFAULT_PHRASE_LENGTH, PHRASE_LENGTHS, Method
from graphmodel.errors import InputError
from graphmodel.times import seconds_of

if TYPE_CHECKING:
    from graphmodel.database.connection import Graph


def command_group(description: str) -> typer.Typer:
    return typer.Typer(
        help=description,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
    )


app = command_group("Says who, and can I trust it? Authorship and trust for any MediaWiki wiki.")


class Format(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"


def _moment(written: str) -> int:
    try:
        return seconds_of(written)
    except InputError as error:
        raise typer.BadParameter(str(error)) from None


Home = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The managed database's folder. [env: PHRASEGRAPH_HOME]"),
]
AsFormat = Annotated[Format, typer.Option("--format", help="For people, or for programs.")]
ByMethod = Annotated[Method, typer.Option("--method", help="How words are credited.")]
Limit = Annotated[int, typer.Option(min=1, max=1000, metavar="N", help="The most rows to show.")]
Title = Annotated[str, typer.Argument(metavar="TITLE", help="The page's title.")]
Name = Annotated[str, typer.Argument(metavar="NAME", help="A user name or an IP address.")]
RevisionId = Annotated[
    int | None,
    typer.Option(
        "--revision",
        min=1,
        max=2**63 - 1,
        metavar="ID",
        help="One of the page's earlier revisions.",
    ),
]
Since = Annotated[
    int | None, typer.Option(parser=_moment, metavar="DATE", help="From this date or time.")
]
Until = Annotated[
    int | None, typer.Option(parser=_moment, metavar="DATE", help="Before this date or time.")
]
PHRASE_LENGTH = typer.Option(
    min=PHRASE_LENGTHS[0],
    max=PHRASE_LENGTHS[-1],
    metavar="N",
    help=f"Words in a phrase; {DEFAULT_PHRASE_LENGTH} by default. A graph keeps its first.",
    show_default=False,
)


def json_object(option: str, written: str) -> dict[str, Any]:
    try:
        return dict(json.loads(written, parse_int=_storable))
    except (ValueError, TypeError, RecursionError):
        raise InputError(f'{option} is not a JSON object. Write it as {{"name": 1}}.') from None


def _storable(digits: str) -> int:
    if abs(number := int(digits)) >= 1 << 63:
        raise InputError(f"{digits:.40} is too large. Give a whole number of at most 64 bits.")
    return number


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"phrasegraph {version('phrasegraph')}")
        raise typer.Exit


@app.callback()
def _before_any_command(
    home: Home = None,
    _: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show it.")
    ] = False,
) -> None:
    if home:
        os.environ["PHRASEGRAPH_HOME"] = str(home)


def open_graph(home: Path | None) -> "Graph":
    """A graph that holds a wiki. A mistyped folder starts no database."""
    from graphmodel.database.connection import connect
    from queries.browsing.wiki import read_wiki

    graph = connect(home, create=False)
    # Whoever runs a command can interrupt it.
    graph.timeout = None
    read_wiki(graph)
    return graph
