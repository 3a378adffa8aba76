"""The schema as a whole."""

import pytest
from graphql import build_schema, parse, validate

from api.graphql.executor import Executor
from api.graphql.schema import schema
from api.web.dashboard import operations
from tests.asking import ask

PAGE = """
  url text current { author { name } } timeline { ids } quality { stars } ratings { mean }
  categories { nodes { name } } votes { totalCount } phrases(first: 2) { nodes { text } }
  attribution { authorNames uncertain authors { author { name } } } trust { lifeExpectancies }
  quwi { score words { score } terms(first: 2) { nodes { contribution { size } } } }
  forecast { horizon } historyFlow(columns: 5) { words } evolution { stress }
"""
AUTHOR = """
  otherAccounts { name } pages(first: 2) { nodes { page { title } } }
  revisions(first: 2) { nodes { id } }
  reputation { k survival { ages } added { words } editSurvivalRate(k: 3) }
  quwi { authorTerms(first: 2) { totalCount } readings(first: 2) { nodes { goodness } } }
"""
REVISION = """
  previous { id } page { title } text undoReasons diff { cityBlockDistance }
  quwi { contributions { score judgments(first: 2) { totalCount } } }
"""


def test_everything_has_a_description():
    described = {}
    for name, kind in build_schema(str(schema)).type_map.items():
        if name.startswith("__"):
            continue
        described[name] = kind.description
        for field_name, field in getattr(kind, "fields", {}).items():
            described[f"{name}.{field_name}"] = field.description
            for argument_name, argument in getattr(field, "args", {}).items():
                described[f"{name}.{field_name}({argument_name})"] = argument.description

    assert "Query.page(title)" in described
    assert [place for place, description in described.items() if not description] == []


def test_the_dashboard_asks_only_what_the_schema_has():
    built = build_schema(str(schema))

    faults = {name: validate(built, parse(query)) for name, query in operations().items()}

    assert "Text" in faults
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.parametrize(
    "rows",
    [
        f"pages(first: $n, orderBy: REVISION_COUNT) {{ nodes {{ {PAGE} }} }}",
        f"authors(first: $n) {{ nodes {{ {AUTHOR} }} }}",
        f'page(title: "Marsh") {{ revisions(first: $n) {{ nodes {{ {REVISION} }} }} }}',
        'rows: experts(keywords: "marsh", first: $n) { author { name } evidence { passage } }',
    ],
    ids=["pages", "authors", "revisions", "experts"],
)
def test_round_trips_do_not_grow_with_rows(demo, rows):
    def asked(count):
        before = demo.round_trips
        data = ask(demo, f"query($n: Int!) {{ {rows} }}", n=count)
        return demo.round_trips - before, len(str(data))

    (few_trips, few), (many_trips, many) = asked(3), asked(12)

    assert many > 1.5 * few
    assert many_trips <= few_trips


def test_the_fast_path_gives_what_the_usual_executor_gives(demo, monkeypatch):
    query = """{ page(title: "Marsh") {
      attribution { words origins writtenAt authorNames uncertain } trust { scores stars }
      evolution { coordinates kinds angles } forecast { reasons }
    } }"""
    fast = ask(demo, query)

    monkeypatch.setattr(schema, "execution_context_class", Executor.__base__)

    assert ask(demo, query) == fast
