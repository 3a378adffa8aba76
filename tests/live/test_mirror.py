"""Whatever happens on a real wiki, the graph ends as a fresh load of its dump would."""

import os
import random
from contextlib import suppress

import pytest
import zstandard

from graphmodel.errors import InputError, LimitError, NotFoundError
from graphmodel.history.site import Site
from graphmodel.schema import catalogue
from graphmodel.schema.declaration import TextIndex
from loaders.dumps.reading import read_dump
from loaders.live import scope
from loaders.live.following import Intervals, follow
from loaders.live.scope import Scope
from loaders.pipeline.load import load_batches
from loaders.writing.writer import writing
from tests.dumps.writing import dump, page, revision
from tests.histories import A, B, C, D, history
from tests.live.mediawiki import RefusedError, log_in
from tests.snapshots import batch


def titles(graph):
    return sorted(row["title"] for row in graph.read("MATCH (p:Page) RETURN p.title AS title"))


def import_old(wiki, title, text, day=1):
    """These are dated years ago, so only the log tells of them, and they can be merged."""
    wiki.import_dump(dump(page(1, revision(1, text, day=day), title=title)))


def test_each_logged_event_is_applied_without_a_recheck(wiki, mirror_of, unlike_the_dump):
    for title in ("Bog", "Carr", "Dyke", "Mere", "Lode", "Holt"):
        import_old(wiki, title, f"{title}: {C} [[Category:{title}s]]")
    first = wiki.edit("Fen", A, "Anna")
    second = wiki.edit("Fen", f"{A} {B}", "Ben", summary="eels")
    wiki.edit("Fen", f"{B} {A}", None)
    wiki.edit("Holt", "#REDIRECT [[Fen]]")
    wiki.hide(first)
    mirror = mirror_of(wiki.url)
    mirror.recheck()

    wiki.edit("Fen", f"{B} {A} {D}", "Anna")
    wiki.unhide(first)
    wiki.hide(second, "content|user|comment")
    wiki.move("Bog", "Talk:Marsh")
    wiki.delete("Carr")
    wiki.delete("Dyke")
    wiki.edit("Dyke", D)
    wiki.restore("Dyke")
    wiki.merge("Mere", "Fen")
    import_old(wiki, "Lode", A, day=2)
    wiki.delete("Holt")
    wiki.restore("Holt", timestamps="2020-01-01T00:00:00Z")
    wiki.rename("Anna", "Annis")
    mirror.catch_up()

    assert not unlike_the_dump()


@pytest.mark.parametrize("seed", range(int(os.environ.get("PHRASEGRAPH_TEST_SEEDS", 1))))
def test_any_sequence_of_events(wiki, mirror_of, unlike_the_dump, monkeypatch, seed):
    # Without an overlap, less is repaired by being seen twice.
    monkeypatch.setattr("loaders.live.mirror.OVERLAP_SECONDS", 0)
    rng, users, saved = random.Random(seed), ["Anna", "Ben", None], [1]

    def title():
        return rng.choice(("Fen", "Bog", "Talk:Fen", "Category:Land"))

    def text():
        sentences = " ".join(rng.sample([A, B, C, D, "[[Category:Land]]"], rng.randint(0, 4)))
        return f"#REDIRECT [[{title()}]]" if rng.random() < 0.2 else sentences

    events = {
        lambda: saved.append(wiki.edit(title(), text(), rng.choice(users)) or 1): 8,
        lambda: wiki.move(title(), title(), **rng.choice(({}, {"noredirect": 1}))): 4,
        lambda: wiki.delete(title()): 2,
        lambda: wiki.restore(title()): 3,
        lambda: wiki.merge(title(), title()): 3,
        lambda: import_old(wiki, title(), text(), rng.randint(1, 28)): 2,
        lambda: wiki.protect(title()): 1,
        lambda: wiki.hide(rng.choice(saved), rng.choice(("content", "user", "comment"))): 3,
        lambda: wiki.unhide(rng.choice(saved)): 1,
    }
    mirror = mirror_of(wiki.url)
    for _ in range(6):
        for event in rng.choices([*events], [*events.values()], k=7):
            with suppress(RefusedError):
                event()
        mirror.catch_up()

    assert not unlike_the_dump()


def traces(graph, word):
    """The properties, compressed or not, and the full-text indexes that have a word."""
    found = set()
    rows = graph.read(
        """MATCH (n) RETURN labels(n)[0] AS kind, properties(n) AS properties
        UNION ALL MATCH ()-[r]->() RETURN type(r) AS kind, properties(r) AS properties"""
    )
    for row in rows:
        for name, value in row["properties"].items():
            packed = isinstance(value, bytes | bytearray)
            if word in repr(zstandard.decompress(value) if packed else value).lower():
                found.add(f"{row['kind']}.{name}")
    search = "CALL db.index.fulltext.queryNodes($index, $word) YIELD node RETURN 1"
    indexes = (each.name for each in catalogue.ELEMENTS if isinstance(each, TextIndex))
    return found | {index for index in indexes if graph.read(search, index=index, word=word)}


