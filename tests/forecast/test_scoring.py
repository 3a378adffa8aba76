import pytest

from loaders.scoring import forecast_tables
from tests.forecast.wikis import patrolled
from tests.histories import A, history, part
from tests.snapshots import differences, load, snapshot


def without_last(page, count):
    return part(page, range(len(page.revisions) - count))


def test_updates_give_the_same_graph_as_one_load_and_a_small_one_needs_no_training(graph):
    *others, page = patrolled()
    newest = history(("Ada", A), title="New", page=9, first=9000, start=2_000_000_000)
    load(graph, *others, page, newest)
    at_once = snapshot(graph)

    graph.write("MATCH (node) DETACH DELETE node")
    load(graph, *others, without_last(page, 60))
    load(graph, page)
    with pytest.MonkeyPatch.context() as patch:
        patch.delattr(forecast_tables, "train_words")
        load(graph, newest)

    assert differences(at_once, snapshot(graph)) == []
    assert graph.read("MATCH (r:Revision) WHERE r.undo_risk IS NULL RETURN r") == []


def test_a_page_that_stops_being_content_loses_its_forecasts(graph):
    *others, page = patrolled()
    load(graph, *others, page)
    moved = type(page)(page.header._replace(namespace=2), page.revisions, page.blocks)
    load(graph, *others, moved, complete=True)

    assert graph.read(
        """MATCH (page:Page)<-[:OF]-(revision)
        WHERE revision.undo_risk IS NOT NULL OR EXISTS { (page)-[:FORECAST_FROM]->() }
        RETURN DISTINCT page.id AS id ORDER BY id"""
    ) == [{"id": 1}, {"id": 2}, {"id": 3}]
