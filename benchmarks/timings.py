"""Time every command and every GraphQL field, on a small wiki, a long article and generated wikis.

python -m benchmarks.timings SMALL_XML ARTICLE_XML [--pages 100000] [--bolt] [--every-field]

The generated wikis have that many pages, and a tenth of that. `--bolt` also loads the larger
without the bulk importer. A command is timed whole, once; a field is the second of two runs.
"""

import argparse
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import typer

from api.cli.main import app
from api.graphql.context import Context
from api.graphql.running import run_query
from api.graphql.schema import schema
from benchmarks.fields import field_queries
from benchmarks.generated import write_wiki
from benchmarks.programs import PHRASEGRAPH, measured, running
from graphmodel.database.connection import Graph, connect

_NOTABLE_MILLISECONDS = 100

# A page of about fifty revisions, one of its later edits, and an author of middling output.
_SUBJECTS = """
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

Times = dict[str, float]


def commands(subjects: dict[str, Any], folder: Path) -> Iterator[tuple[str, list[object]]]:
    title, name, revision = subjects["title"], subjects["name"], subjects["revision"]
    tables = {
        "views": f'title,date,views\n"{title}",{subjects["day"]},100\n',
        "ratings": f"reader,revision,stars\nReader,{revision},4\n",
        "people": f'name,contact\n"{name}",her talk page\n',
    }
    for command, rows in tables.items():
        (folder / f"{command}.csv").write_text(rows)
        yield command, [folder / f"{command}.csv"]
    of_wiki = "score", "shares", "authors", "quality", "patrol", "quwi snapshots"
    yield from ((command, []) for command in (*of_wiki, "db status"))
    of_page = "blame", "trust", "rating", "evolution", "diff", "quwi page", "quwi text"
    yield from ((command, [title]) for command in of_page)
    yield from ((each, [name]) for each in ("author", "quwi author", "quwi reader", "quwi judged"))
    yield from ((command, [revision]) for command in ("quwi edit", "quwi contribution"))
    yield "distances", [title, "--since", subjects["day"]]
    yield "find", [subjects["text"]]
    yield "experts", [title.split()[0]]
    yield "graphql", ["{ wiki { name } }"]
    yield "cypher", ["MATCH (wiki:Wiki) RETURN wiki.name"]
    yield "export", ["revisions", folder / "revisions.parquet"]
    yield "quwi evaluate", ["--plot", folder / "quwi.png"]
    yield "evaluate", ["--plot", folder / "calibration.png"]
    yield "db backup", [folder / "backup"]
    yield "db restore", [folder / "backup", "--replace"]
    yield "db stop", []
    yield "db start", []


def field_times(graph: Graph, subjects: dict[str, Any]) -> Iterator[tuple[str, float]]:
    title, revision = subjects["title"], subjects["revision"]
    values = subjects | {
        "page.title": title,
        "category.name": subjects["category"] or "",
        "keywords": title.split()[0],
        "id": revision,
        "index": 0,
        **dict.fromkeys(("from", "to", "other"), revision),
    }
    vote = f"mutation {{ ratePage(revision: {revision}, stars: 5) {{ id }} }}"
    for field, query in (*field_queries(schema._schema, values), ("Mutation.ratePage", vote)):
        for _ in range(2):
            started = time.perf_counter()
            reply = run_query(Context(graph, "Reader"), query)
        if "errors" in reply:
            print(f"{field}: {reply['errors'][0]['message']}")
        else:
            yield field, 1000 * (time.perf_counter() - started)


def measure(dump: Path, folder: Path, skipped: list[str]) -> tuple[Times, Times]:
    home = folder / "home"
    with running(home), connect(home) as graph:
        loaded = measured(*PHRASEGRAPH, "load", dump, "--home", home)
        again = measured(*PHRASEGRAPH, "load", dump, "--home", home)
        attributed = measured(*PHRASEGRAPH, "attribute", dump)
        stored = sum(file.stat().st_size for file in home.glob("neo4j/data/databases/**/*"))
        [size] = graph.read("MATCH (:Revision) RETURN count(*) AS revisions")
        seconds = {
            "revisions": size["revisions"],
            "store, KB a revision": stored / size["revisions"] / 1000,
            "load, MB of memory": loaded.megabytes,
            "attribute, MB of memory": attributed.megabytes,
            "load": loaded.seconds,
            "load again": again.seconds,
            "attribute": attributed.seconds,
            "--help": measured(*PHRASEGRAPH, "--help").seconds,
        }
        [subjects] = graph.read(_SUBJECTS)
        fields = dict(field_times(graph, subjects))
        for command, arguments in commands(subjects, folder):
            if command in skipped:
                continue
            line = *PHRASEGRAPH, "--home", home, *command.split(), *arguments
            try:
                seconds[command] = measured(*line).seconds
            except SystemExit as failure:
                print(failure)
    return seconds, fields


def show(heading: str, columns: dict[str, Times], least: float = 0) -> None:
    print(f"\n| {heading} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    names = dict.fromkeys(name for column in columns.values() for name in column)
    for name in names:
        cells = [column.get(name, 0) for column in columns.values()]
        if max(cells) >= least:
            print(f"| `{name}` | {' | '.join(f'{c:,.{0 if c >= 20 else 1}f}' for c in cells)} |")


def untimed(times: Times) -> list[str]:
    def names(command: Any, path: str) -> Iterator[str]:
        for name, each in getattr(command, "commands", {}).items():
            yield from names(each, f"{path}{name} ") if hasattr(each, "commands") else [path + name]

    return [name for name in names(typer.main.get_command(app), "") if name not in times]


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("dumps", nargs="+", type=Path)
    parser.add_argument("--pages", type=int, default=100_000)
    parser.add_argument("--bolt", action="store_true")
    parser.add_argument("--every-field", action="store_true")
    parser.add_argument("--skip", nargs="+", default=[], metavar="COMMAND")
    given = parser.parse_args()
    seconds, fields = {}, {}
    with TemporaryDirectory() as scratch:
        sizes = (given.pages // 10, given.pages) if given.pages else ()
        generated = [write_wiki(Path(scratch, f"{pages}-pages.xml"), pages) for pages in sizes]
        for dump in (*given.dumps, *generated):
            folder = Path(scratch, dump.stem)
            seconds[dump.stem], fields[dump.stem] = measure(dump, folder, given.skip)
            print(dump.stem, seconds[dump.stem], fields[dump.stem], file=sys.stderr)
        if given.bolt:
            with running(home := Path(scratch, "bolt")):
                run = measured(*PHRASEGRAPH, "load", dump, "--no-bulk", "--home", home)
            seconds[dump.stem]["load --no-bulk"] = run.seconds
    show("Seconds", seconds)
    show("Milliseconds", fields, 0 if given.every_field else _NOTABLE_MILLISECONDS)
    print(f"\nFields timed: {len(fields[dump.stem])}. Not timed: {untimed(seconds[dump.stem])}")


if __name__ == "__main__":
    main()
