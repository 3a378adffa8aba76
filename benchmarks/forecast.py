"""The forecasts against their targets: python -m benchmarks.forecast DUMP... [--labels TSV]

Each dump is loaded into a scratch graph, with and without the forecasts, and then back-tested.
"""

import argparse
import csv
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from sklearn.metrics import roc_auc_score

from api.cli.answers.forecast import evaluation_rows
from api.cli.app import Format
from api.cli.output import show
from graphmodel.database import server
from graphmodel.database.connection import Graph, connect
from graphmodel.database.home import Home
from loaders.scoring.evaluation import evaluate

_PROGRAM = """
from loaders.scoring import forecast
if not {forecasts}:
    forecast.score_forecasts = forecast.expect_training = lambda *_: None
from api.cli.main import main
main()
"""

_RISKS = """
MATCH (revision:Revision) WHERE revision.undo_risk IS NOT NULL
RETURN collect([revision.id, revision.undo_risk]) AS risks
"""


def load_seconds(graph: Graph, dump: Path, forecasts: bool) -> float:
    """A whole process, imports and all, into the empty graph of a server that is running."""
    graph.write("MATCH (node) DETACH DELETE node")
    program = _PROGRAM.format(forecasts=forecasts)
    line = [sys.executable, "-c", program, "load", str(dump), "--home", str(graph.home)]
    start = time.perf_counter()
    subprocess.run(line, check=True, capture_output=True)
    return time.perf_counter() - start


def cost(graph: Graph, dump: Path, repeats: int) -> None:
    runs = [[load_seconds(graph, dump, on) for on in (False, True)] for _ in range(repeats)]
    without, whole = map(min, zip(*runs, strict=True))
    print(f"\n{dump.name}: {whole:.1f} s to load, {without:.1f} s without the forecasts")
    print(f"  they add {whole / without - 1:.0%} (target: at most 15%)")


def vandalism(graph: Graph, labels: Path) -> None:
    risks = dict(graph.read(_RISKS)[0]["risks"])
    with labels.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if int(row["rev_id"]) in risks]
    if rows:
        bad = [row["label"] == "bad" for row in rows]
        auc = roc_auc_score(bad, [risks[int(row["rev_id"])] for row in rows])
        print(f"  AUC {auc:.3f} on {len(rows):,} labelled revisions (target: at least 0.95)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dumps", type=Path, nargs="+", metavar="DUMP")
    parser.add_argument("--labels", type=Path, help="rev_id and label (good or bad) columns")
    parser.add_argument("--repeats", type=int, default=3, help="loads to take the best of")
    arguments = parser.parse_args()
    # NEO4J_URI would send the loads to a real graph, which is then emptied.
    os.environ.pop("NEO4J_URI", None)
    with TemporaryDirectory() as scratch:
        try:
            with connect(Path(scratch)) as graph:
                for dump in arguments.dumps:
                    cost(graph, dump, arguments.repeats)
                    if arguments.labels:
                        vandalism(graph, arguments.labels)
                    show(evaluation_rows(evaluate(graph)), Format.TABLE)
        finally:
            server.stop(Home.at(Path(scratch)))


if __name__ == "__main__":
    main()
