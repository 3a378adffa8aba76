"""The API gives the same pages as the wiki's own dump."""

import httpx
import pytest

from graphmodel.errors import InputError
from loaders.dumps.reading import read_dump
from loaders.live.client import open_client
from loaders.live.revisions import fetch_pages
from loaders.live.survey import Survey
from loaders.live.wiki import LiveWiki
from tests.dumps.writing import dump, page, pages_of, revision
from tests.histories import A, B, C
from tests.live.mediawiki import log_in


def fetched(url):
    with open_client(httpx.URL(url)) as client:
        wiki = LiveWiki(client)
        survey = Survey(wiki)
        survey.list_wiki()
        wanted = {key: list(survey.pages[key].fingerprints()) for key in sorted(survey.pages)}
        return wiki.site, pages_of(fetch_pages(wiki, wanted))


@pytest.mark.parametrize("privileged", [False, True])
def test_the_api_equals_the_dump(wiki, tmp_path, monkeypatch, privileged):
    first = wiki.edit("Fen", A, "Anna", summary="a <start> & more")
    second = wiki.edit("Fen", f"{A} 漢字 😀", None, summary="rude")
    wiki.edit("Fen", "", "Anna", minor=1)
    wiki.edit("Fen", B)
    wiki.hide(first)
    wiki.suppress(second, "user|comment")
    old = (revision(number, f"{C} {number}", day=number % 28) for number in range(1, 60))
    wiki.import_dump(dump(page(1, *old, title="Fen")))
    wiki.edit("User:Anna/common.css", "p { color: teal }", "Anna")
    targets = "fen#Birds", "To 0", "Nowhere", "To 3", "wikipedia:fen", "Media:Fen.png"
    for number, target in enumerate(targets):
        wiki.edit(f"To {number}", f"#REDIRECT [[{target}]]")
    if privileged:
        log_in(monkeypatch)
    batches = list(read_dump(str(wiki.dump(tmp_path / "wiki.xml"))))
    assert fetched(wiki.url) == (batches[0].site, pages_of(batches))


def test_a_private_wiki(wiki, monkeypatch):
    wiki.set_private(True)
    with pytest.raises(InputError, match="is a private wiki"):
        fetched(wiki.url)
    log_in(monkeypatch, "a wrong password")
    with pytest.raises(InputError, match="refused the login of Admin@sync") as refusal:
        fetched(wiki.url)
    assert "a wrong password" not in str(refusal.value)
    log_in(monkeypatch)
    assert [history.header.title for history in fetched(wiki.url)[1]] == ["Main Page"]


def test_a_lapsed_session_is_renewed(wiki, monkeypatch):
    wiki.set_private(True)
    log_in(monkeypatch)
    with open_client(httpx.URL(wiki.api)) as client:
        wiki.end_sessions()
        before = client.requests
        assert LiveWiki(client).site.name == "Fenwiki"
        assert client.requests - before == 4
