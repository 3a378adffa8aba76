"""One real Neo4j for all tests. PHRASEGRAPH_TEST_HOME keeps it running from one run to the next."""

import os
from contextlib import contextmanager
from pathlib import Path

import pytest

from graphmodel.database import server
from graphmodel.database.connection import connect
from graphmodel.database.home import Home
from loaders.demo.loading import load_demo

SHARED = Path(__file__).parents[2] / "shared"


@pytest.fixture(scope="session", autouse=True)
def _away_from_real_graphs(tmp_path_factory):
    """Tests empty the graph, so neither they nor their commands may find the developer's own."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("NEO4J_")]:
            patch.delenv(name)
        default = Home.at(tmp_path_factory.mktemp("default-home"))
        patch.setenv("PHRASEGRAPH_HOME", str(default.path))
        yield
        server.stop(default)


@contextmanager
def _running(name, tmp_path_factory):
    kept = os.environ.get("PHRASEGRAPH_TEST_HOME")
    managed = Home.at(Path(kept, name) if kept else tmp_path_factory.mktemp("home"))
    server.start(managed)
    yield managed.path
    if not kept:
        server.stop(managed)


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """The home of the shared server, which is running."""
    with _running(".", tmp_path_factory) as path:
        yield path


@pytest.fixture(scope="session")
def demo(tmp_path_factory):
    """A connection to a second server, which holds the demo wiki. Leave that as it is."""
    with _running("demo", tmp_path_factory) as path, connect(path) as graph:
        graph.write("MATCH (node) DETACH DELETE node")
        load_demo(graph)
        yield graph


@pytest.fixture
def graph(home):
    """A connection to the shared server, with no nodes. Indexes stay."""
    with connect(home) as graph:
        graph.write("MATCH (node) DETACH DELETE node")
        yield graph


@pytest.fixture(scope="session")
def shared():
    """Real dumps and odd cases, which are kept beside the checkout."""
    if not SHARED.is_dir():
        pytest.skip("needs the folder ../shared, which is not part of the repository")
    return SHARED
