"""QuWi against its targets: python -m benchmarks.quwi [--article XML] [--home DIR]"""

import argparse
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from graphmodel.analysis import analyse
from graphmodel.arrays import Ints, offsets_of
from graphmodel.edits import edits_of
from graphmodel.ledger import REVISION, Ledger, Runs
from graphmodel.quwi.engine import score_wiki
from graphmodel.quwi.scores import page_scores, tally_of
from graphmodel.record import WikiRecord
from graphmodel.settings import ScoringSettings
from loaders.dumps.reading import read_dump

BOT = 1


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The best of a few runs, so that loading the kernels is not counted."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def arithmetic_seconds(ledger: Ledger) -> float:
    """From the ledger to every judgment and score."""
    edits = edits_of(ledger)
    people, counted = np.unique(edits.people), np.ones(len(edits), np.bool_)
    record = WikiRecord(ScoringSettings(), ledger, edits, counted, people, [], people == BOT)

    def score() -> None:
        journal = score_wiki(record).journal
        page_scores(journal, tally_of(journal))

    return seconds(score)


def generated(pages: int, edits: int) -> Ledger:
    """Every other edit is one bot's. Each adds words, and a third of those go within five edits."""
    random, count = np.random.default_rng(0), pages * edits
    positions: Ints = np.arange(count)
    rows = np.zeros(count, REVISION)
    rows["id"], rows["page"], rows["readable"] = positions, positions // edits, True
    rows["time"] = np.sort(random.integers(10**9, size=(pages, edits))).ravel()
    rows["author"] = np.where(positions % 2, BOT, BOT + random.zipf(1.3, count))
    ends = positions + random.integers(1, 6, count)
    deleted = (random.random(count) < 1 / 3) & (ends // edits == rows["page"])
    toggles = np.column_stack((positions, ends))[np.column_stack((rows["readable"], deleted))]
    words = Runs(positions, np.ones(count, np.int32), offsets_of(1 + deleted), toggles)
    characters = random.integers(1, 500, count)
    return Ledger(rows, words, characters, words, np.zeros(count + 1, np.int64), positions[:0])


def article(path: Path) -> None:
    parsing = seconds(lambda: list(read_dump(str(path))))
    pages = [page for batch in read_dump(str(path)) for page in batch.pages]
    scoring = arithmetic_seconds(Ledger.join([analyse(page).ledger for page in pages]))
    print(f"{path.name}: arithmetic {scoring:.2f} s, parsing {parsing:.2f} s")
    print(f"  ratio {scoring / parsing:.2f} (target: at most 1)")


def scale() -> None:
    for pages, edits in ((20_000, 10), (2_000, 100), (200, 1_000)):
        taken = arithmetic_seconds(generated(pages, edits))
        print(f"A 100,000-edit bot among 100,000 other edits, on {pages:,} pages: {taken:.2f} s")
    print("  (target: under 10 s)")
    small, large = (arithmetic_seconds(generated(pages, 20)) for pages in (2_000, 20_000))
    print(f"Ten times the pages: {large / small:.1f} times the time (target: at most 12)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--article", type=Path, help="plain XML of a long history")
    arguments = parser.parse_args()
    if arguments.article:
        article(arguments.article)
    scale()


if __name__ == "__main__":
    main()
