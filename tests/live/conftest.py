from contextlib import ExitStack

import httpx
import pytest

from loaders.dumps.reading import read_dump
from loaders.live.client import open_client
from loaders.live.mirror import Mirror
from loaders.live.scope import named_scope
from loaders.live.wiki import LiveWiki
from loaders.pipeline.load import load_batches
from loaders.scoring.scoring import score_if_stale
from loaders.writing.writer import writing
from tests.live.mediawiki import MediaWiki, absence
from tests.snapshots import differences, snapshot


@pytest.fixture(scope="session")
def _installed_wiki(tmp_path_factory):
    if reason := absence():
        pytest.skip(reason)
    wiki = MediaWiki(tmp_path_factory.mktemp("mediawiki"))
    yield wiki
    wiki.stop()


@pytest.fixture
def wiki(_installed_wiki):
    """A running MediaWiki that holds only its main page."""
    _installed_wiki.reset()
    return _installed_wiki


@pytest.fixture(autouse=True)
def _no_login(monkeypatch):
    for name in ("PHRASEGRAPH_WIKI_USERNAME", "PHRASEGRAPH_WIKI_PASSWORD"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def mirror_of(graph):
    """What a new `sync` command starts with."""
    with ExitStack() as clients:

        def mirror_of(address, titles=(), categories=()):
            url = httpx.URL(address)
            live = LiveWiki(clients.enter_context(open_client(url)))
            mirror = Mirror(graph, live)
            mirror.include(named_scope(live, url, titles, categories))
            return mirror

        yield mirror_of


@pytest.fixture
def unlike_the_dump(graph, wiki, tmp_path):
    """How the graph, once scored, differs from a fresh load of the wiki's dump. It is replaced."""

    def compare():
        with writing(graph) as writer:
            score_if_stale(writer)
        synced = snapshot(graph, without=["Sync"])
        graph.write("MATCH (node) DETACH DELETE node")
        load_batches(graph, read_dump(str(wiki.dump(tmp_path / "wiki.xml"))))
        return differences(synced, snapshot(graph))

    return compare
