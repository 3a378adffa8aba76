from dataclasses import replace

import pytest

from graphmodel import mapping
from graphmodel.errors import InputError
from loaders.demo import write_demo
from loaders.dumps.reading import read_dump
from loaders.pipeline.load import LoadOptions, load_batches
from tests.asking import command_json
from tests.histories import history, part, random_edits
from tests.snapshots import batch, differences, snapshot

AWKWARD = 'a "quoted", text;\\\r\nwith \\" and \n\n== = ==\n \t ends \\'


def test_the_importer_gives_the_graph_that_bolt_does_even_after_a_fault(
    graph, tmp_path, monkeypatch
):
    batches = list(read_dump(str(write_demo(tmp_path).dump)))
    # Its start comes second and so waits for the graph. Being a talk page, it changes no score.
    split = history(*random_edits(1, 300), title="Talk:Split", page=900, namespace=1)
    odd = history(('"Q", \\', AWKWARD), ("Ben", ""), ("Cy", AWKWARD), title='A "b", c;d', page=990)
    for pages in ([part(split, range(20, 300)), odd], [part(split, range(30))]):
        batches.append(batch(*pages, site=batches[0].site))
    load_batches(graph, batches, LoadOptions(bulk=False))
    over_bolt, scores_over_bolt = snapshot(graph), snapshot(graph, without=["Wiki"])
    graph.write("MATCH (node) DETACH DELETE node")
    server = command_json(graph, "db", "status")["pid"]

    def breaking():
        yield from (replace(each, last=False) for each in batches)
        raise InputError("test.xml: the file ends early.")

    monkeypatch.setattr(mapping, "MAPPED_BYTES", 64)
    with pytest.raises(InputError, match="whole pages were written"):
        load_batches(graph, breaking(), LoadOptions(bulk=True))
    assert graph.read("MATCH (model:Model) WHERE size(model.biases) > 0 RETURN model.name")
    assert not differences(snapshot(graph, without=["Wiki"]), scores_over_bolt)
    summary = load_batches(graph, batches)

    assert command_json(graph, "db", "status")["pid"] != server
    assert summary.pages_written == 0
    assert not differences(snapshot(graph), over_bolt)
