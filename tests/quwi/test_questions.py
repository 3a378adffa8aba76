"""QuWi through GraphQL and Cypher, held equal to the paper's long sums."""

import re
from pathlib import Path

import numpy as np
import pytest

from graphmodel.database.connection import connect
from graphmodel.ledgers.analysis import analyse
from graphmodel.ledgers.ledger import Ledger
from graphmodel.settings import ScoringSettings
from loaders.pipeline.loader import loading
from tests.asking import ask, error_of
from tests.histories import A, B, C, history, part, random_edits, user_id
from tests.quwi.generated import record_of
from tests.quwi.reference import Reference
from tests.snapshots import batch, load

PAGES = [
    history(*random_edits(page, 16, authors=4), title=title, page=page)
    for page, title in enumerate(("Marsh", "Fen", "Bog"), 1)
]
NAMES = [f"User {number}" for number in range(4)]
STANDING = "authorScore authorSteadiness readerScore readerSteadiness"
JUDGMENT = "reader { name } contribution { id } value weight goodness"


def close(expected):
    return pytest.approx(np.array(expected, float), rel=1e-6, abs=1e-7, nan_ok=True)


def numbers(values):
    return np.array(list(values), float)


def standing(reference, name):
    return close([*reference.author(user_id(name)), *reference.reader(user_id(name))])


def total(terms):
    assert sum(term["weight"] for term in terms["nodes"]) == pytest.approx(1)
    return sum(term["amount"] for term in terms["nodes"])


def judgments(nodes):
    return {
        (each["reader"]["name"], each["contribution"]["id"]): pytest.approx(
            [each["value"], each["weight"], each["goodness"]]
        )
        for each in nodes
        if each["reader"]
    }


