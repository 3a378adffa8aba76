import csv
import io
from collections import Counter
from datetime import UTC, datetime

import pytest
from pyarrow.parquet import read_table

from api.cli.answers import export as exporting
from graphmodel.errors import InputError
from queries.analysts import export
from tests.asking import ask, command
from tests.histories import START, A, history
from tests.snapshots import load

COUNTS = {
    "words": "MATCH (n:Page) RETURN sum(n.words) AS rows",
    "phrases": "MATCH (n:Phrase) RETURN count(n) AS rows",
    "revisions": "MATCH (n:Revision) RETURN count(n) AS rows",
    "authors": "MATCH (n:Author) RETURN count(n) AS rows",
    "pages": "MATCH (n:Page) RETURN count(n) AS rows",
    "judgments": "MATCH (n:Contribution) RETURN sum(n.readers) AS rows",
}


def csv_rows(graph, *arguments):
    return list(csv.DictReader(io.StringIO(command(graph, "export", *arguments), newline="")))


@pytest.mark.parametrize("table", COUNTS)
def test_a_table_is_whole_in_batches_of_any_size(demo, exported, monkeypatch, table):
    rows, printed = exported(table), csv_rows(demo, table)
    assert len(rows) == len(printed) == demo.read(COUNTS[table])[0]["rows"]
    assert list(rows[0]) == list(printed[0])

    for name in ("_PAGES_AT_ONCE", "_AUTHORS_AT_ONCE", "_JUDGMENTS_AT_ONCE"):
        monkeypatch.setattr(export, name, 20)
    monkeypatch.setattr(exporting, "_ROWS_IN_GROUP", 20)
    assert Counter(map(repr, exported(table))) == Counter(map(repr, rows))


@pytest.mark.parametrize(("method", "prefix"), [("TRACKED", ""), ("PHRASE", "phrase_")])
def test_words_agree_with_graphql(demo, exported, method, prefix):
    fields = f"attribution(method: {method}) {{ words origins authorNames }}"
    lists = ask(demo, f'{{ page(title: "Marsh") {{ {fields} }} }}')["page"]["attribution"]
    rows = exported("words", "--page", "Marsh")
    columns = "word", f"{prefix}origin_id", f"{prefix}author"
    assert [[row[column] for row in rows] for column in columns] == list(lists.values())


def test_judgments_give_the_stored_scores(demo, exported):
    totals, weights = Counter(), Counter()
    for row in exported("judgments"):
        weights[row["contribution_id"]] += row["weight"] * row["reader_score"]
        totals[row["contribution_id"]] += row["weight"] * row["reader_score"] * row["value"]
    stored = demo.read("MATCH (n:Contribution) WHERE n.readers > 0 RETURN n.id, n.score")
    scores = {made: totals[made] / weight for made, weight in weights.items()}
    assert scores == pytest.approx(dict(row.values() for row in stored))


def test_formulas_stay_text_and_hidden_parts_stay_absent(graph, tmp_path):
    load(graph, history(("=1+1", A), (None, None), title='@SUM(1,"2")'))
    command(graph, "export", "revisions", tmp_path / "r.parquet")
    command(graph, "export", "judgments", tmp_path / "j.parquet")

    columns = "title", "author", "hidden", "timestamp"
    first, hidden = ([row[name] for name in columns] for row in csv_rows(graph, "revisions"))
    assert first == ['\'@SUM(1,"2")', "'=1+1", "", "2023-11-14T22:13:20Z"]
    assert hidden[1:3] == ["", '["text", "author"]']
    typed = read_table(tmp_path / "r.parquet", columns=list(columns)).to_pylist()[0]
    assert list(typed.values()) == ['@SUM(1,"2")', "=1+1", None, datetime.fromtimestamp(START, UTC)]
    assert read_table(tmp_path / "j.parquet").shape == (0, 14)
    assert [row["name"] for row in csv_rows(graph, "authors", "--page", typed["title"])] == [
        "'=1+1"
    ]


@pytest.mark.parametrize(
    ("name", "message"),
    [("old.csv", "add --replace"), ("new.xlsx", "End it in"), ("no/new.csv", "folder that exists")],
)
def test_files_that_are_refused(demo, tmp_path, name, message):
    (tmp_path / "old.csv").write_text("kept")
    with pytest.raises(InputError, match=message):
        command(demo, "export", "pages", tmp_path / name)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["kept"]
