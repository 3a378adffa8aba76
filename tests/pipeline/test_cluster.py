import os
import signal

import pytest
from distributed import LocalCluster

from graphmodel.errors import InputError
from loaders.demo.export import write_dump
from loaders.demo.story import read_cast, read_stories
from loaders.demo.wiki import SITE, play
from loaders.pipeline.cluster import load_on_cluster
from loaders.pipeline.load import LoadOptions
from tests.asking import command
from tests.snapshots import differences, snapshot


class Killer:
    """Kills a worker as the first batch is written, while it holds or computes later ones."""

    def __init__(self, pid):
        self.pid = pid

    def passed(self, batch):
        if self.pid:
            os.kill(self.pid, signal.SIGKILL)
        self.pid = None

    def stage(self, description):
        pass


def test_a_cluster_that_loses_a_worker_gives_the_local_graph(graph, tmp_path):
    pages = play(read_stories(), read_cast())
    files = [str(write_dump(tmp_path / f"{n}.xml", SITE, pages[n::8])) for n in range(8)]
    command(graph, "load", *files)
    local = snapshot(graph)
    graph.write("MATCH (node) DETACH DELETE node")

    with LocalCluster(
        n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        killer, address = Killer(cluster.workers[0].pid), cluster.scheduler_address
        load_on_cluster(graph, address, files, LoadOptions(), killer)
        assert killer.pid is None
        assert not differences(snapshot(graph), local)

        with pytest.raises(InputError, match=r"absent\.xml: there is no such file"):
            command(graph, "load", tmp_path / "absent.xml", "--scheduler", address)
