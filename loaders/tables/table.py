"""A table in a CSV or Excel file, found by its column names wherever it starts."""

import csv
import io
import re
import unicodedata
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import cache, partial
from itertools import islice
from pathlib import Path
from typing import TypeVar

from graphmodel.errors import InputError, LimitError
from loaders.tables.cells import Moment, moment, puts_day_first
from loaders.tables.files import chunks_of

MOST_BYTES = 100_000_000
LONGEST_CELL = 1000
_HEADER_WITHIN = 30  # rows
_SEPARATORS = ",;\t"
_MARKDOWN_FENCE = "```"  # ends a table that was pasted from a chat or a page

Value = TypeVar("Value")
_Rows = Iterator[tuple[int, Sequence[object]]]


@dataclass(frozen=True)
class Column:
    name: str
    synonyms: tuple[str, ...] = ()
    required: bool = False


@dataclass(frozen=True)
class Sheet:
    """The cells under each known heading, trimmed. An absent column has empty ones."""

    path: Path
    lines: list[int]
    """Each row's number in the file."""
    cells: Mapping[Column, list[str]]

    def values(self, column: Column, parse: Callable[[str], Value]) -> list[Value | None]:
        """A column's values, with None for an empty cell."""
        parse, values = cache(parse), list[Value | None]()
        for row, cell in enumerate(self.cells[column]):
            try:
                values.append(parse(cell) if cell else None)
            except ValueError as problem:
                raise self.fault(row, f"{column.name} {cell[:80]!r} {problem}.") from None
        return values

    def filled(self, column: Column, parse: Callable[[str], Value]) -> list[Value]:
        """The values of a column in which no cell may be empty."""
        if "" in self.cells[column]:
            row = self.cells[column].index("")
            raise self.fault(row, f"{column.name} is empty. Fill it in, or remove the row.")
        return [value for value in self.values(column, parse) if value is not None]

    def date_parser(self, column: Column) -> Callable[[str], Moment]:
        return partial(moment, day_first=puts_day_first(set(self.cells[column])))

    def fault(self, row: int, problem: str) -> InputError:
        return InputError(f"{self.path}, row {self.lines[row]}: {problem}")


def read_sheet(path: Path, columns: Sequence[Column]) -> Sheet:
    """The first table in the file that has the required columns."""
    data = _read_whole(path)
    try:
        for rows in _worksheets(path, data) if data.startswith(b"PK\3\4") else _readings(data):
            for _, header in islice(rows, _HEADER_WITHIN):
                if places := _find_columns(header, columns):
                    return _collect(path, rows, columns, places, len(header))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            f"{path}, row {line}: the text is not UTF-8. Save the file as CSV UTF-8 or as .xlsx."
        ) from None
    except (csv.Error, zipfile.BadZipFile, KeyError, SyntaxError, ValueError) as error:
        raise InputError(
            f"{path} is not a sound CSV or .xlsx file ({error}). Save it again."
        ) from None
    required = ", ".join(column.name for column in columns if column.required)
    raise InputError(
        f"{path} has no header row with the columns {required}. "
        f"Start the table with this one: {','.join(column.name for column in columns)}"
    )


def _read_whole(path: Path) -> bytes:
    data = bytearray()
    for chunk in chunks_of(path):
        data += chunk
        _check_size(path, len(data))
    return bytes(data)


def _check_size(path: Path, size: int) -> None:
    if size > MOST_BYTES:
        raise LimitError(
            f"{path} holds over {MOST_BYTES // 10**6} MB. Split it into several files."
        )


def _readings(data: bytes) -> Iterator[_Rows]:
    """The text as each separator would split it. Only the right one gives the column names."""
    text = data.decode("utf-8-sig")
    for separator in sorted(_SEPARATORS, key=text[:10_000].count, reverse=True):
        rows = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        yield enumerate(rows, 1)


def _worksheets(path: Path, data: bytes) -> Iterator[_Rows]:
    from openpyxl import load_workbook  # slow to import

    _check_size(path, sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).filelist))
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True)) as workbook:
        for worksheet in workbook.worksheets:
            worksheet.reset_dimensions()  # some programs record a wrong size
            yield enumerate(worksheet.iter_rows(values_only=True), 1)


def _find_columns(header: Iterable[object], columns: Sequence[Column]) -> dict[Column, int]:
    """The place of each column in a row of headings; nothing if a required one is absent."""
    headings = [_plain(_text(cell)) for cell in header]
    places = {}
    for column in columns:
        names = [_plain(name) for name in (column.name, *column.synonyms)]
        if found := next((name for name in names if name in headings), None):
            places[column] = headings.index(found)
        elif column.required:
            return {}
    return places


def _collect(
    path: Path, rows: _Rows, columns: Sequence[Column], places: Mapping[Column, int], width: int
) -> Sheet:
    sheet = Sheet(path, [], {column: [] for column in columns})
    for line, row in rows:
        cells = {column: _text(row[place]) for column, place in places.items() if place < len(row)}
        if not any(cells.values()) or _text(row[0]) == _MARKDOWN_FENCE:
            continue
        sheet.lines.append(line)
        if isinstance(row, list) and any(map(_text, row[width:])):
            raise sheet.fault(-1, "it has more cells than headings. Quote text that has a comma.")
        if max(map(len, cells.values())) > LONGEST_CELL:
            raise sheet.fault(-1, f"a cell has over {LONGEST_CELL} characters. Shorten it.")
        for column, collected in sheet.cells.items():
            collected.append(cells.get(column, ""))
    return sheet


def _text(cell: object) -> str:
    return "" if cell is None else unicodedata.normalize("NFC", str(cell)).strip()


def _plain(heading: str) -> str:
    """Without case, spaces, signs or a note in brackets."""
    return re.sub(r"\(.*\)|[\W_]", "", heading[:100].casefold())
