"""A table of page views."""

from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from graphmodel.times import DAY, HOUR
from loaders.tables.cells import Moment, whole_number
from loaders.tables.table import Column, read_sheet

TITLE = Column("title", ("page title", "page", "article"), required=True)
DATE = Column("date", ("day", "month", "hour", "timestamp", "time"), required=True)
VIEWS = Column("views", ("page views", "view count", "count", "hits", "visits"), required=True)


class ViewRow(NamedTuple):
    title: str
    """As the file spells it."""
    counts: list[tuple[int, int, int]]
    """The start and end of a period, in seconds since 1970, and its views."""


def read_view_table(path: Path) -> Iterator[ViewRow]:
    sheet = read_sheet(path, (TITLE, DATE, VIEWS))
    moments = sheet.filled(DATE, sheet.date_parser(DATE))
    # A spreadsheet gives every day a time of midnight.
    hourly = any(moment.time.time() != time() for moment in set(moments))
    periods = {moment: _period(moment, hourly) for moment in set(moments)}
    titles, views = sheet.filled(TITLE, str), sheet.filled(VIEWS, whole_number)
    for title, moment, count in zip(titles, moments, views, strict=True):
        yield ViewRow(title, [(*periods[moment], count)])


def month_of(first_day: datetime) -> tuple[int, int]:
    return int(first_day.timestamp()), int((first_day + relativedelta(months=1)).timestamp())


def _period(moment: Moment, hourly: bool) -> tuple[int, int]:
    if not moment.has_day:
        return month_of(moment.time)
    length = HOUR if hourly else DAY
    start = int(moment.time.timestamp()) // length * length
    return start, start + length
