"""The managed Neo4j."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.app import AsFormat, Format, Home, app, command_group
from api.cli.output import note, show_record
from graphmodel.errors import InputError

if TYPE_CHECKING:
    from graphmodel.database.home import Home as ManagedHome

db = command_group("Start, stop, back up and restore the managed Neo4j.")
app.add_typer(db, name="db")

File = Annotated[Path, typer.Argument(metavar="FILE", help="The backup.")]


@db.command()
def start(output: AsFormat = Format.TABLE, home: Home = None) -> None:
    """Start it, installing it first if need be. Any command that needs it does this."""
    from graphmodel.database import server

    server.start(_managed(home))
    status(output, home)


@db.command()
def stop(home: Home = None) -> None:
    """Stop it. The graph stays on disk."""
    from graphmodel.database import server

    note("Neo4j has stopped." if server.stop(_managed(home)) else "Neo4j was not running.")


@db.command()
def status(output: AsFormat = Format.TABLE, home: Home = None) -> None:
    """Say whether it is running, its Bolt address and how to log in."""
    from graphmodel.database import server
    from graphmodel.database.home import USERNAME

    managed = _managed(home)
    running = server.status(managed)
    facts: dict[str, object] = {"running": running is not None, "home": str(managed.path)}
    if running:
        login = {"username": USERNAME, "password_file": str(managed.password_file)}
        facts |= {"uri": running.uri, **login, "pid": running.pid}
    show_record(facts, output)


@db.command()
def backup(
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the file.")] = False,
    home: Home = None,
) -> None:
    """Write the whole graph to a file. The server stops meanwhile."""
    from graphmodel.database.backup import backup

    backup(_managed(home), file, replace=replace)
    note(f"The graph is backed up in {file}.")


@db.command()
def restore(
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite the graph.")] = False,
    home: Home = None,
) -> None:
    """Make a backup the graph."""
    from graphmodel.database.backup import restore

    restore(_managed(home), file, replace=replace)
    note(f"The graph is restored from {file}.")


def _managed(home: Path | None) -> "ManagedHome":
    from graphmodel.database.home import Home

    if os.environ.get("NEO4J_URI"):
        raise InputError("NEO4J_URI names your own server. Use its tools, or unset the variable.")
    return Home.at(home)
