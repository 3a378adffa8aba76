from xml.etree import ElementTree

import pytest

from graphmodel.database.connection import connect
from graphmodel.errors import InputError, NotFoundError
from graphmodel.times import iso_time
from queries.evolution import comparison
from tests.asking import ask, command, command_json, error_of
from tests.histories import DAY, START, A, B, C, history
from tests.snapshots import load

AB = f"{A} {B}"
FEN = history(("Ada", A), ("Ben", f"{A} {C}"), ("Ben", AB), ("Cy", None), (None, A), title="$Fen$")


@pytest.fixture(scope="module")
def fen(home):
    with connect(home) as graph:
        graph.write("MATCH (node) DETACH DELETE node")
        load(graph, FEN, history(("Ada", C), title="Peat", page=2))
        yield graph


def page(graph, fields):
    return ask(graph, f"{{ page(id: 1) {{ {fields} }} }}")["page"]


def test_each_edit_has_a_point_and_a_step(fen):
    path = page(
        fen,
        """evolution(dimensions: 1) { stress authorNames coordinates lengths angles kinds
        points { edit revision { id } diff { old { id } cityBlockDistance } } }""",
    )["evolution"]
    points = [(p["edit"], p["revision"]["id"], *p["diff"].values()) for p in path.pop("points")]
    assert points == [(1, 101, None, 6), (2, 103, {"id": 101}, 12), (3, 105, {"id": 103}, 12)]
    assert path == {
        "stress": pytest.approx(0, abs=1e-6),
        "authorNames": ["Ada", "Ben", None],
        "coordinates": [[0], [12], [0]],
        "lengths": [6, 12, 12],
        "angles": [None, 180, 0],
        "kinds": ["GROWTH", "GROWTH", "REVERT"],
    }


def test_a_period_has_its_start_and_not_its_end(fen):
    period = f'since: "{iso_time(START + 2 * DAY)}", until: "{iso_time(START + 4 * DAY)}"'
    assert page(fen, f"evolution({period}) {{ edits }}") == {"evolution": {"edits": [2]}}
    empty = 'until: "2000-01-01"'
    assert page(fen, f"evolution({empty}) {{ edits }} historyFlow({empty}) {{ words }}") == {
        "evolution": {"edits": []},
        "historyFlow": None,
    }


def test_the_matrix_and_history_flow(fen):
    answer = page(
        fen,
        """distanceMatrix(metric: JACCARD) { revisionIds distances }
        historyFlow { words authorNames bandColumns bandSizes bandEarlierStarts bandAuthors }""",
    )
    assert answer["distanceMatrix"]["revisionIds"] == [101, 103, 105]
    assert answer["distanceMatrix"]["distances"][1] == pytest.approx([2 / 3, 0, 2 / 3])
    assert answer["historyFlow"] == {
        "words": [11, 23, 11],
        "authorNames": ["Ada", "Ben"],
        "bandColumns": [0, 1, 1, 2],
        "bandSizes": [11, 11, 12, 11],
        "bandEarlierStarts": [None, 0, None, 0],
        "bandAuthors": [0, 0, 1, 0],
    }


def test_a_diff_skips_hidden_text(fen):
    query = "query ($id: Long!, $old: Long) { revision(id: $id) { diff(against: $old) { %s } } }"

    def diff(fields, **variables):
        return ask(fen, query % fields, **variables)["revision"]["diff"]

    assert diff("old { id } segments { change text }", id=105) == {
        "old": {"id": 103},
        "segments": [
            {"change": "KEPT", "text": A},
            {"change": "REMOVED", "text": f" {B}"},
        ],
    }
    assert diff("sharedPhrases jaccardDistance", id=101, old=105) == {
        "sharedPhrases": 6,
        "jaccardDistance": 0,
    }
    assert diff("sharedPhrases", id=104) is diff("sharedPhrases", id=105, old=104) is None
    assert error_of(fen, query % "sharedPhrases", id=101, old=201)[0] == "BAD_INPUT"


def test_too_many_diffs_are_refused(fen, monkeypatch):
    monkeypatch.setattr(comparison, "MOST_PAIRS", 2)
    query = "{ page(id: 1) { evolution { points { diff { sharedPhrases } } } } }"
    assert error_of(fen, query) == ("LIMIT_EXCEEDED", "Ask for at most 2 diffs at a time.")


def test_the_commands(fen):
    path = command_json(fen, "evolution", "$Fen$")
    assert [(p["revision"], p["kind"], p["x"]) for p in path["points"]] == [
        (101, "growth", 0),
        (103, "growth", 12),
        (105, "revert", 0),
    ]
    matrix = command_json(fen, "distances", "$Fen$")
    assert matrix[0] == {"revision": 101, "101": 0, "103": 12, "105": 0}
    assert command(fen, "diff", "$Fen$", "--revision", 103, "--against", 101) == f"{A}{{+ {B}+}}\n"
    with pytest.raises(NotFoundError, match="no readable edit in that period"):
        command(fen, "evolution", "Peat", "--until", "2000-01-01")
    with pytest.raises(InputError, match=r"End it in \.png"):
        command(fen, "evolution", "Peat", "--plot", "path.doc")


@pytest.mark.parametrize(
    ("title", "dimensions", "labels"),
    [("$Fen$", 1, {"revert"}), ("$Fen$", 3, {"Axis 3", "revert"}), ("Peat", 2, {"Axis 2"})],
)
def test_plots(fen, tmp_path, title, dimensions, labels):
    command(fen, "evolution", title, "--dimensions", dimensions, "--plot", tmp_path / "path.svg")
    texts = {text.strip() for text in ElementTree.parse(tmp_path / "path.svg").getroot().itertext()}
    assert {f"{title} (city-block distance, stress 0.00)", "Edit", "Axis 1", *labels} <= texts
