"""The docs' examples run on the demo wiki, links lead somewhere, and references are current."""

import re
import runpy
import shlex
from itertools import takewhile
from pathlib import Path

import pytest
from typer.testing import CliRunner

from api.cli.main import app
from graphmodel.database.connection import connect
from loaders.demo import write_demo
from loaders.demo.loading import load_demo
from tests.asking import ask

ROOT = Path(__file__).parents[1]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/*.md"))]


def examples(language):
    return [
        pytest.param(block[1], id=f"{page.name}:{text.count(chr(10), 0, block.start()) + 1}")
        for page in PAGES
        for text in [page.read_text()]
        for block in re.finditer(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)
    ]


@pytest.fixture(scope="module")
def wiki(home):
    """Examples may change the graph, so they have a demo wiki of their own."""
    with connect(home) as graph:
        graph.write("MATCH (node) DETACH DELETE node")
        load_demo(graph)
        yield graph


@pytest.mark.parametrize("block", examples("console"))
def test_commands_print_what_is_shown(wiki, block, tmp_path, monkeypatch):
    write_demo(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PHRASEGRAPH_HOME", str(wiki.home))
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        line, *shown = example.splitlines()
        program, *words = shlex.split(line, comments=True)
        result = CliRunner().invoke(app, [*takewhile(lambda word: word not in "|>", words)])

        assert (program, result.exit_code) == ("phrasegraph", 0), result.output or result.exception
        printed = " ".join(result.output.split())
        for piece in (piece for each in shown for piece in each.split("…")):
            assert " ".join(piece.split()) in printed


@pytest.mark.parametrize("query", examples("graphql"))
def test_graphql_examples_have_answers(wiki, query):
    assert None not in ask(wiki, query, reader="Visitor").values()


@pytest.mark.parametrize("query", examples("cypher"))
def test_cypher_examples_have_answers(wiki, query):
    assert wiki.read(query)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"^```.*?^```|`[^`]*`", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_generated_references_are_current():
    references = runpy.run_path(str(ROOT / ".ci" / "write_references.py"))["references"]()
    stale = [path.name for path, text in references.items() if path.read_text() != text]
    assert not stale, "run: uv run python .ci/write_references.py"
