"""Time every command and every GraphQL field, on a small wiki, a long article and generated wikis.

python -m benchmarks.timings SMALL_XML ARTICLE_XML [--pages 100000] [--bolt] [--every-field]

The generated wikis have that many pages, and a tenth of that. `--bolt` also loads the larger
without the bulk importer.
"""

import argparse
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import (
    SUBJECTS,
    Timed,
    every_command,
    job_times,
    other_times,
    question_times,
)
from benchmarks.fields import field_times
from benchmarks.generated import write_wiki
from benchmarks.programs import PHRASEGRAPH, measured, running
from graphmodel.database.connection import Graph, connect

_NOTABLE_MILLISECONDS = 100
_SIZE = "MATCH (:Revision) RETURN count(*) AS revisions"

Times = dict[str, float]


def load_times(graph: Graph, dump: Path) -> Timed:
    runs = {
        "load": measured(*PHRASEGRAPH, "load", dump, "--home", graph.home),
        "load again": measured(*PHRASEGRAPH, "load", dump, "--home", graph.home),
        "attribute": measured(*PHRASEGRAPH, "attribute", dump),
    }
    for name, run in runs.items():
        yield from ((name, run.seconds), (f"{name}, MB", run.megabytes))
    yield "load, MB less mapped files", runs["load"].unmapped_megabytes


def measure(dump: Path, folder: Path, skipped: list[str]) -> tuple[Times, Times]:
    with running(home := folder / "home"), connect(home) as graph:
        seconds = logged(load_times(graph, dump))
        [subjects], [size] = graph.read(SUBJECTS), graph.read(_SIZE)
        seconds |= logged(question_times(home, subjects))
        fields = logged(field_times(graph, subjects))
        seconds |= logged(job_times(home, subjects, folder, skipped))
    # Only a server that has stopped has written everything out.
    stored = sum(file.stat().st_size for file in home.glob("neo4j/data/databases/**/*"))
    seconds |= logged([("store, KB a revision", stored / size["revisions"] / 1000)])
    shutil.rmtree(folder)
    return seconds, fields


def logged(timed: Timed) -> Times:
    """A whole run takes most of an hour, so each figure is shown as it comes."""
    times = {}
    for name, figure in timed:
        times[name] = figure
        print(f"{name}: {figure:.2f}", file=sys.stderr)
    return times


def show(heading: str, columns: dict[str, Times], least: float = 0) -> None:
    print(f"\n| {heading} | {' | '.join(columns)} |\n|---|{'--:|' * len(columns)}")
    for name in dict.fromkeys(name for column in columns.values() for name in column):
        cells = [column.get(name) for column in columns.values()]
        if max(filter(None, cells), default=0) >= least:
            shown = ("–" if c is None else f"{c:,.{0 if c >= 20 else 1}f}" for c in cells)
            print(f"| `{name}` | {' | '.join(shown)} |")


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
        others = logged(other_times(given.dumps[0], Path(scratch)))
        sizes = (given.pages // 10, given.pages) if given.pages else ()
        generated = [write_wiki(Path(scratch, f"{pages}-pages.xml"), pages) for pages in sizes]
        for dump in (*given.dumps, *generated):
            print(f"\n{dump.name}", file=sys.stderr)
            seconds[dump.stem], fields[dump.stem] = measure(
                dump, Path(scratch, dump.stem), given.skip
            )
        if given.bolt:
            with running(home := Path(scratch, "bolt")):
                run = measured(*PHRASEGRAPH, "load", dump, "--no-bulk", "--home", home)
            seconds[dump.stem]["load --no-bulk"] = run.seconds
    show("Seconds", seconds)
    show("Seconds", {"any wiki": others})
    show("Milliseconds", fields, 0 if given.every_field else _NOTABLE_MILLISECONDS)
    untimed = [name for name in every_command() if name not in seconds[dump.stem] | others]
    print(f"\nQueries timed: {len(fields[dump.stem])}. Commands not timed: {untimed or 'none'}.")


if __name__ == "__main__":
    main()
