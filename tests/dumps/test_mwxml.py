"""mwxml is both a way in and the reference for the reader."""

import io
from dataclasses import replace

import mwxml
import pytest

from graphmodel.errors import InputError
from loaders.dumps.compression import open_contents
from loaders.dumps.from_mwxml import read_mwxml
from loaders.dumps.reading import read_dump
from tests.dumps.writing import TWO_PAGES, TWO_PAGES_TEXTS, dump, page, pages_of, revision, texts_of

REAL_DUMPS = [
    "articles/enwiki-20140102.tiny.xml.gz",
    "articles/enwiki-wikitrust-00023.xml.xz",
    "articles/hiwiki-94.xml.xz",
    "articles/itwiki-amen.xml.gz",
    "format/Rocket-0-999.xml.7z",
    "format/aawiki-20260101-pages-meta-current.xml.bz2",
    "format/article-pyrus-utf16.xml.xz",
    "format/commonswiki-mcr-0.11.xml.xz",
    "format/el-multistream-0.11.xml.bz2",
    "format/simplewiki-deleted-0.10.xml.xz",
    "format/simplewiki-deleted-0.11.xml.xz",
    "wikis/aawiki-20260101-pages-meta-history.xml.7z",
    "wikis/chwiki-latest-pages-meta-history.xml.7z",
]


def opened(xml):
    return mwxml.Dump.from_file(io.StringIO(xml))


def assert_both_read_alike(path):
    with open_contents(path) as contents:
        theirs = list(read_mwxml(mwxml.Dump.from_file(io.BytesIO(b"".join(contents.chunks)))))
    ours = list(read_dump(path))
    # mwxml drops a <redirect/> that names no target.
    assert pages_of(theirs) == [
        replace(page, header=page.header._replace(redirect=page.header.redirect or None))
        for page in pages_of(ours)
    ]
    assert replace(ours[-1].site, language=None) == theirs[-1].site
    assert theirs[-1].last


def test_a_written_dump(saved):
    hidden = revision(12, who='<contributor deleted="deleted"/>', body='<text deleted="deleted"/>')
    nameless = revision(13, who="<contributor><username/><id>0</id></contributor>", text="")
    missing = revision(14, body='<text bytes="9"/>')
    talk = page(1, hidden, revision(11), nameless, missing, title="Diskussion:Moor", head="")
    assert_both_read_alike(saved(dump(talk)))


@pytest.mark.parametrize("name", REAL_DUMPS)
def test_real_dumps(shared, name):
    assert_both_read_alike(str(shared / "corpus" / name))


def test_a_selection_of_pages():
    chosen = (page for page in opened(TWO_PAGES) if page.id == 2)
    assert texts_of(pages_of(read_mwxml(chosen))) == TWO_PAGES_TEXTS[1:]


def test_what_mwxml_cannot_read():
    batches = read_mwxml(opened(dump(page(1, revision(11)), page(2, revision(21, after="<x/>")))))
    assert texts_of(next(batches).pages) == [(1, ["reeds"])]
    with pytest.raises(InputError, match="after the page “Page 1”"):
        next(batches)


def test_a_stub_dump_is_refused():
    stub = dump(page(1, revision(11, body='<text bytes="9" id="4"/>')))
    with pytest.raises(InputError, match="stub dump"):
        list(read_mwxml(opened(stub)))
