"""One new edit to a long page: python -m benchmarks.updates DUMP [--revisions N]

The dump's longest page is loaded up to its Nth revision. Each later one is then handed to the
loader as `sync` hands it over, and timed until GraphQL gives its attribution.
"""

import argparse
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from graphmodel.database import server
from graphmodel.database.connection import Graph, connect
from graphmodel.database.home import Home
from graphmodel.history.pages import History
from graphmodel.ledgers.analysis import analyse
from loaders.dumps.reading import read_dump
from loaders.live.mirror import THE_WIKIS_WORD
from loaders.pipeline.loader import loading
from tests.asking import ask
from tests.histories import A, history, part
from tests.snapshots import batch

EDITS = 12
TARGET_SECONDS = 1
REPEATS = 400_000

_ATTRIBUTION = """query ($id: Long!) {
  page(id: $id) { current { id } attribution { words origins authors { words } } } }"""


def seconds_to_show(graph: Graph, fetched: History) -> tuple[float, int]:
    """With the id of the revision that is then current."""
    start = time.perf_counter()
    with loading(graph) as loader:
        loader.add([batch(fetched)], THE_WIKIS_WORD)
    page = ask(graph, _ATTRIBUTION, id=fetched.header.id)["page"]
    return time.perf_counter() - start, page["current"]["id"]


def time_edits(graph: Graph, page: History, stored: int) -> None:
    seconds_to_show(graph, part(page, range(1, stored)))
    replay, _ = seconds_to_show(graph, part(page, [0]))
    times = []
    for position in range(stored, stored + EDITS):
        seconds, current = seconds_to_show(graph, part(page, [position]))
        assert current == page.revisions[position].id
        times.append(seconds)
    print(f"“{page.header.title}”, {stored:,} revisions; the target is {TARGET_SECONDS} s")
    print(f"  the first edit, whose queries Neo4j must plan  {times[0]:.2f} s")
    usual, slowest = median(times[1:]), max(times[1:])
    print(f"  the next {EDITS - 1}, median and slowest  {usual:.2f} s, {slowest:.2f} s")
    print(f"  a replay of the history  {replay:.2f} s, {replay / usual:.0f} times that median")


def time_repeats() -> None:
    def seconds(repeats: int) -> float:
        spam = "spam " * repeats
        page = history(("Ada", A), ("Cy", spam), ("Dee", f"ham {spam} eggs"), ("Ada", A))
        start = time.process_time()
        analyse(page)
        return time.process_time() - start

    quarter, whole = (min(map(seconds, [count] * 3)) for count in (REPEATS // 4, REPEATS))
    print(f"One word {REPEATS:,} times: {whole:.2f} s, {whole / quarter:.1f} times a quarter of it")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dump")
    parser.add_argument("--revisions", type=int, default=3000)
    options = parser.parse_args()
    pages = (page for each in read_dump(options.dump) for page in each.pages)
    longest = max(pages, key=lambda page: len(page.revisions))
    if len(longest.revisions) < options.revisions + EDITS:
        parser.error(f"no page has {options.revisions + EDITS:,} revisions")
    with TemporaryDirectory() as folder:
        try:
            with connect(Path(folder)) as graph:
                if graph.home is None:
                    parser.error("this writes to the graph, so unset NEO4J_URI")
                time_edits(graph, longest, options.revisions)
        finally:
            server.stop(Home.at(Path(folder)))
    time_repeats()


if __name__ == "__main__":
    main()
