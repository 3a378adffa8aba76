"""`phrasegraph sync`, as an operator runs it."""

import json
import subprocess
from contextlib import contextmanager

from loaders.audience.views import load_views
from tests.asking import PROGRAM, ask, command_json
from tests.histories import A, B
from tests.live.mediawiki import log_in

AUTHORS = '{ page(title: "Fen") { attribution { authors { author { name } words } } } }'


def words_by_author(graph):
    shares = ask(graph, AUTHORS)["page"]["attribution"]["authors"]
    return {share["author"] and share["author"]["name"]: share["words"] for share in shares}


def test_one_article_of_a_private_wiki(graph, wiki, monkeypatch):
    wiki.edit("Fen", A, "Anna")
    wiki.edit("Fen", f"{A} {B}", "Ben")
    wiki.set_private(True)
    log_in(monkeypatch)

    summary = command_json(graph, "sync", f"{wiki.url}/index.php?title=Fen")

    assert (summary["pages_added"], summary["revisions_read"]) == (1, 2)
    assert words_by_author(graph) == {"Anna": 11, "Ben": 12}
    state = ask(graph, "{ wiki { complete scoresStale sync { titles syncedAt recheckedAt } } }")
    sync = state["wiki"].pop("sync")
    assert state["wiki"] == {"complete": True, "scoresStale": False}
    assert sync["titles"] == ["Fen"]
    assert sync["syncedAt"] == sync["recheckedAt"] > "2020"


@contextmanager
def following(graph, wiki):
    often = ["--poll-every=0.1", "--recheck-every=0.1", "--format=json"]
    line = [*PROGRAM, "sync", wiki.url, "--follow", *often, "--home", graph.home]
    with subprocess.Popen(line, stdout=subprocess.PIPE) as process:
        try:
            yield map(json.loads, process.stdout)
        finally:
            process.kill()


def test_a_follower_sees_a_suppression_and_lets_others_write(graph, wiki, tmp_path):
    first = wiki.edit("Fen", A, "Anna")
    (tmp_path / "views.csv").write_text("title,date,views\nFen,2024-01-01,9\n")
    with following(graph, wiki) as reports:
        assert next(reports)["pages_added"] == 2
        wiki.edit("Fen", f"{A} {B}", "Ben")
        assert next(reports)["pages_updated"] == 1
        assert load_views(graph, [tmp_path / "views.csv"]).views == 9
        wiki.suppress(first, "user")
        assert next(reports)["pages_updated"] == 1
        assert words_by_author(graph) == {None: 11, "Ben": 12}
