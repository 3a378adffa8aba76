"""One real Neo4j for all tests. PHRASEGRAPH_TEST_HOME keeps it running from one run to the next."""

import os
from pathlib import Path

import pytest

from graphmodel.database import server
from graphmodel.database.connection import connect
from graphmodel.database.home import Home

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


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    """The home of the shared server, which is running."""
    kept = os.environ.get("PHRASEGRAPH_TEST_HOME")
    managed = Home.at(Path(kept) if kept else tmp_path_factory.mktemp("home"))
    server.start(managed)
    yield managed.path
    if not kept:
        server.stop(managed)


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
