import pytest

from graphmodel.history.contributors import HIDDEN, UNKNOWN, Contributor, Kind, contributor
from graphmodel.history.pages import Header, Revision, TextState, digest_of
from graphmodel.history.site import Site
from loaders.dumps.reading import read_dump
from tests.dumps.writing import TWO_PAGES, TWO_PAGES_TEXTS, dump, page, revision, texts_of

SLOT = "<content><role>info</role><model>json</model><text>{}</text></content><sha1>abc</sha1>"


def test_everything_about_a_revision(read):
    xml = revision(11, "Fen <é>", before="<minor/><comment>a &amp;amp; b</comment>")
    [history] = read(dump(page(1, xml.replace("</id>", "</id><parentid>9</parentid>", 1))))
    anna, text = Contributor(7, "Anna", Kind.REGISTERED), "Fen <é>".encode()
    assert history.header == Header(1, "Page 1", 0, None, "wikitext")
    assert history.revisions == [
        Revision(
            1577836800, 11, 9, anna, "a &amp; b", False, True, TextState.PRESENT, 8, digest_of(text)
        )
    ]


def test_site(saved):
    [batch] = read_dump(saved(TWO_PAGES))
    url, namespaces = "https://moor.example/wiki/Start", {0: "", 1: "Diskussion"}
    assert batch.site == Site("Moorwiki", "moorwiki", url, "de", True, namespaces)
    [batch] = read_dump(saved(dump(page(1, revision(11)), siteinfo="")))
    assert batch.site == Site(language="de")


@pytest.mark.parametrize(
    ("body", "state"),
    [
        ('<text bytes="0" />', TextState.PRESENT),
        ("<text></text>", TextState.PRESENT),
        ("<text/><sha1>phoiac9h4m842xq45sp7s6u21eteeq1</sha1>", TextState.PRESENT),
        (f'<text bytes="0" />{SLOT}', TextState.PRESENT),
        ('<text bytes="-1" deleted="deleted" />', TextState.HIDDEN),
        ('<text deleted="deleted">secret</text>', TextState.HIDDEN),
        ('<text bytes="40" />', TextState.MISSING),
        ('<text bytes="0" sha1="abc" />', TextState.MISSING),
        ("<text/><sha1>abc</sha1>", TextState.MISSING),
        ('<text id="5" />', TextState.MISSING),
        ("", TextState.MISSING),
    ],
)
def test_revisions_without_text(read, body, state):
    [history] = read(dump(page(1, revision(11), revision(12, body=body))))
    last = history.revisions[1]
    assert (last.state, last.size, last.digest) == (state, 0, digest_of(b""))
    assert texts_of([history]) == [(1, ["reeds", ""])]


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ("<ip>192.0.2.1</ip>", contributor("192.0.2.1")),
        ("<username>192.0.2.1</username><id>0</id>", contributor("192.0.2.1")),
        ("<username>de&gt;Anna</username><id>0</id>", contributor("de>Anna")),
        ("<username>Anna</username><id>-1</id>", contributor("Anna")),
        ("<id>8</id><username>~2025-4</username>", Contributor(8, "~2025-4", Kind.TEMPORARY)),
        ("<username /><id>0</id>", UNKNOWN),
        ("", UNKNOWN),
    ],
)
def test_contributors(read, inside, expected):
    [history] = read(dump(page(1, revision(11, who=f"<contributor>{inside}</contributor>"))))
    assert history.revisions[0].contributor == expected


def test_hidden_names_and_comments_are_dropped_even_if_present(read):
    who = '<contributor deleted="deleted"><username>Anna</username></contributor>'
    comment = '<comment deleted="deleted">secret</comment>'
    [only] = read(dump(page(1, revision(11, who=who, before=comment))))[0].revisions
    assert (only.contributor, only.comment, only.comment_hidden) == (HIDDEN, None, True)


@pytest.mark.parametrize("parent", ["0", "-1", ""])
def test_parents_that_are_no_ids(read, parent):
    xml = revision(11).replace("</id>", f"</id><parentid>{parent}</parentid>", 1)
    assert read(dump(page(1, xml)))[0].revisions[0].parent_id is None


@pytest.mark.parametrize("time", ["2020-01-01T01:00:00+01:00", " 2020-01-01 00:00:00\n"])
def test_other_spellings_of_time(read, time):
    xml = revision(11).replace("2020-01-01T00:00:00Z", time)
    assert read(dump(page(1, xml)))[0].revisions[0].timestamp == 1577836800


@pytest.mark.parametrize(
    ("title", "head", "namespace"),
    [
        ("Diskussion:Moor", "", 1),
        ("Category:Moor", "", 14),
        ("Moor: a history", "", 0),
        ("Portal:Moor", "<ns>100</ns>", 100),
    ],
)
def test_namespaces(read, title, head, namespace):
    [history] = read(dump(page(1, revision(11), title=title, head=head), version="0.3"))
    assert history.header[1:3] == (title, namespace)


@pytest.mark.parametrize(
    ("element", "target"),
    [('<redirect title="Fen" />', "Fen"), ("<redirect>Fen</redirect>", "Fen"), ("<redirect/>", "")],
)
def test_redirects(read, element, target):
    assert read(dump(page(1, revision(11), after_id=element)))[0].header.redirect == target


@pytest.mark.parametrize(("newest", "model"), [("css", "css"), ("error-no-model", "wikitext")])
def test_the_newest_revision_gives_the_model(read, newest, model):
    new = revision(12, day=2, after=f"<model>{newest}</model><format>text/css</format>")
    old = revision(11, before="<model>json</model><format>application/json</format>")
    assert read(dump(page(1, new, old)))[0].header.model == model


def test_slots_uploads_and_unknown_elements_are_ignored(read):
    upload = "<upload><timestamp>2020</timestamp><contents>QUJD</contents></upload>"
    foreign = '<x:revision xmlns:x="urn:x"><id>3</id></x:revision><sha1>abc</sha1>'
    first = revision(11, "peat", after=SLOT + "<votes><id>4</id></votes>")
    xml = dump("<extra/>", page(1, upload, first, foreign, upload, revision(12)), page(2, upload))
    assert texts_of(read(xml)) == [(1, ["peat", "reeds"])]


@pytest.mark.parametrize(
    ("body", "text"), [("a<br/> b", "a b"), ("<![CDATA[<b>]]>&#233;", "<b>é"), (" \n", " \n")]
)
def test_no_words_are_lost(read, body, text):
    assert texts_of(read(dump(page(1, revision(11, body=f"<text>{body}</text>"))))) == [(1, [text])]


@pytest.mark.parametrize("version", ["0.3", "0.6", "0.10", "0.12", None])
def test_schemas(read, version):
    address = ' xmlns="http://www.mediawiki.org/xml/export-0.11/"'
    xml = TWO_PAGES.replace(address, address.replace("0.11", version) if version else "")
    assert texts_of(read(xml)) == TWO_PAGES_TEXTS


@pytest.mark.parametrize(
    ("declared", "encoding"), [(None, "utf-8-sig"), (None, "utf-16"), ("ISO-8859-1", "latin-1")]
)
def test_encodings(read, declared, encoding):
    declaration = f'<?xml version="1.0" encoding="{declared}"?>\n' if declared else ""
    xml = declaration + dump(page(1, revision(11, "Ã©")))
    assert texts_of(read(xml.encode(encoding))) == [(1, ["Ã©"])]
