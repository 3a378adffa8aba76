"""What scoring leaves in the graph, after any sequence of loads, changes and interruptions."""

import pytest

from graphmodel.quwi import journal
from loaders.pipeline.load import load_batches
from loaders.scoring import quwi as step
from tests.asking import command
from tests.histories import DAY, START, A, B, C, D, history, part, random_edits
from tests.snapshots import batch, differences, load, snapshot

FEN = history(("Ada", f"{A} {B}"), ("Ben", A), ("Cy", f"{A} {B}"), ("Dee", f"{A} {B}\n\n{C}"))
PAGES = [history(*random_edits(page, 12), title=f"Page {page}", page=page) for page in (1, 2, 3)]


def rows(graph, query):
    return sorted(tuple(row.values()) for row in graph.read(query))


def alone(graph, *histories):
    graph.write("MATCH (node) DETACH DELETE node")
    load(graph, *histories)
    return snapshot(graph)


def test_figure_5_in_the_graph(graph):
    load(graph, FEN, history(("Eve", D), title="Talk:Fen", page=2, namespace=1))

    assert rows(
        graph,
        """MATCH (a)-[:WROTE]->()-[:MADE]->(c:Contribution)
        RETURN c.id, a.name, c.deletion, c.size, c.surviving, c.readers""",
    ) == [
        (-102, "Ben", True, 63, 0, 2),
        (101, "Ada", False, 117, 117, 3),
        (104, "Dee", False, 59, 59, 0),
    ]
    assert rows(graph, "MATCH (r:Reader)-[j:JUDGED]->(c) RETURN r.name, c.id, j.value") == [
        ("Ben", 101, 54 / 117),
        ("Cy", -102, 0),
        ("Cy", 101, 1),
    ]
    assert rows(graph, "MATCH (r:Reader)-[read:READ]->(p) RETURN r.name, read.revision") == [
        ("Ada", 101),
        ("Ben", 102),
        ("Cy", 103),
        ("Dee", 104),
    ]


def test_the_order_of_files_does_not_matter(graph):
    halves = [part(page, cut) for page in PAGES for cut in (range(7), range(7, 12))]
    load_batches(graph, [batch(half) for half in halves[:2:-1]])
    load_batches(graph, [batch(half) for half in halves[2::-1]])

    assert not differences(snapshot(graph), alone(graph, *PAGES))


def test_a_new_edit_rewrites_only_its_page(graph):
    bog = history(("Ben", C), ("Ada", f"{C} {D}"), title="Bog", page=2, start=START - 9 * DAY)
    load(graph, part(FEN, range(3)), bog)
    graph.write("MATCH (journal:Journal) SET journal.seen = true")

    load(graph, FEN)

    assert rows(graph, "MATCH (p)-[:JUDGED_IN]->({seen: true}) RETURN p.title") == [("Bog",)]
    graph.write("MATCH (journal:Journal) REMOVE journal.seen")
    assert not differences(snapshot(graph), alone(graph, FEN, bog))


def test_a_page_that_is_no_longer_content_is_cleared(graph):
    redirected = history(("Eve", C), ("Flo", D), ("Eve", "#REDIRECT [[Fen]]"), title="Bog", page=2)
    moved = history(("Gil", C), ("Flo", D), title="Turf", page=3)
    load(graph, FEN, part(redirected, range(2)), moved)
    moved = history(("Gil", C), ("Flo", D), ("Gil", D), title="Talk:Turf", page=3, namespace=1)

    load(graph, redirected, moved)

    assert rows(graph, "MATCH (p:Page) WHERE p.readers IS NOT NULL RETURN p.title") == [("Fen",)]
    assert not differences(snapshot(graph), alone(graph, FEN, redirected, moved))


def test_an_interrupted_scoring_resumes_to_the_same_graph(graph, monkeypatch):
    whole = alone(graph, *PAGES)
    command(graph, "score", "--attention", 0.2)
    write, written = step.write, []

    def write_until_interrupted(transaction, tables):
        write(transaction, tables)
        written.append(tables)
        if len(written) == 2:
            raise InterruptedError

    monkeypatch.setattr(journal, "_ROWS_AT_ONCE", 1)
    monkeypatch.setattr(step, "write", write_until_interrupted)
    with pytest.raises(InterruptedError):
        command(graph, "score", "--attention", 0.5)

    load(graph, *PAGES)

    assert [tables[-1].columns["page"] for tables in written] == [[1], [2], [2], [3]]
    assert not differences(snapshot(graph), whole)
