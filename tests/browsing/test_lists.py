import pytest

from queries.browsing.revisions import RevisionFilter, RevisionOrder, list_revisions
from queries.listing import Window
from tests.asking import ask, error_of


@pytest.mark.parametrize(
    ("field", "key"),
    [
        ("pages(orderBy: VIEWS,", "id"),
        ("pages(filter: {namespaces: [0], redirects: false},", "title"),
        ("revisions(orderBy: WORDS_ADDED, descending: false,", "id"),
        ("authors(orderBy: EDIT_SURVIVAL_RATE,", "name"),
        ('authors(orderBy: WORDS_ADDED, since: "2024-06-01",', "name"),
        ("categories(", "name"),
        ("revisions(", "id"),
        ('revisions(descending: false, filter: {since: "2024-06-01", reverted: false},', "id"),
        ('find(text: "the",', "alive"),
    ],
)
def test_paging_gives_the_whole_list_once(demo, field, key):
    query = f"""query ($first: Int!, $after: String) {{ list: {field} first: $first, after: $after)
        {{ totalCount edges {{ cursor node {{ {key} }} }}
           pageInfo {{ hasNextPage endCursor }} }} }}"""
    whole = ask(demo, query, first=1000)["list"]
    paged, info = [], {"hasNextPage": True, "endCursor": None}

    while info["hasNextPage"]:
        window = ask(demo, query, first=whole["totalCount"] // 3, after=info["endCursor"])["list"]
        paged, info = paged + window["edges"], window["pageInfo"]

    assert paged == whole["edges"]
    assert len(paged) == whole["totalCount"] > 3


def test_bad_windows_are_refused(demo):
    assert error_of(demo, '{ pages(after: "x") { totalCount } }')[0] == "BAD_INPUT"
    assert error_of(demo, "{ pages(first: 1001) { totalCount } }")[0] == "LIMIT_EXCEEDED"


def test_authors_are_filtered_by_kind_and_name(demo):
    data = ask(
        demo,
        """{ bots: authors(filter: {kinds: [BOT]}) { nodes { bot } }
             ips: authors(filter: {kinds: [IP]}) { nodes { kind } }
             named: authors(filter: {search: "DALY"}) { nodes { name } } }""",
    )

    assert {each["bot"] for each in data["bots"]["nodes"]} == {True}
    assert {each["kind"] for each in data["ips"]["nodes"]} == {"ip"}
    assert data["named"]["nodes"] == [{"name": "Odalys"}]


def test_nodes_link_to_one_another(demo):
    data = ask(
        demo,
        """{ revisions(first: 1, filter: {reverted: true}) { nodes { id url
               revertedBy { reverted { id } } next { previous { id } }
               introduced { nodes { introducedBy { id } } } } }
             pages(first: 1, filter: {redirects: true}) { nodes { title
               redirectsTo { redirects { nodes { title } } categories { nodes {
                 parents { nodes { subcategories { totalCount } } }
                 pages { totalCount } } } } } } }""",
    )

    [revision], [redirect] = data["revisions"]["nodes"], data["pages"]["nodes"]
    itself = {"id": revision["id"]}
    assert revision["url"].endswith(f"/wiki/Special:PermanentLink/{revision['id']}")
    assert itself in revision["revertedBy"][0]["reverted"]
    assert revision["next"]["previous"] == itself
    assert revision["introduced"]["nodes"][0]["introducedBy"] == itself
    assert {"title": redirect["title"]} in redirect["redirectsTo"]["redirects"]["nodes"]


def test_the_index_of_times_gives_what_sorting_does(demo):
    rows = demo.read("MATCH (r:Revision) RETURN r.timestamp.epochSeconds AS time, r.id AS id")
    every = sorted(((row["time"], row["id"]) for row in rows), reverse=True)
    since, until = every[-10][0], every[10][0]

    listing = list_revisions(
        demo, Window(7, None, True), RevisionOrder.TIMESTAMP, RevisionFilter(since, until)
    )

    within = [revision for time, revision in every if since <= time < until]
    assert [revision.id for revision in listing.nodes] == within[:7]
    assert listing.total_count == len(within)
