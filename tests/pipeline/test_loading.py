import random
from dataclasses import replace
from itertools import pairwise

import pytest

from graphmodel.errors import InputError
from graphmodel.history import pages as page_module
from graphmodel.history.site import Site
from loaders.pipeline.load import load_batches
from loaders.pipeline.loader import loading
from loaders.pipeline.reconciling import Authority
from tests.histories import START, A, B, C, D, history, part, random_edits
from tests.snapshots import batch, differences, load, snapshot

FEN = history(("Ada", A), ("Ben", f"{A} {B}"), ("Cy", "spam"), ("Ada", f"{A} {B}"))


def rows(graph, query):
    return sorted(tuple(row.values()) for row in graph.read(query))


def alone(graph, *histories):
    graph.write("MATCH (node) DETACH DELETE node")
    load(graph, *histories)
    return snapshot(graph)


def test_a_history_becomes_the_graph_that_an_analyst_would_guess(graph):
    load(graph, FEN)

    assert rows(
        graph,
        """MATCH (a:Author)-[:WROTE]->(r:Revision)-[:OF]->(:Page {title: 'Fen'})
        RETURN r.id, a.name, r.words_added, r.words_removed, r.words_restored""",
    ) == [
        (101, "Ada", 11, 0, 0),
        (102, "Ben", 12, 0, 0),
        (103, "Cy", 1, 23, 0),
        (104, "Ada", 0, 1, 23),
    ]
    assert rows(graph, "MATCH (a)-[w:AUTHORED]->() RETURN a.name, w.words, w.share") == [
        ("Ada", 11, 11 / 23),
        ("Ben", 12, 12 / 23),
    ]
    assert rows(graph, "MATCH (a)-[:REVERTED]->(b) RETURN a.id, b.id") == [(104, 103)]
    assert rows(graph, "MATCH (:Page)-[:CURRENT]->(r)-[:FOLLOWS*3]->(f) RETURN r.id, f.id") == [
        (104, 101)
    ]
    assert rows(
        graph,
        """MATCH (r)-[:INTRODUCED]->(p:Phrase) OPTIONAL MATCH (remover)-[:REMOVED]->(p)
        RETURN r.id, p.size, p.alive, p.lifetime, p.spans, remover.id, left(p.text, 10)""",
    ) == [
        (101, 6, True, 3, [0, 2, 3], None, "Tall reeds"),
        (102, 12, True, 2, [1, 2, 3], None, "bitterns a"),
        (103, 1, False, 1, [2, 3], 104, "spam"),
    ]


def test_redirects_and_subcategories_are_linked_in_any_order(graph):
    pages = [
        history(("Ada", "#REDIRECT [[fen]]"), title="Bog", page=2),
        history(("Ada", f"{A} [[Category:Wetlands]]")),
        history(("Ada", "[[Category:Land]]"), title="Category:Wetlands", namespace=14, page=3),
    ]
    for page in pages:
        load(graph, page)

    assert rows(graph, "MATCH (a)-[:REDIRECTS_TO]->(b) RETURN a.title, b.title") == [("Bog", "Fen")]
    assert rows(graph, "MATCH (:Page {id: 1})-[:IN_CATEGORY*]->(c) RETURN c.name") == [
        ("Land",),
        ("Wetlands",),
    ]
    assert not differences(snapshot(graph), alone(graph, *reversed(pages)))


def test_a_page_stops_being_a_redirect_by_gaining_or_losing_a_revision(graph):
    bog = history(("Ada", C), ("Ben", "#REDIRECT [[Fen]]"), ("Cy", D), title="Bog", page=2)
    for positions in ([0, 1, 2], [0]):
        alone(graph, FEN, part(bog, [0, 1]))
        load(graph, FEN, part(bog, positions), complete=True)
        assert not differences(snapshot(graph), alone(graph, FEN, part(bog, positions)))


