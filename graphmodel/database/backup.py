"""The whole graph to one file and back. Neo4j Community does both only while it is stopped."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from graphmodel.database import java, server
from graphmodel.database.home import DATABASE, Home
from graphmodel.errors import DatabaseError, InputError, NotFoundError


def backup(home: Home, file: Path, *, replace: bool = False) -> None:
    """Write the graph to a file that only its owner can read, whole or not at all."""
    if not home.has_graph():
        raise NotFoundError(f"{home.path} holds no graph. Name the right folder with --home.")
    if file.exists() and not file.is_file():
        raise InputError(f"{file} is not a file. Name a file to write the backup to.")
    if file.exists() and not replace:
        raise InputError(f"{file} exists. Choose another name, or add --replace.")
    with _reported(file), TemporaryDirectory(dir=file.parent, prefix=f".{file.name}.") as folder:
        draft = Path(folder, file.name)
        draft.touch(mode=0o600)
        with draft.open("wb") as output, server.stopped(home, recovered=True):
            try:
                java.admin(home, "database", "dump", DATABASE, "--to-stdout", stdout=output)
            except java.AdminError as error:
                raise DatabaseError(
                    f"{file} was not written: {error}. Check that its disk is not full."
                ) from error
        draft.replace(file)


def restore(home: Home, file: Path, *, replace: bool = False) -> None:
    """Put a backup in place of the home's graph, and leave the server running."""
    with _reported(file):
        archive = file.open("rb")
    with archive:
        if home.has_graph() and not replace:
            raise InputError(
                f"{home.path} holds a graph. Add --replace, or restore into a new --home."
            )
        try:
            with server.replacing_graph(home) as scratch:
                java.admin(scratch, "database", "load", DATABASE, "--from-stdin", stdin=archive)
        except java.AdminError as error:
            raise InputError(
                f"{file} was not restored, and nothing has changed: {error}. Check that it is "
                "a whole file from `phrasegraph db backup`, and that the disk is not full."
            ) from error


@contextmanager
def _reported(file: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}. Check the path and try again.") from error