def test_what_is_suppressed_leaves_every_property_and_index(
    graph, wiki, mirror_of, unlike_the_dump, monkeypatch
):
    monkeypatch.setattr("graphmodel.history.pages.BLOCK_REVISIONS", 2)
    log_in(monkeypatch)
    wiki.edit("Fen", A, "Anna")
    leak = wiki.edit("Fen", f"{A} Zyzzyva [[Category:Zyzzyva]]", None, summary="zyzzyva")
    wiki.edit("Zyzzyva", f"Zyzzyva {C}", None)
    wiki.edit("Bog", B, "Zyzzyva")
    wiki.edit("Bog", C, "Anna")
    mirror = mirror_of(wiki.url)
    mirror.recheck()
    wiki.edit("Fen", A, "Anna")
    mirror.recheck()
    mirror.score()
    assert traces(graph, "zyzzyva") >= {
        *("Chunk.texts", "Checkpoint.data", "Phrase.text", "Revision.comment"),
        *("Author.name", "Page.title", "phrase_words"),
    }

    wiki.suppress(leak, "content|comment")
    wiki.suppress_user("Zyzzyva")
    wiki.delete("Zyzzyva")
    mirror.recheck()

    assert not traces(graph, "zyzzyva")
    assert not unlike_the_dump()


def test_a_sync_after_a_dump_fetches_only_what_differs(graph, wiki, mirror_of, tmp_path):
    wiki.edit("Fen", A)
    wiki.edit("Bog", B)
    load_batches(graph, read_dump(str(wiki.dump(tmp_path / "wiki.xml"))))
    wiki.edit("Fen", f"{A} {C}")

    summary = mirror_of(wiki.url).recheck()
    assert (summary.revisions_read, summary.pages_updated, summary.pages_unchanged) == (1, 1, 2)
    assert mirror_of(wiki.url).recheck().revisions_read == 0


def test_named_pages_and_categories(graph, wiki, mirror_of):
    wiki.edit("Fen", A)
    wiki.edit("Marsh", "#REDIRECT [[Fen]]")
    wiki.edit("Eel", "[[Category:Fish]]")
    wiki.edit("Peat", C)
    mirror_of(f"{wiki.url}/index.php/marsh").recheck()
    assert titles(graph) == ["Fen", "Marsh"]

    mirror_of(wiki.url, categories=["fish"]).catch_up()
    assert titles(graph) == ["Eel", "Fen", "Marsh"]

    mirror = mirror_of(wiki.url)
    wiki.move("Fen", "Great Fen", noredirect=1)
    wiki.delete("Marsh")
    wiki.edit("Marsh", B)
    wiki.edit("Peat", D)
    assert mirror.catch_up().revisions_read == 2
    assert titles(graph) == ["Eel", "Great Fen", "Marsh"]
    wiki.edit("Pike", "[[Category:Fish]]")
    mirror.recheck()
    assert titles(graph) == ["Eel", "Great Fen", "Marsh", "Pike"]

    mirror.include(Scope(whole_wiki=True))
    mirror.catch_up()
    assert titles(graph) == ["Eel", "Great Fen", "Main Page", "Marsh", "Peat", "Pike"]


def test_refusals_leave_the_graph_alone(graph, wiki, mirror_of, monkeypatch):
    with pytest.raises(NotFoundError, match="Fenwiki has no page “Nowhere”"):
        mirror_of(wiki.url, titles=["nowhere"])
    with pytest.raises(NotFoundError, match="no pages in the category “Fish”"):
        mirror_of(f"{wiki.url}/index.php?title=Category:Fish")
    with pytest.raises(InputError, match="once for each title"):
        mirror_of(wiki.url, titles=["Fen|Bog"])
    monkeypatch.setattr(scope, "MOST_EDITS_UNASKED", 0)
    with pytest.raises(LimitError, match="--page or --category"):
        mirror_of(wiki.url)
    assert not graph.read("MATCH (node) RETURN node")

    load_batches(graph, [batch(history(("Ada", A)), site=Site("Moorland", "moorwiki"))])
    with pytest.raises(InputError, match=r"api\.php: this is Fenwiki.*--home"):
        mirror_of(wiki.url)
    assert titles(graph) == ["Fen"]


def test_following(graph, wiki, mirror_of):
    def ask(query):
        return [value for row in graph.read(query) for value in row.values()]

    slow = Intervals(poll=0, recheck=3600, score=3600)
    wiki.edit("Fen", A, "Anna")
    wiki.edit("Bog", B, "Tidy")
    wiki.set_bot("Tidy")
    looks = follow(mirror_of(wiki.url), slow)
    assert next(looks).pages_added == 3

    scored = "MATCH (w:Wiki) RETURN w.scores_stale"
    assert next(looks).pages_written == 0
    assert ask(scored) == [False]
    with writing(graph):  # Looking at a quiet wiki needs no lease.
        assert next(looks).pages_written == 0
    assert ask("MATCH (a:Author {flagged_bot: true}) RETURN a.name, a.bot") == ["Tidy", True]

    wiki.set_bot("Tidy", False)
    wiki.edit("Fen", f"{A} {B}", "Tidy")
    assert next(looks).pages_updated == 1
    next(looks)
    assert ask("MATCH (a:Author {flagged_bot: true}) RETURN a") == []
    assert ask(scored) == [True]

    wiki.edit("Fen", A, "Anna")
    resumed = next(follow(mirror_of(wiki.url), slow))
    assert (resumed.pages_updated, resumed.pages_unchanged) == (1, 0)
