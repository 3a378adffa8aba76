"""The folder that holds one managed server: its graph, password, settings and logs."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from platformdirs import user_data_path

from graphmodel.errors import DatabaseError

USERNAME = "neo4j"
DATABASE = "neo4j"
_QUIET_WAIT_SECONDS = 1


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def at(cls, path: Path | None = None) -> Self:
        """The given folder, else PHRASEGRAPH_HOME, else the user's data folder."""
        chosen = path or os.environ.get("PHRASEGRAPH_HOME") or user_data_path("phrasegraph")
        return cls(Path(chosen).expanduser().resolve())

    @property
    def neo4j(self) -> Path:
        """All that we write, in a folder that is private even if the user's own is not."""
        return self.path / "neo4j"

    @property
    def data(self) -> Path:
        return self.neo4j / "data"

    @property
    def replaced_data(self) -> Path:
        """The graph that is being replaced, kept until the new one has answered."""
        return self.neo4j / "data.replaced"

    @property
    def settings(self) -> Path:
        return self.neo4j / "conf" / "neo4j.conf"

    @property
    def log(self) -> Path:
        return self.neo4j / "console.log"

    @property
    def record(self) -> Path:
        return self.neo4j / "server.json"

    @property
    def password_file(self) -> Path:
        return self.neo4j / "password"

    def has_graph(self) -> bool:
        folders = (self.data, self.replaced_data)
        with self._reported():
            return any((folder / "databases" / DATABASE).exists() for folder in folders)

    def password(self) -> str:
        with self._reported():
            return self.password_file.read_text().strip()

    def create_password(self) -> None:
        if not self.password_file.exists():
            write_privately(self.password_file, secrets.token_hex(24))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Create the home, and keep others from starting, stopping or replacing its server."""
        with self._reported():
            for folder in (self.path, self.neo4j):
                folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with exclusively(self.neo4j):
                yield

    @contextmanager
    def _reported(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise DatabaseError(
                f"{error.filename or self.path}: {error.strerror}. "
                "Put that right, or choose another folder with --home."
            ) from error


def demo_home() -> Path:
    """PHRASEGRAPH_HOME if it is set; else apart from the default, which is for the user's wiki."""
    return Path(os.environ.get("PHRASEGRAPH_HOME") or user_data_path("phrasegraph") / "demo")


@contextmanager
def exclusively(folder: Path) -> Iterator[None]:
    """Hold a folder's lock, which the system releases if this process dies."""
    from filelock import FileLock, Timeout  # A question to a running server takes no lock.

    lock = FileLock(folder / "lock")
    try:
        lock.acquire(timeout=_QUIET_WAIT_SECONDS)
    except Timeout:
        print(f"Waiting for another command that is using {folder}", file=sys.stderr)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def write_privately(path: Path, text: str) -> None:
    """Write a file that only its owner can read, and that nobody sees half written."""
    draft = path.with_suffix(".draft")
    draft.touch(mode=0o600)
    draft.write_text(text, "utf-8")
    draft.replace(path)
