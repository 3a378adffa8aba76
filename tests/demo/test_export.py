import io

import mwxml

from graphmodel.history.contributors import HIDDEN, contributor
from graphmodel.history.site import Site
from loaders.demo.export import ExportPage, ExportRevision, render_dump, write_dump

SITE = Site("Fen & co", "fen", "https://fen.example/wiki/Main", "en", True, {0: "", 1: "Talk"})
ANN = contributor("Ann <3", 7)
PAGES = [
    ExportPage(
        "Talk:Reed",
        4,
        [
            ExportRevision(10, 0, ANN, "<b>a & b</b>\r\n蘆葦", "start"),
            ExportRevision(12, 60, contributor("192.0.2.1"), "", minor=True),
            ExportRevision(13, 120, HIDDEN, None),
        ],
    ),
    ExportPage("Reeds", 5, [ExportRevision(11, 30, ANN, "#REDIRECT [[common_reed]]")]),
]


def test_mwxml_reads_back_what_was_written():
    dump = mwxml.Dump.from_file(io.BytesIO(render_dump(SITE, PAGES)))
    talk, redirect = [(page, list(page)) for page in dump]
    first, emptied, hidden = talk[1]

    assert (dump.site_info.name, dump.site_info.base) == (SITE.name, SITE.url)
    assert (talk[0].id, talk[0].namespace, talk[0].redirect) == (4, 1, None)
    assert redirect[0].redirect == "Common reed"
    assert [(r.id, r.parent_id, r.minor, r.timestamp.unix()) for r in talk[1]] == [
        (10, None, False, 0),
        (12, 10, True, 60),
        (13, 12, False, 120),
    ]
    assert (first.user.id, first.user.text, first.comment) == (7, "Ann <3", "start")
    assert first.text == "<b>a & b</b>\r\n蘆葦"
    assert (emptied.user.id, emptied.user.text) == (None, "192.0.2.1")
    assert hidden.deleted.text
    assert hidden.deleted.user


def test_the_empty_text_has_the_hash_that_mediawiki_gives_it():
    assert b"<sha1>phoiac9h4m842xq45sp7s6u21eteeq1</sha1>" in render_dump(SITE, PAGES)


def test_a_file_holds_the_same_bytes(tmp_path):
    assert write_dump(tmp_path / "fen.xml", SITE, PAGES).read_bytes() == render_dump(SITE, PAGES)
