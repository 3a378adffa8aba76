"""The `quality` and `quwi` commands, on a wiki small enough to reason about."""

import csv

import pytest

from graphmodel.database.connection import connect
from graphmodel.errors import InputError, NotFoundError
from tests.asking import command, command_json
from tests.histories import DAY, START, A, B, C, D, history
from tests.snapshots import load

WET, DRY = "[[Category:Wet]]", "{{template:doomed|now}}"
PAGES = [
    history(
        ("Ada", f"{WET} {A}"),
        ("Ben", f"{WET} {A} {B}"),
        ("Cy", f"{WET} {A} {B} {C}"),
        ("Dee", f"{WET} {A} {B} {C} {D}"),
        start=START + 30 * DAY,
    ),
    history(
        ("Ada", f"{A} {C}"),
        ("Ben", f"{B} {C}"),
        ("Ada", f"{A} {C}"),
        ("Ben2", f"{B} {C}"),
        ("Ada", f"{A} {C}"),
        ("Cy", f"{A} {C} {D}"),
        ("Dee", f"{A} {C} {D} Yes [[Category:Mires]]"),
        title="Bog",
        page=2,
    ),
    history(("Eve", f"{DRY} {D}"), title="=Turf", page=3, start=START - 400 * DAY),
    history(("Ada", WET), title="Category:Mires", page=4, namespace=14),
    history(("Ada", "[[Category:Mires]]"), title="Category:Wet", page=5, namespace=14),
]


@pytest.fixture(scope="module")
def wiki(home, tmp_path_factory):
    people = tmp_path_factory.mktemp("people") / "people.csv"
    people.write_text("name,same_as\nBen2,Ben\n")
    with connect(home) as graph:
        graph.write("MATCH (node) DETACH DELETE node")
        load(graph, *PAGES)
        command(graph, "people", people)
        yield graph


def column(rows, name):
    return [row[name] for row in rows]


def test_the_stewards_lists(wiki):
    lists = command_json(wiki, "quality")
    [rivals] = lists.pop("rivals")
    assert {
        rivals["one"]: rivals["reverts_by_one"],
        rivals["other"]: rivals["reverts_by_other"],
    } == {
        "Ada": 2,
        "Ben": 1,
    }
    assert column(lists["best"], "score") == sorted(column(lists["best"], "score"), reverse=True)
    assert lists["weakest"] == lists["best"][::-1]
    assert {name: sorted(column(rows, "page")) for name, rows in lists.items()} == {
        "best": ["Bog", "Fen"],
        "weakest": ["Bog", "Fen"],
        "one-author": ["=Turf"],
        "unreviewed": ["=Turf"],
        "stale": ["=Turf"],
        "contested": ["Bog"],
    }
    [bog] = lists["contested"]
    assert (bog["readers"], bog["revert_share"], bog["disputes"]) == (4, 3 / 7, 2)


def test_a_category_takes_in_its_subcategories_even_in_a_circle(wiki):
    lists = command_json(wiki, "quality", "--category", "wet", "--least-readers", 4)
    assert (column(lists["best"], "page"), column(lists["unreviewed"], "page")) == (
        ["Bog"],
        ["Fen"],
    )
    with pytest.raises(NotFoundError, match="No page names the category “Dry”"):
        command(wiki, "quality", "--category", "Dry")


def test_the_lists_are_one_safe_table_in_csv_and_have_headings_for_people(wiki):
    lists = ("quality", "--list", "stale", "--list", "rivals")
    stale, rivals = csv.DictReader(command(wiki, *lists, "--format", "csv").splitlines())
    assert (stale["list"], stale["page"], rivals["pages"]) == ("stale", "'=Turf", "1")
    assert command(wiki, *lists).startswith("Stale pages: 1 of 1\n")


@pytest.mark.parametrize("subject", [("page", "Bog"), ("author", "Ben2"), ("reader", "Ada")])
def test_the_terms_add_up_to_the_score(wiki, subject):
    found = command_json(wiki, "quwi", *subject)
    assert sum(column(found["terms"], "amount")) == pytest.approx(found["score"])


def test_who_judged_a_contribution_and_what_a_reader_judged(wiki):
    found = command_json(wiki, "quwi", "contribution", 202, "--deletion")
    assert (found["author"], found["kind"], found["surviving"]) == ("Ben", "deletion", 0)
    assert sorted(column(found["judgments"], "reader")) == ["Ada", "Cy", "Dee"]
    assert set(column(found["judgments"], "value")) == {0}

    assert command_json(wiki, "quwi", "judged", "Cy") == []
    implied = command_json(wiki, "quwi", "judged", "Cy", "--page", "Fen")
    assert [(row["author"], row["value"], row["changed"]) for row in implied] == [
        ("Ben", 1, False),
        ("Ada", 1, False),
    ]


def test_an_edit_reaches_contributions_authors_and_earlier_readers(wiki):
    rows = command_json(wiki, "quwi", "edit", 103)
    assert [(row["what"], row["name"]) for row in rows] == [
        ("page", "Fen"),
        ("addition", "Ben"),
        ("addition", "Ada"),
        ("author", "Ben"),
        ("author", "Ada"),
        ("editor", "Cy"),
        ("reader", "Ben"),
    ]
    assert all(row["steadiness_after"] > row["steadiness_before"] for row in rows[1:])


def test_blocks_and_snapshots_end_at_the_present_score(wiki):
    score = pytest.approx(command_json(wiki, "quwi", "page", "Fen")["score"])
    assert column(command_json(wiki, "quwi", "text", "Fen"), "score") == [score]
    taken = command_json(wiki, "quwi", "snapshots", "--page", "Fen", "--count", 2)
    assert (column(taken, "revision_id"), taken[-1]["score"]) == ([102, 104], score)
    assert column(command_json(wiki, "quwi", "snapshots"), "edits") == [2, 4, 6, 8, 10, 12]
    *_, now = command_json(wiki, "quwi", "snapshots", "--author", "Ada")
    assert now["author_score"] == pytest.approx(
        command_json(wiki, "quwi", "author", "Ada")["score"]
    )


def test_the_evaluation_compares_two_groups_and_draws_them(wiki, tmp_path):
    (tmp_path / "good.txt").write_text("fen\n\nBog\n")
    evaluate = ("quwi", "evaluate", "--plot", tmp_path / "quwi.svg", "--bad", "template:Doomed")

    found = command_json(wiki, *evaluate, "--good", f"list:{tmp_path / 'good.txt'}")

    assert (found["contributors"], found["good_pages"], found["bad_pages"]) == (5, 2, 1)
    assert (found["bad_mean_score"], found["separation"]) == (0, 1)
    assert found["tau_final_score_survival"] > 0 > found["tau_final_score_deleted"]
    assert found["snapshots"] == command_json(wiki, "quwi", "snapshots")
    assert "<svg" in (tmp_path / "quwi.svg").read_text()


@pytest.mark.parametrize(
    ("line", "error", "message"),
    [
        ("page Category:Wet", NotFoundError, "not a content page"),
        ("edit 999", NotFoundError, "revision 999"),
        ("contribution 101 --deletion", NotFoundError, "deleted no words"),
        ("snapshots --page Fen --author Ada", InputError, "not both"),
        ("evaluate --good Fen", InputError, "is no group"),
        ("evaluate --good list:absent.txt", InputError, "absent.txt: No such file"),
        ("evaluate --bad template:Absent", NotFoundError, "in the bad group"),
    ],
)
def test_mistakes_are_named(wiki, line, error, message):
    with pytest.raises(error, match=message):
        command(wiki, "quwi", *line.split())
