"""Neo4j's bulk importer, which builds a whole graph from CSV files while the server is stopped."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from shutil import rmtree

from graphmodel.database import java, server
from graphmodel.database.home import DATABASE, Home
from graphmodel.errors import DatabaseError


@contextmanager
def import_folder(home: Home) -> Iterator[Path]:
    """A private, empty folder on the graph's own disk. A killed load's files are cleared."""
    folder = home.neo4j / "staging"
    rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        yield folder
    finally:
        rmtree(folder, ignore_errors=True)


def import_graph(home: Home, folder: Path, arguments: Sequence[str]) -> None:
    """Put the graph of the folder's files in place of the home's, or change nothing."""
    command = "database", "import", "full", DATABASE
    try:
        with server.replacing_graph(home) as scratch:
            java.admin(scratch, *command, *arguments, folder=folder)
    except java.AdminError as error:
        raise DatabaseError(
            f"The bulk import failed: {error}. Check that the disk is not full, "
            "or load with --no-bulk."
        ) from error
