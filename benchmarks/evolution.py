"""A long page's path against its targets: python -m benchmarks.evolution --home DIR [TITLE]"""

import argparse
import resource
import sys
import time
from pathlib import Path

from graphmodel.choices import Metric
from graphmodel.database.connection import Graph, connect
from graphmodel.evolution.path import MOST_MATRIX_EDITS, distance_matrix, path_of
from graphmodel.evolution.scaling import DIMENSIONS, fit, stress_of
from graphmodel.ledgers.edits import edits_of
from queries.browsing.pages import page_titled
from queries.texts import ledgers_of
from tests.asking import ask

TARGET_SECONDS = 3
TARGET_MEGABYTES = 1000
TARGET_STRESS_RATIO = 1.1

_FIELDS = {
    "the path as lists, the first time": "evolution { stress revisionIds coordinates kinds }",
    "the path as points": "evolution { stress points { revision { id } coordinates } }",
    "history flow": "historyFlow { bandColumns bandStarts bandSizes bandEarlierStarts }",
    "the latest diff": "current { diff { segments { change text } } }",
}


def time_fields(graph: Graph, page: int) -> None:
    # A server that has drawn any path has imported scikit-learn.
    import sklearn.manifold  # noqa: F401

    for name, fields in _FIELDS.items():
        start, own = time.perf_counter(), time.process_time()
        ask(graph, f"{{ page(id: {page}) {{ {fields} }} }}")
        seconds, own = time.perf_counter() - start, time.process_time() - own
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak >> (20 if sys.platform == "darwin" else 10)
        print(f"  {name}: {seconds:.2f} s ({own:.2f} s of Python), {megabytes} MB at most so far")


def compare_stress(graph: Graph, page: int) -> None:
    ledger = ledgers_of(graph, [page])[page]
    span = range(edits_of(ledger).last[:MOST_MATRIX_EDITS][-1] + 1)
    _, matrix = distance_matrix(ledger, span, Metric.CITY_BLOCK)
    print(f"Stress on the first {len(matrix):,} edits; the target ratio is {TARGET_STRESS_RATIO}")
    for dimensions in DIMENSIONS:
        placed = path_of(ledger, span, dimensions, Metric.CITY_BLOCK).layout.coordinates
        ours, whole = (stress_of(matrix, each, each) for each in (placed, fit(matrix, dimensions)))
        print(f"  {dimensions}D: landmarks {ours:.4f}, whole {whole:.4f}, ratio {ours / whole:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("title", nargs="?", default="Anarchism")
    parser.add_argument("--home", type=Path, help="a home that has the page loaded")
    options = parser.parse_args()
    with connect(options.home, create=False) as graph:
        page = page_titled(graph, options.title)
        targets = f"{TARGET_SECONDS} s and {TARGET_MEGABYTES} MB"
        print(f"“{page.title}”, {page.edit_count:,} edits; a path's targets are {targets}")
        time_fields(graph, page.id)
        compare_stress(graph, page.id)


if __name__ == "__main__":
    main()
