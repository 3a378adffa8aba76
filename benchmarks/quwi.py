"""QuWi against its targets: python -m benchmarks.quwi [--article XML] [--home DIR]"""

import argparse
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from api.graphql.context import Context
from api.graphql.running import run_query
from graphmodel.arrays import Ints, offsets_of
from graphmodel.database.connection import connect
from graphmodel.ledgers.analysis import analyse
from graphmodel.ledgers.edits import edits_of
from graphmodel.ledgers.ledger import REVISION, Ledger, Runs
from graphmodel.ledgers.record import WikiRecord
from graphmodel.quwi.engine import score_wiki
from graphmodel.quwi.scores import page_scores, tally_of
from graphmodel.settings import ScoringSettings
from loaders.dumps.reading import read_dump

BOT = 1

_MOST_READ = "MATCH (page:Page) WHERE page.readers > 0 WITH page ORDER BY page.readers DESC LIMIT 5"
_PAGES = f"{_MOST_READ} RETURN page.title AS subject"
_LATEST_REVISIONS = f"{_MOST_READ} RETURN page.readable_revision AS subject"
_PEOPLE = """
MATCH (reader:Reader) RETURN reader.name AS subject
ORDER BY COUNT { (reader)-[:READ]->() } DESC LIMIT 5
"""

_TERMS = "{ totalCount nodes { weight value amount page { title } contribution { id size } } }"
_EXPLANATIONS = {
    name: (f"query($of: String!) {{ {root} {{ quwi {{ {terms} {_TERMS} }} }} }}", subjects)
    for name, root, terms, subjects in (
        ("a page", "page(title: $of)", "score terms", _PAGES),
        ("an author", "author(name: $of)", "authorScore authorTerms", _PEOPLE),
        ("a reader", "author(name: $of)", "readerScore readerTerms", _PEOPLE),
    )
}
_PROPAGATION = """
query($of: Long!) { revision(id: $of) { quwi { propagation {
  contributions { nodes { contribution { id } value before { score } after { score } } }
  editor { ...change } authors { nodes { ...change } } readers { nodes { ...change } } } } } }
fragment change on PersonChange {
  author { name } before { authorScore readerScore } after { authorScore readerScore } }
"""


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


def questions(home: Path) -> None:
    """Through GraphQL, for the most active people and the most read pages of a loaded wiki."""
    with connect(home, create=False) as graph:

        def slowest(query: str, subjects: str) -> float:
            def ask(subject: object) -> None:
                assert "errors" not in run_query(Context(graph), query, {"of": subject})

            return max(seconds(partial(ask, row["subject"])) for row in graph.read(subjects))

        for name, (query, subjects) in _EXPLANATIONS.items():
            print(f"Explaining {name}: {1000 * slowest(query, subjects):.0f} ms")
        print("  (target: under 100 ms)")
        taken = slowest(_PROPAGATION, _LATEST_REVISIONS)
        print(f"An edit's propagation: {taken:.2f} s (target: under 1 s)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--article", type=Path, help="plain XML of a long history")
    parser.add_argument("--home", type=Path, help="a loaded wiki, to time questions on")
    arguments = parser.parse_args()
    if arguments.article:
        article(arguments.article)
    if arguments.home:
        questions(arguments.home)
    scale()


if __name__ == "__main__":
    main()
