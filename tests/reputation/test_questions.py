from dataclasses import replace

import pytest

from graphmodel.history.contributors import contributor
from graphmodel.times import iso_time
from tests.asking import ask, command, command_json, error_of
from tests.histories import DAY, START, A, B, C, D, history
from tests.snapshots import differences, load, snapshot

MIDNIGHT = START // DAY * DAY
FEN = history(
    ("Ada", A),
    ("Ben", f"{A} {B}"),
    ("Cy", f"{A} {B} {C}"),
    ("TidyBot", f"{A} {B}"),
    ("Ada2", f"{A} {B} {D}"),
    start=MIDNIGHT,
)
RATE = """mutation ($revision: Long!, $stars: Int) { ratePage(revision: $revision, stars: $stars)
    { page { ratings { aspect votes mean effectiveVotes } } } }"""


def day(number):
    return iso_time(MIDNIGHT + number * DAY)[:10]


def reputation(graph, name, fields):
    return ask(graph, f'{{ author(name: "{name}") {{ reputation {{ {fields} }} }} }}')["author"][
        "reputation"
    ]


def written(tmp_path, text):
    (tmp_path / "table.csv").write_text(text)
    return tmp_path / "table.csv"


def test_reputation_has_three_dimensions_and_newcomers_are_unrated(graph):
    load(graph, FEN)
    command(graph, "score", "--k", 2)

    rows = {row["author"]: row for row in command_json(graph, "authors")}

    assert {name: (row["words"], row["edit_survival_rate"]) for name, row in rows.items()} == {
        "Ada": (11, 1.0),
        "Ben": (12, 1.0),
        "Cy": (0, 0.0),
        "TidyBot": (0, None),
        "Ada2": (10, None),
    }
    assert {row["readership"] for row in rows.values()} == {None}
    assert reputation(graph, "Ben", "k editSurvivalRate(k: 4) survival { ages survival }") == {
        "k": 2,
        "editSurvivalRate": None,
        "survival": {"ages": [0, 3], "survival": [1.0, 1.0]},
    }
    assert reputation(graph, "Cy", f'added(until: "{day(3)}") {{ words phrases }}') == {
        "added": {"words": 12, "phrases": 12}
    }


def test_words_inherit_their_authors_rates_and_bots_need_not_age_them(graph):
    load(graph, FEN)
    query = "{ page(id: 1) { quality { coverage } trust { quality { coverage } scores ages } } }"

    command(graph, "score", "--k", 2)
    page = ask(graph, query)["page"]
    assert page["trust"]["scores"] == [1.0] * 23 + [None] * 10
    assert page["trust"]["ages"] == [4] * 11 + [3] * 12 + [0] * 10
    assert page["quality"] == page["trust"]["quality"] == {"coverage": 23 / 33}

    assert command_json(graph, "score", "--no-bots")["k"] == 2
    assert ask(graph, query)["page"]["trust"]["ages"] == [3] * 11 + [2] * 12 + [0] * 10


def test_pages_that_stop_being_content_lose_their_scores(graph):
    talk = history(("Dee", C), ("Ada", f"{C} {D}"), title="Talk:Fen", namespace=1, page=2)
    load(graph, FEN, talk)
    before = snapshot(graph)

    command(graph, "score", "--namespace", 1)
    assert [reputation(graph, name, "words")["words"] for name in ("Ben", "Dee")] == [0, 12]

    command(graph, "score", "--namespace", 0)
    assert not differences(snapshot(graph), before)


def test_the_people_file_joins_accounts_and_overrules_names(graph, tmp_path):
    load(graph, FEN)
    file = "name,contact,bot,same_as\nAda2,ada@example.org,,Ada\nTidyBot,,no,\nNobody,,,\n"

    report = command_json(graph, "people", written(tmp_path, file))

    assert report["unmatched_examples"] == ["Nobody"]
    profile = command_json(graph, "author", "Ada2")
    assert (profile["main_account"], profile["words"]) == ("Ada", 21)
    assert profile["contact"] == "ada@example.org"
    assert command_json(graph, "authors", "--kind", "bot") == []


def test_views_go_to_the_revision_on_show_count_once_and_outlive_a_new_page_id(graph, tmp_path):
    bog = history(("Ada", "#REDIRECT [[Fen]]"), title="Bog", page=2)
    load(graph, FEN, bog)
    file = written(
        tmp_path, f"title,date,views\nfen,{day(0)},10\nBog,{day(1)},46\nNil,{day(1)},1\n"
    )

    for _ in range(2):
        report = command_json(graph, "views", file)
    load(graph, replace(FEN, header=FEN.header._replace(id=9)), bog)

    assert (report["views"], report["unmatched_rows"], report["unmatched_examples"]) == (
        56,
        1,
        ["Nil"],
    )
    assert reputation(graph, "Ada", f'readership later: readership(since: "{day(1)}")') == {
        "readership": 10 + 22,
        "later": 22,
    }
    assert ask(graph, "{ page(id: 9) { views } revision(id: 102) { views } }") == {
        "page": {"views": 56},
        "revision": {"views": 46},
    }


