"""Newer dumps, and several commands at once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from graphmodel.errors import BusyError
from graphmodel.schema import catalogue
from loaders.audience.ratings import load_ratings
from loaders.audience.views import load_views
from loaders.dumps.reading import read_dump
from loaders.pipeline.load import LoadOptions, load_batches
from loaders.pipeline.loader import loading
from tests.dumps.writing import pages_of
from tests.histories import A, B, history, part, random_edits
from tests.snapshots import batch, differences, load, snapshot


def empty(graph):
    graph.write("MATCH (node) DETACH DELETE node")


def page_ids(graph):
    return set(graph.read("MATCH (n:Page) RETURN collect(n.id) AS ids")[0]["ids"])


def test_two_snapshots_of_a_real_wiki(graph, shared, tmp_path):
    dumps = [list(read_dump(str(path))) for path in sorted(shared.glob("corpus/wikis/jiaxing*"))]
    old, new = ({h.header.id: h for h in pages_of(dump)} for dump in dumps)
    # Most pages are the same in both, and a sample of those will do.
    alike = {page for page in old if page % 30 and old[page] == new[page]}
    may, july = (
        [batch(*(h for h in pages_of(dump) if h.header.id not in alike), site=dump[0].site)]
        for dump in dumps
    )
    edited = [
        h
        for page, h in old.items()
        if page in new and new[page].header == h.header and new[page].revisions != h.revisions
    ]
    ratings, views = tmp_path / "ratings.csv", tmp_path / "views.csv"
    ratings.write_text(
        "reader,revision,stars,date\n"
        + "".join(f"Mei,{h.revisions[-1].id},4,2023-05-09\n" for h in edited)
    )
    views.write_text(
        "title,date,views\n" + "".join(f"{h.header.title},2023-05-07,9\n" for h in edited)
    )

    def first_load(dump):
        empty(graph)
        load_batches(graph, dump)
        assert load_ratings(graph, [ratings]).votes == len(edited) > 5
        assert load_views(graph, [views]).views == 9 * len(edited)

    first_load(july)
    july_alone = snapshot(graph)
    first_load(may)
    may_alone = snapshot(graph)

    summary = load_batches(graph, july, LoadOptions(complete=True))
    assert summary.pages_unchanged == sum(new[page] == old[page] for page in old.keys() - alike)
    assert not differences(snapshot(graph), july_alone)

    summary = load_batches(graph, may)
    assert (summary.pages_absent, summary.revisions_absent, summary.pages_written) == (6, 108, 0)
    assert not differences(snapshot(graph), july_alone)

    load_batches(graph, may, LoadOptions(complete=True))
    assert not differences(snapshot(graph), may_alone)


def test_ratings_and_views_outlive_their_page(graph, tmp_path):
    fen, bog = history(("Ada", A)), history(("Ben", B), title="Bog", page=2)
    (tmp_path / "ratings.csv").write_text("reader,revision,stars\nCy,101,4\n")
    (tmp_path / "views.csv").write_text("title,date,views\nFen,2024-01-01,9\n")
    load(graph, fen, bog)
    load_ratings(graph, [tmp_path / "ratings.csv"])
    load_views(graph, [tmp_path / "views.csv"])
    before = snapshot(graph)

    load(graph, bog, complete=True)
    assert page_ids(graph) == {2}
    load(graph, fen, bog)

    assert not differences(snapshot(graph), before)


def test_the_links_that_follow_a_bulk_import_are_made_by_the_next_load(graph):
    pages = [
        history(("Ada", f"{A} [[Category:Wetlands]]")),
        history(("Ada", "#REDIRECT [[Fen]]"), title="Bog", page=2),
        history(("Ada", "[[Category:Land]]"), title="Category:Wetlands", namespace=14, page=3),
    ]
    load(graph, *pages)
    whole = snapshot(graph)
    graph.write("MATCH ()-[link:REDIRECTS_TO]->() DELETE link")
    graph.write("MATCH (:Category)-[link:IN_CATEGORY]->() DELETE link")
    graph.write("MATCH (wiki:Wiki) SET wiki.complete = false")

    load(graph, *pages)

    assert not differences(snapshot(graph), whole)


def test_a_second_load_waits_for_the_first(graph):
    whole = history(*random_edits(1, 30))
    with ThreadPoolExecutor() as threads:
        loads = [threads.submit(load, graph, part(whole, range(at, 30, 3))) for at in range(3)]
    assert sorted(each.result().pages_added for each in loads) == [0, 0, 1]
    together = snapshot(graph)

    empty(graph)
    load(graph, whole)
    assert not differences(together, snapshot(graph))


def test_a_writer_that_stalled_past_its_lease_writes_nothing(graph):
    load(graph, history(("Ada", A)))
    with loading(graph) as stalled:
        graph.write("MATCH (lease:Lease) SET lease.expires = datetime() - duration('PT1S')")
        load(graph, history(("Ada", A)))
        with pytest.raises(BusyError):
            stalled.add([batch(history(("Ben", B), title="Bog", page=2))])
    assert page_ids(graph) == {1}


def test_one_word_400_000_times(graph):
    spam = "spam " * 400_000
    load(graph, history(("Ada", A), ("Cy", spam), ("Cy", f"ham {spam}"), ("Ben", f"{A} {B}")))

    assert graph.read(
        "MATCH (a)-[w:AUTHORED]->() RETURN a.name AS name, w.words AS words ORDER BY name"
    ) == [
        {"name": "Ada", "words": 11},
        {"name": "Ben", "words": 12},
    ]
    assert graph.read("MATCH (p:Phrase) RETURN count(*) AS runs")[0]["runs"] < 10


def test_a_users_own_data_is_left_alone(graph):
    for kind in catalogue.RELATIONSHIP_TYPES:
        graph.write(f"CREATE (:Mine {{id: 1, key: 1, name: 'Fen'}})-[:{kind}]->(:Mine {{id: 101}})")
    before = snapshot(graph)

    load(graph, history(("Ada", A), ("Ben", "[[Category:Fen]]")))
    load(graph, history(("Ada", A), ("Ben", None), ("Cy", B)))
    load(graph, history(("Ben", B), title="Bog", page=2), complete=True)

    assert snapshot(graph, without=[node.label for node in catalogue.NODES]) == before
