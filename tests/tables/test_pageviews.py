import bz2
import gzip
from datetime import UTC, datetime

import pytest

from graphmodel.errors import InputError
from graphmodel.history.site import Site
from graphmodel.times import DAY, HOUR
from loaders.tables.pageviews import as_pageview_file, project_of, read_pageviews

MARCH = int(datetime(2023, 3, 1, tzinfo=UTC).timestamp())


def read(path, content, project="en.wikipedia"):
    path.write_bytes(content)
    return list(read_pageviews(as_pageview_file(path), project))


def test_an_hourly_file_is_named_after_the_end_of_its_hour(tmp_path):
    lines = b'de Marsh 9 0\nen Marsh 3 0\nen.b Marsh 9 0\nen.m "A_\\"B\\"" 2 0\nen.m.b Marsh 8 0'
    path = tmp_path / "pageviews-20230301-000000.gz"
    assert read(path, gzip.compress(lines)) == [
        ("Marsh", [(MARCH - HOUR, MARCH, 3)]),
        ('A_"B"', [(MARCH - HOUR, MARCH, 2)]),
    ]
    assert [row.counts[0][2] for row in read(path, lines, "en.wikibooks")] == [9, 8]


def test_letters_are_hours_in_a_daily_file_and_days_in_a_monthly_one(tmp_path):
    daily = b"en.wikipedia Marsh 42 desktop 7 A2X5\nen.wikipedia P%C3%A9ru mobile-web 1 B1\n"
    assert read(tmp_path / "pageviews-20230301-user.bz2", bz2.compress(daily)) == [
        ("Marsh", [(MARCH, MARCH + HOUR, 2), (MARCH + 23 * HOUR, MARCH + DAY, 5)]),
        ("Péru", [(MARCH + HOUR, MARCH + 2 * HOUR, 1)]),
    ]
    assert read(tmp_path / "pageviews-202303-user", b"en.wikipedia Marsh null desktop 4 \\4") == [
        ("Marsh", [(MARCH + 27 * DAY, MARCH + 28 * DAY, 4)])
    ]


def test_no_line_is_lost_between_chunks(tmp_path):
    lines = b"".join(b"en Page_%d 1 0\n" % number for number in range(40_000))
    rows = read(tmp_path / "pageviews-20230301-010000", lines)
    assert [row.title for row in rows] == [f"Page_{number}" for number in range(40_000)]


@pytest.mark.parametrize(
    ("name", "content", "complaint"),
    [
        ("pageviews-20230301-spider.bz2", b"", "counts programs"),
        ("pageviews-20230231-user.bz2", b"", "no real date"),
        ("pageviews-20230301-010000", b"en Marsh many 0", "not a count of views"),
        (
            "pageviews-20230301-010000.gz",
            gzip.compress(b"en Marsh 1 0", mtime=0)[:-9],
            "ends early",
        ),
    ],
)
def test_unusable_files_are_refused(tmp_path, name, content, complaint):
    with pytest.raises(InputError, match=complaint):
        read(tmp_path / name, content)


def test_the_project_follows_from_the_address():
    hosts = ["ch.wikipedia.org", "www.wikidata.org", "commons.wikimedia.org", "wiki.example.org"]
    projects = [project_of(Site(url=f"https://{host}/wiki/Main")) for host in hosts]
    assert projects == ["ch.wikipedia", "wikidata", "commons.wikimedia", None]


def test_a_real_daily_file(shared):
    file = as_pageview_file(shared / "corpus/pageviews/pageviews-20230324-user.bz2")
    rows = [row for row in read_pageviews(file, "de.wikipedia") if row.title == "Obergesteln"]
    assert sum(count for row in rows for *_, count in row.counts) == 8
