"""The values of cells, as people and spreadsheets spell them.

Each function raises a ValueError that completes the sentence "This cell ...".
"""

import re
import unicodedata
from datetime import UTC, datetime
from decimal import Decimal, InvalidOperation
from typing import NamedTuple

from dateutil import parser

_GROUPED = re.compile(r"\d{1,3}([, ']\d{3})+|\d{1,3}(\.\d{3}){2,}")
_GROUPED_OR_DECIMAL = re.compile(r"\d{1,3}\.\d{3}")
_YEAR_LAST = re.compile(r"(\d{1,2})[./-](\d{1,2})[./-]\d{2,4}\b")
_YES = frozenset({"yes", "y", "true", "1", "x", "✓", "✔"})
_NO = frozenset({"no", "n", "false", "0"})
_LARGEST_WHOLE = 10**15
_YEARS = range(1990, 2200)
# A part of a date that differs under the two defaults was not written.
_DEFAULTS = datetime(2000, 1, 1), datetime(2004, 3, 2)


class Moment(NamedTuple):
    time: datetime
    has_day: bool
    """False for a month, which `time` is the start of."""


def whole_number(cell: str) -> int:
    cell = unicodedata.normalize("NFKC", cell)
    if _GROUPED_OR_DECIMAL.fullmatch(cell):
        raise ValueError("could be thousands or a decimal. Write it with digits alone")
    try:
        number = Decimal(re.sub(r"\D", "", cell) if _GROUPED.fullmatch(cell) else cell)
        if 0 <= number < _LARGEST_WHOLE and number == int(number):
            return int(number)
    except InvalidOperation:
        pass
    raise ValueError("is not a whole number of 0 or more. Correct it, or remove the row")


def yes_or_no(cell: str) -> bool:
    if cell.lower() not in _YES | _NO:
        raise ValueError("is neither yes nor no. Write one of those, or leave it empty")
    return cell.lower() in _YES


def puts_day_first(cells: set[str]) -> bool | None:
    """The order of a column of dates like 01/02/2024, if those past the 12th agree on one."""
    pairs = [map(int, found.groups()) for cell in cells if (found := _YEAR_LAST.match(cell))]
    orders = {first > second for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def moment(cell: str, day_first: bool | None) -> Moment:
    """A month, a day or a time, in UTC unless it says otherwise."""
    year_last = _YEAR_LAST.match(cell)
    if year_last and day_first is None and int(year_last[1]) != int(year_last[2]):
        raise ValueError("could have the day or the month first. Write dates as 2024-01-31")
    try:
        one, other = (
            parser.parse(cell, default=default, dayfirst=bool(year_last and day_first))
            for default in _DEFAULTS
        )
        if (one.year, one.month) == (other.year, other.month) and one.year in _YEARS:
            return Moment(one.replace(tzinfo=one.tzinfo or UTC).astimezone(UTC), one == other)
    except (ValueError, ArithmeticError):
        pass
    raise ValueError("is not a date. Write it as 2024-01-31")