def test_loading_again_changes_nothing(graph):
    load(graph, FEN)
    before = snapshot(graph), rows(graph, "MATCH (w:Wiki) RETURN w.scored_at")

    summary = load(graph, FEN)

    assert (summary.pages_unchanged, summary.pages_written) == (1, 0)
    assert (snapshot(graph), rows(graph, "MATCH (w:Wiki) RETURN w.scored_at")) == before


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("shuffled", [False, True])
def test_a_history_in_parts_gives_the_graph_of_the_whole(graph, monkeypatch, seed, shuffled):
    monkeypatch.setattr(page_module, "BLOCK_REVISIONS", 8)
    whole, rng = history(*random_edits(seed, 40)), random.Random(seed)
    cuts = [0, *sorted(rng.sample(range(1, 40), 6)), 40]
    parts = [part(whole, range(a, b)) for a, b in pairwise(cuts)]
    if shuffled:
        rng.shuffle(parts)

    load_batches(graph, [batch(each) for each in parts])

    assert not differences(snapshot(graph), alone(graph, whole))


def test_absence_deletes_only_from_a_complete_load(graph):
    other = history(("Dee", f"{C} [[Category:Peat]]"), title="Turf", page=2)
    shorter = part(FEN, [0, 1])
    load(graph, FEN, other)
    before = snapshot(graph)

    summary = load(graph, shorter)
    assert (summary.pages_absent, summary.revisions_absent, summary.pages_removed) == (1, 3, 0)
    assert not differences(snapshot(graph), before)

    assert load(graph, shorter, complete=True).pages_removed == 1
    assert not differences(snapshot(graph), alone(graph, shorter))


def test_a_revision_claimed_by_another_page_moves_and_an_emptied_page_goes(graph):
    load(graph, FEN)
    restored = replace(FEN, header=FEN.header._replace(id=9))

    load(graph, restored)

    assert not differences(snapshot(graph), alone(graph, restored))


def test_what_was_hidden_leaves_the_graph_and_only_the_wiki_brings_it_back(graph):
    shown = history(("Ada", A), ("Secret", f"{A} {D}"), ("Ada", A))
    hidden = history(("Ada", A), (None, None), ("Ada", A))
    load(graph, shown)
    load(graph, hidden)
    load(graph, shown)
    assert not differences(snapshot(graph), alone(graph, hidden))

    with loading(graph) as loader:
        loader.add([batch(shown)], Authority(unhide=True))
    load(graph, shown)
    assert not differences(snapshot(graph), alone(graph, shown))


def test_what_a_user_attached_survives_a_replay(graph):
    load(graph, part(FEN, [1, 2]))
    graph.write("MATCH (p:Page), (r:Revision {id: 102}) CREATE (p)<-[:ABOUT]-(:Note)-[:ABOUT]->(r)")

    load(graph, FEN)

    assert rows(graph, "MATCH (:Note)-[:ABOUT]->(n) RETURN n.id") == [(1,), (102,)]


def test_another_wiki_is_refused(graph):
    load(graph, FEN)
    elsewhere = Site("Moorland", "fenwiki", "https://moor.example/wiki/Main_Page")
    with pytest.raises(InputError, match=r"test\.xml: this is Moorland.*--home"):
        load_batches(graph, [batch(history(("Dee", C), page=2), site=elsewhere)])
    with pytest.raises(InputError, match=r"revision 101.*another wiki.*--home"):
        load_batches(graph, [batch(history(("Dee", C), start=START + 1), site=Site())])
    assert not differences(snapshot(graph), alone(graph, FEN))


def test_a_database_with_someone_elses_nodes_is_refused(graph):
    graph.write("CREATE (:Author {name: 'Austen'})")
    with pytest.raises(InputError, match="Author nodes that Phrasegraph did not create"):
        load(graph, FEN)


def test_a_failed_load_keeps_whole_pages_and_marks_the_wiki_incomplete(graph):
    def breaking():
        yield replace(batch(FEN), last=False)
        raise InputError("test.xml: the file ends early.")

    with pytest.raises(InputError, match=r"ends early\. 1 whole page was written"):
        load_batches(graph, breaking())
    assert rows(graph, "MATCH (w:Wiki), (p:Page) RETURN w.complete, p.title") == [(False, "Fen")]

    load(graph, FEN)
    assert not differences(snapshot(graph), alone(graph, FEN))
