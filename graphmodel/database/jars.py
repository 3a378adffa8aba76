"""Neo4j Community itself: pinned jars, fetched once for each user and checked at every start."""

import hashlib
import os
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from platformdirs import user_cache_path

from graphmodel.database.home import exclusively
from graphmodel.errors import DatabaseError

VERSION = "5.26.30"
PINS = Path(__file__).with_name("jars.txt")
MIRROR_SETTING = "PHRASEGRAPH_MAVEN_MIRROR"


@dataclass(frozen=True)
class Jar:
    sha256: str
    group: str
    artifact: str
    version: str
    classifier: str = ""

    @property
    def filename(self) -> str:
        parts = (self.group, self.artifact, self.version, self.classifier)
        return "-".join(filter(None, parts)) + ".jar"

    def matches(self, path: Path) -> bool:
        return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == self.sha256


def pinned() -> list[Jar]:
    lines = (line.split() for line in PINS.read_text().splitlines() if not line.startswith("#"))
    return [Jar(sha256, *coordinates.split(":")) for sha256, coordinates in lines]


def class_path() -> str:
    """Where Java finds Neo4j, which is fetched first if need be."""
    folder = user_cache_path("phrasegraph") / f"neo4j-{VERSION}"
    return os.pathsep.join(map(str, install(pinned(), folder)))


def install(jars: Sequence[Jar], folder: Path) -> list[Path]:
    """Fetch the jars that are missing from a folder or damaged there."""
    if _wanted(jars, folder):
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with exclusively(folder):
                _fetch(_wanted(jars, folder), folder)
        except OSError as error:
            raise DatabaseError(
                f"Neo4j cannot be installed in {folder}: {error.strerror}. "
                "Put that right, or set XDG_CACHE_HOME to another folder."
            ) from error
    return [folder / jar.filename for jar in jars]


def _wanted(jars: Sequence[Jar], folder: Path) -> list[Jar]:
    return [jar for jar in jars if not jar.matches(folder / jar.filename)]


def _fetch(jars: Sequence[Jar], folder: Path) -> None:
    from rich.console import Console
    from rich.progress import track

    # jgo trusts any file that it finds, so it must not find what an interrupted run left.
    downloads = folder / "downloads"
    shutil.rmtree(downloads, ignore_errors=True)
    for jar in track(jars, f"Installing Neo4j {VERSION}", console=Console(stderr=True)):
        download = _download(jar, downloads)
        if not jar.matches(download):
            raise DatabaseError(
                f"The download of {jar.filename} does not match its pinned SHA-256. "
                f"Try again, or name another Maven repository in {MIRROR_SETTING}."
            )
        download.replace(folder / jar.filename)
    shutil.rmtree(downloads, ignore_errors=True)


def _download(jar: Jar, downloads: Path) -> Path:
    from jgo.maven import MavenContext
    from requests import RequestException

    mirror = os.environ.get(MIRROR_SETTING)
    maven = MavenContext(
        repo_cache=downloads,
        local_repos=[],
        remote_repos={"mirror": mirror.rstrip("/")} if mirror else None,
        timeout=60,
    )
    component = maven.project(jar.group, jar.artifact).at_version(jar.version)
    try:
        return Path(component.artifact(classifier=jar.classifier).resolve())
    except (RequestException, RuntimeError) as error:
        raise DatabaseError(
            f"{jar.filename} could not be downloaded. Check the network and try again, name a "
            f"Maven repository in {MIRROR_SETTING}, or use your own Neo4j with NEO4J_URI."
        ) from error
