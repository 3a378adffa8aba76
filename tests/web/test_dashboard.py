"""The dashboard in Chromium."""

import shutil
from contextlib import contextmanager
from urllib.parse import quote

import pytest
from playwright.sync_api import expect, sync_playwright

from api.web.access import Access
from tests.histories import A, B, C, history
from tests.snapshots import load
from tests.web.serving import serving

SCRIPT = "<script>window.ran = 1</script><img src=x onerror=window.ran=1>"
HEBREW = "אנפות דוגות בתעלות הביצה בכל חודשי השנה"
WIKITEXT = """{{Infobox|size={{convert|4|ha}}}}
The '''fen''' 😀𝒜 has [[Reed bed|reeds]]&nbsp;and [https://fen.example eels].<ref>A book</ref>
== Peat ==
* one [javascript:alert(1) two]
[[File:Fen.jpg|thumb|A [[dyke]]]] {{never closed <nowiki>''plain''</nowiki>
[[de:Moor]] [[fr:Marais]]"""

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs Chromium: apt-get install chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@contextmanager
def visiting(browser, graph, **settings):
    """A tab that must meet no error, and ask nothing of any other server."""
    with serving(graph, **settings) as client:
        base, faults = str(client.base_url), []
        with browser.new_page(base_url=base) as tab:
            tab.on("pageerror", lambda error: faults.append(error))
            tab.on("console", lambda note: "Content Security" in note.text and faults.append(note))
            tab.on("request", lambda sent: sent.url.startswith(base) or faults.append(sent.url))
            yield tab
        assert faults == []


@pytest.fixture(scope="module")
def tab(browser, demo):
    with visiting(browser, demo) as opened:
        yield opened


def show(tab, route):
    tab.goto("about:blank")
    tab.goto(f"#/{route}")
    expect(tab.locator("h1")).to_be_visible()
    expect(tab.locator("[aria-busy=true]")).to_have_count(0)


def shades(tab):
    return tab.locator("[data-word]").evaluate_all("all => all.map((w) => w.style.background)")


def test_a_search_leads_from_an_expert_to_her_words(tab):
    show(tab, "")
    tab.keyboard.type("herons marsh\n")

    best = tab.locator(".experts > li").first
    expect(best.get_by_role("heading")).to_have_text("Odalys")
    expect(best.locator("blockquote").first).to_contain_text("heron", ignore_case=True)
    best.get_by_role("link", name="Marsh", exact=True).click()
    expect(tab.locator(".legend")).to_have_text("Odalys")
    assert len(set(shades(tab))) == 2


def test_each_shading_has_its_own_address_and_tells_of_a_word(tab):
    show(tab, "page/Marsh")
    seen = [shades(tab)]
    for label, telling in (
        ("Age", "has survived"),
        ("Trust", "of its author's phrases survive"),
        ("QuWi", "QuWi score is"),
        ("Forecast", "likely to last"),
    ):
        tab.get_by_role("radiogroup").get_by_text(label).click()
        expect(tab.locator("[aria-busy=true]")).to_have_count(0)
        tab.locator("[data-word]").nth(3).hover()
        expect(tab.locator(".card")).to_contain_text(telling)
        assert tab.url.endswith(f"shade={label.lower()}")
        assert shades(tab) not in seen
        seen.append(shades(tab))


def test_the_keyboard_moves_through_revisions_and_words(tab):
    show(tab, "page/Marsh")

    tab.get_by_role("slider").press("Home")
    expect(tab.locator(".shares li")).to_have_count(1)
    for _ in range(2):
        tab.locator("article").press("ArrowRight")

    expect(tab.locator(".card")).to_contain_text("marshBy Odalys, 9 Jan 2023")
    tab.keyboard.press("Escape")
    expect(tab.locator(".card")).to_be_hidden()
    tab.reload()
    expect(tab.locator(".slider")).to_contain_text("Revision1 of ")


def test_a_step_of_the_path_opens_its_diff(tab):
    show(tab, "evolution/Marsh")
    expect(tab.locator(".chart [aria-label=geo] path").first).to_be_visible()

    first_step = tab.locator(".chart [aria-label=dot] path").first
    first_step.hover(force=True)
    expect(tab.locator(".chart [aria-label=tip]")).to_contain_text("Edit 1")
    first_step.click(force=True)

    expect(tab.locator(".diff ins")).to_contain_text("is the low, wet ground")


