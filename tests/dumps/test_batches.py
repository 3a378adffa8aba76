from pathlib import Path

from loaders.dumps import reading
from loaders.dumps.batches import BATCH_PAGES
from loaders.dumps.reading import read_dump
from tests.dumps.writing import TWO_PAGES, TWO_PAGES_TEXTS, dump, page, revision, texts_of


def test_revisions_are_sorted_and_kept_once(read):
    second = revision(11, "second", day=2)
    xml = dump(page(1, second, revision(13, "third", day=2), revision(12, "first"), second))
    assert texts_of(read(xml)) == [(1, ["first", "second", "third"])]


def test_adjacent_repeats_are_joined_under_the_newest_title(read):
    new, old = revision(12, "new", day=2), revision(11, "old")
    [history] = read(dump(page(1, new, title="Fen"), page(9), page(1, old, title="Bog")))
    assert (history.header.title, texts_of([history])) == ("Fen", [(1, ["old", "new"])])


def test_a_page_that_returns_later_starts_another_batch(saved):
    xml = dump(page(1, revision(11)), page(2, revision(21)), page(1, revision(12)))
    batches = [[page.header.id for page in batch.pages] for batch in read_dump(saved(xml))]
    assert batches == [[1, 2], [1]]


def test_batches_are_bounded_and_report_progress(saved):
    count = 2 * BATCH_PAGES + 1
    path = saved(dump(*(page(n, revision(n, "peat " * 2000)) for n in range(1, count + 1))))
    batches = list(read_dump(path))
    assert [(len(batch.pages), batch.last) for batch in batches] == [
        (BATCH_PAGES, False),
        (BATCH_PAGES, False),
        (1, True),
    ]
    assert 0 < batches[0].position < batches[-1].position == Path(path).stat().st_size


def test_progress_is_reported_within_a_long_page(saved, monkeypatch):
    monkeypatch.setattr(reading, "_PROGRESS_BYTES", 1 << 20)
    path = saved(dump(page(1, *(revision(n, "peat " * 100_000) for n in range(1, 7)))))
    *reports, last = [len(batch.pages) for batch in read_dump(path)]
    assert ({*reports}, last) == ({0}, 1)


def test_a_dump_without_pages_still_ends(saved):
    assert [(batch.pages, batch.last) for batch in read_dump(saved(dump()))] == [([], True)]


def test_namespace_filter(read):
    xml = dump(
        page(1, revision(11)), page(2, revision(21), head="<ns>1</ns>"), page(3, revision(3))
    )
    assert [history.header.id for history in read(xml, namespaces={0})] == [1, 3]


def test_documents_end_to_end_each_keep_their_site(saved):
    other = '<?xml version="1.0"?>\n' + dump(page(3, revision(31)), version="0.3", siteinfo="")
    batches = list(read_dump(saved(TWO_PAGES + other + TWO_PAGES)))
    assert [(batch.site.name, texts_of(batch.pages), batch.last) for batch in batches] == [
        ("Moorwiki", TWO_PAGES_TEXTS, False),
        (None, [(3, ["reeds"])], False),
        ("Moorwiki", TWO_PAGES_TEXTS, True),
    ]
