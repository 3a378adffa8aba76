import csv
import io
from dataclasses import replace

import pytest

from loaders.pipeline.load import LoadOptions, load_batches
from tests.asking import ask, command, command_json, error_of
from tests.histories import DAY, START, A, B, C, D, history
from tests.snapshots import SITE, batch, load

EXPERTS = """query ($keywords: String!, $everyone: Boolean! = false, $days: Int, $in: [Int!]) {
  experts(keywords: $keywords, everyone: $everyone, activeDays: $days, namespaces: $in) {
    author { name } score pageCount
    evidence { page { title } match headings words share relevance score passage } } }"""
KERBEROS = "A '''ticket''' from [[Key server|Kerberos]] lasts ten hours before it must be renewed."


def filler(count, stem="word"):
    return " ".join(f"{stem}{number}" for number in range(count))


def experts(graph, keywords, **variables):
    found = ask(graph, EXPERTS, keywords=keywords, **variables)["experts"]
    return {expert["author"]["name"]: expert for expert in found}


def pages(*rows):
    """One page for each (title, author, text)."""
    return [history(edit, title=title, page=n) for n, (title, *edit) in enumerate(rows, 1)]


def test_an_article_outweighs_stubs_and_passing_mentions(graph):
    load(
        graph,
        *pages(
            ("Herons", "Ada", filler(600)),
            ("Heron", "Stubber", "A heron is a bird."),
            ("Grey heron", "Stubber", "It is a grey bird."),
            ("Waders", "Ben", f"Herons wade. {filler(40)} " * 10),
            ("Fen", "Cy", f"{filler(3000)} heron"),
            ("Eels", "Dee", B),
        ),
    )
    found = experts(graph, "HÉRON")
    assert list(found) == ["Ada", "Ben", "Stubber", "Cy"]
    assert found["Ada"]["score"] == pytest.approx(600**0.5)
    stubs = found["Stubber"]
    assert stubs["score"] == pytest.approx(sum(each["score"] for each in stubs["evidence"]))


def test_a_section_belongs_to_its_own_author_unless_the_title_matches(graph):
    text = f"{A}\n== Printers ==\n{filler(200)}"
    edits = ("Ada", text), ("Ben", f"{text}\n== [[Kerberos]] ==\n{KERBEROS}")
    load(graph, history(*edits, ("Typo", edits[1][1].replace("ten", "nine")), title="Network"))

    [(name, ben)] = experts(graph, "kerberos").items()
    assert name == "Ben"
    assert ben["evidence"] == [
        {
            "page": {"title": "Network"},
            "match": "TEXT",
            "headings": ["Kerberos"],
            "words": 14,
            "share": 14 / 15,
            "relevance": pytest.approx(0.8),
            "score": pytest.approx(0.8 * 14 / 15 * 15**0.5),
            "passage": "A ticket from Kerberos lasts nine hours before it must be renewed",
        }
    ]
    whole = {name: each["evidence"][0]["words"] for name, each in experts(graph, "network").items()}
    assert whole == {"Ada": 212, "Ben": 14}


def test_redirects_and_subcategories_lead_to_pages(graph):
    load(
        graph,
        *pages(
            ("Bittern", "Ada", f"{A} [[Category:Waders]]"),
            ("Butterbump", "Mover", "#REDIRECT [[Bittern]]"),
            ("Sa'ipan", "Ben", B),
        ),
        history(("Cy", "[[Category:Birds]]"), title="Category:Waders", namespace=14, page=9),
    )

    def evidence(keywords):
        found = experts(graph, keywords)
        return [(n, e["match"], e["relevance"]) for n in found for e in found[n]["evidence"]]

    assert evidence("butterbump") == [("Ada", "REDIRECT", 1)]
    assert evidence("wader") == [("Ada", "CATEGORY", 0.5)]
    assert evidence("birds") == [("Ada", "CATEGORY", 0.25)]
    assert evidence("saipan") == evidence("sa'ipan") == [("Ben", "TITLE", 1)]


def test_all_keywords_beat_some_and_signs_are_not_syntax(graph):
    load(graph, *pages(("One", "Ada", f"TCP {A}"), ("Two", "Ben", f"TCP/IP {B}"), ("3", "Cy", C)))
    assert list(experts(graph, "tcp/ip")) == ["Ben", "Ada"]
    assert list(experts(graph, 'title_terms:"tcp\\ OR -ip* (~')) == ["Ben", "Ada"]
    assert list(experts(graph, "AND")) == ["Ben"]
    assert experts(graph, "zebra") == {}


def test_chinese(graph):
    rows = ("南湖", "Ada", "南湖位于嘉兴市东南部。"), ("湖南", "Ben", "湖南是一个省份。")
    chinese = batch(*pages(*rows), site=replace(SITE, language="zh"))
    load_batches(graph, [chinese], LoadOptions())
    assert list(experts(graph, "南湖")) == list(experts(graph, "嘉兴南湖的历史")) == ["Ada"]
    assert list(experts(graph, "省")) == ["Ben"]


def test_who_is_listed(graph, tmp_path):
    names = "Ada", "Ada2", "TidyBot", "10.0.0.1", "~2025-1", "Gone"
    reeds = [history((name, A), title=f"Reed {n}", page=n) for n, name in enumerate(names, 1)]
    late = history(("Ben", A), title="Reed", page=8, start=START + 100 * DAY)
    load(graph, *reeds, late, history(("Talker", A), title="Talk:Reed", namespace=1, page=9))
    (tmp_path / "people.csv").write_text("name,same_as,left\nAda2,Ada,\nGone,,yes\n")
    command(graph, "people", tmp_path / "people.csv")

    assert {n: each["pageCount"] for n, each in experts(graph, "reed").items()} == {
        "Ada": 2,
        "Ben": 1,
    }
    assert set(experts(graph, "reed", everyone=True)) == {*names, "Ben"} - {"Ada2"}
    assert list(experts(graph, "reed", days=99)) == ["Ben"]
    assert list(experts(graph, "reed", days=100)) == ["Ada", "Ben"]
    assert list(experts(graph, "reed", **{"in": [1]})) == ["Talker"]


def test_only_the_current_readable_text_is_searched(graph):
    edits = ("Ada", f"{A}\n== Eels ==\n{B}"), ("Ben", f"{A}\n== Peat ==\n{C}"), ("Cy", None)
    load(graph, history(edits[0]))
    assert list(experts(graph, "eels")) == ["Ada"]
    load(graph, history(*edits))
    assert experts(graph, "eels") == {}
    assert experts(graph, "peat")["Ben"]["evidence"][0]["passage"] == C.removesuffix(".")


def test_the_command(graph):
    load(graph, *pages(("Windmills", "=Ada", D)))
    [ada] = command_json(graph, "experts", "steam", "pumps")
    [row] = csv.DictReader(io.StringIO(command(graph, "experts", "pumps", "--format", "csv")))
    assert (ada["author"], ada["words"], ada["evidence"][0]["share"]) == ("=Ada", 10, 1)
    assert (row["author"], row["page"]) == ("'=Ada", "Windmills")
    assert "Windmills: 100% (10 words), matched by title" in command(graph, "experts", "windmill")


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ('keywords: "?"', "BAD_INPUT"),
        ('keywords: "a", activeDays: -1', "BAD_INPUT"),
        ('keywords: "a", first: 101', "LIMIT_EXCEEDED"),
    ],
)
def test_refusals(demo, arguments, code):
    assert error_of(demo, f"{{ experts({arguments}) {{ score }} }}")[0] == code