@pytest.mark.parametrize(
    ("route", "content"),
    [
        ("pages?search=mars", "Marsh"),
        ("page/Marsh?raw=on", "'''marsh'''"),
        ("authors?order=EDIT_SURVIVAL_RATE", "Odalys"),
        ("author/Odalys", "Phrases surviving"),
        ("overview", "Contested pages"),
        ("patrol?days=365&reverted=on", "reverted"),
    ],
)
def test_a_view_fits_a_phone(tab, route, content):
    tab.set_viewport_size({"width": 360, "height": 700})
    show(tab, route)

    expect(tab.locator("main")).to_contain_text(content)
    expect(tab.get_by_role("alert")).to_have_count(0)
    assert tab.evaluate("document.documentElement.scrollWidth") <= 360
    tab.set_viewport_size({"width": 1280, "height": 720})


def test_a_wrong_address_says_so(tab):
    for route in ("page/Nowhere", "page/Marsh?revision=7", "author/Nobody", "nothing"):
        show(tab, route)
        expect(tab.locator("h1")).to_have_text("Not found")


def test_graphiql_runs_a_query_with_no_network(tab):
    tab.goto("graphql")
    tab.locator(".graphiql-execute-button").click()

    expect(tab.locator(".result-window")).to_contain_text("Sallowmere")


def test_a_private_wiki_asks_for_its_token(browser, demo):
    with visiting(browser, demo, access=Access("a-token-that-is-long-enough")) as tab:
        show(tab, "page/Marsh")
        tab.get_by_label("Your token").fill("a-token-that-is-long-enough")
        tab.keyboard.press("Enter")

        expect(tab.locator("h1")).to_have_text("Marsh")


def test_wikitext_reads_as_an_article_and_can_be_rated(browser, graph, monkeypatch):
    monkeypatch.setenv("LOGNAME", "wren")
    load(graph, history(("Ada", WIKITEXT), ("Ben", f"{WIKITEXT}\n\n{HEBREW}")))
    with visiting(browser, graph) as tab:
        show(tab, "page/Fen")
        article = tab.locator("article")

        assert article.locator("> *").all_text_contents() == [
            "Infobox The fen 😀𝒜 has reeds\xa0and eels.ref ",
            " Peat ",
            " one [javascript:alert(1) two]",
            "File {{never closed ''plain'' other languages ",
            f"{HEBREW} ",
        ]
        links = article.locator("a").evaluate_all("all => all.map((a) => a.getAttribute('href'))")
        assert links == ["#/page/Reed%20bed", "https://fen.example"]
        article.get_by_role("button", name="ref").click()
        expect(article).to_contain_text("<ref>A book</ref>")

        first, second = HEBREW.split()[:2]
        article.get_by_text(first).click()
        tab.keyboard.press("ArrowLeft")
        expect(tab.locator(".card")).to_contain_text(f"{second}By Ben")

        votes = "MATCH (reader)-[vote:RATED]->() RETURN reader.name AS reader, vote.stars AS stars"
        for told, cast in (("counted", [{"reader": "Wren", "stars": 4}]), ("drawn", [])):
            tab.get_by_label("overall: 4 stars").click()
            expect(tab.locator("aside")).to_contain_text(told)
            assert graph.read(votes) == cast


def test_markup_in_titles_names_and_text_stays_text(browser, graph):
    texts = [f"{A} {SCRIPT}", f"{A} {SCRIPT} {B}", f"== {SCRIPT} ==\n{A} {SCRIPT} {B} {C}"]
    load(graph, history(*zip([SCRIPT, "Ben", SCRIPT], texts, strict=True), title=SCRIPT))
    name = quote(SCRIPT, safe="")
    with visiting(browser, graph) as tab:
        for route in (
            *(f"{view}/{name}" for view in ("page", "evolution", "author")),
            *("?q=reeds", "pages", "authors", "overview", "diff/103", f"page/No{name}"),
        ):
            show(tab, route)

            expect(tab.locator("main")).to_contain_text(SCRIPT)
            assert tab.locator("main :is(script, img)").count() == 0
            assert tab.evaluate("window.ran") is None