class TestAGeneratedWiki:
    @pytest.fixture(scope="class")
    @staticmethod
    def wiki(home):
        with connect(home) as graph:
            graph.write("MATCH (node) DETACH DELETE node")
            load(graph, *PAGES)
            yield graph

    @pytest.fixture(scope="class")
    @staticmethod
    def record():
        return record_of(Ledger.join([analyse(page).ledger for page in PAGES]), ScoringSettings())

    def test_a_page_is_the_sum_of_its_terms_and_the_mean_of_its_words(self, wiki, record):
        found = ask(
            wiki,
            """{ wiki { quwi { score } } pages { nodes { id attribution { words }
              quwi { score terms(first: 99) { nodes { weight amount } } snapshots { score }
                words { score scores parts(level: PAGE) { score } } } } } }""",
        )
        reference, scores = Reference(record), []
        for page in found["pages"]["nodes"]:
            quwi, lengths = page["quwi"], [len(word) for word in page["attribution"]["words"]]
            scores.append(reference.page(page["id"]))
            assert [
                quwi["score"],
                total(quwi["terms"]),
                quwi["snapshots"][-1]["score"],
                quwi["words"]["score"],
                quwi["words"]["parts"][0]["score"],
                np.average(quwi["words"]["scores"], weights=lengths),
            ] == close([scores[-1]] * 6)
        assert found["wiki"]["quwi"]["score"] == pytest.approx(np.mean(scores))

    def test_a_person_is_the_sum_of_her_terms(self, wiki, record):
        terms, reference = "(first: 99) { nodes { weight amount } }", Reference(record)
        found = ask(
            wiki,
            f"""{{ authors(first: 4) {{ nodes {{ name quwi {{ {STANDING} authorTerms {terms}
              readerTerms {terms} snapshots {{ scores {{ {STANDING} }} }} }} }} }} }}""",
        )["authors"]["nodes"]
        assert sorted(each["name"] for each in found) == NAMES
        for each in found:
            quwi, expected = each["quwi"], standing(reference, each["name"])
            assert [quwi[field] for field in STANDING.split()] == expected
            assert [*quwi["snapshots"][-1]["scores"].values()] == expected
            assert total(quwi["authorTerms"]) == pytest.approx(quwi["authorScore"])
            assert total(quwi["readerTerms"]) == pytest.approx(quwi["readerScore"])

    def test_every_way_to_the_judgments_gives_the_same(self, wiki):
        found = ask(
            wiki,
            f"""{{ page(title: "Marsh") {{ quwi {{
              contributions(first: 40) {{ nodes {{ score readers
                judgments {{ nodes {{ {JUDGMENT} share changed }} }} }} }}
              readings {{ nodes {{ judgments(first: 40) {{ nodes {{ {JUDGMENT} }} }} }} }} }} }}
              authors {{ nodes {{ quwi {{
                cutsAndRestores(first: 99) {{ nodes {{ {JUDGMENT} }} }} }} }} }} }}""",
        )
        quwi, every = found["page"]["quwi"], []
        for each in quwi["contributions"]["nodes"]:
            nodes = each["judgments"]["nodes"]
            assert len(nodes) == each["readers"]
            assert sum(j["share"] * j["value"] for j in nodes) == pytest.approx(each["score"] or 0)
            every += nodes
        changed = judgments(each for each in every if each["changed"])
        assert 0 < len(changed) < len(judgments(every))

        read = (j for each in quwi["readings"]["nodes"] for j in each["judgments"]["nodes"])
        assert judgments(read).keys() == judgments(every).keys()
        stored = (
            j for a in found["authors"]["nodes"] for j in a["quwi"]["cutsAndRestores"]["nodes"]
        )
        assert changed == {
            (j["reader"]["name"], j["contribution"]["id"]): [j["value"], j["weight"], j["goodness"]]
            for j in stored
            if abs(j["contribution"]["id"]) < 200
        }
        manual = (Path(__file__).parents[2] / "docs" / "quwi.md").read_text()
        [recipe] = re.findall(r"```cypher\n(.*?)```", manual, re.DOTALL)
        recited = [[*row.values()] for row in wiki.read(recipe)]
        assert {tuple(row[:2]): row[2:] for row in recited} == judgments(every)

    @pytest.mark.parametrize("count", [14, 23, 31])
    def test_propagation_is_the_wiki_before_and_after_an_edit(self, wiki, record, count):
        edits = record.ledger.revisions[record.edits.last]
        edit = np.sort(edits, order=["time", "id"])[count - 1]
        spread = ask(
            wiki,
            f"""query ($id: Long!) {{ revision(id: $id) {{ quwi {{ words {{ score }} propagation {{
              pageScoreBefore pageScoreAfter editor {{ ...change }}
              authors {{ nodes {{ ...change }} }} readers {{ nodes {{ ...change }} }}
              contributions(first: 99) {{ nodes {{ contribution {{ id }}
                after {{ score steadiness surviving }} }} }} }} }} }} }}
            fragment change on PersonChange {{
              author {{ name }} before {{ {STANDING} }} after {{ {STANDING} }} }}""",
            id=int(edit["id"]),
        )["revision"]["quwi"]
        words, spread = spread["words"], spread["propagation"]
        before, after = Reference(record, count - 1), Reference(record, count)

        pages = [before.page(edit["page"]), *[after.page(edit["page"])] * 2]
        assert numbers(
            [spread["pageScoreBefore"], spread["pageScoreAfter"], words["score"]]
        ) == close(pages)
        expected = {
            (-1 if each.deletion else 1) * edits["id"][each.edit]: each
            for each in after.contributions
        }
        assert spread["contributions"]["nodes"]
        for change in spread["contributions"]["nodes"]:
            one = expected[change["contribution"]["id"]]
            assert [*change["after"].values()] == close([one.score, one.steadiness, one.size])
        people = [spread["editor"], *spread["authors"]["nodes"], *spread["readers"]["nodes"]]
        changes = {each["author"]["name"]: each for each in people}
        for name in NAMES:
            if name in changes:
                assert numbers(changes[name]["before"].values()) == standing(before, name)
                assert numbers(changes[name]["after"].values()) == standing(after, name)
            else:
                key = user_id(name)
                assert numbers([*before.author(key), *before.reader(key)]) == standing(after, name)

    def test_lists_are_paged(self, wiki):
        query = """query ($first: Int!, $after: String) { page(title: "Fen") { quwi {
          contributions(orderBy: STEADINESS, first: 1) { nodes {
            judgments(first: $first, after: $after) {
              nodes { revision { id } } pageInfo { endCursor } } } } } } }"""

        def window(**variables):
            page = ask(wiki, query, **variables)["page"]
            return page["quwi"]["contributions"]["nodes"][0]["judgments"]

        head = window(first=1)
        tail = window(first=20, after=head["pageInfo"]["endCursor"])
        assert tail["nodes"]
        assert head["nodes"] + tail["nodes"] == window(first=20)["nodes"]

    def test_nested_fields_are_batched(self, wiki):
        query = """query ($first: Int!) { pages(first: $first) { nodes { quwi { words { score }
          terms(first: 1) { nodes { contribution { judgments { totalCount } } } } } } } }"""

        def trips(first):
            start = wiki.round_trips
            ask(wiki, query, first=first)
            return wiki.round_trips - start

        assert trips(3) == trips(1)

    def test_too_many_snapshots_are_refused(self, wiki):
        query = '{ page(title: "Fen") { quwi { snapshots(count: 51) { score } } } }'
        assert error_of(wiki, query) == ("LIMIT_EXCEEDED", "Ask for 1 to 50 snapshots.")


@pytest.mark.parametrize("loaded", [[0, 1], [0, 2]], ids=["appended", "replayed"])
def test_what_a_change_may_have_made_untrue_is_null_until_scoring(graph, loaded):
    fen = history(("Ada", A), ("Ben", f"{A} {B}"), ("Cy", f"{A} {C}"))
    load(graph, part(fen, loaded), history(("Ada", B), ("Ben", C), title="Bog", page=2))
    query = """{ fen: page(title: "Fen") { quwi { score } }
      revision(id: 101) { quwi { __typename } }
      author(name: "Ada") { quwi { authorTerms { totalCount } snapshots { timestamp } } }
      bog: revision(id: 202) { quwi { propagation { editor { after { readerScore } } } } }
      quality(list: UNREVIEWED) { nodes { title } } }"""

    with loading(graph) as loader:
        loader.add([batch(fen)])

    assert ask(graph, query) == {
        "fen": {"quwi": None},
        "revision": {"quwi": None},
        "author": {"quwi": {"authorTerms": None, "snapshots": None}},
        "bog": {"quwi": {"propagation": {"editor": {"after": None}}}},
        "quality": {"nodes": [{"title": "Bog"}]},
    }
    load(graph, fen)
    assert "None" not in str(ask(graph, query))
