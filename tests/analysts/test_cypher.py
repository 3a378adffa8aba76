import pytest

from graphmodel.errors import InputError
from tests.asking import command, command_json
from tests.histories import A, history
from tests.snapshots import load


def test_values_come_as_json(demo):
    query = """MATCH path = (page:Page {title: $title})-[:IN_CATEGORY]->(category)
    RETURN category, path, page.created AS created, 0.0 / 0 AS nan"""
    [row] = command_json(demo, "cypher", query, "--parameters", '{"title": "Marsh"}')
    page, *rest = row.pop("path")
    assert row == {"category": {"name": "Habitats"}, "created": page["created"], "nan": None}
    assert (page["created"], rest) == ("2023-01-09T09:10:29Z", ["IN_CATEGORY", row["category"]])
    assert "text_terms" not in page


def test_it_writes_only_when_asked(graph):
    load(graph, history(("Ada", A)))
    tag = "MATCH (page:Page) SET page:Checked RETURN page.title AS title"
    checked = "MATCH (page:Checked) RETURN count(page) AS pages"
    with pytest.raises(InputError, match="would change the graph"):
        command(graph, "cypher", tag)
    assert command_json(graph, "cypher", checked) == [{"pages": 0}]
    assert command_json(graph, "cypher", tag, "--write") == [{"title": "Fen"}]
    assert command(graph, "cypher", checked, "--format", "csv") == "pages\n1\n"


@pytest.mark.parametrize(
    ("query", "parameters", "message"),
    [
        ("RETUR 1", "{}", "Invalid input 'RETUR'"),
        ("RETURN datetime({year: 20000})", "{}", "Return it with toString"),
        ("RETURN $x", "[1]", "not a JSON object"),
        ("RETURN $x", f'{{"x": {2**63}}}', "at most 64 bits"),
    ],
)
def test_mistakes(demo, query, parameters, message):
    with pytest.raises(InputError, match=message):
        command(demo, "cypher", query, "--parameters", parameters)
