import pytest

from graphmodel.errors import InputError, LimitError
from loaders.dumps.document import REVISION_BYTES
from tests.dumps.writing import TWO_PAGES, TWO_PAGES_TEXTS, dump, outcome, page, revision, texts_of

GOOD = page(1, revision(11), title="Fen")
BOMB = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))


def second_page(*revisions):
    return dump(GOOD, page(2, revision(21), *revisions, title="Bog"))


def test_a_whole_message(saved):
    path = saved(second_page(revision(22, "one\ntwo\x0b")))
    pages, error = outcome(path)
    assert texts_of(pages) == [(1, ["reeds"])]
    assert str(error) == (
        f"{path}, line 21, in page “Bog”: the XML is malformed (PCDATA invalid Char value 11); "
        "the last complete page is “Fen”. Correct it, or export the wiki again."
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (second_page(revision(22, "é")).encode("latin-1"), "Invalid bytes"),
        (second_page(revision(22, body="<text>&nbsp;</text>")), "nbsp"),
        (second_page(revision(22, body="<text>a <b></text>")), "mismatch"),
        (second_page(page(2, revision(22))), "a <page> starts inside another"),
        (second_page("<revision><id>22</id><text>cut", page(2, revision(22))), "inside another"),
        (second_page(f"<old>{revision(22)}</old>"), "not directly inside a <page>"),
        (second_page(revision("")), "a revision has no id"),
        (second_page(revision("x2")), "<id> has 'x2' where a 64-bit number belongs"),
        (second_page(revision(2**63)), "64-bit number"),
        (second_page(revision(22, day=32)), "timestamp is '2020-01-32T00:00:00Z'"),
        (dump(GOOD, page("", revision(21), title="Bog")), "the page “Bog” has no id"),
        (dump(GOOD, page(2, revision(21), title=" ")), "a page has no title"),
        (dump(GOOD) + "Fatal error\n", "it begins with 'Fatal error'"),
    ],
    ids=lambda value: value[-40:],
)
def test_whole_pages_come_before_the_error(saved, content, cause):
    pages, error = outcome(saved(content))
    assert texts_of(pages) == [(1, ["reeds"])]
    assert isinstance(error, InputError)
    assert cause in str(error)
    assert "the last complete page is “Fen”" in str(error)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "it is empty"),
        ("Notice: old setting\n" + TWO_PAGES, "it begins with 'Notice: old setting', not"),
        ("<html><body>Moved</body></html>", "not a MediaWiki dump"),
        ("<!DOCTYPE html><p>Moved<br>", "not a MediaWiki dump"),
        (b"PK\x03\x04\xff\x00\n\x1b", "unpack the file"),
        (dump("<logitem><id>1</id></logitem>"), "this is a log dump"),
        (dump(page(1, revision(11, body='<text id="4" />'))), "this is a stub dump"),
        (dump(page(1, revision(11, body='<text bytes="9" location="tt:4" />'))), "stub dump"),
        ('<!DOCTYPE mediawiki [<!ENTITY e "x">]>' + TWO_PAGES, "DOCTYPE"),
    ],
    ids=lambda value: value[:30],
)
def test_files_that_are_no_history(saved, content, cause):
    path = saved(content)
    pages, error = outcome(path)
    assert (pages, type(error)) == ([], InputError)
    assert str(error).startswith(path)
    assert cause in str(error)
    assert str(error).isprintable()


def test_no_cut_gives_half_a_page_or_passes_for_the_end(saved):
    for length in range(len("<mediawiki"), len(TWO_PAGES.rstrip())):
        pages, error = outcome(saved(cut := TWO_PAGES[:length]))
        assert texts_of(pages) == TWO_PAGES_TEXTS[: cut.count("</page>")]
        assert "the file ends early" in str(error)


def test_an_entity_cannot_read_a_file(saved):
    doctype = f'<!DOCTYPE mediawiki [<!ENTITY e SYSTEM "file://{saved("secret", "secret.txt")}">]>'
    xml = doctype + dump(page(1, revision(11, body="<text>&e;</text>")), siteinfo="")
    pages, error = outcome(saved(xml))
    assert (pages, type(error)) == ([], InputError)


@pytest.mark.parametrize(
    "content",
    [
        lambda: second_page(revision(22, "x" * (REVISION_BYTES * 3 // 2))),
        lambda: second_page("<a>" * 3000),
        lambda: f'<!DOCTYPE mediawiki [<!ENTITY e0 "x">{BOMB}]><mediawiki>&e12;</mediawiki>',
    ],
    ids=["size", "nesting", "entities"],
)
def test_limits(saved, content):
    assert isinstance(outcome(saved(content()))[1], LimitError)


def test_a_revision_just_within_the_limit(read):
    size = REVISION_BYTES - 1000
    assert read(second_page(revision(22, "x" * size)))[1].revisions[1].size == size


def test_paths_that_are_no_files(tmp_path):
    assert "no such file" in str(outcome(tmp_path / "absent.xml")[1])
    assert "this is a folder" in str(outcome(tmp_path)[1])
