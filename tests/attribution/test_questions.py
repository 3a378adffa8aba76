import random

import pytest

from graphmodel.choices import Method
from graphmodel.errors import NotFoundError
from graphmodel.history import pages as page_module
from graphmodel.ledgers.analysis import attribute
from graphmodel.text.words import folded
from queries.attribution.find import find
from queries.attribution.shares import wiki_shares
from queries.attribution.words import Attribution
from queries.texts import texts_of
from tests.asking import ask, command, command_json, error_of
from tests.histories import A, B, C, D, history, part, random_edits
from tests.snapshots import load

FEN = history(
    ("Ada", f"{A} [[Category:Wetlands]]"),
    ("Ben", f"{A} {B} [[Category:Wetlands]]"),
    ("Cy", f"{A} {B} {D} [[Category:Wetlands]]"),
    (None, f"{A} {B}\n\n== Peat ==\n{C} [[Category:Wetlands]]"),
)
SHARES = "{ author { name } words }"


def shares(found):
    return [(share["author"] and share["author"]["name"], share["words"]) for share in found]


def test_every_revision_comes_back_with_the_origins_of_its_own_analysis(graph, monkeypatch):
    monkeypatch.setattr(page_module, "BLOCK_REVISIONS", 8)
    edits = random_edits(5, 30)
    whole = history(*edits)
    load(graph, whole)

    texts = texts_of(graph, [revision.id for revision in whole.revisions])

    assert {text.position: text.text for text in texts.values()} == {
        position: text for position, (_, text) in enumerate(edits) if text is not None
    }
    for text in texts.values():
        for method in Method:
            words, origins = attribute(part(whole, range(text.position + 1)), method)
            found = Attribution(text, method)
            assert (found.words, found.origins) == (words.decode().split(), [*(origins + 101)])


def test_shares_roll_up_from_sentences_to_the_wiki(graph):
    turf = history(("Ben", f"{D} [[Category:Bogs]]"), title="Turf", page=2)
    bogs = history(("Dee", "[[Category:Wetlands]]"), title="Category:Bogs", namespace=14, page=3)
    load(graph, FEN, turf, bogs)

    data = ask(
        graph,
        f"""{{ page(title: "fen") {{ attribution {{ authors {SHARES}
            sentences: parts(level: SENTENCE) {{ text }}
            sections: parts(level: SECTION) {{ heading authors {SHARES} }} }} }}
          category(name: "Category:wetlands") {{ authors {{ nodes {SHARES} }} }}
          wiki {{ authors(method: PHRASE) {{ nodes {SHARES} }} }} }}""",
    )

    page = data["page"]["attribution"]
    assert sorted(shares(page["authors"]), key=str) == [("Ada", 13), ("Ben", 12), (None, 13)]
    assert [each["text"] for each in page["sentences"]][:4] == [A, B, "== Peat ==", C]
    assert [(each["heading"], shares(each["authors"])) for each in page["sections"]] == [
        (None, [("Ben", 12), ("Ada", 11)]),
        ("Peat", [(None, 13), ("Ada", 2)]),
    ]
    assert dict(shares(data["category"]["authors"]["nodes"])) == {"Ben": 24, "Ada": 13, None: 13}
    assert dict(shares(data["wiki"]["authors"]["nodes"])) == {"Ben": 24, "Ada": 11, None: 15}


def test_a_page_whose_current_text_is_missing_says_which_revision_it_shows(graph):
    load(graph, history(("Ada", A), ("Ben", None), ("Cy", f"{A} {B}"), ("Dee", None)))

    data = ask(
        graph,
        """{ page(id: 1) { current { id unreadable attribution { words } }
             attribution { revision { id } uncertain } } }""",
    )

    assert data["page"] == {
        "current": {"id": 104, "unreadable": "hidden", "attribution": None},
        "attribution": {"revision": {"id": 103}, "uncertain": [False] * 11 + [True] * 12},
    }


def test_find_names_the_writer_and_the_remover_of_deleted_words(graph):
    load(graph, FEN, history(("Dee", D), title="Mills", page=2, start=0))

    rows = command_json(graph, "find", 'STEAM, "pumps"')

    assert [(r["page"], r["written_by"], r["alive"], r["removed_in"]) for r in rows] == [
        ("Mills", "Dee", True, None),
        ("Fen", "Cy", False, 104),
    ]
    assert error_of(graph, '{ find(text: "?!") { totalCount } }')[0] == "BAD_INPUT"
    assert error_of(graph, '{ find(text: "a", page: "Nil") { totalCount } }')[0] == "NOT_FOUND"


def test_find_agrees_with_searching_every_text(graph, monkeypatch):
    monkeypatch.setattr(page_module, "BLOCK_REVISIONS", 8)
    edits, rng = [edit for edit in random_edits(2, 40) if edit[1]], random.Random(0)
    load(graph, history(*edits))
    texts = [f" {folded(text)}" for _, text in edits]

    for _ in range(40):
        words = rng.choice(texts).split()
        start = rng.randrange(len(words))
        wanted = " ".join(words[start : start + rng.choice((1, 2, 5, 6))])
        present = [False, *(f" {wanted} " in text for text in texts)]
        changes = [101 + at for at in range(len(texts)) if present[at] != present[at + 1]]

        [found] = find(graph, wanted)
        assert [event.revision_id for event in found.events] == changes


def test_blame_gives_each_stretch_its_author_and_keeps_escapes_from_the_terminal(graph):
    load(graph, history(("Ada", A), ("=Ben", f"{A} \x1b[2J {B}")))

    assert command(graph, "blame", "Fen").splitlines()[1:] == [
        f"     101  2023-11-14  Ada     {A} \ufffd[",
        f"     102  2023-11-15  =Ben    2J {B}",
    ]
    assert ",'=Ben," in command(graph, "blame", "Fen", "--format", "csv")
    assert len(command_json(graph, "blame", "Fen", "--revision", 101)) == 11
    with pytest.raises(NotFoundError, match=r"no page “Fe”\. Try “Fen”"):
        command(graph, "blame", "Fe")


@pytest.mark.parametrize("seed", range(3))
def test_the_wiki_s_shares_as_scored_equal_the_sums_over_its_pages(graph, seed):
    pages = [
        history(
            *random_edits(seed * 10 + page, 25), title=f"P{page}", page=page, namespace=page // 3
        )
        for page in (1, 2, 3)
    ]
    load(graph, *pages)

    scored = wiki_shares(graph, Method.TRACKED, None)

    assert scored
    assert scored == wiki_shares(graph, Method.TRACKED, [0])
