import gzip
from datetime import UTC, datetime

import pytest
from openpyxl import Workbook

from graphmodel.errors import InputError, LimitError
from loaders.tables.people import Profile, read_people
from loaders.tables.ratings import Ballot, read_ratings
from loaders.tables.table import MOST_BYTES
from loaders.tables.views import read_view_table


def at(*parts):
    return int(datetime(*parts, tzinfo=UTC).timestamp())


@pytest.fixture
def saved(tmp_path):
    def save(content):
        path = tmp_path / "table.csv"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


VIEWS = [
    ("Héron, grey", [(at(2024, 3, 2), at(2024, 3, 3), 1200)]),
    ("Marsh", [(at(2024, 3, 25), at(2024, 3, 26), 7)]),
]


@pytest.mark.parametrize(
    "content",
    [
        'title,date,views\n"Héron, grey",2024-03-02,1200\nMarsh,2024-03-25,7',
        "\ufeffsep=;\r\nPage ;Day;Page views (all)\r\n"
        "Héron, grey;02.03.2024;1 200\r\n;;\r\nMarsh;25.03.2024;7\r\n",
        "Report\r\rviews\tnote\ttitle\tdate\r"
        "1,200\t\tHe\u0301ron, grey\t3/2/2024\r7.0\tx\tMarsh\t3/25/2024\r",
        'title, date, views\n"Héron, grey", 2 Mar 2024, 1.2e3\nMarsh, 2024/03/25, 7',
    ],
)
def test_tables_are_read_as_people_save_them(saved, content):
    assert list(read_view_table(saved(content))) == VIEWS


def test_the_table_is_found_in_any_sheet_of_a_workbook(tmp_path):
    workbook = Workbook()
    workbook.active.append(["Notes"])
    sheet = workbook.create_sheet()
    sheet.append([None, "Title", "Date", "Views"])
    sheet.append([None, "Héron, grey", datetime(2024, 3, 2), 1200.0])
    sheet.append([None, "Marsh", datetime(2024, 3, 25), 7])
    workbook.save(tmp_path / "views.xlsx")
    assert list(read_view_table(tmp_path / "views.xlsx")) == VIEWS


def test_views_may_be_of_months_or_hours(saved):
    rows = read_view_table(saved("title,date,views\nA,2024-02,1\nA,2024-03-02T10:30+01:00,2"))
    assert [row.counts for row in rows] == [
        [(at(2024, 2, 1), at(2024, 3, 1), 1)],
        [(at(2024, 3, 2, 9), at(2024, 3, 2, 10), 2)],
    ]


@pytest.mark.parametrize(
    ("row", "complaint"),
    [
        (b"A,01/02/2024,1", "could have the day or the month first"),
        (b"A,45353,1", "is not a date"),
        (b"A,March 2,1", "is not a date"),
        (b"A,2024-03-02,12.000", "could be thousands or a decimal"),
        (b"A,2024-03-02,-1", "is not a whole number"),
        (b"A,2024-03-02,NaN", "is not a whole number"),
        (b"A,2024-03-02,1,200", "more cells than headings"),
        (b"Total,,12", "date is empty"),
        (b"H\xe9ron,2024-03-02,1", "not UTF-8"),
    ],
)
def test_a_doubtful_cell_is_refused_with_its_row(saved, row, complaint):
    with pytest.raises(InputError, match=f"table.csv, row 3: .*{complaint}"):
        list(read_view_table(saved(b"title,date,views\n\n" + row)))


@pytest.mark.parametrize("content", [b"", b"title,views\nA,1", b"PK\3\4 torn"])
def test_a_file_without_the_table_is_refused(saved, content):
    with pytest.raises(InputError, match=r"no header row with the columns|not a sound"):
        list(read_view_table(saved(content)))


def test_a_table_that_unpacks_past_the_limit_is_refused(saved):
    with pytest.raises(LimitError, match="Split it"):
        read_people(saved(gzip.compress(bytes(MOST_BYTES // 100)) * 101))


def test_people_need_only_names(saved):
    content = "User name,E-mail,Left\nodalys_v,o@example.org,\nBram,,YES\n"
    assert read_people(saved(content)) == [
        Profile("Odalys v", "o@example.org", None, False, None),
        Profile("Bram", None, None, True, None),
    ]
    with pytest.raises(InputError, match="row 3: 'Bram' is listed twice"):
        read_people(saved("name,bot\nBram,yes\nbram,no"))


def test_a_vote_names_a_revision_or_a_title_and_date(saved):
    header = "reader,title,revision,aspect,stars,date\n"
    assert read_ratings(saved(header + "Ann,,7,Sources,★★☆,\nBo,Marsh,,,withdrawn,2024-03-02")) == [
        Ballot("Ann", None, 7, "sources", 2, None),
        Ballot("Bo", "Marsh", None, "overall", None, at(2024, 3, 2)),
    ]
    with pytest.raises(InputError, match="row 2: what was read is unknown"):
        read_ratings(saved(header + "Ann,Marsh,,,3,"))
    with pytest.raises(InputError, match="row 2: stars '6' is not from 1 to 5"):
        read_ratings(saved(header + "Ann,Marsh,7,,6,"))


def test_a_markdown_fence_is_not_a_person(saved):
    assert read_people(saved("```csv\nname,left\nAda,no\n```\n")) == [
        Profile("Ada", None, None, False, None)
    ]
