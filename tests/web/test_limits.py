"""What a query may ask."""

import pytest
from graphql import get_introspection_query

from api.graphql.budget import SLOW, TEXT, Budget
from api.graphql.context import Context
from api.graphql.running import admit, run_query
from tests.asking import ask, error_of

DOUBLING = "{ ...F0 } fragment F40 on Query { me } " + " ".join(
    f"fragment F{n} on Query {{ ...F{n + 1} ...F{n + 1} }}" for n in range(40)
)


@pytest.mark.parametrize(
    ("query", "message"),
    [
        ("{ revision(id: 1) {" + "next {" * 14 + "id" + "}" * 16, "over 15 levels"),
        ("{" + "a{" * 900, "over 15 levels"),
        ("{" + " ".join(f"a{n}: me" for n in range(31)) + "}", "over 30 aliases"),
        ("{" + "me " * 501 + "}", "over 500 fields"),
        (DOUBLING, "over 500 fields"),
        ("{ ...Loop } fragment Loop on Query { ...Loop }", "over 500 fields"),
        ("{" + "me " * 2000 + "}", "over 2,000 tokens"),
        ("{ me }" + " " * 20_000, "over 20,000 characters"),
        ("{ pages(first: 1000) { nodes { revisions(first: 1000) { nodes { id } } } } }", "costs"),
        ("{ pages(first: 100) { nodes { evolution { stress } } } }", "costs"),
    ],
    ids=lambda value: value[:24],
)
def test_too_much_is_refused_before_the_graph_is_read(demo, query, message):
    before = demo.round_trips

    code, text = error_of(demo, query)

    assert (code, message in text, demo.round_trips) == ("LIMIT_EXCEEDED", True, before), text


@pytest.mark.parametrize(
    ("query", "variables", "cost"),
    [
        ("{ pages { nodes { id } } }", {}, 1 + 20 * 2),
        ("query($n: Int! = 7) { pages(first: $n) { nodes { id } } }", {}, 1 + 7 * 2),
        ("query($n: Int! = 7) { pages(first: $n) { nodes { id } } }", {"n": 50.0}, 1 + 50 * 2),
        ("{ pages(first: -9) { nodes { id } } }", {}, 1 + 2),
        ("{ revision(id: 1) { ... { text } reverted { id } } }", {}, 1 + TEXT + 1 + 10),
        ("{ page(id: 1) { ...P } } fragment P on Page { evolution { stress } }", {}, 1 + SLOW + 1),
    ],
)
def test_cost_knows_first_and_the_expensive_fields(query, variables, cost):
    assert admit(query, variables, None, Budget()).cost == cost


def test_introspection_is_within_the_limits(demo):
    types = ask(demo, get_introspection_query())["__schema"]["types"]

    assert "Page" in {kind["name"] for kind in types}


def test_work_stops_at_the_deadline(demo):
    before = demo.round_trips

    reply = run_query(Context(demo), "{ pages { totalCount } }", budget=Budget(seconds=-1))

    assert reply["errors"][0]["extensions"] == {"code": "LIMIT_EXCEEDED"}
    assert demo.round_trips == before


def test_a_fault_of_ours_shows_no_internals(demo, monkeypatch):
    monkeypatch.setattr("queries.browsing.pages.list_pages", lambda *_: {}["a secret"])

    assert error_of(demo, "{ pages { totalCount } }") == (
        "INTERNAL",
        "The server failed. Its log has the cause.",
    )