def test_a_vote_ages_and_can_be_changed_or_withdrawn(graph):
    load(graph, FEN)

    def vote(reader, revision, stars):
        return ask(graph, RATE, reader, revision=revision, stars=stars)["ratePage"]["page"][
            "ratings"
        ]

    assert vote("Ada", 101, 5) == [
        {"aspect": "overall", "votes": 1, "mean": 5, "effectiveVotes": pytest.approx(6 / 28)}
    ]
    vote("Visitor", 105, 1)
    assert vote("Ada", 105, 3) == [
        {"aspect": "overall", "votes": 2, "mean": 2, "effectiveVotes": 2}
    ]
    assert vote("Visitor", 101, None)[0]["mean"] == 3
    assert error_of(graph, RATE, revision=101, stars=5)[0] == "FORBIDDEN"
    assert error_of(graph, RATE, "Ada", revision=101, stars=6)[0] == "BAD_INPUT"
    assert error_of(graph, RATE, "Ada", revision=7, stars=5)[0] == "NOT_FOUND"


def test_ratings_outlive_their_page_and_an_old_file_does_not_undo_a_newer_vote(graph, tmp_path):
    load(graph, FEN)
    file = written(
        tmp_path, f"reader,title,stars,date\nVisitor,Fen,2,{day(1)}\nAda,Nil,2,{day(1)}\n"
    )
    assert command_json(graph, "ratings", file)["unmatched_examples"] == ["Nil"]
    ask(graph, RATE, "Visitor", revision=102, stars=4)
    command(graph, "ratings", file)

    load(graph, history(("Dee", C), title="Turf", page=2), complete=True)
    load(graph, FEN)

    assert ask(graph, "{ page(id: 1) { votes { nodes { reader stars revision { id } } } } }") == {
        "page": {"votes": {"nodes": [{"reader": "Visitor", "stars": 4, "revision": {"id": 102}}]}}
    }


def test_a_name_that_the_wiki_hid_leaves_ratings_and_profiles_and_does_not_return(graph, tmp_path):
    ratings, people = tmp_path / "ratings.csv", tmp_path / "people.csv"
    ratings.write_text("reader,revision,stars,date\nSecret,101,4,2024-01-01\n")
    people.write_text("name,contact,same_as\nSecret,User talk:Secret,\nCy,,Secret\n")

    def load_with(name):
        load(graph, history(("Ada", A), (name, f"{A} {B}"), ("Cy", B)))

    def load_files():
        command(graph, "ratings", ratings)
        command(graph, "people", people)

    load_with("Secret")
    load_files()
    assert "Secret" in repr(snapshot(graph))
    load_with(None)
    hidden = snapshot(graph)
    load_files()

    assert "Secret" not in repr(hidden)
    assert not differences(snapshot(graph), hidden)
    votes = ask(graph, "{ page(id: 1) { votes { nodes { reader stars } } } }")["page"]["votes"]
    assert votes["nodes"] == [{"reader": None, "stars": 4}]


def test_a_name_goes_with_her_last_page_and_a_namesake_keeps_hers(graph, tmp_path):
    imported = history(("Ada", B), title="Old", page=3)
    [revision] = imported.revisions
    imported = replace(imported, revisions=[revision._replace(contributor=contributor("Ada", 0))])
    load(graph, FEN, history(("Secret", C), title="Hers", page=2), imported)
    command(graph, "people", written(tmp_path, "name,contact\nSecret,at home\nAda,by post\n"))

    load(graph, FEN, complete=True)

    assert "Secret" not in repr(snapshot(graph))
    assert ask(graph, '{ author(name: "Ada") { contact } }') == {"author": {"contact": "by post"}}


def test_a_rename_alone_is_scored(graph):
    page = history(("Ada", A), ("Tidy", f"{A} {B}"))
    load(graph, page)
    first, second = page.revisions
    renamed = second._replace(contributor=second.contributor._replace(name="TidyBot"))

    load(graph, replace(page, revisions=[first, renamed]))

    assert ask(graph, '{ author(name: "TidyBot") { bot } }') == {"author": {"bot": True}}
