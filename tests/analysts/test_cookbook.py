import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from graphmodel.database.driver import open_driver
from graphmodel.database.home import USERNAME, Home
from tests.asking import ask, command_json

COOKBOOK = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text()
RECIPES = re.findall(r"```cypher\n(.*?)```", COOKBOOK, re.DOTALL)
WIKI_WIDE = COOKBOOK.partition("## Across the wiki")[2]


def recipe(heading):
    return re.search(rf"### {heading}.*?```cypher\n(.*?)```", COOKBOOK, re.DOTALL)[1]


def scans(step):
    """The steps of a plan that read everything of a kind. There is only one Wiki node."""
    name, details = step["operatorType"], step["args"].get("Details", "")
    own = [f"{name} {details}"] if "Scan" in name and not details.endswith(":Wiki") else []
    return own + [scan for child in step.get("children", ()) for scan in scans(child)]


@pytest.fixture(scope="module")
def driver(demo):
    with open_driver(demo.uri, (USERNAME, Home.at(demo.home).password())) as driver:
        yield driver


@pytest.mark.parametrize("query", RECIPES, ids=range(len(RECIPES)))
def test_a_recipe_answers_and_scans_only_to_rank_the_wiki(driver, query):
    rows, summary, columns = driver.execute_query(f"PROFILE {query}")
    assert all(any(row[column] is not None for row in rows) for column in columns)
    allowed = 1 if query in WIKI_WIDE else 0
    found = scans(summary.profile)
    assert len(found) == allowed, found
    assert all(re.fullmatch(r"NodeByLabelScan\S* \w+:(Page|Author)", scan) for scan in found)


def test_the_recipe_for_distances_agrees_with_graphql(demo):
    [row] = command_json(demo, "cypher", recipe("How alike"))
    fields = "current { diff(against: 101) { cityBlockDistance jaccardDistance } }"
    diff = ask(demo, f'{{ page(title: "Marsh") {{ {fields} }} }}')["page"]["current"]["diff"]
    assert list(row.values()) == pytest.approx(list(diff.values()))


def test_the_recipe_for_judgments_agrees_with_the_export(demo, exported):
    query = recipe("Who judged").replace("{id: 4}", "").replace("RETURN", "RETURN made.id AS id,")
    listed = {(row.pop("id"), row.pop("reader")): row for row in demo.read(query)}
    assert listed == {
        (row["contribution_id"], row["reader"]): {n: row[n] for n in ("value", "weight", "implied")}
        for row in exported("judgments")
        if row["reader"]
    }


def test_the_pandas_example(demo, monkeypatch):
    monkeypatch.setenv("PHRASEGRAPH_HOME", str(demo.home))
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    program = re.search(r"```python\n(.*?)```", COOKBOOK, re.DOTALL)[1]
    printed = subprocess.check_output(
        [sys.executable, "-c", f"{program}print(authors.words.sum())"]
    )
    assert int(printed) == demo.read("MATCH (a:Author) RETURN sum(a.words) AS words")[0]["words"]
