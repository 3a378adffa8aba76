import pytest

from tests.live.mediawiki import MediaWiki, absence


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
