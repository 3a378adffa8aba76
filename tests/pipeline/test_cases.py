"""The odd dumps kept beside the checkout, through `load` and `attribute`."""

import json
from itertools import chain

from graphmodel.choices import DEFAULT_PHRASE_LENGTH, Method
from graphmodel.errors import InputError
from graphmodel.text.words import split
from loaders.attributing import Attributor
from loaders.dumps.reading import read_dump
from loaders.pipeline.loader import loading
from tests.asking import ask

PAGES = """{ pages(first: 9) { nodes { id title namespace
  attribution { words authorNames } revisions(descending: false) { nodes { id } } } } }"""


def credits_of(words, authors, sentences):
    """Each of the known sentences in a text, in order, with the author of all its words."""
    found = []
    for key, sentence in sentences.items():
        wanted = split(sentence).as_written()
        for start in range(len(words)):
            if words[start : start + len(wanted)] == wanted:
                found.append((start, [key, *set(authors[start : start + len(wanted)])]))
    return [credit for _, credit in sorted(found)]


def check(shared, pages_of_case, most_files):
    expected = json.loads((shared / "cases/expected.json").read_text())
    for case in expected["cases"]:
        if len(case["files"]) > most_files:
            continue
        try:
            found = pages_of_case([str(shared / "cases" / name) for name in case["files"]])
        except InputError:
            assert case["error"] or case["policy"], case["name"]
            continue
        assert not case["error"], case["name"]
        assert found.keys() == {page["id"] for page in case["pages"]}, case["name"]
        for page in case["pages"]:
            facts, words, authors = found[page["id"]]
            assert facts.items() <= page.items(), case["name"]
            if isinstance(page["credit"], list):
                # "(hidden)" and "(unknown)" have no name.
                credit = [[key, None if name[0] == "(" else name] for key, name in page["credit"]]
                assert credits_of(words, authors, expected["sentences"]) == credit, case["name"]


def test_through_load(shared, graph):
    def loaded(paths):
        graph.write("MATCH (node) DETACH DELETE node")
        with loading(graph) as loader:
            loader.add(chain.from_iterable(map(read_dump, paths)))
        return {
            page["id"]: (
                {
                    "title": page["title"],
                    "ns": page["namespace"],
                    "revisions": [revision["id"] for revision in page["revisions"]["nodes"]],
                },
                *page["attribution"].values(),
            )
            for page in ask(graph, PAGES)["pages"]["nodes"]
        }

    check(shared, loaded, most_files=2)


def test_through_attribute(shared):
    def attributed(paths):
        lines = Attributor(Method.TRACKED, DEFAULT_PHRASE_LENGTH).lines(read_dump(*paths))
        return {
            page["page_id"]: ({"title": page["title"]}, page["words"], page["authors"])
            for page in map(json.loads, lines)
        }

    check(shared, attributed, most_files=1)
