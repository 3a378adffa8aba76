"""The time of every command, as a whole process."""

import bz2
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import typer

from api.cli.main import app
from benchmarks.generated import write_wiki
from benchmarks.programs import PHRASEGRAPH, measured, running
from benchmarks.serving import served
from tests.live.mediawiki import MediaWiki, absence

Timed = Iterable[tuple[str, float]]
_Lines = Iterator[tuple[str, list[object]]]

_SYNCED_PAGES = 50

# A page of about fifty revisions, one of its later edits, and an author of middling output.
SUBJECTS = """
MATCH (page:Page {namespace: 0}) WHERE page.redirect IS NULL AND page.words > 20
WITH page ORDER BY abs(page.revision_count - 50), page.id LIMIT 1
MATCH (page)<-[:OF]-(revision)-[:MADE]->({deletion: false}), (revision)<-[:WROTE]-(author)
WITH page, revision, author
ORDER BY abs(COUNT { (author)-[:WROTE]->() } - 30), revision.position DESC LIMIT 1
MATCH (page)-[:CURRENT]->(current), (page)<-[:OF]-()-[:INTRODUCED]->(phrase {alive: true})
WITH * ORDER BY phrase.size DESC LIMIT 1
RETURN page.title AS title, revision.id AS revision, current.id AS current, author.name AS name,
  left(phrase.text, 60) AS text, toString(date(page.updated)) AS day,
  [(page)-[:IN_CATEGORY]->(category) | category.name][0] AS category
"""


def question_times(home: Path, subjects: dict[str, Any]) -> Timed:
    """Each is the second of two runs. In the first, Neo4j also plans its queries."""
    planning = []
    for command, arguments in _questions(subjects):
        first, second = (_seconds(home, command, arguments) for _ in range(2))
        planning.append(first - second)
        yield command, second
    yield "the most that a first run added", max(planning)


def job_times(home: Path, subjects: dict[str, Any], folder: Path, skipped: list[str]) -> Timed:
    started = time.perf_counter()
    with served(str(home)):
        yield "serve", time.perf_counter() - started
    for command, arguments in _jobs(subjects, folder):
        if command not in skipped:
            yield command, _seconds(home, command, arguments)


def other_times(small_wiki: Path, folder: Path) -> Timed:
    """What depends on no graph that is already loaded."""
    yield "--help", measured(*PHRASEGRAPH, "--help").seconds
    yield "graphql-schema", measured(*PHRASEGRAPH, "graphql-schema").seconds
    yield "token", measured(*PHRASEGRAPH, "token", "Reader", "--tokens", folder / "tokens").seconds
    with running(home := folder / "demo"):
        yield "demo", _seconds(home, "demo", ["--no-serve"])
    yield from _bz2_times(small_wiki, folder / "wiki.xml.bz2")
    if not absence():
        yield from _sync_times(folder)


def every_command() -> list[str]:
    def names(command: Any, path: str) -> Iterator[str]:
        for name, each in getattr(command, "commands", {}).items():
            yield from names(each, f"{path}{name} ") if hasattr(each, "commands") else [path + name]

    return list(names(typer.main.get_command(app), ""))


def _seconds(home: Path, command: str, arguments: list[object]) -> float:
    return measured(*PHRASEGRAPH, "--home", home, *command.split(), *arguments).seconds


def _questions(subjects: dict[str, Any]) -> _Lines:
    title, name, revision = subjects["title"], subjects["name"], subjects["revision"]
    of_wiki = "shares", "authors", "quality", "patrol", "quwi snapshots", "db status"
    yield from ((command, []) for command in of_wiki)
    of_page = "blame", "trust", "rating", "evolution", "diff", "quwi page", "quwi text"
    yield from ((command, [title]) for command in of_page)
    yield from ((each, [name]) for each in ("author", "quwi author", "quwi reader", "quwi judged"))
    yield from ((command, [revision]) for command in ("quwi edit", "quwi contribution"))
    yield "distances", [title, "--since", subjects["day"]]
    yield "find", [subjects["text"]]
    yield "experts", [title.split()[0]]
    yield "graphql", ["{ wiki { name } }"]
    yield "cypher", ["MATCH (wiki:Wiki) RETURN wiki.name"]


def _jobs(subjects: dict[str, Any], folder: Path) -> _Lines:
    tables = {
        "views": 'title,date,views\n"{title}",{day},100\n',
        "ratings": "reader,revision,stars\nReader,{revision},4\n",
        "people": 'name,contact\n"{name}",her talk page\n',
    }
    for command, rows in tables.items():
        (folder / f"{command}.csv").write_text(rows.format_map(subjects))
        yield command, [folder / f"{command}.csv"]
    yield "score", []
    yield "export", ["revisions", folder / "revisions.parquet"]
    yield "quwi evaluate", ["--plot", folder / "quwi.png"]
    yield "evaluate", ["--plot", folder / "calibration.png"]
    yield "db backup", [folder / "backup"]
    yield "db restore", [folder / "backup", "--replace"]
    yield "db stop", []
    yield "db start", []


def _bz2_times(dump: Path, packed: Path) -> Timed:
    packed.write_bytes(bz2.compress(dump.read_bytes()))
    yield "attribute the first input as bz2", measured(*PHRASEGRAPH, "attribute", packed).seconds
    started = time.perf_counter()
    bz2.decompress(packed.read_bytes())
    yield "only decompress that, on one core", time.perf_counter() - started


def _sync_times(folder: Path) -> Timed:
    (installed := folder / "mediawiki").mkdir()
    wiki = MediaWiki(installed)
    try:
        wiki.import_dump(write_wiki(folder / "synced.xml", _SYNCED_PAGES).read_bytes())
        with running(home := folder / "synced"):
            yield "sync", _seconds(home, "sync", [wiki.url])
            yield "sync again", _seconds(home, "sync", [wiki.url])
    finally:
        wiki.stop()
